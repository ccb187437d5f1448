"""The night's standings as JSON, for the command line and the phones."""

from collections.abc import Iterable
from typing import Any

from companion.rules.night import Night, Record
from companion.rules.settle import standings


def standings_json(night: Night, records: Iterable[Record]) -> dict[str, Any]:
    """`records` are all the night's races, of which `night` holds only the recent ones."""
    carry, balances, payments = standings(night)
    return {
        "races": [
            {"number": record.number, "winner": record.payout.winner, "pot": record.payout.pot}
            for record in records
            if record.payout and not record.abandoned
        ],
        "carry": carry,
        "balances": balances,
        "payments": [{"from": p.payer, "to": p.payee, "amount": p.amount} for p in payments],
    }
