"""Who takes what at the finish. What the slips take plus the carry is always the pot."""

from typing import NamedTuple

from companion.rules.race import Race


class Payout(NamedTuple):
    winner: int
    pot: int
    per_slip: int
    carry: int
    won: tuple[int, ...] | None  # by player; None with real cards


def payout(race: Race) -> Payout | None:
    """The payout, or None while the race is on."""
    if race.winner is None:
        return None
    rules, pot, hands = race.rules, race.pot, race.setup.hands
    held = race.held(race.winner)
    shares = held if rules.unclaimed == "share" else rules.slips_per_horse
    per_slip = pot // (shares * rules.coin) * rules.coin if shares else 0
    won = None if hands is None else tuple(hand.count(race.winner) * per_slip for hand in hands)
    return Payout(race.winner, pot, per_slip, pot - held * per_slip, won)
