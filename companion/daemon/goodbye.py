"""The menu's "shut down"."""

from collections.abc import Callable

from companion.daemon.clock import Clock
from companion.table.view import View

READING_TIME = 3.0  # seconds


class Goodbye:
    def __init__(
        self,
        clock: Clock,
        power_off: Callable[[], str | None] | None,
        failed: Callable[[str], None],
    ) -> None:
        """With no `power_off` only the daemon stops: it is on somebody's computer."""
        self.view: View | None = None
        self._clock = clock
        self._power_off = power_off
        self._failed = failed

    @property
    def powering_off(self) -> bool:
        """Then the words stay on the display, which has power for as long as it is plugged in."""
        return self.view is not None and self._power_off is not None

    def begin(self, *, saved: bool) -> View:
        if self._power_off:
            words = "Safe to unplug when the Pi's green light stays off"
        else:
            words = "Homestretch stops. Shut a Pi down before you unplug it"
        now = self._clock.now()
        self.view = View("Good night", "SAVED" if saved else "NOT SAVED", (words,), since=now)
        self._clock.at(now + (0.5 if self._power_off else READING_TIME), self._go)
        return self.view

    def _go(self) -> None:
        if (power_off := self._power_off) is None:
            self._clock.stop()
            return

        def step(_now: float) -> None:
            if why := power_off():
                self._clock.soon(lambda: self._stay(why))
            worker.stop()

        worker = self._clock.worker("power", step)
        worker.wake()

    def _stay(self, why: str) -> None:
        self.view = None
        self._failed(why)
