"""Keys and values as people spell them. A reader returns the plain value or raises RuleError."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from companion.files.errors import BadInput
from companion.files.toml_text import Table
from companion.rules.house import RuleError, check_text

FORMAT = 1
MOST_DIGITS = 15  # what a browser's JSON holds exactly
Reader = Callable[[object], Any]

_GROUPED = r"\d{1,3}(?:,\d{3})+"
_SWITCH = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH |= {"false": False, "no": False, "off": False, "0": False}


def fault(file: str, key: str, problem: str) -> BadInput:
    return BadInput(": ".join(filter(None, (file, key))), problem, key)


@contextmanager
def at(file: str, key: str = "") -> Iterator[None]:
    """Give whatever is refused in here its place."""
    try:
        yield
    except RuleError as error:
        raise fault(file, key, str(error)) from None


def shown(value: object) -> str:
    """A value, short enough for a message."""
    if isinstance(value, list | tuple | dict):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        return f"a number of over {MOST_DIGITS} digits"
    return repr(clipped(value)) if isinstance(value, str) else str(value).lower()


def clipped(text: str) -> str:
    return text if len(text) <= 40 else text[:39] + "…"


def folded(text: str) -> str:
    """Text without its letter case, width and stray spaces."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    return " ".join(re.sub("[\u200b\ufeff]", "", text).casefold().split())


def plain_key(key: str) -> str:
    return re.sub("[ -]", "_", folded(key))


def suggestion(word: str, known: Collection[str]) -> str:
    """The fix for a word that is not one of these."""
    from difflib import get_close_matches

    spelt = {folded(each): each for each in known}
    close = get_close_matches(folded(clipped(word)), spelt, n=1)
    return f"Did you mean {spelt[close[0]]}?" if close else f"Use {either(known)}."


def either(choices: Iterable[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def table_of(value: object, file: str, name: str) -> Table:
    if not isinstance(value, dict):
        problem = f"{shown(value)} is no table. Put its keys under a line that says [{name}]."
        raise fault(file, name, problem)
    return value


def keyed(value: object, file: str, name: str, homes: Mapping[str, Collection[str]]) -> Table:
    """Table `name` by its plain keys. `homes` has the keys of each table, "" being the top."""
    table: Table = {}
    for spelt, item in table_of(value, file, name).items():
        key = plain_key(spelt)
        place = f"{name}.{clipped(key)}".lstrip(".")
        if key in table:
            raise fault(file, place, "it is given twice, in two spellings. Keep one of the two.")
        if key not in homes[name]:
            fix = misplaced(key, homes) or suggestion(key, homes[name])
            raise fault(file, place, f"there is no such key here. {fix}")
        table[key] = item
    return table


def misplaced(key: str, homes: Mapping[str, Collection[str]]) -> str:
    """The fix for a key that belongs elsewhere, if it does."""
    if key in homes[""]:
        return "Move it to the top, above every [heading]."
    tables = [f"[{name}]" for name, keys in homes.items() if key in keys]
    return f"Move it under {either(tables)}." if tables else ""


def read_table(table: Table, file: str, name: str, readers: Mapping[str, Reader]) -> Table:
    read = {}
    for key, value in table.items():
        with at(file, f"{name}.{key}"):
            read[key] = readers[key](value)
    return read


def check_format(document: Table, file: str) -> None:
    """Comes first: a newer format's keys are no spelling mistakes."""
    for key, value in document.items():
        if plain_key(key) != "format":
            continue
        with at(file, "format"):
            number = whole(value)
            if number > FORMAT:
                raise RuleError(
                    f"format {number} is newer than this Homestretch, which reads format {FORMAT}. "
                    "Update Homestretch."
                )
            if number < 1:
                raise RuleError(f"there is no format {number}. Use {FORMAT}.")


def whole(value: object) -> int:
    number = value
    if isinstance(value, str):
        if re.fullmatch(r"[+-]?\d{1,99}(?:\.0)?", digits := folded(value)):
            number = int(digits.removesuffix(".0"))
        elif re.fullmatch("0x[0-9a-f]+", digits):
            number = int(digits, 16)
    elif isinstance(value, float) and value.is_integer():
        number = int(value)
    if type(number) is not int:
        raise RuleError(f"{shown(value)} is no whole number. Write one in digits.")
    if abs(number) >= 10**MOST_DIGITS:
        raise RuleError(f"{shown(number)} is too large. Use a smaller one.")
    return number


def amount(value: object) -> int:
    """Money. 1.00 could be a dollar or a cent, so it is refused."""
    if isinstance(value, float) or (isinstance(value, str) and re.search(r"\.\d", value)):
        raise RuleError(
            f"{shown(value)} has a decimal point. "
            "Use a whole number of the smallest unit, such as 25 for $0.25."
        )
    if isinstance(value, str) and re.fullmatch(_GROUPED, folded(value).replace(" ", ",")):
        value = re.sub("[, ]", "", folded(value))
    return whole(value)


def between(least: int, most: int) -> Reader:
    def read(value: object) -> int:
        number = whole(value)
        if not least <= number <= most:
            raise RuleError(f"{number} is out of range. Use {least} to {most}.")
        return number

    return read


def among(numbers: Collection[int], spell: Callable[[int], str] = str) -> Reader:
    def read(value: object) -> int:
        number = whole(value)
        if number not in numbers:
            raise RuleError(f"{spell(number)} is no choice. Use {either(map(spell, numbers))}.")
        return number

    return read


def one_of(words: Collection[str]) -> Reader:
    def read(value: object) -> str:
        word = folded(value) if isinstance(value, str) else ""
        if word not in words:
            raise RuleError(f"{shown(value)} is no choice. {suggestion(word, words)}")
        return word

    return read


def switch(value: object) -> bool:
    word = folded(value) if isinstance(value, str) else shown(value)
    if word not in _SWITCH:
        raise RuleError(f"{shown(value)} is no choice. Use true or false.")
    return _SWITCH[word]


def text(value: object) -> str:
    if not isinstance(value, str):
        raise RuleError(f"{shown(value)} is not text. Put text in quotes.")
    check_text(value.strip())
    return unicodedata.normalize("NFC", value.strip())


def items(value: object) -> list[object]:
    """A list, or a text of items with spaces or commas between them."""
    if isinstance(value, list | tuple):
        return list(value)
    if not isinstance(value, str):
        raise RuleError(f"{shown(value)} is no list. Put the items in [ ], with commas between.")
    return list(re.findall(r"[^\s,;]+", folded(value)))


def amounts(value: object) -> list[int]:
    if isinstance(value, str) and any(
        re.fullmatch(_GROUPED, word.strip(",;")) for word in folded(value).split()
    ):
        raise RuleError(
            f"the commas in {shown(value)} can be read two ways. Write a list like [500, 1000]."
        )
    return [amount(item) for item in items(value)]
