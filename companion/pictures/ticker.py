"""The display's words, scrolled across the track when the display is down."""

from functools import lru_cache

from companion.pictures.colours import WHITE
from companion.pictures.frame import Moment
from companion.pictures.lanes import Layer, Size
from companion.pictures.phrases import DOT, Seats, legible, squeezed
from companion.pictures.sprite import COLUMN, Sprite, block
from companion.pictures.type import NARROW, SMALL, Face, Ink
from companion.table.view import View

LEDS_A_STEP, STEP, QUICK_STEP = 2, 1 / 15, 1 / 20
LEAD_IN = 0.4  # the first letters stand still for the eye to catch them
REST = 3.0  # on the lanes, between two readings
PATIENCE = 120.0  # no reading starts later than this, so that the box can go idle
_LONGEST_PHRASE = 2000  # LEDs


def ticker(view: View, start: float, size: Size, moment: Moment) -> tuple[Layer, ...]:
    """The words, or nothing while it is the turn of the lanes."""
    last = view.race.last if view.race and not view.menu else None
    kind = last.kind if last else ""
    if kind == "move":  # the lanes have said it already
        start += REST / 2
    if moment.before(start):
        return ()
    width, height = size
    face = NARROW if height < 16 else SMALL
    words, rise = _set(_phrases(view, kind), face, view.seats)
    period, steps = QUICK_STEP if kind == "pay" else STEP, -(-words.width // LEDS_A_STEP)
    lap = LEAD_IN + steps * period + REST
    laps = int(PATIENCE / lap) + 1
    done = moment.step(start, lap, laps)
    if done == laps:
        return ()
    moving = start + done * lap + LEAD_IN
    step = moment.step(moving - period, period, steps) if steps else 0
    if step == steps:
        return ()
    seen = words.bits >> step * LEDS_A_STEP * COLUMN & block(width, words.height).bits
    baseline = (height + face.capital + 1) // 2
    return (Layer(Sprite(seen, width, words.height).at(0, baseline - rise), WHITE),)


def _phrases(view: View, kind: str) -> tuple[str, ...]:
    if view.menu:
        rows = (f"{who} {amount}" for who, amount in view.menu.rows)
        return (view.headline, *view.details, *rows, view.hint)
    if kind == "pay":  # the amount has just filled the track, so who pays it is the news
        return (*view.details, view.headline, view.top, view.hint, *view.warnings)
    return (view.headline, *view.details, view.top, view.hint, *view.warnings)


@lru_cache(maxsize=2)
def _set(phrases: tuple[str, ...], face: Face, seats: Seats) -> Ink:
    said = (legible(phrase, face, seats) for phrase in phrases if phrase)
    return face.set(DOT.join(squeezed(phrase, face, _LONGEST_PHRASE) for phrase in said))
