"""Settling up, as if the night ended at its last finish."""

from typing import NamedTuple

from companion.rules.night import Balances, Night


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int


class Standings(NamedTuple):
    carry: int
    balances: dict[str, int] | None  # by name, clockwise; None with real cards
    payments: tuple[Payment, ...]


def standings(night: Night) -> Standings:
    last = night.current
    carry = last.carry if last else 0
    if not night.dealt:
        return Standings(carry, None, ())
    balances = with_pot_shared(night, last.closing() if last else {}, carry)
    named = {
        seat.name: balances.get(seat.id, 0)
        for seat in night.seats
        if seat.id in balances or seat.status != "left"
    }
    return Standings(carry, named, who_pays_whom(named))


def with_pot_shared(night: Night, balances: Balances, carry: int) -> Balances:
    """Share what is left among those still playing, odd units from the first seat on."""
    raced = [seat for seat in night.seats if seat.id in balances]
    # Somebody who has only just sat down has put nothing in.
    sharers = [seat for seat in raced if seat.status == "playing"] or raced
    shared = dict(balances)
    for place, seat in enumerate(sharers):
        each, odd = divmod(carry, len(sharers))
        shared[seat.id] += each + (place < odd)
    return shared


def who_pays_whom(balances: dict[str, int]) -> tuple[Payment, ...]:
    """Each payment clears a player and the last clears two: fewer payments than players."""
    owing = {name: -amount for name, amount in balances.items() if amount < 0}
    owed = {name: amount for name, amount in balances.items() if amount > 0}
    payments = []
    while owing and owed:
        even = ((a, b) for a in owing for b in owed if owing[a] == owed[b])
        largest = (max(owing, key=owing.__getitem__), max(owed, key=owed.__getitem__))
        payer, payee = next(even, largest)
        amount = min(owing[payer], owed[payee])
        payments.append(Payment(payer, payee, amount))
        for side, name in ((owing, payer), (owed, payee)):
            side[name] -= amount
            if not side[name]:
                del side[name]
    return tuple(payments)
