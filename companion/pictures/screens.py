"""The display's screens: a race, the menu, and the lobby when there is no race."""

from companion.pictures import dice, strips
from companion.pictures.frame import Moment, bar_up
from companion.pictures.horses import racer
from companion.pictures.lines import (
    HEIGHT,
    LINE,
    NARROW_LINE,
    WIDTH,
    centred,
    hold_bar,
    line,
    lines_wanted,
    small_lines,
)
from companion.pictures.phrases import DOT, headline, is_name, legible, squeezed
from companion.pictures.sprite import Box, Placed, cut, joined, outline, rounded
from companion.pictures.strips import FOOT, Strip
from companion.pictures.type import HEADLINES, LARGE, LARGER, MEDIUM, NARROW, SMALL, TINY, largest
from companion.table.view import Page, View

TUMBLE = 0.1
DIE = 15
CALL = Box(0, 12, WIDTH, 21)
FACES = (*HEADLINES, SMALL)
KEY_WIDTH = 21


def race(view: View, moment: Moment) -> list[Placed]:
    thrown = _dice(view, moment)
    left = 2 * DIE + 5 if thrown else 0
    call = headline(view.headline, CALL._replace(x=left, width=WIDTH - left), FACES, view.seats)
    # Once the race is won its fees are history, and who takes what may need their line.
    crowded = view.race and view.race.winner and lines_wanted(view) > 2
    foot = strips.foot(view, () if crowded else strips.scratches(view.scratched), moment)
    below = _below(view, CALL.y + CALL.height, 2 if foot else 3, moment)
    return [*strips.turn_and_pot(view.top, view.pot, view.seats), *thrown, call, *below, *foot]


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
    box = Box(0, 0, 2 * DIE - 4, DIE + 1)
    total = box.centre(MEDIUM.set(str(view.dice.total)).sprite)
    frame = outline(box.width, box.height).at(0, 0)
    return [joined(box.width, box.height, [frame, total]).at(0, y - 1)]


def _below(view: View, y: int, room: int, moment: Moment) -> list[Placed]:
    """The lines under a headline."""
    if hold := bar_up(view, moment):
        bar = hold_bar(hold, Box(0, y + (room - 1) * LINE, WIDTH, LINE), moment)
        return [*small_lines(view._replace(hint="", asides=()), y, room - 1, moment), bar]
    if len(view.details) == 1 and is_name(view.details[0]) and not view.hint:
        box = Box(0, y, WIDTH, 2 * LINE)
        return [headline(view.details[0], box, (LARGER, LARGE, MEDIUM), view.seats)]
    return small_lines(view, y, room, moment)


def menu(view: View, page: Page, moment: Moment) -> list[Placed]:
    parts = list(strips.top(view.top, f"{page.place}/{page.of}", view.seats))
    bar = bar_up(view, moment)
    if page.rows:
        for n, (who, amount) in enumerate(page.rows):
            parts += strips.both_ends(who, amount, 12 + n * LINE, view.seats)
        keys: Strip = [centred(squeezed(view.hint, NARROW, WIDTH), FOOT + 2, NARROW)]
    else:
        title = Box(0, 11, WIDTH, 17)
        parts.append(headline(view.headline, title, (LARGE, MEDIUM, SMALL), view.seats))
        parts += small_lines(view._replace(hint="", asides=()), 28, 2, moment)
        keys = _keys(view, page)
    if bar:
        return [*parts, hold_bar(bar, Box(0, FOOT, WIDTH, LINE), moment)]
    return [*parts, *strips.foot(view, [keys], moment)]


def _keys(view: View, page: Page) -> Strip:
    """A hint such as "tap: next · hold: choose" as two labelled keys, with what comes next."""
    parts = []
    for n, phrase in enumerate(view.hint.split(DOT)[:2]):
        key, _, does = phrase.rpartition(": ")
        y, x = HEIGHT - (2 - n) * NARROW_LINE, KEY_WIDTH + 3 if key else 0
        if key:
            word = centred(squeezed(key.upper(), TINY, KEY_WIDTH), 0, TINY, width=KEY_WIDTH)
            parts.append(cut(rounded(KEY_WIDTH, 7), [word]).at(0, y + 1))
        if does == "next" and page.following:
            does = f"next ▸ {page.following}"
        text = squeezed(legible(does, NARROW, view.seats), NARROW, WIDTH - x)
        parts.append(line(text, x, y, NARROW))
    return parts


def lobby(view: View, moment: Moment) -> list[Placed]:
    foot = strips.foot(view, (), moment)
    bottom, wanted = FOOT if foot else HEIGHT, lines_wanted(view)
    if wanted > (bottom - 34) // LINE:
        title = headline(view.headline, Box(0, 0, WIDTH, 14), (MEDIUM, SMALL), view.seats)
        return [title, *_below(view, 14, (bottom - 14) // LINE, moment), *foot]
    parts = [centred(squeezed(legible(view.top, SMALL, view.seats), SMALL, WIDTH), 0)]
    roomy = wanted <= 2 and not foot
    horse = racer()
    box = Box(horse.width + 3, 14 if roomy else 10, WIDTH - horse.width - 3, horse.height)
    if largest(legible(view.headline, SMALL, view.seats), box, HEADLINES):
        parts.append(horse.at(0, box.y))
    else:
        box = box._replace(x=0, width=WIDTH)
    parts.append(headline(view.headline, box, FACES, view.seats))
    y = 44 if roomy else 34
    if roomy:
        parts.append(strips.RULE.at(0, box.y + box.height + 1))
    return [*parts, *_below(view, y, (bottom - y) // LINE, moment), *foot]
