"""Dice, at rest and tumbling."""

from companion.pictures.frame import Moment
from companion.pictures.sprite import Sprite, block, cut, rounded

LONGEST_TUMBLE = 10.0  # seconds: by then the button is stuck

# The first throw never comes round again, so that a press always changes the picture.
_THROWS = ((5, 3), (2, 6), (4, 1), (6, 5), (1, 3), (3, 4), (5, 2), (4, 6), (3, 1))
PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}
_PIP_AND_MARGIN = {7: (1, 1), 12: (2, 2), 15: (3, 2)}  # by the die's side


def die(pips: int, side: int) -> Sprite:
    pip, margin = _PIP_AND_MARGIN[side]
    places = [margin + n * (pip + 1) for n in range(3)]
    return cut(
        rounded(side, side),
        (block(pip, pip).at(places[n % 3], places[n // 3]) for n in PIPS[pips]),
    )


def throw(moment: Moment, since: float, period: float) -> int:
    """Which of the tumble's poses is up."""
    step = moment.step(since, period, round(LONGEST_TUMBLE / period))
    return step and 1 + (step - 1) % (len(_THROWS) - 1)


def thrown(pose: int, side: int) -> tuple[Sprite, Sprite]:
    left, right = _THROWS[pose]
    return die(left, side), die(right, side)
