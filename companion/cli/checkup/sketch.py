"""What the virtual chips show, as text."""

from itertools import product

from PIL import Image

BRAILLE = 0x2800
DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column, then row


def lit_places(picture: Image.Image) -> set[tuple[int, int]]:
    colour = picture.convert("RGB")
    places = product(range(picture.width), range(picture.height))
    return {place for place in places if colour.getpixel(place) != (0, 0, 0)}


def sketch(picture: Image.Image) -> list[str]:
    """An LED to a character, or eight pixels where that would be too wide."""
    width, height = picture.size
    lit = lit_places(picture)
    if width <= 32:
        return [
            " ".join("●" if (x, y) in lit else "·" for x in range(width)) for y in range(height)
        ]
    return [
        "".join(_cell(lit, left, top) for left in range(0, width, 2)) for top in range(0, height, 4)
    ]


def _cell(lit: set[tuple[int, int]], left: int, top: int) -> str:
    dots = (DOTS[x][y] for x, y in product(range(2), range(4)) if (left + x, top + y) in lit)
    return chr(BRAILLE + sum(dots))
