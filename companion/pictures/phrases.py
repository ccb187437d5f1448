"""Fitting words to a width. Names give way first; amounts never do."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from companion.pictures.sprite import Placed, Rect
from companion.pictures.type import Face, largest
from companion.words.money import HARD_SPACE
from companion.words.style import Name, Phrase, flatten

T = TypeVar("T")

DOT = " · "
_SHORTEST_NAME = 8  # letters: "Player 12" must not become "Player 1…"
# A word and the amount, count or horse after it. A list of figures may break anywhere.
_WORD_AND_FIGURE = re.compile(r"(?<=[^\W\d])(?<!\b[JQ]) (?=[^ ]*(?:\d|\b[JQ]\b))")


def make_legible(phrase: Phrase, face: Face) -> Phrase:
    """Keep of each name what the face can draw, and keep each name on one line."""
    return tuple(
        unicodedata.normalize("NFC", part) if isinstance(part, str) else _spell_name(part, face)
        for part in phrase
    )


@lru_cache(maxsize=64)  # each name is compared with all others, and a crowd would wait for that
def _spell_name(whose: Name, face: Face) -> Name:
    """A seat stands in for a name that would have no letter left, or would be another player's."""
    if not whose.stand_in:
        return whose._replace(text=_unbroken(whose.text))
    name, *rivals = (_keep_drawable(each, face) for each in (whose.text, *whose.rivals))
    is_telling = any(map(str.isalpha, name)) and name.casefold() not in map(str.casefold, rivals)
    if is_telling or face.draws(_unbroken(whose.text)):
        return whose._replace(text=name, rivals=tuple(rivals))
    return Name(_unbroken(whose.stand_in), whose.stand_in, tuple(rivals))


@lru_cache(maxsize=256)
def _keep_drawable(name: str, face: Face) -> str:
    """Emoji and other signs that the face lacks are left out, and letters that it lacks are "…"."""

    def replace(character: str) -> str:
        for form in (character, unicodedata.normalize("NFKC", character)):
            if face.draws(form):
                return form
        return {"L": "…", "S": " "}.get(unicodedata.category(character)[0], "")

    return _unbroken(re.sub("…+", "…", "".join(map(replace, _unbroken(name)))))


def shorten(phrase: Phrase, face: Face, width: int, least: int = _SHORTEST_NAME) -> str | None:
    """Return it on one line, with names cut to no fewer than `least` letters, if that will do."""
    phrase = make_legible(phrase, face)
    if face.width(line := flatten(phrase)) <= width:
        return line
    longest = max((len(part.text) for part in phrase if isinstance(part, Name)), default=0)
    for letters in range(min(longest - 2, width // face.capital * 2), least - 1, -1):
        if face.width(line := _cut_names(phrase, letters)) <= width:
            return line
    return None


def squeeze(phrase: Phrase, face: Face, width: int) -> str:
    """Return it on one line, whatever that takes."""
    line = shorten(phrase, face, width, least=1)
    if line is not None:
        return line
    line = _cut_names(make_legible(phrase, face), 1)
    return line[: _count_fitting(line, face, width - face.width("…") - face.gap)].rstrip() + "…"


@lru_cache(maxsize=64)
def wrap(phrase: Phrase, face: Face, width: int) -> tuple[str, ...]:
    """Return it on as few lines as will hold it."""
    if (line := shorten(phrase, face, width)) is not None:
        return (line,) if line else ()
    parts = make_legible(phrase, face)
    text = "".join(p if isinstance(p, str) else squeeze((p,), face, width * 7 // 8) for p in parts)
    return _break_lines(text, face, width)


def wrap_whole(phrase: Phrase, face: Face, width: int) -> tuple[str, ...] | None:
    """Return it on several lines, or None if a name, a word or a figure would suffer."""
    text = flatten(make_legible(phrase, face))
    fits = all(face.width(word) <= width for word in _bind_figures(text).split(" "))
    return _break_lines(text, face, width) if fits else None


def set_headline(phrase: Phrase, box: Rect, faces: Sequence[Face]) -> Placed:
    """Set it in the largest face that holds all of it; failing that, shortened in the last."""
    last = faces[-1]
    placed = set_whole(phrase, box, faces) or largest(squeeze(phrase, last, box.width), box, [last])
    assert placed, "the last face is too tall for the box"
    return placed


def set_whole(phrase: Phrase, box: Rect, faces: Sequence[Face]) -> Placed | None:
    return largest(flatten(make_legible(phrase, faces[-1])), box, faces)


def split_into_pages(lines: list[T], room: int) -> list[list[T]]:
    return [lines[at : at + room] for at in range(0, len(lines), room)]


def _break_lines(text: str, face: Face, width: int) -> tuple[str, ...]:
    rest, lines = text.strip(), []
    while rest:
        end = max(1, _count_fitting(rest, face, width))
        if end < len(rest):
            # At a space, if possible not before a figure; failing that, within a path or address.
            spaces = (each.rfind(" ", 0, end + 1) + 1 for each in (_bind_figures(rest), rest))
            end = next(filter(None, spaces), 0) or _find_stop(rest[:end]) or end
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return tuple(lines)


def _bind_figures(text: str) -> str:
    """A figure keeps the word before it, or "takes back" would read as all there is to a row."""
    return _WORD_AND_FIGURE.sub(HARD_SPACE, text)


def _unbroken(name: str) -> str:
    return HARD_SPACE.join(unicodedata.normalize("NFC", name).split())


def _cut_names(phrase: Phrase, letters: int) -> str:
    return "".join(part if isinstance(part, str) else _cut_name(part, letters) for part in phrase)


@lru_cache(maxsize=256)
def _cut_name(whose: Name, letters: int) -> str:
    """Keep what fits nobody else: its start, or both its ends, or failing those its seat."""
    name = whose.text
    if len(name) <= letters + 1:
        return name
    others = [each.casefold() for each in whose.rivals]
    surname, half = len(name.rpartition(HARD_SPACE)[2]), letters // 2
    ends = surname, *range(half, letters), *range(1, half)
    # A last letter that differs is not enough for a hurried eye.
    has_twin = any(other.startswith(name[: max(1, letters - 3)].casefold()) for other in others)
    for kept in (*ends, 0) if has_twin else (0,):
        start, end = name[: letters - kept].rstrip(), name[len(name) - kept :].lstrip()
        alike = (o.startswith(start.casefold()) and o.endswith(end.casefold()) for o in others)
        if kept < letters and not any(alike):
            return f"{start}…{end}"
    return _unbroken(whose.stand_in) or name[:letters] + "…"


def _count_fitting(text: str, face: Face, width: int) -> int:
    used = -face.gap
    for count, character in enumerate(text):
        used += face.width(character) + face.gap
        if used > width:
            return count
    return len(text)


def _find_stop(text: str) -> int:
    return max(text.rfind(stop) for stop in "/\\:") + 1 or max(map(text.rfind, ".-_")) + 1
