"""Taking the last thing back, and saying what to put right on the table."""

from collections import defaultdict

from companion.rules.board import label
from companion.rules.night import RECENT_RACES, Night
from companion.rules.payout import Payout
from companion.rules.race import Held, Race, Turn, play
from companion.table.actions import Refused
from companion.table.calls import holders, note
from companion.table.game import Game, Played
from companion.table.words import card, marked, money


def undo(game: Game) -> Played:
    night, words = _step_back(game)
    call = note("UNDONE", *words, kind="undo", speech="Undone")
    back = game.at(night)
    # A finish or a question needs the display for itself.
    return Played(back if back.phase in ("finish", "ask") else back._replace(call=call), (call,))


def what_undo_takes(game: Game) -> str:
    """What an undo would take back; empty if there is nothing."""
    night, record = game.night, game.night.current
    if record is None:
        return "the count of players" if night.seats and not night.listed else ""
    if record.abandoned:
        return f"abandoning race {record.number}"
    if not record.events:
        return f"opening race {record.number}" if can_close(night) else ""
    latest = record.events[-1]
    if isinstance(latest, Turn):
        return "the change of turn"
    return (
        f"the answer {latest.slips}" if isinstance(latest, Held) else f"the roll of {latest.total}"
    )


def can_close(night: Night) -> bool:
    """Whether the race before the current one, if there is one, is still at hand."""
    return len(night.races) > 1 or night.races[0].place == 1


def refunds(race: Race, currency: str) -> tuple[str, ...]:
    """Who takes back what, if the race is called off."""
    by_amount = defaultdict(list)
    for name, paid in zip(race.setup.players, race.paid, strict=True):
        by_amount[paid].append(marked(name))
    usual = max(by_amount, key=lambda paid: len(by_amount[paid]))
    rest = by_amount.pop(usual) if len(by_amount[usual]) > 2 or len(by_amount) == 1 else []
    words = [
        f"{name} takes back {money(paid, currency)}"
        for paid, names in by_amount.items()
        for name in names
        if paid
    ]
    if rest and usual:
        words.append(
            f"{'the rest take' if by_amount else 'all take'} back {money(usual, currency)}"
        )
    if race.rules.holders_pay and race.setup.hands is None:
        for horse in race.scratched:
            if not race.question or race.question.horse != horse:  # or nobody has paid yet
                words += _holders_back(race, horse, currency)
    return tuple(words)


def _step_back(game: Game) -> tuple[Night, tuple[str, ...]]:
    night, record, currency = game.night, game.night.current, game.preferences.currency
    if not what_undo_takes(game):
        raise Refused(f"Undo reaches back {RECENT_RACES} races" if record else "Nothing to undo")
    if record is None:
        return night._replace(seats=()), ("count the players again",)
    if record.abandoned:
        pot = money(record.race().pot, currency)
        words = (f"race {record.number} is on again", f"put the pot back to {pot}")
        return night.with_current(record._replace(abandoned=False)), words
    assert game.race is not None
    if not record.events:
        closed = f"race {record.number} is closed"
        return night.without_current(), (*refunds(game.race, currency), closed)
    events = record.events[:-1]
    before = play(record.setup, events)
    night = night.with_current(record.with_events(events, before))
    if isinstance(record.events[-1], Turn):
        return night, (f"{marked(record.setup.players[before.turn])} has the dice",)
    if record.payout:
        return night, _unpaid(game.race, record.payout, before, currency)
    if isinstance(record.events[-1], Held):
        horse = record.events[-1].horse
        return night, (*_holders_back(game.race, horse, currency), "count them again")
    return night, _unrolled(game.race, currency)


def _unpaid(race: Race, paid: Payout, before: Race, currency: str) -> tuple[str, ...]:
    again = "count them again" if before.winner else f"{label(paid.winner)} goes back one"
    if paid.carry == paid.pot:
        return (again,)
    if race.setup.hands is None:
        return f"put back {money(paid.per_slip, currency)} a card", again
    takes = holders(race, paid.winner, paid.per_slip)
    return *(f"{name} puts back {money(amount, currency)}" for name, amount in takes), again


def _unrolled(race: Race, currency: str) -> tuple[str, ...]:
    assert race.last is not None
    kind, (horse, _), roller = race.last
    if kind == "pay" and roller is not None and race.fee(horse):
        name = marked(race.setup.players[roller])
        return (f"{name} takes back {money(race.fee(horse), currency)}",)
    if kind == "scratch":
        words = [f"{label(horse)} runs again"]
        if race.rules.holders_pay and not race.question:
            words += _holders_back(race, horse, currency)
        if race.setup.hands is None:
            words.append(f"take back the {card(horse)}s")
        return tuple(words)
    if kind in ("move", "win"):
        return (f"{label(horse)} goes back one",)
    return (f"the {horse} is taken back",)


def _holders_back(race: Race, horse: int, currency: str) -> list[str]:
    fee = race.fee(horse)
    if race.setup.hands is None:
        return [f"{money(fee, currency)} back for each {card(horse)}"] if fee else []
    owed = holders(race, horse, fee)
    return [f"{name} takes back {money(amount, currency)}" for name, amount in owed if amount]
