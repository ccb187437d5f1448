"""A service that can't start says why on the display, since the box has no other screen."""

from collections.abc import Callable

from companion.daemon import service
from companion.daemon.buttons import ButtonWatch
from companion.daemon.clock import Clock
from companion.daemon.faults import Faults
from companion.daemon.outputs import Outputs
from companion.daemon.rig import Rig
from companion.table.state import IDLE
from companion.table.view import View


class Standby:
    """Shows the words until `mended` says yes, and then stops the clock."""

    def __init__(
        self,
        clock: Clock,
        rig: Rig,
        view: View,
        mended: Callable[[], bool],
        log: Callable[[str], None],
    ) -> None:
        self.is_mended = False
        self._clock = clock
        self._view = view._replace(since=clock.now())
        self._mended = mended
        self._touched = clock.now()
        self._shown: View | None = None
        faults = Faults(clock, log, self._show)
        self._outputs = Outputs(rig, clock, faults, log)
        self._button = rig.button and ButtonWatch("button", rig.button, self._wake, clock, faults)
        clock.soon(self._beat)

    def close(self) -> None:
        self._outputs.close()
        if self._button:
            self._button.close()

    def _wake(self, _edge: object) -> None:
        self._touched = self._clock.now()
        self._show()

    def _show(self) -> None:
        asleep = self._clock.now() - self._touched >= IDLE
        view = self._view._replace(asleep=asleep, display_down=self._outputs.display_down)
        if view != self._shown:
            self._shown = view
            self._outputs.show(view)

    def _beat(self) -> None:
        service.notify("WATCHDOG=1")
        self._show()
        if self._mended():
            self.is_mended = True
            self._clock.stop()
        else:
            self._clock.at(self._clock.now() + service.beat(), self._beat)
