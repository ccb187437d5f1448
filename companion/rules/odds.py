"""Exact odds from any point of a race.

The generators yield between short slices of work and return their result, so that the daemon
can run them on its loop without holding up a press.
"""

from collections import defaultdict
from collections.abc import Generator
from typing import NamedTuple, TypeVar

from companion.rules.board import HORSES, WAYS, Lanes
from companion.rules.field import Chances, Field, chances
from companion.rules.house import MOST_SCRATCHES, house_rules
from companion.rules.race import Race, Setup, play

_ALL_WAYS = sum(WAYS.values())
_Result = TypeVar("_Result")


class Odds(NamedTuple):
    win: dict[int, float]  # for all eleven horses
    expected_rolls: float  # race rolls still to come
    expected_pot: float  # at the finish


class BoardFigures(NamedTuple):
    mean_rolls: float
    unevenness: float  # the likeliest winner's chance over the unlikeliest's


class _Draw(NamedTuple):
    """A set of scratches, summed over the orders in which it can come."""

    chance: float
    toll: float  # fee × ways of the scratched horses, weighted by each order's chance


_Draws = dict[frozenset[int], _Draw]


def odds(race: Race) -> Odds:
    return at_once(odds_in_slices(race))


def odds_in_slices(
    race: Race, known: dict[Field, Chances] | None = None
) -> Generator[None, None, Odds]:
    """`known` keeps the fields worked out: before a board's first move there are 330 at most."""
    win = dict.fromkeys(HORSES, 0.0)
    if race.winner:
        return Odds(win | {race.winner: 1.0}, 0.0, float(race.pot))
    known = {} if known is None else known
    draws, fees = yield from _draws(race)
    runners = sorted(((race.to_go(horse), WAYS[horse]), horse) for horse in HORSES)
    rolls = 0.0
    for scratched, draw in draws.items():
        field, horses = zip(*(entry for entry in runners if entry[1] not in scratched), strict=True)
        if field not in known:
            known[field] = yield from chances(field)
        first, moves = known[field]
        for horse, chance in zip(horses, first, strict=True):
            win[horse] += draw.chance * chance
        # Wald's identity: each way that the dice can fall comes up equally often, on average.
        per_way = moves / _running_ways(scratched)
        rolls += draw.chance * per_way * _ALL_WAYS
        fees += draw.toll * per_way
        yield
    return Odds(win, rolls, race.pot + fees)


def _draws(race: Race) -> Generator[None, None, tuple[_Draws, float]]:
    """The ways the scratches can end, and what they can be expected to add to the pot."""
    rules = race.rules
    toll = sum(race.fee(horse) * WAYS[horse] for horse in race.scratched)
    draws = {frozenset(race.scratched): _Draw(1.0, toll)}
    paid = 0.0
    for fee in rules.scratch_fees[len(race.scratched) :]:
        further: _Draws = defaultdict(lambda: _Draw(0.0, 0.0))
        drawn = dict.fromkeys(HORSES, 0.0)  # each horse's chance of going to this line
        for scratched, draw in draws.items():
            running_ways = _running_ways(scratched)
            if rules.repeat_scratch == "pay":
                paid += draw.toll / running_ways
            for horse, ways in WAYS.items():
                if horse not in scratched:
                    share, with_it = ways / running_ways, scratched | {horse}
                    drawn[horse] += share * draw.chance
                    further[with_it] = _Draw(
                        further[with_it].chance + share * draw.chance,
                        further[with_it].toll + share * (draw.toll + draw.chance * fee * ways),
                    )
            yield
        if rules.holders_pay:
            paid += fee * sum(chance * race.held(horse) for horse, chance in drawn.items())
        draws = further
    return draws, paid


def _running_ways(scratched: frozenset[int]) -> int:
    return _ALL_WAYS - sum(WAYS[horse] for horse in scratched)


def board(lanes: Lanes, scratches: int = MOST_SCRATCHES) -> BoardFigures:
    return at_once(board_in_slices(lanes, scratches))


def board_in_slices(
    lanes: Lanes, scratches: int = MOST_SCRATCHES
) -> Generator[None, None, BoardFigures]:
    """How long and how even a board is. Raises RuleError."""
    rules = house_rules(lanes=lanes, scratch_fees=(0,) * scratches)
    return board_figures((yield from odds_in_slices(play(Setup((), rules, 0, None), ()))))


def board_figures(opening: Odds) -> BoardFigures:
    """The same, from the odds before the scratches."""
    win = opening.win.values()
    return BoardFigures(opening.expected_rolls, max(win) / min(win))


def at_once(slices: Generator[None, None, _Result]) -> _Result:
    """Run sliced work to its end."""
    try:
        while True:
            next(slices)
    except StopIteration as end:
        result: _Result = end.value
        return result
