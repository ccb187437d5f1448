"""The players and the house rules, which sheets, settings and flags all spell alike."""

import re

from companion.files import values
from companion.files.toml_text import Table
from companion.files.values import Reader, at, fault
from companion.rules.board import PRESETS, Lanes
from companion.rules.house import (
    CHOICES,
    RuleError,
    Rules,
    board,
    check_count,
    check_players,
    house_rules,
)
from companion.rules.night import numbered_players


def players(value: object) -> int | list[str]:
    """A count, or names from a list or from "A, B, C". No names at all is an empty list."""
    if isinstance(value, str) and not re.fullmatch(r"[+-]?[\d.]+", values.folded(value)):
        value = re.split("[,，、،]", value)
        if not value[-1].strip():
            value.pop()
    if isinstance(value, list | tuple):
        return list(check_players([name(each) for each in value])) if value else []
    if type(value) not in (int, float, str):
        raise RuleError(f'{values.shown(value)} names nobody. Use a list like ["North", "East"].')
    count = values.whole(value)
    check_count(count)
    return count


def name(value: object) -> str:
    if type(value) is int:
        return str(values.whole(value))
    if not isinstance(value, str):
        raise RuleError(f"{values.shown(value)} is no name. Put each name in quotes.")
    return value


def seated(given: int | list[str]) -> tuple[str, ...]:
    return numbered_players(given) if isinstance(given, int) else tuple(given)


def players_from(text: object, place: str) -> tuple[str, ...]:
    """A whole table, from "5" or "A,B,C". Raises BadInput."""
    with at(place):
        return check_players(seated(players(text)))


def lanes(value: object) -> str | list[int]:
    if isinstance(value, list | tuple) or (isinstance(value, str) and re.search(r"\d", value)):
        return [values.whole(lane) for lane in values.items(value)]
    return str(values.one_of(PRESETS)(value))


def lanes_from(text: str, place: str) -> Lanes:
    """A board, from a preset's name or "3,4,5,6,7,8". Raises BadInput."""
    with at(place):
        return board(lanes(text))


RULE_KEYS: dict[str, Reader] = {
    "lanes": lanes,
    "ante": values.amount,
    "scratch_fees": values.amounts,
    "coin": values.amount,
    "decks": values.whole,
    "holders_pay": values.switch,
    **{key: values.one_of(choices) for key, choices in CHOICES.items()},
}


def rules_from(table: Table, file: str) -> Rules:
    """The house rules, from a [rules] table that RULE_KEYS have read."""
    try:
        return house_rules(**table)
    except RuleError as error:
        raise fault(file, f"rules.{error.key}", str(error)) from None
