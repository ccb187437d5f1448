from itertools import combinations, pairwise

import pytest

from companion.pictures.colours import HORSE_COLOURS
from companion.rules.board import HORSES
from tests.pictures.eyes import EYES, LIGHTS, apart, seen

COLOURS = [HORSE_COLOURS[horse] for horse in HORSES]


@pytest.mark.parametrize("light", LIGHTS)
@pytest.mark.parametrize("eye", EYES)
def test_every_eye_tells_the_horses_apart(eye, light):
    assert min(apart(*pair, eye, light) for pair in combinations(COLOURS, 2)) > 15
    assert min(apart(*pair, eye, light) for pair in pairwise(COLOURS)) > 45
    assert min(seen(colour, eye, light)[0] for colour in COLOURS) > 30  # none passes for scratched


@pytest.mark.parametrize(
    ("eye", "one", "other"),
    [
        ("protan", (255, 0, 0), (0, 36, 0)),
        ("deutan", (255, 0, 0), (0, 106, 0)),
        ("tritan", (0, 255, 160), (0, 240, 255)),
    ],
)
def test_the_simulated_eyes_do_confuse_colours(eye, one, other):
    assert apart(one, other, eye, "led") < apart(one, other, "normal", "led") / 2
