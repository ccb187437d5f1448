"""Test pictures, which read right in only one way."""

from collections.abc import Iterable

from luma.core.legacy import text
from PIL import Image, ImageDraw

from hardware.wiring import DISPLAY_SIZE

DISPLAY_WORDS = "THIS WAY UP"
COLOURS = ("red", "lime", "blue", "white")


def figures(size: tuple[int, int]) -> str:
    """What `numbered` shows, in words."""
    across = size[0] // 8
    rows = (range(row * across + 1, (row + 1) * across + 1) for row in range(size[1] // 8))
    return " above ".join(" ".join(map(str, row)) for row in rows)


def numbered(size: tuple[int, int], mode: str) -> Image.Image:
    """Each block of 8×8 with its number in reading order."""
    picture = Image.new(mode, size)
    across = size[0] // 8
    for block in range(across * size[1] // 8):
        row, place = divmod(block, across)
        colour = COLOURS[block] if mode == "RGB" else "white"
        text(ImageDraw.Draw(picture), (8 * place, 8 * row), str(block + 1), colour)
    return picture


def lit_at(places: Iterable[tuple[int, int]], size: tuple[int, int], mode: str) -> Image.Image:
    picture = Image.new(mode, size)
    ImageDraw.Draw(picture).point(list(places), "white")
    return picture


def framed_words() -> Image.Image:
    """The frame is on the very edge, so that the wrong chip's two columns' shift cuts it."""
    picture = Image.new("1", DISPLAY_SIZE)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, picture.width - 1, picture.height - 1), outline="white")
    draw.polygon([(64, 10), (48, 30), (80, 30)], fill="white")
    text(draw, (picture.width // 2 - 4 * len(DISPLAY_WORDS), 40), DISPLAY_WORDS, "white")
    return picture
