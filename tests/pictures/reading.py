"""Reading the words off the display, from the dots that are laid out on it."""

from contextlib import contextmanager
from typing import NamedTuple
from unittest import mock

from companion.pictures import checklist, strips, type
from companion.pictures.display import layout
from companion.pictures.frame import Moment
from companion.pictures.lines import HEIGHT, WIDTH
from companion.pictures.sprite import COLUMN, Rect, joined, rounded

TICK_BOX = "☐"


class Text(NamedTuple):
    y: int
    x: int
    text: str


class Reader:
    """Knows each line of type by its dots, once it has seen that line being set."""

    def __init__(self):
        self.known = {_find_shape(checklist.TICK_BOX.bits): TICK_BOX}

    def read(self, view, now):
        """Returns the lines that are wholly in sight and that nothing overlaps, from the top."""
        parts, texts = layout(view, Moment(now)), []
        screen = joined(WIDTH, HEIGHT, parts).bits
        for sprite, x, y in (part for part in parts if part.sprite.bits):
            inside = min(x, y) >= 0 and Rect(0, 0, WIDTH - x, HEIGHT - y).holds(sprite)
            plate = rounded(max(2, sprite.width), max(2, sprite.height)).bits
            if inside and (screen >> x * COLUMN + y) & plate & ~sprite.bits == 0:
                shapes = _find_shape(sprite.bits), _find_shape(plate & ~sprite.bits)
                if text := next(filter(None, map(self.known.get, shapes)), None):
                    texts.append(Text(y + sprite.height // 2, x, text))
        return sorted(texts)

    def read_every_turn(self, view, now):
        """Returns each line that comes up while the view stands."""
        layout(view, first := Moment(now))
        texts, end = {}, now + first.round
        while now is not None and now <= end:
            texts |= dict.fromkeys(each.text for each in self.read(view, now))
            layout(view, moment := Moment(now))
            now = moment.until
        return list(texts)


@contextmanager
def learn_to_read():
    reader, set_type = Reader(), type._set

    def set_and_learn(face, text):
        ink = set_type(face, text)
        if ink.sprite.bits:
            reader.known[_find_shape(ink.sprite.bits)] = text
        return ink

    for cached in (strips.heading_and_pot, strips.scratches):
        cached.cache_clear()
    with mock.patch.object(type, "_set", set_and_learn):
        yield reader


def _find_shape(bits):
    """Returns the same number for the same dots, wherever they are."""
    return bits >> max(0, (bits & -bits).bit_length() - 1)
