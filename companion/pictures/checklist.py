"""The screen for a list of what is due: its rows in the largest type that fits, and the keys."""

from companion.pictures import strips
from companion.pictures.frame import Moment
from companion.pictures.lines import HEIGHT, LINE, NARROW_LINE, WIDTH, centred, in_turn, line
from companion.pictures.phrases import squeeze, wrap, wrap_whole
from companion.pictures.sprite import Placed, Rect, block, cut
from companion.pictures.type import LARGE, MEDIUM, SMALL, SPACED, Face
from companion.table.console.view import View
from companion.words.money import HARD_SPACE
from companion.words.style import Name, Phrase

# A box marks where each row begins, since a row may take several lines.
TICK_BOX = cut(block(6, 6), [block(4, 4).at(1, 1)])
INDENT = TICK_BOX.width + 3
ROOM = WIDTH - INDENT
SHORT_WORD = 11  # columns that the longest name leaves on its line


def checklist_screen(view: View, moment: Moment) -> list[Placed]:
    style, box = view.style, _find_body(view)
    parts = list(strips.heading_and_pot(style, view.top, None))
    if view.condition:
        parts = [strips.mark_condition(style, view.condition, 0)]
    if view.details:
        parts.append(
            centred(squeeze(style.compose(view.details[0]), SPACED, WIDTH), LINE + 2, SPACED)
        )
    parts += _set_rows(_compose_rows(view), box)
    keys = in_turn(strips.keys_and_progress(view), view.since, moment)
    return [*parts, *strips.foot_with_keys(view, keys, moment)]


def count_rows(view: View) -> int:
    """Return how many of the view's lines fit on one screen. The first always does."""
    room, count = _find_body(view).height // LINE, 0
    for row in _compose_rows(view):
        room -= len(wrap(row, SMALL, ROOM))
        count += room >= 0
    return max(1, count)


def _compose_rows(view: View) -> tuple[Phrase, ...]:
    return tuple(_bind_last_name(view.style.compose(words)) for words in view.lines)


def _bind_last_name(row: Phrase) -> Phrase:
    """A payee keeps a short word such as "to" on their line, or they would read as a payer."""
    match row:
        case (*start, str(before), Name() as name) if before.endswith(" "):
            if SMALL.width(before[:-1].rpartition(" ")[2]) <= SHORT_WORD:
                return (*start, before[:-1] + HARD_SPACE, name)
    return row


def _find_body(view: View) -> Rect:
    top = LINE + 2 + (NARROW_LINE + 1 if view.details else 0)
    bottom = HEIGHT - 2 * NARROW_LINE if view.hint.hold else strips.FOOT
    return Rect(0, top, WIDTH, bottom - top)


def _set_rows(rows: tuple[Phrase, ...], box: Rect) -> list[Placed]:
    for face in (LARGE, MEDIUM):
        if parts := _set_large(rows, face, box):
            return parts
    face, pitch = SMALL, LINE
    if sum(len(wrap(row, face, ROOM)) for row in rows) * pitch > box.height:
        face, pitch = SPACED, NARROW_LINE
    wrapped = [wrap(row, face, ROOM) for row in rows]
    parts, y = [], box.y + max(0, box.height - pitch * sum(map(len, wrapped))) // 2
    for lines in wrapped:
        parts.append(TICK_BOX.at(0, y + face.capital - 5))
        parts += [line(text, INDENT, y + n * pitch, face) for n, text in enumerate(lines)]
        y += pitch * len(lines)
    return parts


def _set_large(rows: tuple[Phrase, ...], face: Face, box: Rect) -> list[Placed]:
    """Return nothing unless every word and name is whole."""
    parts, y = [], 0
    for row in rows:
        if (lines := wrap_whole(row, face, ROOM)) is None:
            return []
        for place, ink in enumerate(map(face.set, lines)):
            if place == 0:
                parts.append(TICK_BOX.at(0, y + ink.rise - (face.capital + TICK_BOX.height) // 2))
            parts.append(ink.sprite.at(INDENT, y))
            y += max(ink.sprite.height, ink.rise + 2) + 1
    spare = box.height - y + 1
    return [part._replace(y=part.y + box.y + spare // 2) for part in parts] if spare >= 0 else []
