"""The virtual chips against bytes worked out from their data sheets, with no driver involved."""

import pytest

from hardware.virtual.max7219 import Chain
from hardware.virtual.oled import Sh1106, Ssd1306, Ssd1309
from tests.hardware.support import lit

hexes = bytes.fromhex


def max7219(*words):
    chain = Chain(1)
    for word in words:
        chain.write(hexes(word))
    return chain.chips[0].lit().hex(" ")


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["01ff"], "00 00 00 00 00 00 00 00"),  # shut down at power-on
        (["0155", "02aa", "0c01"], "55 00 00 00 00 00 00 00"),  # and scanning one digit
        (["0155", "02aa", "0881", "0b07", "0c01"], "55 aa 00 00 00 00 00 81"),
        (["0155", "0c01", "0c00"], "00 00 00 00 00 00 00 00"),
        (["0f01"], "ff ff ff ff ff ff ff ff"),  # the display test overrides shutdown
        (["0155", "0c01", "0f01", "0f00"], "55 00 00 00 00 00 00 00"),
        (["0102", "028a", "0302", "0903", "0b02", "0c01"], "6d 81 02 00 00 00 00 00"),  # "2", "-."
        (["f155", "fc01", "00ff"], "55 00 00 00 00 00 00 00"),  # D15 to D12 and no-ops are ignored
    ],
)
def test_max7219_registers(words, shown):
    assert max7219(*words) == shown


def test_the_first_word_sent_reaches_the_farthest_chip():
    chain = Chain(3)
    chain.write(hexes("0a03 0000 0a01"))
    assert [chip.intensity for chip in chain.chips] == [1, 0, 3]


def test_a_short_write_pushes_old_words_down_the_chain():
    chain = Chain(2)
    chain.write(hexes("0a05"))
    chain.write(hexes("0a09"))
    assert [chip.intensity for chip in chain.chips] == [9, 5]


def cleared(kind):
    chip = kind()
    for page in range(8):
        chip.command(bytes([0xB0 + page, 0x00, 0x10]))
        chip.data(bytes(kind.COLUMNS))
    chip.command(hexes("8d14" if kind is Ssd1306 else "") + hexes("a1 c8 af b0 00 10"))
    return chip


def test_an_ssd1306_is_dark_without_its_charge_pump_and_wakes_with_snow():
    chip = Ssd1306()
    chip.command(hexes("af"))
    assert not lit(chip.picture())
    chip.command(hexes("8d 14"))
    assert 3000 < len(lit(chip.picture())) < 5000


@pytest.mark.parametrize(("kind", "x"), [(Ssd1306, 0x23), (Ssd1309, 0x23), (Sh1106, 0x21)])
def test_page_addressing_with_the_lowest_bit_on_top(kind, x):
    chip = cleared(kind)
    chip.command(hexes("b2 03 12"))
    chip.data(hexes("01 80"))
    assert lit(chip.picture()) == {(x, 16), (x + 1, 23)}


@pytest.mark.parametrize(
    ("mode", "pixels"),
    [("00", {(10, 8), (11, 9), (10, 18)}), ("01", {(10, 8), (10, 17), (11, 10)})],
)
def test_a_window_fills_by_rows_or_by_columns(mode, pixels):
    chip = cleared(Ssd1306)
    chip.command(hexes(f"20 {mode} 21 0a 0b 22 01 02"))
    assert not chip.data(hexes("01 02 04"))
    assert lit(chip.picture()) == pixels
    assert chip.data(hexes("00"))


@pytest.mark.parametrize(
    ("command", "pixels"),
    [
        ("", {(0, 0)}),
        ("a0", {(127, 0)}),
        ("c0", {(0, 63)}),
        ("41", {(0, 63)}),
        ("d3 08", {(0, 56)}),
        ("ae", set()),
        ("8d 10", set()),
        ("81 ae", {(0, 0)}),  # an argument is no command
    ],
)
def test_commands_that_move_or_hide_the_picture(command, pixels):
    chip = cleared(Ssd1306)
    chip.data(hexes("01"))
    for byte in hexes(command):  # a command may span transfers
        chip.command(bytes([byte]))
    assert lit(chip.picture()) == pixels


@pytest.mark.parametrize(("command", "count"), [("a7", 8191), ("a5", 8192), ("ad 8a", 0)])
def test_inverse_all_on_and_no_supply(command, count):
    chip = cleared(Sh1106)
    chip.data(hexes("ff ff 01"))  # the first two columns are off the glass
    chip.command(hexes(command))
    assert len(lit(chip.picture())) == count
