"""One panel's thread. It draws the newest view only, and keeps the panel in repair."""

from collections.abc import Callable

from companion.daemon.clock import Clock
from companion.daemon.optional import locate_error
from companion.pictures.frame import Frame
from companion.table.console.inputs import Fault
from companion.table.console.view import View
from companion.words import phrases
from hardware.devices import DeviceError, Panel

MEND = 3.75  # seconds between rewrites of a chip's set-up, which it can lose without a sign
MEND_CAN_WAIT = 0.5  # a rewrite takes the bus for a whole frame, so it gives way to a roll
RETRY = 1.0
HUNG = 2.0


class Painter:
    def __init__(
        self,
        name: str,
        panel: Panel,
        draw: Callable[[View, float], Frame],
        clock: Clock,
        report: Callable[[Fault], None],
        *,
        press_lag: float = 0.0,  # seconds after a press until this panel's dice tumble
    ) -> None:
        self.name = name
        self._panel = self._next_panel = panel
        self._draw = draw
        self._clock = clock
        self._report = report
        self._press_lag = press_lag
        self._view: View | None = None
        self._drawn: tuple[View, Frame] | None = None
        self._shown: object = None
        self._brightness = 0.0  # as it was last sent
        self._mend_at: float | None = None
        self._busy_since: float | None = None
        self.well = True
        self._worker = clock.worker(name, self._step)

    def show(self, view: View) -> None:
        self._view = view
        self._worker.wake()

    def replace_panel(self, panel: Panel) -> None:
        """The next picture goes through another driver for the same panel."""
        self._next_panel = panel
        self._worker.wake()

    def check(self, now: float) -> None:
        """From the loop, since a thread on a hung bus can't speak for itself."""
        since = self._busy_since
        if since is not None and now - since >= HUNG and self.well:
            self._fail(f"The {self.name}'s bus hangs. Check its wires, or switch off and on.")

    def close(self, *, blank: bool = True) -> None:
        self._worker.stop(self._panel.close if blank else None)

    def _step(self, now: float) -> float | None:
        view = self._view
        if view is None:
            return None
        if self._press_lag and view.tumbling and now < view.tumbling + self._press_lag:
            return view.tumbling + self._press_lag
        fresh = self._drawn is None or self._drawn[0] is not view
        if self._mend_at is None:
            self._mend_at = now + MEND
        in_play = fresh or view.tumbling is not None
        mend = now >= self._mend_at + (MEND_CAN_WAIT if in_play else 0)
        until = None
        try:
            until = self._paint(view, now, mend)
        except DeviceError as error:
            self._fail(f"The {self.name} is down. {error}")
        except Exception as error:  # a picture that can't be drawn must not end the game
            self._fail(
                f"The {self.name} can't be drawn: {locate_error(error)}. Please report this."
            )
        else:
            if not self.well:
                self.well = True
                self._report(Fault(self.name))
        self._busy_since = None
        if mend:
            self._mend_at = now + MEND
        due = max(self._mend_at, now + MEND_CAN_WAIT / 2) if self.well else now + RETRY
        return due if until is None else min(due, until)

    def _paint(self, view: View, now: float, mend: bool) -> float | None:
        drawn = self._drawn
        if not drawn or drawn[0] is not view or now >= (drawn[1].until or float("inf")):
            drawn = self._drawn = view, self._draw(view, now)
        picture, until = drawn[1]
        if (panel := self._next_panel) is not self._panel:
            self._panel.close()
            self._panel, self._shown = panel, None
        brightness = 0.0 if view.asleep else view.brightness
        if mend:
            self._panel.mend()
        if mend or not self.well or picture is not self._shown or brightness != self._brightness:
            self._busy_since = self._clock.now()
            self._panel.show(picture, brightness)
            self._shown, self._brightness = picture, brightness
        return until

    def _fail(self, sentence: str) -> None:
        if self.well:
            self.well = False
            words = phrases.CHECK_PART.get(self.name, phrases.CHECK_PICO)
            self._report(Fault(self.name, words, sentence))
