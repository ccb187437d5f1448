"""Shorter ways to write an amount, for where it doesn't fit. None of them rounds."""

import re
from typing import NamedTuple

_AMOUNT = re.compile(r"(.*?)(\d[\d,]*)(\.\d\d)?", re.DOTALL)


class Spellings(NamedTuple):
    given: str  # $2,000.00
    plain: str  # $2000
    unsigned: str  # 2,000.00
    digits: str  # 2000
    brief: str  # 2k


def spellings(amount: str) -> Spellings:
    match = _AMOUNT.fullmatch(amount)
    if not match:
        return Spellings(amount, amount, amount, amount, amount)
    sign, whole = match[1], match[2].replace(",", "")
    cents = (match[3] or "").removesuffix(".00")
    digits = brief = whole + cents
    for zeros, letter in (("000", "k"), ("000000", "M")):
        if whole.endswith(zeros) and not cents:
            brief = whole.removesuffix(zeros) + letter
    return Spellings(amount, sign + digits, amount.removeprefix(sign), digits, brief)
