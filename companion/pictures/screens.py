"""The display's screens: a race, the menu, the invitation, and the lobby when there is no race."""

from functools import lru_cache

from companion.pictures import dice, strips
from companion.pictures.frame import Moment
from companion.pictures.horses import racer
from companion.pictures.phrases import headline, is_name, legible, packed, paged, squeezed
from companion.pictures.sprite import Box, Placed, Sprite, block, cut, joined, outline
from companion.pictures.strips import FOOT, HEIGHT, LINE, WIDTH, centred, in_turn
from companion.pictures.type import HEADLINES, LARGE, LARGER, MEDIUM, NARROW, SMALL, largest
from companion.table.view import Invitation, Page, View

TUMBLE = 0.1
DIE = 15
CALL = Box(0, 12, WIDTH, 21)
FACES = (*HEADLINES, SMALL)
NARROW_LINE = 8
READING = 6.0  # seconds for a screenful of words


def race(view: View, moment: Moment) -> list[Placed]:
    thrown = _dice(view, moment)
    left = 2 * DIE + 5 if thrown else 0
    call = headline(view.headline, CALL._replace(x=left, width=WIDTH - left), FACES, view.seats)
    feet = strips.warnings(view) + strips.scratches(view.scratched)
    foot = in_turn(feet, view.since, moment) if feet else []
    y = CALL.y + CALL.height
    below = _below(view, y, 2 if feet else 3, moment)
    return [*strips.turn_and_pot(view), *thrown, call, *below, *foot]


def _dice(view: View, moment: Moment) -> list[Placed]:
    y = CALL.y + (CALL.height - DIE) // 2
    if view.tumbling is not None:
        pose = dice.throw(moment, view.tumbling, TUMBLE)
        (left, right), hop = dice.thrown(pose, DIE), (3, -1, -3, 1)[pose % 4]
        return [left.at(0, y - hop), right.at(DIE + 2, y + hop)]
    if view.dice is None:
        return []
    if view.dice.dice:
        return [dice.die(pips, DIE).at(n * (DIE + 2), y) for n, pips in enumerate(view.dice.dice)]
    width = 2 * DIE - 4
    total = Box(0, 0, width, DIE + 1).centre(MEDIUM.set(str(view.dice.total)).sprite)
    return [joined(width, DIE + 1, [outline(width, DIE + 1).at(0, 0), total]).at(0, y)]


def _below(view: View, y: int, room: int, moment: Moment) -> list[Placed]:
    """The lines under a headline."""
    parts = []
    if bar := strips.holding(view, moment):
        room -= 1
        parts.append(strips.hold_bar(bar, Box(0, y + room * LINE, WIDTH, LINE), moment))
        view = view._replace(hint="", asides=())
    if room > 1 and len(view.details) == 1 and is_name(view.details[0]):
        room_for_name = room - bool(view.hint)
        if room_for_name > 1:
            box = Box(0, y, WIDTH, 2 * LINE)
            parts.append(headline(view.details[0], box, (LARGER, LARGE, MEDIUM), view.seats))
            view, y, room = view._replace(details=()), y + 2 * LINE, room - 2
    lines = strips.small_lines(view, room, moment) if room else []
    return parts + [centred(text, y + n * LINE) for n, text in enumerate(lines)]


def menu(view: View, page: Page, moment: Moment) -> list[Placed]:
    place = f"{page.place}/{page.of}"
    parts = strips.top(view.top, place, view.seats)
    if page.rows:
        for n, (who, amount) in enumerate(page.rows):
            parts += strips.both_ends(who, amount, 12 + n * LINE, view.seats)
    else:
        parts.append(headline(view.headline, Box(0, 12, WIDTH, 20), FACES[1:], view.seats))
        pages = list(paged(packed(view.details, SMALL, WIDTH, view.seats), 2)) or [()]
        lines = in_turn(pages, view.since, moment)
        parts += [centred(text, 32 + n * LINE) for n, text in enumerate(lines)]
    if bar := strips.holding(view, moment):
        return [*parts, strips.hold_bar(bar, Box(0, FOOT, WIDTH, LINE), moment)]
    tap = f"Tap: {page.following}" if page.following else ""
    guide = packed((tap, view.hint), NARROW, WIDTH, view.seats)
    feet = [[centred(text, FOOT + 2, NARROW)] for text in guide] + strips.warnings(view)
    return parts + (in_turn(feet, view.since, moment) if feet else [])


def lobby(view: View, moment: Moment) -> list[Placed]:
    feet = strips.warnings(view)
    foot = in_turn(feet, view.since, moment) if feet else []
    bottom = FOOT if feet else HEIGHT
    if len(packed(view.details, SMALL, WIDTH, view.seats)) > 3:
        title = headline(view.headline, Box(0, 0, WIDTH, 14), (MEDIUM, SMALL), view.seats)
        return [title, *_below(view, 14, (bottom - 14) // LINE, moment), *foot]
    horse = racer()
    box = Box(horse.width + 3, 11, WIDTH - horse.width - 3, horse.height)
    parts = [centred(squeezed(legible(view.top, SMALL, view.seats), SMALL, WIDTH), 0)]
    if largest(view.headline, box, HEADLINES):
        parts.append(horse.at(0, box.y))
    else:
        box = box._replace(x=0, width=WIDTH)
    parts.append(headline(view.headline, box, FACES, view.seats))
    return [*parts, *_below(view, 34, (bottom - 34) // LINE, moment), *foot]


def invitation(view: View, invitation: Invitation, moment: Moment) -> list[Placed]:
    code = _code(invitation.code)
    x = code.width + 2
    width, parts = WIDTH - x, [code.at(0, 0)]
    parts.append(headline(view.headline, Box(x, 0, width, 12), (SMALL,), view.seats))
    room = 6
    if bar := strips.holding(view, moment):
        room -= 1
        box = Box(x, HEIGHT - NARROW_LINE, width, NARROW_LINE)
        parts.append(strips.hold_bar(bar, box, moment, NARROW))
    phrases = (*view.details, view.hint, *view.warnings)
    lines = [text for phrase in phrases for text in packed((phrase,), NARROW, width, view.seats)]
    shown = in_turn(list(paged(lines, room)) or [()], view.since, moment)
    return parts + [
        centred(text, 14 + n * NARROW_LINE, NARROW, x, width) for n, text in enumerate(shown)
    ]


@lru_cache(maxsize=1)
def _code(rows: tuple[bytes, ...]) -> Sprite:
    scale = max(1, (HEIGHT - 2) // len(rows))
    side, module = len(rows) * scale, block(scale, scale)
    margin = min((HEIGHT - side) // 2, 4 * scale)
    dark = (
        module.at(margin + x * scale, (HEIGHT - side) // 2 + y * scale)
        for y, row in enumerate(rows)
        for x, is_dark in enumerate(row)
        if is_dark
    )
    return cut(block(side + 2 * margin, HEIGHT), dark)
