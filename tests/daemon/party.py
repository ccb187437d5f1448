"""A whole box on a fake clock: a finger on the mock pin, and eyes on the virtual chips."""

from random import Random

from companion.daemon.box import Box, Parts
from companion.daemon.rig import mock_rig
from companion.files.settings import load_settings
from companion.files.store import Store
from companion.pictures.type import HEADLINES, NARROW, SMALL
from companion.rules.race import Roll
from companion.table.actions import OpenRace, Throw
from companion.table.game import Luck
from tests.daemon.fake_clock import FakeClock
from tests.pictures.watching import lit, reads

FOUR = {"table": {"players": ["North", "East", "South", "West"]}}


class Log:
    def __init__(self):
        self.calls, self.said = [], []
        self.call, self.say = self.calls.append, self.said.append


class Party:
    def __init__(self, folder, settings="", *, flags=FOUR, threaded=(), before=None, **parts):
        """`before` gets the rig ahead of the start, to break something."""
        self.path = folder / "settings.toml"
        if settings:
            self.path.write_text(settings, encoding="utf-8")
        loaded = load_settings(self.path)
        self.clock, self.log = FakeClock(threaded), Log()
        rig = mock_rig(loaded, now=self.clock.now)
        self.bench, self.store = rig.bench, Store(folder)
        luck = Luck(Random(7), lambda: "secret")
        whole = Parts(rig, self.store, loaded, self.path, flags, luck, self.log)._replace(**parts)
        if before:
            before(rig)
        self.box = Box(self.clock, whole)
        self.box.start()
        self.wait()

    @property
    def game(self):
        return self.box.table.game

    def close(self):
        self.box.close()
        self.bench.close()

    def wait(self, seconds=0.0):
        self.clock.advance(seconds)
        return self

    def contact(self, *spans):
        """Closed, open, closed… for so many seconds each."""
        for place, seconds in enumerate(spans):
            (self.bench.release if place % 2 else self.bench.press)()
            self.wait(seconds)
        return self

    def tap(self):
        return self.contact(0.06, 2)

    def send(self, *inputs):
        for given in inputs:
            self.box.send(given)
            self.wait()
        return self

    def roll(self, *totals):
        return self.send(*(Throw(Roll(total)) for total in totals))

    def race(self):
        """Open one, and scratch 3, 4, 5 and 6."""
        return self.send(OpenRace()).roll(3, 4, 5, 6).wait(2)

    def choose(self, *path):
        if not self.box.table.menu:
            self.contact(4.1, 0.1)
        for key in path:
            for _ in range(50):
                if self.box.table.menu.path[-1] != key:
                    self.contact(0.05, 0.05)
            self.contact(1.1, 0.1)
        return self

    def shows(self, text, dark=False):
        picture = self.bench.display_picture()
        return reads(picture, text, (*HEADLINES, SMALL, NARROW), dark)

    def comes_to_show(self, text, dark=False):
        """Some lines take turns."""
        return any(self.wait(0.5).shows(text, dark) for _ in range(16))

    def lanes(self):
        """The LEDs that are lit in each lane that has any."""
        counts = {}
        for x, _ in lit(self.bench.matrix_picture()):
            horse = x // 3 + 2 if x % 3 < 2 else "between lanes"
            counts[horse] = counts.get(horse, 0) + 1
        return counts
