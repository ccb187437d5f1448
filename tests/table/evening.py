"""A table to play at in tests, with seeded dice and a clock that is only a number."""

from itertools import count
from random import Random

from companion.rules.race import Roll
from companion.table.actions import Throw
from companion.table.calls import Call
from companion.table.game import Luck
from companion.table.inputs import Edge, Hold, Refusal, Tap, Tick, ToggleMenu
from companion.table.play import begin
from companion.table.preferences import Preferences
from companion.table.presenter import Around, view_of
from companion.table.state import Table
from companion.table.step import deadline, step
from companion.table.words import plain

SEATS = ("North", "East", "South", "West")


class Evening:
    """Unless told, ten seconds pass between one thing and the next."""

    def __init__(self, players=SEATS, stored=None, **preferences):
        secrets = count(1)
        self.luck, self.now = Luck(Random(4), lambda: f"secret {next(secrets)}"), 0.0
        game, said = begin(stored, Preferences(players, **preferences), self.luck)
        self.table, self.effects = Table(game, 0, 0), list(said)

    @property
    def game(self):
        return self.table.game

    @property
    def rolls(self):
        return [event.total for event in self.game.record.events if isinstance(event, Roll)]

    @property
    def said(self):
        return [effect.text for effect in self.effects if isinstance(effect, Call)]

    @property
    def refusals(self):
        return [effect.words for effect in self.effects if isinstance(effect, Refusal)]

    @property
    def words(self):
        view = self.view()
        return plain(" | ".join((view.headline, *view.details)))

    def do(self, *inputs, after=10.0):
        for given in inputs:
            self.now += after
            self.table, effects = step(self.table, given, self.now, self.luck)
            self.effects += effects
        return self

    def wait(self, seconds):
        """With a tick only when the table asks for one, as the daemon does."""
        end = self.now + seconds
        while (due := deadline(self.table)) is not None and due <= end:
            self.now = max(self.now, due)
            self.do(Tick(), after=0)
        self.now = end
        return self

    def contact(self, *spans, button="button"):
        """Closed, open, closed… for so many seconds each."""
        for place, seconds in enumerate(spans):
            self.do(Edge(button, place % 2 == 0, self.now), after=0).wait(seconds)
        return self

    def roll(self, *totals):
        dice = (((total + 1) // 2, total // 2) for total in totals)
        return self.do(*(Throw(Roll(sum(pair), pair)) for pair in dice))

    def run_home(self, horse):
        return self.roll(*[horse] * self.game.race.to_go(horse))

    def press(self, seconds):
        return self.do(Edge("button", True, self.now + 2), after=2).do(Tick(), after=seconds)

    def choose(self, *path):
        for key in path:
            self.go_to(key).do(Hold())
        return self

    def go_to(self, key):
        if not self.table.menu:
            self.do(ToggleMenu())
        for _ in range(100):
            if self.table.menu.path[-1] == key:
                return self
            self.do(Tap())
        raise AssertionError(f"the menu has no {key}")

    def view(self, **around):
        return view_of(self.table, Around(**around), self.now)

    def seen(self, later=0.0, **around):
        return self.view(**around), self.now + later
