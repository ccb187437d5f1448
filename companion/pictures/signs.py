"""What the track shows in place of the lanes."""

from companion.message import say_as
from companion.pictures import dice
from companion.pictures.colours import BLUE, GOLD, GREEN, WHITE, Colour
from companion.pictures.frame import Layer, Moment, Size
from companion.pictures.horses import pony
from companion.pictures.sprite import Rect, block, outline
from companion.pictures.type import FIGURES, LARGE, LARGER, MEDIUM, NARROW, SMALL, TINY, largest
from companion.table.console.view import Bar, MenuPage
from companion.words.money import Spellings
from companion.words.style import Style

STRIDE, STRIDES = 0.15, 10
BAR_STEP = 0.05  # at the quickest
# Translators: On the LED track, which holds about six capitals.
MENU_SIGN = say_as("on the track", "MENU")


def tumble(pose: int, size: Size) -> tuple[Layer, ...]:
    width, height = size
    side = 12 if width >= 32 and height >= 16 else 7
    left, right = dice.thrown(pose, side)
    sway, hop = (width // 2 - side) // 2, height - side
    up, down = (hop * n // 4 for n in ((0, 4), (1, 3), (4, 0), (3, 1))[pose % 4])
    apart = sway * (pose % 3) // 2
    return (
        Layer(left.at(width // 2 - side - 1 - apart, up), WHITE),
        Layer(right.at(width // 2 + 1 + apart, down), WHITE),
    )


def hold(bar: Bar, size: Size, moment: Moment) -> tuple[Layer, ...]:
    width, height = size
    room, length = width - 4, bar.end - bar.start
    steps = max(1, min(room, int(length / BAR_STEP)))
    step = moment.step(bar.start, length / steps, steps)
    frame = Rect(0, 0, width, height).centre(outline(width, 8))
    if step == steps:
        return (Layer(frame, GREEN), Layer(block(width - 2, 6).at(1, frame.y + 1), GREEN))
    filled = block(1 + (room - 1) * step // (steps - 1 or 1), 4)
    return (Layer(frame, BLUE), Layer(filled.at(2, frame.y + 2), WHITE))


def figure(amount: Spellings | str, size: Size, colour: Colour) -> tuple[Layer, ...]:
    """As large as it goes, and never rounded. Nothing, if it can't be done."""
    width, height = size
    box = Rect(0, 0, width, height)
    full, short, _, digits, brief = [amount] * 5 if isinstance(amount, str) else amount
    for text in (full, short, digits):
        faces = [LARGER, LARGE, MEDIUM, FIGURES, SMALL, NARROW]
        if not FIGURES.has(text):
            faces.remove(FIGURES)
        if placed := largest(text, box, faces):
            return (Layer(placed, colour),)
    if placed := largest(digits, box, [TINY]) or largest(brief, box, [TINY]):
        return (Layer(placed, colour),)
    halves = Rect(0, 1, width, height // 2 - 1), Rect(0, height // 2, width, height // 2 - 1)
    rows = largest(digits[:-3], halves[0], [TINY]), largest(digits[-3:], halves[1], [TINY])
    return tuple(Layer(row, colour) for row in rows if row) if all(rows) else ()


def welcome(since: float, size: Size, moment: Moment) -> tuple[Layer, ...]:
    """A horse gallops in and stays."""
    width, height = size
    rest = Rect(0, 0, width, height).centre(pony(0))
    step = moment.step(since, STRIDE, STRIDES)
    horse = Layer(pony(step % 2).at(rest.x * step // STRIDES, rest.y), GOLD)
    if height < 16:
        return (horse,)
    return (horse, Layer(block(width, 1).at(0, rest.y + rest.sprite.height + 1), GREEN))


def menu(page: MenuPage, style: Style, size: Size) -> tuple[Layer, ...]:
    """The word, or three lines where it doesn't fit, over a slider for the place."""
    width, height = size
    box = Rect(0, 0, width, height - 2)
    word = largest(style.write(MENU_SIGN), box, (MEDIUM, SMALL, NARROW))
    parts = [word] if word else [block(10, 2).at(3, y) for y in (2, 6, 10)]
    length = max(2, width // max(1, page.of))
    x = (width - length) * (page.place - 1) // max(1, page.of - 1)
    slider = Layer(block(length, 1).at(x, height - 1), WHITE)
    return (*(Layer(part, BLUE) for part in parts), slider)
