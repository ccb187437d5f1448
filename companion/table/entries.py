"""What the menu offers, made afresh from the game as it stands."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from companion.rules.board import PRESETS, preset_name
from companion.rules.night import Seat, Status
from companion.rules.settle import standings
from companion.table.actions import Abandon, Action, HandTo, Join, NewNight, SetStatus, Undo
from companion.table.calls import running_slips
from companion.table.game import Game
from companion.table.inputs import Change, ShutDown
from companion.table.seating import waits_for_next_race
from companion.table.undo import what_undo_takes
from companion.table.words import marked, money, signed

ROWS = 4  # on a page of standings
STAKES = (1, 5, 10, 25, 50, 100)  # the ante and the first fee; the other fees are its multiples
BRIGHTNESS = (5, 25, 50, 75, 100)
BOARDS = {
    "classic": "the shop-bought board",
    "quick": "about half as long",
    "fair": "the most even",
}


class Entry(NamedTuple):
    key: str  # stays the same while the words change
    title: str
    details: tuple[str, ...] = ()
    does: Action | Change | ShutDown | None = None
    below: Callable[[], Iterable[Entry]] | None = None
    stays: bool = False  # the menu is still there after `does`
    rows: tuple[tuple[str, str], ...] = ()


BACK = Entry("back", "Back")


def top(game: Game) -> Iterable[Entry]:
    takes, racing = what_undo_takes(game), game.phase in ("roll", "ask")
    yield Entry("undo", "Undo", (takes or "nothing to undo",), Undo(), stays=True)
    if game.phase == "roll":
        yield Entry("turn", "Whose turn", ("hand the dice over",), below=lambda: _turns(game))
    if game.phase != "count":
        playing = f"{len(game.night.playing)} playing"
        yield Entry("players", "Players", (playing,), below=lambda: _players(game))
    if game.race and game.night.dealt:
        yield Entry("slips", "Slips", ("who holds what",), below=lambda: _slips(game))
    if game.phase != "count":
        about = "who pays whom" if game.night.dealt else "races and pot"
        yield Entry("standings", "Standings", (about,), below=lambda: _standings(game))
    yield Entry("phones", "Phones", ("show a code to scan",), _set("phones", enabled=True), _phones)
    yield Entry("game", "Game", ("cards, stakes, board",), below=lambda: _game(game))
    yield Entry("box", "Box", ("light, sound, shut down",), below=lambda: _box(game))
    if racing:
        yield _asking("abandon", "Abandon race", "all money goes back", Abandon())
    ends = "settle up first" if game.night.dealt else "the pot starts empty"
    yield _asking("night", "New night", ends, NewNight())
    yield Entry("back", "Close", ("back to the game",))


def _set(section: str, **values: object) -> Change:
    return Change({section: values})


def _asking(key: str, title: str, loses: str, does: Action | ShutDown) -> Entry:
    answers = Entry("back", "No", ("leave it as it is",)), Entry("yes", "Yes", (loses,), does)
    return Entry(key, title, (loses,), below=lambda: answers)


def _turns(game: Game) -> Iterable[Entry]:
    assert game.race is not None
    seats, names, turn = game.record.seats, game.race.setup.players, game.race.turn
    for player in (*range(turn + 1, len(seats)), *range(turn)):
        yield Entry(
            str(seats[player]), marked(names[player]), ("rolls next",), HandTo(seats[player])
        )
    yield BACK


def _players(game: Game) -> Iterable[Entry]:
    night = game.night
    when = ("from the next race",) if waits_for_next_race(game) else ()
    newcomer = marked(night.with_newcomer().seats[-1].name)
    yield Entry("join", "Join", (f"as {newcomer}", *when), Join(), stays=True)

    def each(seats: Iterable[Seat], status: Status, does: str) -> Iterable[Entry]:
        for seat in seats:
            key, name, action = str(seat.id), marked(seat.name), SetStatus(seat.id, status)
            if status == "left":
                yield _asking(key, name, does, action)
            else:
                yield Entry(key, name, (does, *when), action)
        yield BACK

    away = [seat for seat in night.seats if seat.status != "playing"]
    here = [seat for seat in night.seats if seat.status != "left"]
    yield Entry("out", "Sit out", when, below=lambda: each(night.playing, "out", "sits out"))
    if away:
        yield Entry("in", "Come back", when, below=lambda: each(away, "playing", "plays again"))
    yield Entry("leave", "Leave", when, below=lambda: each(here, "left", "leaves the table"))
    yield BACK


def _slips(game: Game) -> Iterable[Entry]:
    assert game.race is not None
    for player, name in enumerate(game.race.setup.players):
        yield Entry(str(player), marked(name), (running_slips(game.race, player),))
    yield BACK


def _standings(game: Game) -> Iterable[Entry]:
    currency, now = game.preferences.currency, standings(game.night)
    if now.balances is None:
        finished = game.night.next_number - 1 - (game.phase in ("roll", "ask"))
        rows = ("Races run", str(finished)), ("Left in the pot", money(now.carry, currency))
        yield Entry("night", "Tonight", rows=rows)
    else:
        ranked = sorted(now.balances.items(), key=lambda item: -item[1])
        yield from _pages("Balances", [(marked(n), signed(b, currency)) for n, b in ranked])
        for place, (payer, payee, amount) in enumerate(now.payments):
            pays = f"pays {marked(payee)} {money(amount, currency)}"
            yield Entry(f"pay {place}", marked(payer), (pays,))
    yield BACK


def _pages(title: str, rows: list[tuple[str, str]]) -> Iterable[Entry]:
    for first in range(0, len(rows), ROWS):
        yield Entry(f"{title} {first}", title, rows=tuple(rows[first : first + ROWS]))


def _phones() -> Iterable[Entry]:
    yield Entry("code", "Scan to join")
    yield Entry("off", "Phones off", ("shut the page",), _set("phones", enabled=False))
    yield BACK


def _game(game: Game) -> Iterable[Entry]:
    wanted, currency = game.preferences, game.preferences.currency
    rules = wanted.rules
    when = ("from the next race",) if waits_for_next_race(game) else ()
    kind = "the box deals" if wanted.deal else "real cards"
    later = ("from the next night",) if wanted.deal != game.night.dealt else ()
    yield Entry("cards", "Cards", (kind, *later), _set("table", deal=not wanted.deal), stays=True)

    def fees(amounts: Iterable[int]) -> str:
        return " ".join(money(amount, currency) for amount in amounts) or "none"

    def stakes() -> Iterable[Entry]:
        for ante in STAKES:
            lines = [ante * line for line in (1, 2, 3, 4)]
            change = _set("rules", ante=ante, scratch_fees=lines, coin=None)
            title = f"Ante {money(ante, currency)}"
            yield Entry(str(ante), title, (f"fees {fees(lines)}", *when), change)
        yield BACK

    def boards() -> Iterable[Entry]:
        for name in PRESETS:
            yield Entry(name, name.title(), (BOARDS[name], *when), _set("rules", lanes=name))
        yield BACK

    now = f"ante {money(rules.ante, currency)}", f"fees {fees(rules.scratch_fees)}"
    yield Entry("stakes", "Stakes", now, below=stakes)
    yield Entry("board", "Board", (preset_name(rules.lanes) or "your own",), below=boards)
    yield BACK


def _box(game: Game) -> Iterable[Entry]:
    wanted = game.preferences
    brighter = next((level for level in BRIGHTNESS if level > wanted.brightness), BRIGHTNESS[0])
    change = _set("table", brightness=brighter)
    yield Entry("brightness", "Brightness", (f"{wanted.brightness}%",), change, stays=True)
    for key, on in (("sound", wanted.sound), ("voice", wanted.voice)):
        change = _set("table", **{key: not on})
        yield Entry(key, key.title(), ("on" if on else "off",), change, stays=True)
    if not wanted.button_rolls:  # or a table that has lost its phones could never roll again
        change = _set("table", button_rolls=True)
        yield Entry("rolls", "Button rolls", ("off",), change)
    yield _asking("power", "Shut down", "the game is kept", ShutDown())
    yield BACK
