from itertools import product
from random import Random

import pytest
from luma.core.interface.serial import noop, spi
from luma.led_matrix.device import max7219

from hardware.matrix import Matrix
from hardware.virtual.bench import led_position
from hardware.wiring import BLOCK_ORIENTATIONS, MATRIX_SIZES, MatrixWiring
from tests.hardware.support import bench_with, lit, noise


@pytest.mark.parametrize("size", MATRIX_SIZES)
@pytest.mark.parametrize("turn", BLOCK_ORIENTATIONS)
def test_every_layout_shows_the_picture_as_drawn(size, turn):
    for options in product((False, True), repeat=4):
        wiring = MatrixWiring(size, turn, *options)
        bench = bench_with(wiring)
        Matrix(wiring, bench.spi).show(noise(size), 1)
        assert bench.matrix_picture() == noise(size), wiring


@pytest.mark.parametrize(
    ("options", "chip", "place"),
    [
        ({}, 0, (1, 2)),
        ({}, 5, (9, 10)),
        ({"block_orientation": 90}, 0, (5, 1)),
        ({"block_orientation": -90}, 0, (2, 6)),
        ({"reverse": True}, 4, (25, 10)),
        ({"mirror": True}, 0, (30, 2)),
        ({"serpentine": True}, 0, (1, 2)),
        ({"serpentine": True}, 4, (30, 13)),
        ({"upside_down": True}, 0, (30, 13)),
    ],
)
def test_where_each_option_puts_an_led(options, chip, place):
    wiring = MatrixWiring((32, 16), 0)._replace(**options)
    assert led_position(wiring, chip, 1, 2) == place


@pytest.mark.parametrize("turn", BLOCK_ORIENTATIONS)
@pytest.mark.parametrize(
    ("size", "ours", "lumas"),
    [
        ((32, 8), {"reverse": True}, {"blocks_arranged_in_reverse_order": True}),
        ((32, 16), {}, {}),
        ((16, 16), {"upside_down": True}, {"rotate": 2}),
    ],
)
def test_the_options_mean_what_they_mean_in_luma(size, turn, ours, lumas):
    bench = bench_with(MatrixWiring(size, turn, **ours))
    device = max7219(spi(spi=bench.spi, gpio=noop()), *size, block_orientation=turn, **lumas)
    device.persist = True
    device.display(noise(size))
    assert bench.matrix_picture() == noise(size)


def test_brightness_spans_the_chips_range_and_the_dimmest_is_still_lit():
    bench = bench_with()
    matrix = Matrix(MatrixWiring(spi_hz=1_000_000), bench.spi)
    for brightness, intensity in [(1, 15), (0.4, 6), (7, 15), (0, 0)]:
        matrix.show(noise(matrix.size), brightness)
        assert [chip.intensity for chip in bench.spi.chain.chips] == [intensity] * 4
    assert bench.matrix_picture() == noise(matrix.size)
    assert bench.spi.hertz == 1_000_000


@pytest.mark.parametrize("asleep", [False, True])
def test_mending_repairs_scrambled_registers(asleep):
    bench = bench_with()
    matrix = Matrix(MatrixWiring(), bench.spi)
    picture = noise(matrix.size).point(lambda level: 0 if asleep else level)
    brightness = 0 if asleep else 0.4
    matrix.show(picture, brightness)
    for seed in range(30):
        bench.spi.scramble(Random(seed))
        matrix.mend()
        matrix.show(picture, brightness)
        assert lit(bench.matrix_picture()) == lit(picture)
        assert asleep or {chip.intensity for chip in bench.spi.chain.chips} == {6}


def test_redrawing_alone_does_not_repair_them():
    bench = bench_with()
    matrix = Matrix(MatrixWiring(), bench.spi)
    matrix.show(noise(matrix.size), 1)
    bench.spi.scramble(Random(1))
    matrix.show(noise(matrix.size), 1)
    assert bench.matrix_picture() != noise(matrix.size)
