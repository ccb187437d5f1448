"""What the box says about a race. It is decided here once, from the race alone."""

from typing import NamedTuple

from companion.rules.board import label
from companion.rules.deck import set_aside
from companion.rules.payout import Payout, payout
from companion.rules.race import Outcome, Race
from companion.table.words import card, marked, money, plain, slips


class Call(NamedTuple):
    kind: str  # an outcome's, or "open", "ask", "undo" or "note"
    headline: str
    details: tuple[str, ...]
    text: str  # all of it, as one plain line
    speech: str = ""


def note(headline: str, *details: str, kind: str = "note", speech: str = "") -> Call:
    return Call(kind, headline, details, _line(headline, *details), plain(speech))


def call_for(
    race: Race, currency: str = "", number: int = 0, paid: Payout | None = None, cause: str = ""
) -> Call:
    """The call that stands.

    `paid` is the payout of a race that is stored with one. `cause` opens the text, if that
    is not to be the roll.
    """
    last = race.last
    if last is None:
        return _opening(race, currency, number)
    horse = last.roll.total
    paid = paid or payout(race)
    if race.question:
        what = "wins" if paid else "is scratched"
        ask = f"How many {card(horse)}s are held?"
        headline = f"{label(horse)} {'WINS' if paid else 'SCRATCHED'}"
        call = note(headline, ask, kind="ask", speech=f"{card(horse)} {what}. {ask}")
    elif paid:
        call = _finish(race, paid, currency)
    elif last.kind == "scratch":
        call = _scratch(race, horse, currency)
    elif last.kind == "again":
        why = f"{label(horse)} is already scratched"
        call = note("ROLL AGAIN", why, kind="again", speech="Roll again")
    elif last.kind == "pay":
        call = _payment(race, last, currency)
    else:
        left = f"needs {race.to_go(horse)} more"
        call = note(f"{label(horse)} MOVES", left, kind="move", speech=card(horse))
    return call._replace(text=f"{cause or _thrown(race, last)}: {call.text}")


def running_slips(race: Race, player: int) -> str:
    """The player's slips that are not scratched. Only for dealt cards."""
    assert race.setup.hands is not None
    running = tuple([horse for horse in race.setup.hands[player] if horse not in race.scratched])
    return slips(running) or "no slips"


def hand_line(race: Race, player: int) -> str:
    return f"{marked(race.setup.players[player])}: {running_slips(race, player)}"


def hand_lines(race: Race) -> tuple[str, ...]:
    return tuple(hand_line(race, player) for player in range(len(race.setup.hands or ())))


def holders(race: Race, horse: int, each: int) -> list[tuple[str, int]]:
    """Who was dealt the horse, with what their slips of it come to."""
    hands = zip(race.setup.players, race.setup.hands or (), strict=False)
    return [(marked(name), hand.count(horse) * each) for name, hand in hands if horse in hand]


def _line(*phrases: str) -> str:
    return plain(" · ".join(phrases))


def _thrown(race: Race, last: Outcome) -> str:
    total, dice = last.roll
    shown = f"{total} ({dice[0]}+{dice[1]})" if dice else str(total)
    if last.roller is None:
        return f"Scratch roll {shown}"
    return f"{race.setup.players[last.roller]} rolls {shown}"


def _opening(race: Race, currency: str, number: int) -> Call:
    setup, rules = race.setup, race.rules
    title = f"Race {number}" if number else "New race"
    ante = money(rules.ante, currency)
    steps = []
    if setup.hands is None:
        steps.append("deal 2 to Queen" + (", two decks" if rules.decks == 2 else ""))
        if aside := set_aside(rules, len(setup.players)):
            steps.append(f"set {aside} aside")
    starts = f"{marked(setup.players[race.turn])} starts"
    steps.append(starts)
    if setup.carried:
        steps.append(f"{money(setup.carried, currency)} carried over")
    hands = hand_lines(race)
    stake = f"Ante {ante} each" if rules.ante else "No ante"
    return Call(
        kind="open",
        headline=f"ANTE {ante}" if rules.ante else title.upper(),
        details=(*(["each"] if rules.ante else []), *steps, *hands),
        text=f"{title}: {_line(stake, *steps, *hands)}",
        speech=plain(f"{title}. {f'Ante {rules.ante}' if rules.ante else stake}. {starts}"),
    )


def _scratch(race: Race, horse: int, currency: str) -> Call:
    fee = race.fee(horse)
    details = [money(fee, currency)]
    speech = f"{card(horse)} is scratched, for {fee}"
    if race.rules.holders_pay and fee:
        owed = holders(race, horse, fee)
        details += [f"{name} pays {money(amount, currency)}" for name, amount in owed]
        speech += "".join(f". {name} pays {amount}" for name, amount in owed)
        if race.setup.hands is None:
            details = [f"holders pay {money(fee, currency)} a card"]
            speech = f"{card(horse)} is scratched. Holders pay {fee} a card"
    details.append(f"discard {card(horse)}s" if race.setup.hands is None else "slips are void")
    return note(f"{label(horse)} SCRATCHED", *details, kind="scratch", speech=speech)


def _payment(race: Race, last: Outcome, currency: str) -> Call:
    assert last.roller is not None
    name, fee = race.setup.players[last.roller], race.fee(last.roll.total)
    if not fee:
        why = f"{label(last.roll.total)} is scratched"
        return note("NO FEE", why, kind="again", speech="No fee")
    headline = f"PAY {money(fee, currency)}"
    text = _line(headline, f"pot {money(race.pot, currency)}")
    return Call("pay", headline, (marked(name),), text, f"{name} pays {fee}")


def _finish(race: Race, paid: Payout, currency: str) -> Call:
    horse, dealt = paid.winner, race.setup.hands is not None
    carry = money(paid.carry, currency)
    speech = [f"{card(horse)} wins"]
    if paid.pot == 0:
        details = ["the pot is empty"]
    elif paid.carry == paid.pot:
        why = "too little to share" if race.held(horse) else "nobody holds it"
        details = [why, f"all {carry} rides" if dealt else f"leave all {carry} in"]
        speech.append("The pot rides")
    else:
        takes = holders(race, horse, paid.per_slip)
        details = [f"{name} takes {money(amount, currency)}" for name, amount in takes]
        details.append(f"{money(paid.per_slip, currency)} a {'slip' if dealt else 'card'}")
        speech += [f"{name} takes {amount}" for name, amount in takes] or [
            f"{paid.per_slip} a card"
        ]
        if paid.carry:
            details.append(f"{carry} carries over" if dealt else f"leave {carry} in")
    call = note(f"{label(horse)} WINS", *details, kind="win", speech=". ".join(speech))
    return call._replace(text=_line(call.text, f"pot {money(paid.pot, currency)}"))
