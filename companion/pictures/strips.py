"""The display's strips: the top, the small lines and the foot. Each gives parts that don't touch."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from companion.pictures.amounts import spellings
from companion.pictures.frame import Moment
from companion.pictures.phrases import Seats, legible, packed, paged, shortened, squeezed
from companion.pictures.sprite import COLUMN, Box, Placed, Sprite, block, cut, joined, rounded
from companion.pictures.type import NARROW, SMALL, TINY, Face
from companion.table.view import Bar, View

T = TypeVar("T")

WIDTH, HEIGHT = 128, 64
LINE = 10  # rows for a small line, with its accents and tails
FOOT = HEIGHT - LINE
TURN = 3.0  # seconds, for things that take turns
BAR_STEP = 0.1  # a display on a slow bus manages no more

_DOTTED = Sprite(sum(1 << x * COLUMN for x in range(0, WIDTH, 2)), WIDTH, 1)


def in_turn(choices: Sequence[T], since: float, moment: Moment, turn: float = TURN) -> T:
    if len(choices) == 1:
        return choices[0]
    return choices[moment.count(since, turn) % len(choices)]


def line(text: str, x: int, y: int, face: Face = SMALL) -> Placed:
    """Text in the line whose top row is y."""
    return face.set(text).on(x, y + face.capital + 1)


def centred(text: str, y: int, face: Face = SMALL, x: int = 0, width: int = WIDTH) -> Placed:
    return line(text, x + (width - face.width(text)) // 2, y, face)


def both_ends(left: str, right: str, y: int, seats: Seats) -> list[Placed]:
    """One line, on which the left gives way to the right."""
    right = squeezed(right, SMALL, WIDTH * 3 // 4)
    room = WIDTH - (SMALL.width(right) + 5 if right else 0)
    text = squeezed(legible(left, SMALL, seats), SMALL, room)
    return [line(text, 0, y), line(right, WIDTH - SMALL.width(right), y)]


def top(left: str, right: str, seats: Seats) -> list[Placed]:
    return [*both_ends(left, right, 0, seats), _DOTTED.at(0, LINE)]


def turn_and_pot(view: View) -> list[Placed]:
    """The pot is labelled as long as that leaves room to say whose turn it is."""
    whose = legible(view.top, SMALL, view.seats)
    bare = spellings(view.pot)[1]
    for face in (SMALL, NARROW):
        for pot in (f"Pot {view.pot}", f"Pot {bare}", view.pot, bare) if view.pot else ("",):
            room = WIDTH - face.width(pot) - (5 if pot else 0)
            if text := shortened(whose, SMALL, room):
                return [*top(text, "", ()), face.set(pot).on(WIDTH - face.width(pot), LINE - 2)]
    return top(view.top, bare, view.seats)


def reversed_out(text: str, width: int, face: Face = SMALL) -> Sprite:
    """Dark words on a lit strip."""
    return cut(rounded(width, LINE), [centred(text, 0, face, width=width)])


def holding(view: View, moment: Moment) -> Bar | None:
    return view.bar if view.bar and not moment.before(view.bar.start) else None


def hold_bar(bar: Bar, box: Box, moment: Moment, face: Face = SMALL) -> Placed:
    """The words, with light passing behind them from the left."""
    length = bar.end - bar.start
    steps = max(1, round(length / BAR_STEP))
    step = moment.step(bar.start, length / steps, steps)
    text = squeezed(bar.full if step == steps else bar.filling, face, box.width - 6)
    words = joined(box.width, box.height, [centred(text, 0, face, width=box.width)])
    filled = block(2 + (box.width - 2) * step // steps, box.height)
    goal = block(1, box.height).bits << (box.width - 1) * COLUMN
    return words._replace(bits=words.bits ^ (filled.bits | goal)).at(box.x, box.y)


def warnings(view: View) -> list[list[Placed]]:
    """The foot as each warning has it."""
    lines = (
        text
        for warning in view.warnings
        for text in packed((warning,), SMALL, WIDTH - 4, view.seats)
    )
    return [[reversed_out(text, WIDTH).at(0, FOOT)] for text in lines]


@lru_cache(maxsize=2)
def scratches(scratched: tuple[tuple[str, str], ...]) -> list[list[Placed]]:
    """The foot: each horse on a little card, with its fee beside it. In two turns if need be."""
    if not scratched:
        return []
    for together in (4, 2, 1):
        for spelling in range(3):
            for face in (SMALL, NARROW, TINY):
                fees = [(horse, spellings(fee)[spelling]) for horse, fee in scratched]
                turns = [
                    _fees(fees[at : at + together], face, together)
                    for at in range(0, len(fees), together)
                ]
                if all(turns):
                    return turns
    return []


def _fees(fees: Sequence[tuple[str, str]], face: Face, places: int) -> list[Placed]:
    """Spread out, a fee always nearer its own horse than the next. Nothing, if they don't fit."""
    cards = [_card(horse, NARROW if face != TINY else TINY) for horse, _ in fees]
    near = 1 if face == TINY else 2
    widths = [c.width + near + face.width(fee) for c, (_, fee) in zip(cards, fees, strict=True)]
    apart = (WIDTH - sum(widths)) // max(1, len(fees) - 1)
    if apart < near + 2:
        return []
    if len(fees) < places:  # more are to come
        apart = min(apart, 9)
    parts, x = [], 0
    for card, width, (_, fee) in zip(cards, widths, fees, strict=True):
        ink = face.set(fee)
        drop = ink.sprite.height - ink.rise
        parts += [
            card.at(x, HEIGHT - card.height),
            ink.on(x + card.width + near, HEIGHT - max(1, drop)),
        ]
        x += width + apart
    return parts


def _card(horse: str, face: Face) -> Sprite:
    margin = 1 if face == TINY or len(horse) > 1 else 2
    ink = face.set(horse)
    card = rounded(ink.sprite.width + 2 * margin, face.capital + 3)
    return cut(card, [ink.on(margin, face.capital + 1)])


def small_lines(view: View, room: int, moment: Moment, width: int = WIDTH) -> list[str]:
    """The details, with the hint or an aside where they leave a line free."""
    details = packed(view.details, SMALL, width, view.seats)
    hint = packed((view.hint,), SMALL, width, view.seats)
    free = room - len(details)
    if hint and (len(hint) <= free or len(hint) <= room - 2):
        pages = [(*page, *hint) for page in paged(details, room - len(hint))] or [hint]
    elif hint or free <= 0 or not view.asides:
        pages = [tuple(page) for page in paged(details + hint, room)] or [()]
    else:
        asides = (packed((aside,), SMALL, width, view.seats) for aside in view.asides)
        lines = [text for aside in asides for text in aside]
        pages = [(*details, *page) for page in paged(lines, free)] or [details]
    return list(in_turn(pages, view.since, moment))
