"""Changes of players and settings: for the race just opened until its first roll, then the next."""

from companion.rules.house import FEWEST_PLAYERS, MOST_PLAYERS, name_key
from companion.rules.night import Night, Status
from companion.table.actions import Prefer, Refused
from companion.table.calls import Call, note
from companion.table.game import Game, Luck, Played
from companion.table.undo import can_close
from companion.table.words import marked

_DOES = {"playing": "is back in", "out": "sits out", "left": "leaves"}


def join(game: Game, luck: Luck) -> Played:
    _check_room(game.night)
    night = game.night.with_newcomer()
    return _reseated(game, night, f"{marked(night.seats[-1].name)} joins", luck)


def set_status(game: Game, seat_id: int, status: Status, luck: Luck) -> Played:
    seat = next((seat for seat in game.night.seats if seat.id == seat_id), None)
    if seat is None:
        raise Refused("There is no such seat")
    if seat.status == "left" and status != "left":
        _check_room(game.night)
    night = game.night.with_status(seat_id, status)
    if len(night.playing) < FEWEST_PLAYERS:
        raise Refused(f"A race needs {FEWEST_PLAYERS} players")
    return _reseated(game, night, f"{marked(seat.name)} {_DOES[status]}", luck)


def prefer(game: Game, change: Prefer, luck: Luck) -> Played:
    before, wanted = game.preferences, change.preferences
    game = game._replace(preferences=wanted)
    if wanted.currency != before.currency:
        game = game.at(game.night)
    was, now = ((each.players, each.deal, each.rules) for each in (before, wanted))
    if was == now and not change.renames:
        return Played(game)  # or turning the sound off could deal an undone race again
    return as_preferred(game, _renamed(game.night, dict(change.renames)), luck)


def as_preferred(game: Game, night: Night, luck: Luck) -> Played:
    """The game on this night, with the players, cards and rules that the settings name."""
    wanted = game.preferences
    if wanted.players != night.listed:
        night = night._replace(listed=wanted.players)
        if wanted.players:
            night = night.with_players(wanted.players)
    if len(night.playing) < FEWEST_PLAYERS:
        for seat in night.seats:
            night = night.with_status(seat.id, "playing") if seat.status == "out" else night
    all_at_hand = all(record.place <= len(night.races) for record in night.races)
    if wanted.deal != night.dealt and all_at_hand and not night.begun:
        # Abandoned races go, or an undo would bring one back with the other kind of cards.
        races = tuple(record._replace(place=1) for record in night.races if not record.abandoned)
        night = night._replace(dealt=wanted.deal, races=races)
    return _settled(game, night, luck)


def waits_for_next_race(game: Game) -> bool:
    return game.phase in ("roll", "ask") and game.record.rolled


def _check_room(night: Night) -> None:
    if sum(seat.status != "left" for seat in night.seats) >= MOST_PLAYERS:
        raise Refused(f"A table seats {MOST_PLAYERS} at most")


def _reseated(game: Game, night: Night, what: str, luck: Luck) -> Played:
    when = ("from the next race",) if waits_for_next_race(game) else ()
    game, said = _settled(game, night, luck)
    return Played(game, (note("Players", what, *when), *said))


def _renamed(night: Night, names: dict[int, str]) -> Night:
    seats = tuple(seat._replace(name=names.get(seat.id, seat.name)) for seat in night.seats)
    if seats == night.seats or len({name_key(seat.name) for seat in seats}) < len(seats):
        return night  # the name of somebody who has left brings that player back instead
    night = night._replace(seats=seats)
    if (record := night.current) is None:
        return night
    players = tuple(night.seat(seat).name for seat in record.seats)
    return night.with_current(record._replace(setup=record.setup._replace(players=players)))


def _settled(game: Game, night: Night, luck: Luck) -> Played:
    """The game on this night, with a race that nobody has rolled in brought into line."""
    reopened = _reopened(night, game, luck)
    if reopened == game.night:
        return Played(game)
    moved = game.at(reopened)
    if reopened.races == game.night.races:
        return Played(moved._replace(call=game.call))
    said: tuple[Call, ...] = (moved.call,) if moved.call and reopened is not night else ()
    return Played(moved, said)


def _reopened(night: Night, game: Game, luck: Luck) -> Night:
    old = night.current
    if old is None or old.rolled or old.abandoned or not can_close(night):
        return night
    rules, was = game.preferences.rules, old.setup
    # A trial without a deal shows what would change, and leaves the dice alone.
    trial = night.without_current()._replace(dealt=False).with_next_race(rules, luck.dice).races[-1]
    same_deal = (trial.seats, rules.decks, rules.leftovers, night.dealt) == (
        old.seats,
        was.rules.decks,
        was.rules.leftovers,
        was.hands is not None,
    )
    if not same_deal:
        return night.without_current().with_next_race(rules, luck.dice)
    setup = trial.setup._replace(hands=was.hands)  # people have seen these slips
    return night if setup == was else night.with_current(old._replace(setup=setup))
