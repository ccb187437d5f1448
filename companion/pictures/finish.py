"""The finish on the track: the last stride, then the winner from the side, through the line.

After that its number and the final placings take turns, for as long as the finish is up.
"""

from collections.abc import Iterator
from math import ceil

from companion.pictures import lanes
from companion.pictures.colours import GOLD, HORSE_COLOURS, WHITE, Colour
from companion.pictures.frame import Layer, Moment, Size
from companion.pictures.horses import jockey, pony
from companion.pictures.sprite import Placed, Rect, block, chequers, cut
from companion.pictures.type import FIGURES, LARGE, LARGER, MEDIUM, NARROW, largest
from companion.rules.race import Race
from companion.table.console.view import Cue, View
from companion.words.values import Horse

FRAME = 0.06  # seconds
STRIDE_FRAMES, CLIMB_FRAMES = 12, 5  # of the last stride, and of those the ones before it lands
# How far the winner's nose is past the line in each frame. It slows at the line, which it
# breaks on the top note of the buzzer's fanfare.
NOSE = (-14, -12, -10, -8, -6, -4, -2, -1, 0, 1, 2, 3, 4, 5, 7, 9, 11, 13, 15, 18, 21, 24, 27)
FRAMES = STRIDE_FRAMES + len(NOSE)
LENGTH = FRAME * FRAMES
TURN = 2.0  # seconds for the number, and as many for the placings
WAVE, WAVES = 0.125, 16  # of the flags, in the number's first turn
_FLAG_WIDTHS = {8: 8, 16: 6}  # by the track's height, since a taller number is wider


def draw_finish(view: View, race: Race, winner: int, size: Size, moment: Moment) -> list[Layer]:
    name, silks = view.style.write(Horse(winner)), HORSE_COLOURS[winner]
    frame = count_frames(view.cue, moment)
    if frame < STRIDE_FRAMES:
        return [*_draw_losers(race, size), *_draw_stride(race, winner, frame, size)]
    if frame < FRAMES:
        return [*_draw_gallop(_set_number(name, size), silks, frame - STRIDE_FRAMES, size)]
    if is_turn_of_placings(view, moment):
        return [*_draw_losers(race, size), Layer(_fill_lane(race, winner, size), silks)]
    return [
        *_draw_flags(count_waves(view.cue, moment), size),
        Layer(_set_number(name, size), silks),
    ]


def count_frames(cue: Cue | None, moment: Moment) -> int:
    """A finish that comes back with no cue, as after a restart, is not run again."""
    return moment.step(cue.at, FRAME, FRAMES) if cue else FRAMES


def count_waves(cue: Cue | None, moment: Moment) -> int:
    return moment.step(cue.at + LENGTH, WAVE, WAVES) if cue else WAVES


def is_turn_of_placings(view: View, moment: Moment) -> bool:
    return moment.count(view.cue.at + LENGTH if view.cue else view.since, TURN) % 2 == 1


def _draw_losers(race: Race, size: Size) -> Iterator[Layer]:
    """Only the head of each bar stays where it stood, so that the winner's is the only bar."""
    yield from lanes.draw_scratched(race, size, lanes.course(race.rules, size).bottom, False)
    for horse in race.positions.keys() - {race.winner}:
        run = lanes.find_run(horse, race.rules, size)
        lit = lanes.count_lit(race, horse, run)
        bar, x, y = lanes.draw_bar(run, lit)
        trail = max(0, ceil(lit / run.width) - lanes.HEAD)
        head = cut(bar, [block(run.width, trail).at(0, run.height - trail)])
        yield Layer(head.at(x, y), HORSE_COLOURS[horse])


def _draw_stride(race: Race, winner: int, frame: int, size: Size) -> Iterator[Layer]:
    """A beat runs up the winner's bar and carries it home. The line parts from there outwards."""
    run = lanes.find_run(winner, race.rules, size)
    line = lanes.open_line(lanes.draw_finish_line(size, run.y - 1, None), race, size).sprite
    if frame < CLIMB_FRAMES:
        gap = (run.height - 1) * frame // (CLIMB_FRAMES - 1)
        yield Layer(line.at(0, 0), GOLD)
        yield Layer(lanes.draw_bar(run, run.width * run.height, gap), WHITE)
        return
    reach = (
        max(run.x, size[0] - run.x) * (frame - CLIMB_FRAMES + 1) // (STRIDE_FRAMES - CLIMB_FRAMES)
    )
    left = max(0, run.x - reach)
    parted = block(run.x + run.width + reach - left, line.height).at(left, 0)
    yield Layer(cut(line, [parted]).at(0, 0), GOLD)
    yield Layer(_fill_lane(race, winner, size), WHITE)


def _fill_lane(race: Race, winner: int, size: Size) -> Placed:
    """The winner's bar goes through the line, to the top of the track."""
    run = lanes.find_run(winner, race.rules, size)
    return block(run.width, run.y + run.height).at(run.x, 0)


def _draw_gallop(number: Placed, silks: Colour, frame: int, size: Size) -> Iterator[Layer]:
    """The horse breaks the line, and tows its number into the middle."""
    width, height = size
    past, horse = NOSE[frame], pony(frame // 2 % 2)
    nose = 20 + past if width >= 32 else 11 + past * 2 // 3  # a narrow track follows the horse
    x, y, apart = nose + 1 - horse.width, (height - horse.height) * 3 // 4, max(0, past)
    half, flown, parted = chequers(3, height // 2, 1), nose - past + 2 * apart, ceil(apart / 2)
    yield Layer(half.at(flown, -parted), WHITE)
    yield Layer(half.at(flown, half.height + parted), WHITE)
    yield Layer(horse.at(x, y), silks)
    if y:
        rider = jockey(has_won=past > 1)
        yield Layer(rider.at(x + 4, y + 3 - rider.height), WHITE)
    yield Layer(number._replace(x=min(number.x, x - number.sprite.width - 3)), silks)


def _set_number(name: str, size: Size) -> Placed:
    width, height = size
    side = _FLAG_WIDTHS[height] + 1
    box = Rect(side, 0, width - 2 * side, height) if width >= 32 else Rect(0, 3, width, height - 6)
    number = largest(name, box, (LARGER, LARGE, MEDIUM, FIGURES, NARROW))
    assert number
    return number


def _draw_flags(wave: int, size: Size) -> Iterator[Layer]:
    width, height = size
    if width >= 32:
        side = _FLAG_WIDTHS[height]
        flag, far = chequers(side, height, 2, wave), (width - side, 0)
    else:
        flag, far = chequers(width, 2, 1, wave), (0, height - 2)
    yield from (Layer(flag.at(0, 0), WHITE), Layer(flag.at(*far), WHITE))
