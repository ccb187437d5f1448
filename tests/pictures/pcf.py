"""Reads X11's compiled bitmap fonts. Pillow's own reader stops at 256 characters."""

import gzip
import struct

METRICS, BITMAPS, ENCODINGS = 1 << 2, 1 << 3, 1 << 5
BIG_ENDIAN_COMPRESSED = 0x10C
MISSING = 0xFFFF


def read_font(path):
    """{character: its dots as (x, y)}, with y = 0 the row that stands on the baseline."""
    data = gzip.decompress(path.read_bytes())
    (count,) = struct.unpack_from("<i", data, 4)
    contents = (struct.unpack_from("<4i", data, 8 + 16 * i) for i in range(count))
    tables = {kind: (form, offset + 4) for kind, form, _, offset in contents}

    form, metrics = tables[METRICS]
    assert form & BIG_ENDIAN_COMPRESSED == BIG_ENDIAN_COMPRESSED, f"{path}: unknown layout"
    form, bitmaps = tables[BITMAPS]
    padding = 1 << (form & 3)
    (glyphs,) = struct.unpack_from(">i", data, bitmaps)
    starts = struct.unpack_from(f">{glyphs}i", data, bitmaps + 4)
    bits = bitmaps + 4 + 4 * glyphs + 16

    def dots(index):
        at = metrics + 2 + 5 * index
        left, right, _, ascent, descent = (byte - 0x80 for byte in data[at : at + 5])
        stride = -(-(right - left) // (8 * padding)) * padding
        return {
            (left + x, y - ascent + 1)
            for y in range(ascent + descent)
            for x in range(right - left)
            if data[bits + starts[index] + y * stride + x // 8] & 0x80 >> x % 8
        }

    at = tables[ENCODINGS][1]
    first, last, first_page, last_page = struct.unpack_from(">4H", data, at)
    pages = range(first_page, last_page + 1)
    codes = [page << 8 | low for page in pages for low in range(first, last + 1)]
    indexes = struct.unpack_from(f">{len(codes)}H", data, at + 10)
    return {chr(c): dots(i) for c, i in zip(codes, indexes, strict=True) if i != MISSING}
