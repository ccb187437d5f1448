"""One race, as a fold over its events.

Invariants:
- A `Race` never changes: `after` returns the next one. Resume, undo and replay are all `play`.
- The pot is never stored. It is what was carried in plus what has been paid.
- Only a roll of a running horse moves it, and nothing is rolled once one has won.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from companion.rules.board import HORSES, label
from companion.rules.deck import Hand, set_aside
from companion.rules.house import RuleError, Rules, check_players, house_rules


class Roll(NamedTuple):
    total: int
    dice: tuple[int, int] | None = None  # None: real dice, of which only the total was given


class Turn(NamedTuple):
    """The dice are handed to a player, counted from 0."""

    player: int


class Held(NamedTuple):
    """The table's answer, with real cards: this many slips of a horse were dealt."""

    horse: int
    slips: int


Event = Roll | Turn | Held


class Setup(NamedTuple):
    players: tuple[str, ...]  # clockwise; the first rolls first
    rules: Rules
    carried: int
    hands: tuple[Hand, ...] | None  # None: real cards


class Outcome(NamedTuple):
    """What a roll did."""

    kind: Literal["scratch", "again", "pay", "move", "win"]
    roll: Roll
    roller: int | None  # None: a free scratch roll


class Question(NamedTuple):
    """How many slips of this horse are held? Money depends on it."""

    horse: int
    fewest: int
    most: int


class Race(NamedTuple):
    setup: Setup
    paid: tuple[int, ...]  # by player
    scratched: tuple[int, ...] = ()
    moves: tuple[int, ...] = (0,) * len(HORSES)
    turn: int = 0
    answers: tuple[Held, ...] = ()
    winner: int | None = None
    last: Outcome | None = None

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def scratching(self) -> bool:
        return len(self.scratched) < len(self.rules.scratch_fees)

    @property
    def roller(self) -> int | None:
        """Who rolls next: nobody while scratch rolls are free, or after the finish."""
        free = self.scratching and self.rules.repeat_scratch == "reroll"
        return None if free or self.winner else self.turn

    @property
    def positions(self) -> dict[int, int]:
        """Moves made, for each horse that is not scratched."""
        return {horse: self.moves[horse - 2] for horse in HORSES if horse not in self.scratched}

    @property
    def pot(self) -> int:
        pot = self.setup.carried + sum(self.paid)
        if self.rules.holders_pay and self.setup.hands is None:
            pot += sum(self.fee(horse) * self.held(horse) for horse in self.scratched)
        return pot

    @property
    def question(self) -> Question | None:
        """What the box must ask before it can call the last roll's money."""
        last, rules = self.last, self.rules
        if last is None or self.setup.hands is not None:
            return None
        horse, slips = last.roll.total, rules.slips_per_horse
        if last.kind == "scratch":
            matters = rules.holders_pay and self.fee(horse) > 0
        else:
            sharers = 1 if rules.unclaimed == "share" else slips
            matters = last.kind == "win" and self.pot >= sharers * rules.coin
        unseen = set_aside(rules, len(self.paid)) - sum(slips - a.slips for a in self.answers)
        if not matters or unseen <= 0 or any(answer.horse == horse for answer in self.answers):
            return None
        return Question(horse, max(0, slips - unseen), slips)

    def to_go(self, horse: int) -> int:
        return self.rules.lane(horse) - self.moves[horse - 2]

    def fee(self, horse: int) -> int:
        """What a scratched horse costs."""
        return self.rules.scratch_fees[self.scratched.index(horse)]

    def held(self, horse: int) -> int:
        """How many slips of a horse were dealt to somebody."""
        if self.setup.hands is not None:
            return sum(hand.count(horse) for hand in self.setup.hands)
        return dict(self.answers).get(horse, self.rules.slips_per_horse)

    def after(self, event: Event) -> Race:
        """The race once this has happened. Raises RuleError."""
        if isinstance(event, Held):
            return self._answered(event)
        if self.winner:
            raise RuleError(
                f"the race is over: {label(self.winner)} has won. Take out what follows its win."
            )
        if isinstance(event, Roll):
            return self._rolled(event)
        if not 0 <= event.player < len(self.paid):
            raise RuleError(f"there is no player {event.player}. Count the players from 0.")
        return self._replace(turn=event.player)

    def _rolled(self, roll: Roll) -> Race:
        _check_roll(roll)
        horse, roller = roll.total, self.roller
        race = self if roller is None else self._replace(turn=(roller + 1) % len(self.paid))
        if horse in self.scratched:
            if roller is None:
                return race._replace(last=Outcome("again", roll, None))
            paid = _plus(self.paid, roller, self.fee(horse))
            return race._replace(paid=paid, last=Outcome("pay", roll, roller))
        if self.scratching:
            race = race._replace(
                scratched=(*self.scratched, horse), last=Outcome("scratch", roll, roller)
            )
            if self.rules.holders_pay and self.setup.hands is not None:
                owed = (hand.count(horse) * race.fee(horse) for hand in self.setup.hands)
                race = race._replace(paid=tuple(map(sum, zip(self.paid, owed, strict=True))))
            return race
        race = race._replace(moves=_plus(self.moves, horse - 2, 1))
        if race.to_go(horse) == 0:
            return race._replace(winner=horse, last=Outcome("win", roll, roller))
        return race._replace(last=Outcome("move", roll, roller))

    def _answered(self, answer: Held) -> Race:
        if self.setup.hands is not None:
            raise RuleError("the hands already say which slips are held. Give one or the other.")
        _check_slips(answer.horse, answer.slips, self.rules)
        others = (other for other in self.answers if other.horse != answer.horse)
        return self._replace(answers=(*others, answer))


def new_race(
    players: Sequence[str],
    rules: Rules | None = None,
    *,
    carried: int = 0,
    hands: Sequence[Sequence[int]] | None = None,
) -> Race:
    """A race with the antes in and nothing rolled. Raises RuleError."""
    rules = rules or house_rules()
    names = check_players(players)
    if type(carried) is not int or carried < 0:
        raise RuleError(f"{carried!r} can't be carried. Use a whole number, 0 or more.")
    dealt = None
    if hands is not None:
        if len(hands) != len(players):
            raise RuleError(f"{len(hands)} hands for {len(players)} players. Give one each.")
        dealt = tuple(tuple(sorted(hand)) for hand in hands)
        slips = [horse for hand in dealt for horse in hand]
        for horse in sorted(set(slips)):
            _check_slips(horse, slips.count(horse), rules)
    return play(Setup(names, rules, carried, dealt), ())


def play(setup: Setup, events: Iterable[Event]) -> Race:
    race = Race(setup, (setup.rules.ante,) * len(setup.players))
    for event in events:
        race = race.after(event)
    return race


def _plus(values: tuple[int, ...], index: int, amount: int) -> tuple[int, ...]:
    return (*values[:index], values[index] + amount, *values[index + 1 :])


def _check_roll(roll: Roll) -> None:
    for die in roll.dice or ():
        if type(die) is not int or not 1 <= die <= 6:
            raise RuleError(f"a die can't show {die!r}. Use 1 to 6.")
    if type(roll.total) is not int or roll.total not in HORSES:
        raise RuleError(f"two dice can't make {roll.total!r}. Use a total from 2 to 12.")
    if roll.dice and sum(roll.dice) != roll.total:
        raise RuleError(f"the dice {roll.dice} don't make {roll.total}. Give their sum.")


def _check_slips(horse: int, slips: int, rules: Rules) -> None:
    if horse not in HORSES:
        raise RuleError(f"there is no horse {horse!r}. Use 2 to 10, J or Q.")
    if type(slips) is not int or not 0 <= slips <= rules.slips_per_horse:
        raise RuleError(
            f"{slips} slips of horse {label(horse)} can't be held. "
            f"Use 0 to {rules.slips_per_horse}, which is all that decks = {rules.decks} has."
        )
