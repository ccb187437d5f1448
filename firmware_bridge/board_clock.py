"""Turns the board's ticks into the host's monotonic time."""

from firmware_bridge.messages import TICKS_MASK

_DRIFT = 0.001  # more than a crystal's error and NTP's slewing together
_QUIET = 1.0  # seconds between two presses, after which their interval needn't be exact


class BoardClock:
    """The quickest report so far tells best how the clocks differ: delay only ever adds."""

    def __init__(self, ticks: int, now: float) -> None:
        self._ticks = ticks
        self._elapsed_ms = 0  # on the board, free of wrapping
        self._best = self._in_use = now  # host time at which `_elapsed_ms` was 0
        self._last_edge = float("-inf")

    def observe(self, ticks: int, now: float) -> None:
        """A message stamped `ticks` arrived at `now`."""
        step = (ticks - self._ticks) & TICKS_MASK
        if step > TICKS_MASK // 2:  # a repeat of an older message
            return
        self._ticks = ticks
        self._elapsed_ms += step
        self._best = min(self._best + _DRIFT * step / 1000, now - self._elapsed_ms / 1000)

    def edge_time(self, ticks: int, down: bool, now: float) -> float:
        """When an edge happened: never in the future, and never before the one before it."""
        on_board = (self._elapsed_ms - ((self._ticks - ticks) & TICKS_MASK)) / 1000
        at = self._in_use + on_board
        # The estimate is held still through a press, so that its length is the board's own.
        if at > now or (down and at - self._last_edge > _QUIET):
            self._in_use = self._best
        self._last_edge = max(self._last_edge, min(now, self._in_use + on_board))
        return self._last_edge
