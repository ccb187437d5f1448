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
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# Spaces of every width, down to those of none that come along with pasted text.
_BLANKS = " \t\r\n\xa0\u1680\u202f\u205f\u2060\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200C))
)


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
    if type(holders_pay) is not bool:
        raise RuleError(f"{holders_pay!r} is no choice. Use true or false.", "holders_pay")
    chosen = {"leftovers": leftovers, "unclaimed": unclaimed, "repeat_scratch": repeat_scratch}
    for key, choice in chosen.items():
        if choice not in CHOICES[key]:
            raise RuleError(f"{choice!r} is no choice. Use {' or '.join(CHOICES[key])}.", key)
    return Rules(
        lanes=board(lanes),
        ante=ante,
        scratch_fees=tuple(scratch_fees),
        coin=coin,
        decks=decks,
        holders_pay=holders_pay,
        **chosen,
    )


def board(lanes: str | Sequence[int]) -> Lanes:
    """All eleven lanes, from a preset's name, six numbers or eleven. Raises RuleError."""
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


def check_text(text: str) -> None:
    """Refuse what would act on a terminal, a log or a line's direction instead of being shown."""
    for character in text:
        category = unicodedata.category(character)
        if category == "Cs":
            raise RuleError(f"{_brief(text)} has bytes that are not text. Type it again in UTF-8.")
        if category in ("Cc", "Zl", "Zp") or character in _BIDI_CONTROLS:
            raise RuleError(
                f"{_brief(text)} has the control character U+{ord(character):04X}. Take it out."
            )


def clean_name(name: str) -> str:
    """A name as it is kept: trimmed and composed. Raises RuleError."""
    name = unicodedata.normalize("NFC", name.strip(_BLANKS))
    check_text(name)
    # Joiners belong in Persian and in emoji, but they make no name alone.
    if all(unicodedata.category(character) in ("Cf", "Zs") for character in name):
        raise RuleError("a name is empty. Give every player a name.")
    if len(name) > LONGEST_NAME:
        raise RuleError(f"{_brief(name)} has {len(name)} characters. Shorten it to {LONGEST_NAME}.")
    return name


def _brief(text: str) -> str:
    return repr(text if len(text) <= LONGEST_NAME else text[:20] + "…")


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    folded = unicodedata.normalize("NFKD", name.strip(_BLANKS)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def check_count(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise RuleError(
            f"a table can't seat {players}. Give {FEWEST_PLAYERS} to {MOST_PLAYERS} players."
        )


def check_players(names: Sequence[str]) -> tuple[str, ...]:
    """The names as they are kept, if they can sit at one table. Raises RuleError."""
    check_count(len(names))
    seated: dict[str, str] = {}
    for name in map(clean_name, names):
        if name_key(name) in seated:
            raise RuleError(f"two players are called {name!r}. Give one of them another name.")
        seated[name_key(name)] = name
    return tuple(seated.values())
