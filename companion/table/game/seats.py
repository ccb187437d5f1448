"""Who sits where, whose phone is whose, and buying in again. Each raises Refused or RuleError."""

from itertools import count

from companion.rules.night import Night, Purchase, Seat
from companion.rules.players import (
    FEWEST_PLAYERS,
    check_count,
    clean_name,
    find_player_number,
    name_key,
    numbered_players,
)
from companion.table.game import actions
from companion.table.game.actions import Refused
from companion.table.game.state import Effect, Game, Phase, World
from companion.words import phrases
from companion.words.values import Who

# Once the pot is shared out, those who share it must stay.
_OPEN_PHASES: tuple[Phase, ...] = "count", "ready", "roll", "ask", "finish"


def seat_numbered_players(game: Game, players: int) -> Night:
    check_count(players)
    game.preferences.rules.check_room(players)
    seats = enumerate(numbered_players(players), game.night.find_free_id())
    return game.night._replace(seats=tuple(Seat(*seat) for seat in seats))


def join_table(game: Game, join: actions.Join) -> Effect:
    name = name_newcomer(game.night) if join.name is None else clean_name(join.name)
    return _check_table(game, add_seat(game.night, name))


def sit_down(game: Game, wish: actions.SitDown, world: World) -> Effect:
    """Before the first roll, a newcomer takes a seat that was only counted, if one is free."""
    night, name = game.night, wish.name and clean_name(wish.name)
    seat = find_seat(night, name) if wish.seat is None else _get_seat(night, wish.seat)
    if seat is None and not night.begun:
        seat = next((s for s in night.seats if _is_unclaimed(s)), None)
    if seat is None:
        night = _check_table(game, add_seat(night, clean_name(name))).night
        seat = night.seats[-1]
    elif game.preferences.hosted and seat.phone not in ("", world.phone):
        raise Refused(phrases.SEAT_TAKEN)
    elif seat.status == "left" and not night.ended:
        seat = seat._replace(status="playing")
        night = _check_table(game, night.with_seats(seat)).night
    if name and find_player_number(seat.name):
        seat = _rename(night, seat, name)
    given_up = (each._replace(phone="") for each in night.seats if each.phone == world.phone)
    return Effect(night.with_seats(*given_up, seat._replace(phone=world.phone)))


def free_seat(game: Game, free: actions.FreeSeat) -> Effect:
    return Effect(game.night.with_seats(_get_seat(game.night, free.seat)._replace(phone="")))


def add_host(game: Game, host: actions.AddHost) -> Effect:
    return Effect(game.night._replace(hosts=(*dict.fromkeys((*game.night.hosts, host.phone)),)))


def remove_host(game: Game, host: actions.RemoveHost) -> Effect:
    hosts = tuple(phone for phone in game.night.hosts if phone != host.phone)
    return Effect(game.night._replace(hosts=hosts))


def set_status(game: Game, change: actions.SetStatus) -> Effect:
    seat = _get_seat(game.night, change.seat)
    return _check_table(game, game.night.with_seats(seat._replace(status=change.status)))


def buy_stacks(game: Game, order: actions.BuyStacks) -> Effect:
    seat = _get_seat(game.night, order.seat)
    if seat not in game.night.broke or price_return(game.night, seat) != order:
        raise Refused(phrases.NOT_BROKE)
    return _check_table(game, add_purchase(game.night, order))


def rename_seat(game: Game, rename: actions.Rename) -> Effect:
    seat = _rename(game.night, _get_seat(game.night, rename.seat), clean_name(rename.name))
    return Effect(game.night.with_seats(seat))


def move_seat(game: Game, move: actions.MoveSeat) -> Effect:
    game.expect(*_OPEN_PHASES)
    seat = _get_seat(game.night, move.seat)
    seats = [other for other in game.night.seats if other != seat]
    places = [at for at, other in enumerate(seats) if other.status != "left"] + [len(seats)]
    seats.insert(places[min(max(0, move.to), len(places) - 1)], seat)
    return Effect(game.night._replace(seats=tuple(seats)))


def find_waiting(before: Night, after: Night, action: actions.Action) -> set[int]:
    """Return the seats whose coming or going leaves an open race alone, before its first roll.

    A guest's own change is such a one, or any guest could have everybody's cards dealt again.
    It waits until the next race, or until a host changes that seat.
    """
    race = before.current
    if race is None or race.begun or race.abandoned or before.ended:
        return set()
    waiting = set(race.seats) ^ {seat.id for seat in before.playing}
    statuses = {seat.id: seat.status for seat in before.seats}
    changed = {seat.id for seat in after.seats if statuses.get(seat.id) != seat.status}
    if isinstance(action, actions.SetStatus | actions.SitDown) and action.by_guest:
        return waiting | changed
    return waiting - changed


def price_return(night: Night, seat: Seat) -> actions.BuyStacks:
    """Return what a player who is broke must buy to have something left."""
    price = night.terms.stack
    return actions.BuyStacks(seat.id, -(night.stacks or {})[seat.id] // price + 1, price)


def add_purchase(night: Night, order: actions.BuyStacks) -> Night:
    night = night.with_seats(night.seat(order.seat)._replace(status="playing"))
    purchase = Purchase(order.seat, order.stacks, order.price, night.position)
    return night._replace(purchases=(*night.purchases, purchase))


def name_newcomer(night: Night) -> str:
    names = (f"Player {n}" for n in count(len(night.seats) + 1))
    return next(name for name in names if not find_seat(night, name))


def find_seat(night: Night, name: str) -> Seat | None:
    return next((seat for seat in night.seats if name_key(seat.name) == name_key(name)), None)


def add_seat(night: Night, name: str) -> Night:
    """Somebody of that name who has left tonight comes back instead."""
    if (seat := find_seat(night, name)) is None:
        return night.with_seats(Seat(night.find_free_id(), name))
    if seat.status != "left":
        raise Refused(phrases.NAME_TAKEN.fill(name=Who(seat.id)))
    return night.with_seats(seat._replace(status="playing"))


def _is_unclaimed(seat: Seat) -> bool:
    return seat.status == "playing" and not seat.phone and bool(find_player_number(seat.name))


def _get_seat(night: Night, seat_id: int) -> Seat:
    if all(seat.id != seat_id for seat in night.seats):
        raise Refused(phrases.NO_SEAT)
    return night.seat(seat_id)


def _rename(night: Night, seat: Seat, name: str) -> Seat:
    if (other := find_seat(night, name)) and other.id != seat.id:
        taken = phrases.NAME_TAKEN.fill(name=Who(other.id))
        raise Refused(phrases.NAME_LEFT if other.status == "left" else taken)
    return seat._replace(name=name)


def _check_table(game: Game, night: Night) -> Effect:
    game.expect(*_OPEN_PHASES)
    playing, before = len(night.playing), len(game.night.playing)
    if playing < min(FEWEST_PLAYERS, before) and night.races:
        raise Refused(phrases.TOO_FEW.fill(count=FEWEST_PLAYERS))
    if playing > before:
        game.preferences.rules.check_room(playing)
    check_count(max(FEWEST_PLAYERS, sum(seat.status != "left" for seat in night.seats)))
    return Effect(night)
