"""The lanes of the track, side by side and always in the same place.

From across a table, anything lit between two bars melts them into one. So a leader stands
out by brightness and by movement, never by its shape.

The top row of a lane is home, and only a winner lights it.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from companion.pictures import running
from companion.pictures.colours import HORSE_COLOURS, RED, WHITE, dimmed
from companion.pictures.frame import Layer, Moment, Size
from companion.pictures.sprite import Placed, Rect, Sprite, block, chequers, cut, joined
from companion.rules.board import HORSES
from companion.rules.house import Rules
from companion.rules.race import Race
from companion.table.console.view import Cue

FLAG = 2  # rows of a chequered finish line
HEAD = 2  # rows of a bar that are the horse itself
GATE, SCRATCHED = dimmed(WHITE, 12), dimmed(RED, 5)


class Course(NamedTuple):
    """The rows that the horses run in. Above is the flag; below, the gate and the scratched."""

    top: int
    bottom: int


def lane_box(horse: int, size: Size) -> Rect:
    width, height = size
    if width >= 32:
        return Rect(3 * (horse - 2), 0, 2, height)
    return Rect((width - len(HORSES)) // 2 + horse - 2, 0, 1, height)


def course(rules: Rules, size: Size) -> Course:
    """Only rows that the longest lane can spare go to anything else."""
    height, fees = size[1], len(rules.scratch_fees)
    spare = height - 1 + max(rules.lanes) // -lane_box(2, size).width if height > 8 else 0
    behind = fees + 1 if 0 < fees < spare else 0
    return Course(FLAG if spare - behind >= FLAG else 0, height - behind)


def find_run(horse: int, rules: Rules, size: Size) -> Rect:
    """Return the part of a lane that a horse fills when it is one move from home."""
    top, bottom = course(rules, size)
    return lane_box(horse, size)._replace(y=top + 1, height=bottom - top - 1)


def count_lit(race: Race, horse: int, run: Rect) -> float:
    """Return the LEDs of a horse's bar. A lane with more moves than LEDs begins with half steps."""
    leds = run.width * run.height
    halves = [lit + 0.5 for lit in range(3, leds, 2)][: max(0, race.rules.lane(horse) - leds)]
    places = sorted([*range(1, leds + 1), *halves])
    return places[running.along(race, horse, len(places))]


def lanes(
    race: Race, cue: Cue | None, since: float, size: Size, moment: Moment, *, coloured: bool
) -> tuple[Layer, ...]:
    top, bottom = course(race.rules, size)
    calm = None if cue else since  # nothing else moves while a roll is being shown
    colour, wave = running.finish_line(race, calm, moment)
    layers = [Layer(open_line(draw_finish_line(size, top, wave), race, size), colour)]
    if coloured and not top and size[0] < 32:
        tape = joined(size[0], 1, [block(len(HORSES), 1).at(lane_box(2, size).x, 0)])
        layers.append(Layer(open_line(tape, race, size), running.TAPE))
    layers += draw_scratched(race, size, bottom, coloured)
    leaders = running.leaders(race)
    for horse in race.positions:
        box = find_run(horse, race.rules, size)
        lit, silks = count_lit(race, horse, box), HORSE_COLOURS[horse]
        if (bright := running.flash(horse, cue, moment)) is not None:
            layers += [Layer(draw_bar(box, lit), WHITE)] * bright
            continue
        trail = max(0, int(lit) // box.width - HEAD)
        if race.to_go(horse) == 1 and running.blinked(since, moment):
            lit -= box.width * max(1, box.height // 8)
        gap = running.hoofbeat(trail, calm, moment) if horse in leaders else None
        layers.append(Layer(draw_bar(box, lit, gap), silks))
        if coloured and trail and horse not in leaders:
            layers.append(Layer(draw_bar(box, trail * box.width), dimmed(silks, running.TRAIL)))
    if cue and cue.kind in ("scratch", "again"):
        box = find_run(cue.horse, race.rules, size)
        layers += _going_out(box, moment.step(cue.at, running.DRAIN, running.DRAINS))
    return tuple(layers)


def open_line(line: Sprite, race: Race, size: Size) -> Placed:
    """The line opens for a horse that is one from home, which would else seem to be in it."""
    runs = (find_run(h, race.rules, size) for h in race.positions if race.to_go(h) <= 1)
    reach = 1 if size[0] >= 32 else 0  # to the posts between the lanes
    spans = ((max(0, run.x - reach), run.x + run.width + reach, run.y - 1) for run in runs)
    return cut(line, (block(right - left, 1).at(left, y) for left, right, y in spans)).at(0, 0)


def draw_finish_line(size: Size, rows: int, wave: int | None) -> Sprite:
    """With no rows of its own it keeps out of the lanes, so that none of them looks full."""
    width = size[0]
    if rows:
        return chequers(width, rows, FLAG if wave is not None else 1, FLAG * (wave or 0))
    if width >= 32:
        posts = range(2, width, 3) if wave is None else range(2 + 3 * wave, width, 6)
        return joined(width, 1, (block(1, 1).at(x, 0) for x in posts))
    between = block(len(HORSES), 3).at(lane_box(2, size).x, 0)
    return cut(chequers(width, 3, 1, wave or 0), [between])


def draw_scratched(race: Race, size: Size, gate: int, coloured: bool) -> Iterator[Layer]:
    """One to four spaces behind the gate. With no room for that, as many faint dots."""
    width, height = size
    if gate < height:
        yield Layer(block(width, 1).at(0, gate), GATE)
    for spaces, horse in enumerate(race.scratched, 1):
        box = lane_box(horse, size)
        if gate < height:
            yield Layer(block(box.width, 1).at(box.x, gate + spaces), HORSE_COLOURS[horse])
        elif coloured:  # they hang back, and never touch the floor as a running horse does
            down = 2 // box.width
            dots = (block(1, 1).at(n % box.width, n * down) for n in range(spaces))
            yield Layer(
                joined(box.width, 4 * down, dots).at(box.x, height - 1 - 4 * down), SCRATCHED
            )


@lru_cache(maxsize=128)
def draw_bar(box: Rect, lit: float, gap: int | None = None) -> Placed:
    """Filled from the bottom, a row at a time and the left LED first. `gap` is a dark row.

    In a half step the foremost LED has moved on by one, and has left its place dark.
    """
    leds = *range(int(lit) - 1), ceil(lit) - 1
    dots = (block(1, 1).at(led % box.width, box.height - 1 - led // box.width) for led in leds)
    dark = [] if gap is None else [block(box.width, 1).at(0, box.height - 1 - gap)]
    return cut(joined(box.width, box.height, dots), dark).at(box.x, box.y)


def _going_out(box: Rect, step: int) -> list[Layer]:
    """Hatched, so that it isn't taken for a horse."""
    height = box.height * (running.DRAINS - step) // running.DRAINS
    hatched = chequers(box.width, height, 1, height)
    return [Layer(hatched.at(box.x, box.y + box.height - height), RED)] if height else []
