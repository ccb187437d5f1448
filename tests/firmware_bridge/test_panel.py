"""From a picture to the bytes of the LED chain."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from firmware_bridge.panel_layout import MIN_MILLIAMPS, ORDERS, SIZES, PanelLayout
from firmware_bridge.pico.leds import paint
from firmware_bridge.scene import scene_of
from firmware_bridge.virtual import panel_picture
from tests.firmware_bridge.support import AMPLE, confetti

WHITE = Image.new("RGB", (32, 8), "white")


def chain(picture, layout, brightness=1):
    scene = scene_of(picture, brightness, layout)
    return paint(scene.palette, scene.runs, scene.brightness, scene.milliamps)


def milliamps(leds):
    return 256 + 20 * sum(leds) / 255


def lit(leds):
    return [led for led in range(256) if any(leds[3 * led : 3 * led + 3])]


@pytest.mark.parametrize(
    ("wiring", "led"),
    [
        ({}, 13),
        ({"serpentine": False}, 10),
        ({"order": "rows"}, 65),
        ({"mirror": True}, 242),
        ({"upside_down": True}, 245),
        ({"size": (16, 16)}, 29),
    ],
)
def test_which_led_is_at_column_1_row_2(wiring, led):
    layout = AMPLE._replace(**wiring)
    picture = Image.new("RGB", layout.size)
    picture.putpixel((1, 2), (10, 20, 30))
    leds = chain(picture, layout)
    assert lit(leds) == [led]
    assert list(leds[3 * led : 3 * led + 3]) == [20, 10, 30]  # a WS2812 takes green first


@pytest.mark.parametrize("wiring", list(product(SIZES, ORDERS, *[(False, True)] * 3)))
def test_every_wiring_shows_the_picture(wiring):
    layout = PanelLayout(*wiring, AMPLE.max_milliamps)
    picture = confetti(1, layout.size)
    assert panel_picture(chain(picture, layout), layout) == picture


@given(st.integers(), st.integers(1, 32), st.floats(0, 1), st.integers(MIN_MILLIAMPS, 16_000))
def test_the_budget_holds_and_no_led_goes_dark_for_it(seed, colours, brightness, budget):
    picture = confetti(seed, colours=colours)
    leds = chain(picture, PanelLayout(max_milliamps=budget), brightness)
    assert milliamps(leds) <= budget
    assert lit(leds) == lit(chain(picture, AMPLE))


def test_the_budget_holds_when_faint_leds_are_kept_alight():
    picture = Image.frombytes("RGB", (32, 8), b"\xff\xff\xff" * 56 + b"\1\0\0" * 200)
    assert milliamps(chain(picture, PanelLayout(max_milliamps=MIN_MILLIAMPS))) <= MIN_MILLIAMPS


def test_by_default_a_white_panel_takes_what_usb_can_give():
    assert 350 < milliamps(chain(WHITE, PanelLayout())) <= 450


def test_brightness_still_works_under_the_budget():
    low, middle, high = (sum(chain(confetti(1), PanelLayout(), b)) for b in (0, 0.5, 1))
    assert 0 < low < middle < high


def test_a_picture_of_many_colours_is_merged_and_keeps_its_dark():
    picture = Image.new("RGB", (32, 8))
    for x, y in product(range(32), range(1, 8)):
        picture.putpixel((x, y), (8 * x, 0, 30 * y))
    shown = panel_picture(chain(picture, AMPLE), AMPLE)
    assert not any(shown.crop((0, 0, 32, 1)).tobytes())
    assert max(abs(a - b) for a, b in zip(shown.tobytes(), picture.tobytes(), strict=True)) < 40


def test_a_picture_of_another_size_is_refused():
    with pytest.raises(ValueError, match=r"panel is \(16, 16\)"):
        scene_of(WHITE, 1, PanelLayout(size=(16, 16)))


@pytest.mark.parametrize("runs", [b"", b"\x07" * 31, b"\x07" * 33, b"\x0f" * 32])
def test_runs_that_are_no_whole_picture_are_refused(runs):
    assert paint(b"\1\2\3", runs, 255, 450) is None


@pytest.mark.parametrize("wrong", [{"size": (8, 8)}, {"order": "spiral"}, {"max_milliamps": 100}])
def test_a_panel_that_cannot_be_driven_is_refused(wrong):
    with pytest.raises(ValueError, match="A colour panel"):
        PanelLayout(**wrong).check()
