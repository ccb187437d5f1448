"""From the table to the view that every output shows."""

from typing import NamedTuple

from companion.rules.board import label
from companion.rules.race import Race
from companion.table.caller import Form
from companion.table.calls import hand_line
from companion.table.controls import dialled
from companion.table.gestures import BAR, HOLD, MENU
from companion.table.menu import Menu, Place
from companion.table.state import Press, Table
from companion.table.view import Bar, Invitation, Page, View
from companion.table.words import marked, money

HOLD_SHOWS = 0.25  # seconds: a tap never sees the bar of a one-second hold
_HOLD_DOES = {"count": "confirm", "ask": "confirm", "finish": "start"}


class Around(NamedTuple):
    """What the daemon knows and the table doesn't."""

    form: Form | None = None
    warnings: tuple[str, ...] = ()
    invitation: Invitation | None = None
    no_invitation: str = "starting…"  # why there is none
    display_down: bool = False


def view_of(table: Table, around: Around, now: float) -> View:
    game, wanted = table.game, table.game.preferences
    view = _racing(table, game.race, around.form) if game.race else _waiting(table, around)
    if table.menu and (place := table.menu.place(game)):
        view = _in_menu(view, table.menu, place, around)
    elif table.notice:
        view = view._replace(hint=table.notice)
    stuck = any(press.contact.passed == "stuck" for press in table.presses)
    held = [p for p in table.presses if not p.contact.passed or p.in_menu]
    press = next((p for p in held if p.contact.down and not stuck), None)
    rolling = [p for p in held if table.live(p) and table.awaits_roll]
    return view._replace(
        warnings=(*(("Button is stuck",) if stuck else ()), *around.warnings),
        since=table.since,
        tumbling=rolling[0].contact.began if rolling else None,
        bar=press and _bar(table, press, now),
        seats=tuple((seat.name, place) for place, seat in enumerate(game.night.seats, 1)),
        brightness=wanted.brightness / 100,
        asleep=table.asleep,
        display_down=around.display_down,
    )


def view_changes_at(table: Table, now: float) -> float | None:
    """When a hold under way goes from its one-second bar to the menu's."""
    times = (p.contact.began + BAR for p in table.presses if p.contact.down and not p.in_menu)
    return min((time for time in times if time > now), default=None)


def _bar(table: Table, press: Press, now: float) -> Bar | None:
    began, does = press.contact.began, _HOLD_DOES.get(table.game.phase)
    if press.in_menu:
        does = "choose"
    elif now >= began + BAR or not does or not table.live(press):
        return Bar(began + BAR, began + MENU, "hold on for the menu", "menu")
    return Bar(began + HOLD_SHOWS, began + HOLD, "keep holding", f"let go to {does}")


def _waiting(table: Table, around: Around) -> View:
    game, call = table.game, table.game.call
    said = call.details if call else ()
    invitation = None if game.night.races or said else around.invitation
    if game.phase == "count":
        count = str(dialled(table))
        hint = "tap counts · hold confirms"
        return View("How many play?", f"{count} PLAYERS", said, hint=hint, figure=count)._replace(
            invitation=invitation
        )
    cards = "the box deals" if game.night.dealt else "real cards"
    return View(
        top="Homestretch",
        headline=call.headline if call and said else f"RACE {game.night.next_number}",
        details=said or (f"{len(game.night.playing)} players", cards),
        hint="tap to start",
        invitation=invitation,
    )


def _racing(table: Table, race: Race, form: Form | None) -> View:
    game, call = table.game, table.game.call
    assert call is not None
    currency = game.preferences.currency
    view = View(
        top=_whose_turn(race, game.record.number),
        headline=call.headline,
        details=call.details,
        pot=money(race.pot, currency),
        dice=race.last.roll if race.last else None,
        scratched=tuple((label(h), money(race.fee(h), currency)) for h in race.scratched),
        race=race,
        cue=table.cue,
    )
    remark = (form.remark,) if form and form.remark and call.kind != "undo" else ()
    if game.phase == "ask":
        held = str(dialled(table))
        hint = "tap changes · hold confirms"
        return view._replace(top=call.headline, headline=f"{held} HELD?", hint=hint, figure=held)
    if game.phase == "finish":
        return view._replace(details=(*view.details, *remark), hint="hold for the next race")
    if call.kind == "open" and game.preferences.button_rolls:
        return view._replace(hint="tap to scratch" if race.scratching else "tap to roll")
    favourite = (form.favourite,) if form and form.favourite and not race.scratching else ()
    slips = (hand_line(race, race.turn),) if race.setup.hands and race.roller is not None else ()
    return view._replace(asides=remark or (*favourite, *slips))


def _whose_turn(race: Race, number: int) -> str:
    if race.winner:
        return f"Race {number}"
    if race.roller is None:
        return "Next: scratch"
    return marked(race.setup.players[race.roller])


def _in_menu(view: View, menu: Menu, place: Place, around: Around) -> View:
    entry = place.entry
    chooses = entry.does is not None or entry.below or entry.key == "back"
    view = view._replace(
        top=place.heading,
        headline=entry.title,
        details=menu.done or entry.details,
        asides=(),
        hint=f"tap: next · hold: {'choose' if chooses else 'back'}",
        figure="",
        cue=None,
        menu=Page(place.at + 1, len(place.entries), place.following.title, entry.rows),
        invitation=None,
    )
    if not menu.shows_code:
        return view
    if around.invitation is None:
        return view._replace(headline="Phones", details=(around.no_invitation,))
    return view._replace(details=("on this Wi-Fi",), invitation=around.invitation)
