"""A service that can't start says why on the display, since the box has no other screen."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.daemon import service
from companion.daemon.buttons import ButtonWatch
from companion.daemon.clock import Clock, loop_clock
from companion.daemon.console.lines import Lines
from companion.daemon.faults import Faults
from companion.daemon.outputs import Outputs
from companion.daemon.rig import Rig
from companion.daemon.settings_keeper import stamp
from companion.files.errors import BadInput
from companion.table.state import IDLE
from companion.table.view import View


def stand_by(error: Exception, rig: Rig, settings: Path, seen: object, folder: Path) -> bool:
    """Show the error until the files change (True) or the service is stopped (False).

    `seen` is the stamp that the settings file had when it was read.
    """
    log = Lines().say
    log(str(error))
    words = str(error).replace(f"{settings.parent}{os.sep}", "").replace(f"{folder}{os.sep}", "")
    view = View("", "Check settings" if isinstance(error, BadInput) else "Can't start", (words,))
    files = settings, folder, folder / "games.db"
    before = [seen, *map(stamp, files[1:])]
    with (
        loop_clock() as clock,
        closing(Standby(clock, rig, view, lambda: [*map(stamp, files)] != before, log)) as standby,
    ):
        service.notify(f"READY=1\nSTATUS={' '.join(words.split())}")
        clock.run()
    service.notify("STATUS=")
    return standby.is_mended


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
