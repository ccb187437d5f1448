"""Bakes companion/pictures/fonts/ from Debian's xfonts-base and xfonts-terminus.

    python -m tests.pictures.bake_fonts

A font has a line for each glyph: its code point in hex, the rows it rises above the baseline, and
its columns in hex, with the top row as the lowest bit. Glyphs are trimmed to their ink.
"""

import unicodedata
from pathlib import Path

from companion.pictures.type import FONTS
from tests.pictures.pcf import read_font

SOURCES = Path("/usr/share/fonts/X11/misc")
DRAWN = Path(__file__).with_name("glyphs.txt")

SIGNS = [*range(0x21, 0x7F), *range(0xA1, 0xC0), *range(0x20A0, 0x20C0), *map(ord, "×…–—‘’“”→−")]
LETTERS = [*range(0xC0, 0x250), *range(0x386, 0x3CF), *range(0x400, 0x500), *range(0x1E00, 0x1F00)]
EVERYTHING = SIGNS + LETTERS

# A face takes each glyph from the first of its sources that has it within the rows allowed.
FACES = {
    "tiny": (["4x6"], range(-5, 2), SIGNS),
    "narrow": (["5x8", "5x7"], range(-6, 2), EVERYTHING),
    "small": (["6x10", "6x12", "6x9"], range(-7, 3), EVERYTHING),
    "figures": ([], range(-7, 1), []),
    "medium": (["ter-u14b_unicode"], range(-12, 4), EVERYTHING),
    "large": (["ter-u18b_unicode"], range(-16, 5), EVERYTHING),
    "larger": (["ter-u24b_unicode"], range(-20, 6), EVERYTHING),
    "largest": (["ter-u28b_unicode"], range(-24, 7), EVERYTHING),
}


def drawn_glyphs(face):
    """Our own glyphs: blocks of faces, a rise and the characters, over their art."""
    glyphs = {}
    for block in DRAWN.read_text(encoding="utf-8").strip().split("\n\n"):
        heading, *rows = block.splitlines()
        faces, rise, *characters = heading.split()
        if face not in faces.split(","):
            continue
        for character, art in zip(characters, zip(*map(str.split, rows), strict=True), strict=True):
            glyphs[character] = {
                (x, y + 1 - int(rise))
                for y, row in enumerate(art)
                for x, dot in enumerate(row)
                if dot == "#"
            }
    return glyphs


def baked(face):
    sources, rows, codes = FACES[face]
    glyphs = {}
    for source in sources:
        font = read_font(SOURCES / f"{source}.pcf.gz")
        if source.startswith("ter-"):
            font["0"] = font["O"]  # a slashed zero reads as 8 from across a table
        if face == "largest":
            font = {c: dots | {(x + 1, y) for x, y in dots} for c, dots in font.items()}  # bolder
        for character in map(chr, codes):
            dots = font.get(character)
            if dots and all(y in rows for _, y in dots) and unicodedata.category(character) != "Cf":
                glyphs.setdefault(character, dots)
    glyphs |= drawn_glyphs(face)
    lines = [f"# {face}: see LICENCE.txt"]
    for character, dots in sorted(glyphs.items()):
        across, top = [x for x, _ in dots], min(y for _, y in dots)
        columns = (
            sum(1 << y - top for x, y in dots if x == column)
            for column in range(min(across), max(across) + 1)
        )
        lines.append(f"{ord(character):X} {1 - top} {' '.join(f'{c:x}' for c in columns)}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for face in FACES:
        (FONTS / f"{face}.txt").write_text(baked(face), encoding="ascii", newline="\n")
