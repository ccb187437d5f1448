"""`homestretch standings`: the night's races, its balances, and who pays whom."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from companion.files.errors import BadInput
from companion.files.places import games_dir, settings_path
from companion.files.settings import load_settings
from companion.files.store import played_night
from companion.rules.board import label
from companion.rules.night import Night
from companion.rules.payout import Payout
from companion.rules.settle import Standings, standings
from companion.table.words import money, signed


def main(args: Namespace) -> int:
    folder = games_dir(args.state_dir, args.mock)
    night = played_night(folder)
    finishes = {r.number: r.payout for r in night.races if r.payout and not r.abandoned}
    finished = max([0, *finishes, *(record.number - 1 for record in night.races)])
    if finished > len(finishes):
        print(
            f"homestretch: a damaged file lost {finished - len(finishes)} of the night's "
            f"{finished} finished races. The money still counts them all.",
            file=sys.stderr,
        )
    if args.json:
        print(json.dumps(_json(finishes, standings(night))))
        return 0
    parts = [["No race has finished yet."]]
    if finished:
        currency = _currency(folder)
        parts = [_races(finishes, currency), *_money(standings(night), currency), _under_way(night)]
    print("\n\n".join("\n".join(lines) for lines in parts if lines))
    return 0


def _json(finishes: dict[int, Payout], result: Standings) -> dict[str, object]:
    return {
        "races": [{"number": n, "winner": p.winner, "pot": p.pot} for n, p in finishes.items()],
        "carry": result.carry,
        "balances": result.balances,
        "payments": [{"from": p.payer, "to": p.payee, "amount": p.amount} for p in result.payments],
    }


def _currency(folder: Path) -> str:
    try:
        return load_settings(settings_path(None, folder)).table.currency
    except BadInput:  # people still have to settle up
        return ""


def _races(finishes: dict[int, Payout], currency: str) -> list[str]:
    rows = [("Race", "Winner", "Pot", "A card")] + [
        (str(number), label(p.winner), money(p.pot, currency), money(p.per_slip, currency))
        for number, p in finishes.items()
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in rows]


def _money(result: Standings, currency: str) -> list[list[str]]:
    carry = money(result.carry, currency)
    if result.balances is None:
        left = f"{carry} is" if result.carry else "Nothing is"
        return [[f"{left} left in the pot. With real cards the box keeps no balances."]]
    title = f"Balances, with the {carry} left in the pot shared out" if result.carry else "Balances"
    # Amounts first: names in other scripts would not line up.
    amounts = {name: signed(amount, currency) for name, amount in result.balances.items()}
    width = max(map(len, amounts.values()))
    balances = [f"  {amount:>{width}}  {name}" for name, amount in amounts.items()]
    payments = [f"  {p.payer} pays {p.payee} {money(p.amount, currency)}" for p in result.payments]
    settling = ["To settle up", *payments] if payments else ["Nobody owes anything."]
    return [[title, *balances], settling]


def _under_way(night: Night) -> list[str]:
    race = night.current
    if race is None or race.over or not race.rolled:
        return []
    return [f"Race {race.number} is still on, and is not counted."]
