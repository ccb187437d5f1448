"""The race caller: who is favourite, and now and then a remark.

The form is a fold over the race's events, so undo and resume give the same remarks. What a
`Caller` keeps only saves work.
"""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple

from companion.rules.board import label
from companion.rules.field import Chances, Field
from companion.rules.odds import Odds, odds_in_slices
from companion.rules.race import Event, Race, Roll, Setup, Turn, play
from companion.table.remarks import Remark, Story, favourites, percent
from companion.table.words import card


class Form(NamedTuple):
    odds: Odds
    favourites: tuple[int, ...]  # several when they tie; after the finish, the winner
    favourite: str  # at most 20 characters; empty after the finish
    remark: str  # on the last roll: at most 21 characters, and mostly empty
    speech: str  # the remark, for a voice


class _Step(NamedTuple):
    """The race after an event."""

    event: Event | None  # None: before the first
    race: Race
    odds: Odds | None = None  # None until the scratches are over: no remark needs those
    story: Story = Story()
    remark: Remark | None = None


class Caller:
    def __init__(self) -> None:
        self._steps: list[_Step] = []
        self._board: object = None
        self._at_the_gate: dict[Field, Chances] = {}  # the same in every race on this board

    def form(self, setup: Setup, events: Sequence[Event]) -> Generator[None, None, Form]:
        """The form after these events, in short slices. It may be dropped half-way."""
        board = (setup.rules.lanes, len(setup.rules.scratch_fees))
        if board != self._board:
            self._board, self._at_the_gate = board, {}
        known = self._at_the_gate
        steps = self._steps = self._still_true(setup, events)
        if not steps:
            steps.append((yield from _before_the_off(None, play(setup, ()), known)))
        for event in events[len(steps) - 1 :]:
            steps.append((yield from _after(steps[-1], event, known)))
            yield
        last = steps[-1]
        odds = last.odds or (yield from odds_in_slices(last.race, known))
        best = favourites(odds.win)
        return Form(
            odds,
            best,
            favourite="" if last.race.winner else _favourite(best, odds.win[best[0]]),
            remark=_worded(last.remark, label),
            speech=_spoken(_worded(last.remark, card)),
        )

    def _still_true(self, setup: Setup, events: Sequence[Event]) -> list[_Step]:
        steps = self._steps
        if not steps or steps[0].race.setup != setup:
            return []
        kept = 1
        for step, event in zip(steps[1:], events, strict=False):
            if step.event != event:
                break
            kept += 1
        return steps[:kept]


def _before_the_off(
    event: Event | None, race: Race, known: dict[Field, Chances]
) -> Generator[None, None, _Step]:
    if race.scratching:
        return _Step(event, race)
    odds = yield from odds_in_slices(race, known)
    return _Step(event, race, odds, Story.at_the_gate(odds.win))


def _after(step: _Step, event: Event, known: dict[Field, Chances]) -> Generator[None, None, _Step]:
    race = step.race.after(event)
    if step.odds is None:
        return (yield from _before_the_off(event, race, known))
    if isinstance(event, Roll) and event.total not in race.scratched:
        odds = yield from odds_in_slices(race)
        return _Step(event, race, odds, *step.story.after_move(race, event.total, odds.win))
    # No horse has moved, so only the pot can differ.
    odds = step.odds._replace(expected_pot=step.odds.expected_pot + (race.pot - step.race.pot))
    # An answer about held slips is part of the roll that raised the question.
    remark = None if isinstance(event, Roll | Turn) else step.remark
    return _Step(event, race, odds, step.story, remark)


def _favourite(horses: tuple[int, ...], chance: float) -> str:
    # Only two horses share a dice rate, so a third could tie by a fluke alone. It wouldn't fit.
    word = "favourite" if len(horses) == 1 else "favourites"
    return f"{', '.join(map(label, horses[:2]))} {word} {percent(chance)}"


def _worded(remark: Remark | None, name: Callable[[int], str]) -> str:
    return f"{' & '.join(map(name, remark.horses))} {remark.words}" if remark else ""


def _spoken(text: str) -> str:
    return text.replace("&", "and").replace("<", "under ").replace("%", " percent")
