"""The night's honours: a cup, confetti on the display and fireworks on the track."""

from collections.abc import Sequence
from itertools import product

from companion.pictures.colours import GOLD, HORSE_COLOURS
from companion.pictures.frame import Layer, Moment, Size
from companion.pictures.lines import HEIGHT, WIDTH
from companion.pictures.sprite import Placed, Rect, Sprite, block, drawn, joined

STEP, STEPS = 0.125, 48  # then all is still, so that the box can go idle
FLAKES = 110
_SPARKS = ((0,), (1,), (1, 2), (2, 3), (3,), ())  # how far out they are, step by step

_CUPS = (
    """
    .########.
    #.######.#
    #.######.#
    .########.
    ...####...
    ....##....
    ....##....
    ..######..
    """,
    """
    ....###############....
    ....###############....
    #######################
    ##..##.############..##
    ##..##.############..##
    ##..##.############..##
    ##..##.############..##
    .##.##.############.##.
    ..#####.#############..
    ...####.############...
    ......##.########......
    .......#########.......
    .........#####.........
    ..........###..........
    ..........###..........
    ..........###..........
    .........#####.........
    .......#########.......
    .......................
    .....#############.....
    .....###.......###.....
    .....#############.....
    ....###############....
    """,
)


def cup(height: int) -> Sprite:
    """The largest that is no higher."""
    return [each for each in map(drawn, _CUPS) if each.height <= height][-1]


def confetti(parts: Sequence[Placed], since: float, moment: Moment) -> list[Placed]:
    """It falls behind the parts and well clear of them, so that no flake is read as a point."""
    moment.round = max(moment.round, STEP * STEPS)
    step = moment.step(since, STEP, STEPS)
    taken = [Rect(x - 7, y - 2, sprite.width + 14, sprite.height + 4) for sprite, x, y in parts]
    flakes = []
    for n in range(FLAKES):
        x, y = n * 47 % (WIDTH - 2), (n * n * 7 + step * (2 + n % 3)) % (HEIGHT - 2)
        if not any(b.x - 2 < x < b.x + b.width and b.y - 2 < y < b.y + b.height for b in taken):
            flakes.append(block(1 + (n + step) % 2, 2).at(x, y))
            taken.append(Rect(x, y, 2, 2))
    return flakes


def fireworks(since: float, size: Size, moment: Moment) -> tuple[Layer, ...]:
    """Bursts in the horses' colours, around the cup."""
    width, height = size
    step, colours = moment.step(since, STEP, STEPS), list(HORSE_COLOURS.values())
    prize = Rect(0, 0, width, height).centre(cup(8))
    places = [(4, height // 2), (width - 5, height // 2 - 1)]
    if height > 8:
        prize = prize._replace(y=height - 8)
        places = [(3, 3), (width - 4, 3)] + [(width // 2, 3), (5, 12), (26, 12)] * (width > 16)
    layers = [Layer(prize, GOLD)]
    for n, (x, y) in enumerate(places):
        burst, age = divmod(step + 3 * n + n // 2, len(_SPARKS))
        sparks = _burst(_SPARKS[2 if step == STEPS else age]).at(x - 3, y - 3)
        layers.append(Layer(sparks, colours[(3 * burst + 4 * n) % len(colours)]))
    return tuple(layers)


def _burst(distances: tuple[int, ...]) -> Sprite:
    """Eight rays. Those that slant are a step behind, which makes it round."""
    dots = []
    for far, dx, dy in product(distances, (-1, 0, 1), (-1, 0, 1)):
        out = max(0, far - abs(dx * dy))
        if (dx or dy) and (out or not far):
            dots.append(block(1, 1).at(3 + dx * out, 3 + dy * out))
    return joined(7, 7, dots)
