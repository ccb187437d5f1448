"""The table's one door: (table, input, time) gives the next table and its effects."""

from companion.table import controls
from companion.table.actions import Prefer
from companion.table.game import Luck
from companion.table.gestures import Contact, Gesture
from companion.table.inputs import (
    Edge,
    Effect,
    Hold,
    Input,
    Lost,
    Notice,
    Step,
    Tap,
    Tick,
    ToggleMenu,
    Typed,
)
from companion.table.menu import Menu
from companion.table.state import IDLE, Press, Stepped, Table

_NEVER = float("-inf")


def step(table: Table, given: Input, now: float, luck: Luck) -> Stepped:
    # An edge that comes late is taken at its own time, so that a delay can't make a hold of a tap.
    table, earlier = _caught_up(table, given.at if isinstance(given, Edge) else now, now, luck)
    table, effects = _taken(table, given, now, luck)
    return Stepped(table, earlier + effects)


def deadline(table: Table) -> float | None:
    """When the table next needs a `Tick`."""
    times = [press.contact.deadline for press in table.presses]
    if table.paused_until > _NEVER:
        times.append(table.paused_until)
    if table.notice:
        times.append(table.notice_until)
    if not _pressed(table) and not table.asleep:
        times.append(table.touched + (table.menu.patience if table.menu else IDLE))
    return min((time for time in times if time is not None), default=None)


def _pressed(table: Table) -> bool:
    return any(press.contact.passed != "stuck" for press in table.presses)


def _due(contact: Contact, until: float) -> bool:
    return contact.deadline is not None and contact.deadline <= until


def _caught_up(table: Table, until: float, now: float, luck: Luck) -> Stepped:
    effects: tuple[Effect, ...] = ()
    while due := [p for p in table.presses if _due(p.contact, until)]:
        contact, gesture = due[0].contact.at_deadline()
        table = _with(table, due[0].button, contact and due[0]._replace(contact=contact))
        table, more = _gestured(table, due[0], gesture, now, luck)
        effects += more
    if _NEVER < table.paused_until <= until:
        table = table._replace(paused_until=_NEVER)
    if table.notice and table.notice_until <= until:
        table = table._replace(notice="")
    if not _pressed(table):
        if table.menu and table.touched + table.menu.patience <= until:
            table = table._replace(menu=None, since=now)
        if not table.asleep and table.touched + IDLE <= until:
            table = table._replace(asleep=True)
    return Stepped(table, effects)


def _taken(table: Table, given: Input, now: float, luck: Luck) -> Stepped:
    match given:
        case Tick():
            return Stepped(table)
        case Edge():
            return Stepped(_edged(table, given))
        case Lost(button):
            return Stepped(_with(table, button, None))
        case Notice(words, seconds):
            return Stepped(controls.noticed(table, words, now, seconds))
    slept, table = table.asleep, table._replace(asleep=False, touched=now)
    match given:
        case Tap() | Hold():
            if slept or (table.paused_until > now and not table.menu):
                return Stepped(table)
            return (controls.tap if isinstance(given, Tap) else controls.hold)(table, now, luck)
        case ToggleMenu():
            return Stepped(table._replace(menu=None if table.menu else Menu(), since=now))
        case Step():
            return controls.step_on(table, now, luck)
        case Typed(number):
            return controls.typed(table, number, now, luck)
        case Prefer() if given.preferences == table.game.preferences and not given.renames:
            return Stepped(table)
    return controls.perform(table, given, now, luck)


def _edged(table: Table, edge: Edge) -> Table:
    press = next((press for press in table.presses if press.button == edge.button), None)
    if press:
        contact = press.contact.after_edge(edge.down, edge.at)
        return _with(table, edge.button, press._replace(contact=contact))
    if not edge.down:
        return table
    in_menu = table.menu is not None
    counts = not table.asleep and (in_menu or edge.at >= table.paused_until)
    contact = Contact(edge.at, edge.at)
    press = Press(edge.button, contact, table.game.moment, in_menu, counts)
    return _with(table._replace(asleep=False), edge.button, press)


def _with(table: Table, button: str, press: Press | None) -> Table:
    others = tuple(other for other in table.presses if other.button != button)
    return table._replace(presses=(*others, press) if press else others)


def _gestured(table: Table, press: Press, gesture: Gesture, now: float, luck: Luck) -> Stepped:
    if gesture == "noise":  # it is nobody's touch, so a box that it woke sleeps again
        return Stepped(table)
    if press.contact.passed == "stuck":
        return Stepped(table._replace(touched=now, asleep=False))
    table = table._replace(touched=now)
    if gesture == "long" and not press.in_menu:
        return Stepped(table._replace(menu=table.menu or Menu(), since=now))
    if gesture == "stuck" and not press.in_menu and table.menu == Menu():
        return Stepped(table._replace(menu=None, since=now))
    if table.live(press):
        if gesture == "tap":
            return controls.tap(table, now, luck)
        if gesture == "hold" or (gesture == "spent" and press.in_menu):
            return controls.hold(table, now, luck)
    return Stepped(table)
