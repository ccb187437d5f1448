"""Amounts as a language writes them, and as people type them."""

import re
import unicodedata
from typing import NamedTuple

from companion.message import Message, say, say_as
from companion.rules.currency import Currency
from companion.rules.house import RuleError
from companion.words.language import translate
from companion.words.values import Amount

HARD_SPACE = "\u00a0"
LONGEST = 30  # characters of a typed sum

_DECIMAL_MARK = say_as("decimal mark", ".")
_THOUSANDS_MARK = say_as("thousands mark", ",")
# Translators: Where the currency sign goes, as in $1.50 or 1,50 €.
_SIGNED = say_as("amount", "{sign}{number}")
_GROUPED = r"[1-9]\d{0,2}(?P<mark>[,. '’])\d{3}(?:(?P=mark)\d{3})*"
_SUM = rf"(?P<whole>{_GROUPED}|\d*)(?:(?P<point>[.,])(?P<part>\d*|-+))?"


class Spellings(NamedTuple):
    """Ever shorter ways to write one amount. None of them rounds."""

    full: str  # $2,000.00
    short: str  # $2000
    unsigned: str  # 2,000.00
    digits: str  # 2000
    brief: str  # 2k


def spell_amount(amount: int, currency: Currency, language: str) -> Spellings:
    minus, (whole, part) = "-" * (amount < 0), divmod(abs(amount), 10**currency.decimals)
    decimals = ""
    if currency.decimals:
        decimals = f"{translate(_DECIMAL_MARK, language)}{part:0{currency.decimals}}"
    groups = f"{whole:,}".split(",")
    grouped = translate(_THOUSANDS_MARK, language).join(groups) if currency.sign else str(whole)
    digits = brief = f"{whole}{decimals if part or currency.decimals == 1 else ''}"
    for size, letter in ((1000, "k"), (1_000_000, "M")):
        if whole and not (whole % size or part):
            brief = f"{whole // size}{letter}"

    def add_sign(number: str) -> str:
        if not currency.sign:
            return number
        text = translate(_SIGNED, language).format(sign=currency.sign, number=number)
        return text.strip().replace(" ", HARD_SPACE)

    unsigned = grouped + decimals
    spelt = add_sign(unsigned), add_sign(digits), unsigned, digits, brief
    return Spellings(*(minus + text for text in spelt))


def read_amount(typed: str, currency: Currency, limits: tuple[int, int]) -> int:
    """Return a typed sum in the smallest units. Either decimal mark will do. Raises RuleError."""

    def refuse(problem: Message) -> RuleError:
        shown, sign = repr(typed.strip()[:20]), currency.sign.strip()
        return RuleError(problem.fill(typed=shown, example=Amount(150), sign=sign))

    text, sign = (
        unicodedata.normalize("NFKC", each).strip().casefold() for each in (typed, currency.sign)
    )
    bare = _strip_sign(text.removeprefix("+").strip(), sign, currency).removeprefix("+").strip()
    found = re.fullmatch(_SUM, bare) if len(text) <= LONGEST and re.search(r"\d", bare) else None
    # NFKC would make 52 of 5².
    is_figures = not any(unicodedata.category(each) == "No" for each in typed)
    if not (found and is_figures) or (found["mark"] and found["mark"] == found["point"]):
        raise refuse(_explain_unreadable(text, bare, sign))
    whole, part = re.sub(r"\D", "", found["whole"]), (found["part"] or "").rstrip("-")
    if currency.decimals and found["mark"] == "." and len(whole) < 7 and not found["point"]:
        raise refuse(say("{typed} can be read two ways. Write it like {example}."))
    if len(part) > currency.decimals:
        raise refuse(say("{typed} has too many decimals. Write it like {example}."))
    return _check_limits(int(whole + part.ljust(currency.decimals, "0")), *limits)


def _explain_unreadable(text: str, bare: str, sign: str) -> Message:
    has_sign = any(unicodedata.category(letter) == "Sc" for letter in bare)
    if not text:
        return say("The amount is missing. Write it like {example}.")
    if bare.startswith(("-", "−")):
        return say("{typed} is below zero. Write it like {example}.")
    if has_sign and not sign:
        return say("{typed} has a currency sign, and this night has none. Leave it out.")
    if has_sign and sign not in bare:
        return say("{typed} is in another currency than {sign}. Write it like {example}.")
    return say("{typed} is no amount. Write it like {example}.")


def _check_limits(amount: int, least: int, most: int) -> int:
    if amount < least:
        problem = say("{amount} is too little. Use {limit} or more.")
        raise RuleError(problem.fill(amount=Amount(amount), limit=Amount(least)))
    if amount > most:
        problem = say("{amount} is too much. Use {limit} or less.")
        raise RuleError(problem.fill(amount=Amount(amount), limit=Amount(most)))
    return amount


def _strip_sign(text: str, sign: str, currency: Currency) -> str:
    """A sign may stand before the sum, after it, or for its point, as in 1€50."""
    mark = rf"(?:{re.escape(sign.rstrip('.') or sign)}\.?)" if sign else "(?!)"
    if currency.decimals == 2 and (cents := re.fullmatch(r"(\d{1,30}) ?(?:[¢p]|ct?|cents?)", text)):
        return f"{int(cents[1]) // 100}.{int(cents[1]) % 100:02}"
    if parts := re.fullmatch(rf"(\d+) ?{mark} ?(\d\d)", text):
        return f"{parts[1]}.{parts[2]}"
    if sign and text.startswith(sign):
        return text.removeprefix(sign).strip()
    return re.sub(rf"^{mark}|{mark}$", "", text, count=1).strip()
