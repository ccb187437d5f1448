"""Shorter ways to write an amount, for where it doesn't fit. None of them rounds."""

import re

_AMOUNT = re.compile(r"(.*?)(\d[\d,]*)(\.\d\d)?", re.DOTALL)


def spellings(amount: str) -> tuple[str, str, str, str]:
    """As given, then ever shorter: "$2,000.00", "$2000", "$2k", "2k"."""
    match = _AMOUNT.fullmatch(amount)
    if not match:
        return amount, amount, amount, amount
    sign, whole, cents = match[1], match[2].replace(",", ""), match[3] or ""
    cents = cents.removesuffix(".00")
    brief = whole + cents
    for zeros, letter in (("000", "k"), ("000000", "M")):
        if whole.endswith(zeros) and not cents:
            brief = whole.removesuffix(zeros) + letter
    return amount, sign + whole + cents, sign + brief, brief
