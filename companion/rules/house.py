"""House rules, and the limits of a table."""

import unicodedata
from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from companion.rules.board import LONGEST_LANE, PRESETS, Lanes, mirrored

FEWEST_PLAYERS = 2
MOST_PLAYERS = 44
LONGEST_NAME = 40
MOST_MONEY = 1_000_000
MOST_SCRATCHES = 4
CHOICES = {
    "leftovers": ("deal", "discard"),
    "unclaimed": ("carry", "share"),
    "repeat_scratch": ("reroll", "pay"),
}


class RuleError(ValueError):
    """Something the rules don't allow. `key` names the house rule, if one is at fault."""

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key


class Rules(NamedTuple):
    """Every house rule, resolved. Made by `house_rules`."""

    lanes: Lanes
    ante: int
    scratch_fees: tuple[int, ...]
    coin: int
    decks: int
    leftovers: str
    unclaimed: str
    holders_pay: bool
    repeat_scratch: str

    @property
    def slips_per_horse(self) -> int:
        return 4 * self.decks

    def lane(self, horse: int) -> int:
        return self.lanes[horse - 2]


def house_rules(
    *,
    lanes: str | Sequence[int] = "classic",
    ante: int = 25,
    scratch_fees: Sequence[int] = (25, 50, 75, 100),
    coin: int | None = None,
    decks: int = 1,
    leftovers: str = "deal",
    unclaimed: str = "carry",
    holders_pay: bool = False,
    repeat_scratch: str = "reroll",
) -> Rules:
    """Check the house rules and fill in the defaults. Raises RuleError."""
    _within("ante", ante, 0, MOST_MONEY)
    if len(scratch_fees) > MOST_SCRATCHES:
        raise RuleError(
            f"{len(scratch_fees)} fees are too many. Give at most {MOST_SCRATCHES}.", "scratch_fees"
        )
    for fee in scratch_fees:
        _within("scratch_fees", fee, 0, MOST_MONEY)
    if coin is None:
        coin = gcd(ante, *scratch_fees) or 1
    if type(coin) is not int or coin < 1:
        raise RuleError(f"{coin!r} is no coin. Use a whole number, 1 or more.", "coin")
    _within("decks", decks, 1, 2)
    chosen = {"leftovers": leftovers, "unclaimed": unclaimed, "repeat_scratch": repeat_scratch}
    for key, choice in chosen.items():
        if choice not in CHOICES[key]:
            raise RuleError(f"{choice!r} is no choice. Use {' or '.join(CHOICES[key])}.", key)
    return Rules(
        lanes=_board(lanes),
        ante=ante,
        scratch_fees=tuple(scratch_fees),
        coin=coin,
        decks=decks,
        holders_pay=holders_pay,
        **chosen,
    )


def _board(lanes: str | Sequence[int]) -> Lanes:
    if isinstance(lanes, str):
        if lanes not in PRESETS:
            raise RuleError(f"{lanes!r} is no preset. Use {', '.join(PRESETS)}.", "lanes")
        return PRESETS[lanes]
    if len(lanes) not in (6, 11):
        raise RuleError(
            f"a board can't be {len(lanes)} numbers. "
            "Give six (horses 2 to 7, mirrored) or eleven (horses 2 to 12).",
            "lanes",
        )
    for lane in lanes:
        _within("lanes", lane, 1, LONGEST_LANE)
    return mirrored(tuple(lanes)) if len(lanes) == 6 else tuple(lanes)


def _within(key: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise RuleError(
            f"{value!r} is out of range. Use a whole number from {least} to {most:,}.", key
        )


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def check_players(names: Sequence[str]) -> None:
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise RuleError(
            f"a table can't seat {len(names)}. Give {FEWEST_PLAYERS} to {MOST_PLAYERS} players."
        )
    seen = set()
    for name in names:
        if not name.strip():
            raise RuleError("a name is empty. Give every player a name.")
        if len(name) > LONGEST_NAME:
            raise RuleError(
                f"{name[:20] + '…'!r} has {len(name)} characters. Shorten it to {LONGEST_NAME}."
            )
        if name_key(name) in seen:
            raise RuleError(f"two players are called {name!r}. Give one of them another name.")
        seen.add(name_key(name))
