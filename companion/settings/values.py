"""Keys and values as people spell them. A reader returns the plain value or raises RuleError."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from ipaddress import ip_address
from typing import Any

from companion.errors import BadInput
from companion.message import Message, say
from companion.rules.board import HORSES, PRESETS
from companion.rules.house import RuleError, Rules, house_rules
from companion.rules.keys import Key
from companion.rules.players import (
    check_count,
    check_players,
    check_text,
    clean_name,
    numbered_players,
)
from companion.settings.toml import TomlTable

FORMAT = 1
MOST_DIGITS = 15  # what a browser's JSON holds exactly
LONGEST_SIGN = 4
HIGHEST_PIN = 27
LONGEST_TOPIC = 100
LONGEST_SECRET = 10_000  # in any script, it fits MQTT's 65,535 bytes

_GROUPED = r"\d{1,3}(?:,\d{3})+"
_SWITCH = {"true": True, "yes": True, "on": True, "1": True}
_SWITCH |= {"false": False, "no": False, "off": False, "0": False}


def fault(file: str, key: str, problem: str | Message) -> BadInput:
    return BadInput(": ".join(filter(None, (file, key))), problem, key)


@contextmanager
def at(file: str, key: str = "") -> Iterator[None]:
    """Give whatever is refused in here its place."""
    try:
        yield
    except RuleError as error:
        raise fault(file, key, error.words) from None


def shown(value: object) -> str:
    """A value, short enough for a message, and without the password of a user:password@host."""
    if isinstance(value, list | tuple | dict):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        return f"a number of over {MOST_DIGITS} digits"
    if isinstance(value, str) and ":" in value.rpartition("@")[0]:
        value = f"…@{value.rpartition('@')[2]}"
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
    spelt = {folded(each): each for each in known}
    close = get_close_matches(folded(clipped(word)), spelt, n=1)
    return f"Did you mean {spelt[close[0]]}?" if close else f"Use {either(known)}."


def either(choices: Iterable[object]) -> str:
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def table_of(value: object, file: str, name: str) -> TomlTable:
    if not isinstance(value, dict):
        problem = f"{shown(value)} is no table. Put its keys under a line that says [{name}]."
        raise fault(file, name, problem)
    return value


def keyed(value: object, file: str, name: str, homes: Mapping[str, Collection[str]]) -> TomlTable:
    """Table `name` by its plain keys. `homes` has the keys of each table, "" being the top."""
    table: TomlTable = {}
    for spelt, item in table_of(value, file, name).items():
        key = plain_key(spelt)
        place = f"{name}.{_show_key(key)}".lstrip(".")
        if key in table:
            raise fault(file, place, "it is given twice, in two spellings. Keep one of the two.")
        if key not in homes[name]:
            fix = misplaced(key, homes) or suggestion(key, homes[name])
            raise fault(file, place, f"there is no such key here. {fix}")
        table[key] = item
    return table


def _show_key(key: str) -> str:
    """A line such as `password: abc=def` has part of the password in its key."""
    return re.sub("(?s)(pass(?:word|wd)?+).+", r"\1…", clipped(key))


def misplaced(key: str, homes: Mapping[str, Collection[str]]) -> str:
    """The fix for a key that belongs elsewhere, if it does."""
    if key in homes[""]:
        return "Move it to the top, above every [heading]."
    tables = [f"[{name}]" for name, keys in homes.items() if key in keys]
    return f"Move it under {either(tables)}." if tables else ""


def read_table(table: TomlTable, file: str, name: str, keys: Mapping[str, Key]) -> TomlTable:
    read = {}
    for key, value in table.items():
        with at(file, f"{name}.{key}"):
            read[key] = None if value is None else _read(keys[key], value)
    return read


def _read(key: Key, given: object) -> Any:
    value = _READERS[key.kind](given)
    if key.choices and value not in key.choices:
        words = [str(spelt(key, choice)) for choice in key.choices]
        fix = suggestion(given, words) if isinstance(given, str) else f"Use {either(words)}."
        what = spelt(key, value) if key.kind == "hex" else shown(given)
        raise RuleError(f"{what} is no choice. {fix}")
    if key.limits and key.kind not in ("players", "lanes"):
        for number in value if isinstance(value, list) else [value]:
            if not key.limits[0] <= number <= key.limits[1]:
                raise RuleError(_word_range(key, number))
    return value


def _word_range(key: Key, number: object) -> Message:
    least, most = key.limits or (0, 0)
    problem = say("{value} is out of range. Use {least} to {most}.")
    if key.kind == "seconds":
        problem = say("{value} is out of range. Use {least} to {most} seconds.")
    elif most >= 10**MOST_DIGITS:
        problem = say("{value} is out of range. Use {least} or more.")
    return problem.fill(value=shown(number), least=least, most=most)


def spelt(key: Key, value: Any) -> Any:
    """A value as a file has it."""
    if key.kind == "size" and isinstance(value, tuple):
        return "x".join(map(str, value))
    return f"0x{value:02X}" if key.kind == "hex" else value


def rules_from(table: TomlTable, file: str, section: str = "rules") -> Rules:
    try:
        return house_rules(**table)
    except RuleError as error:
        raise fault(file, f"{section}.{error.key}", error.words) from None


def check_format(document: TomlTable, file: str) -> None:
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
        raise RuleError(say("{value} is no whole number. Write one in digits.", value=shown(value)))
    if abs(number) >= 10**MOST_DIGITS:
        raise RuleError(say("{value} is too large. Use a smaller one.", value=shown(number)))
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


def _choice(value: object) -> object:
    try:
        return whole(value)
    except RuleError:
        return folded(value) if isinstance(value, str) else shown(value)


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


def players(value: object) -> int | list[str]:
    """A count, or names from a list or from "A, B, C". No names at all is an empty list."""
    if isinstance(value, str) and not re.fullmatch(r"[+-]?[\d.]+", folded(value)):
        value = split_names(value)
    if isinstance(value, list | tuple):
        return list(check_players([player_name(each) for each in value])) if value else []
    if type(value) not in (int, float, str):
        raise RuleError(f'{shown(value)} names nobody. Use a list like ["North", "East"].')
    count = whole(value)
    check_count(count)
    return count


def split_names(text: str) -> list[str]:
    """Return the names in "A, B, C". A comma at the end is passed over."""
    names = re.split("[,，、،]", text)
    return names if names[-1].strip() else names[:-1]


def player_name(value: object) -> str:
    if type(value) is int:
        return str(whole(value))
    if not isinstance(value, str):
        raise RuleError(f"{shown(value)} is no name. Put each name in quotes.")
    return value


def seated(given: int | list[str]) -> tuple[str, ...]:
    return numbered_players(given) if isinstance(given, int) else tuple(given)


def lanes(value: object) -> str | list[int]:
    if isinstance(value, list | tuple) or (isinstance(value, str) and re.search(r"\d", value)):
        return [whole(lane) for lane in items(value)]
    return str(_read(Key("choice", "", "", choices=dict.fromkeys(PRESETS, "")), value))


def _names(value: object) -> tuple[str, ...]:
    """A horse may be left without one."""
    names = value if isinstance(value, list | tuple) else text(value).split(",")
    if len(names) > len(HORSES):
        raise RuleError(f"{len(names)} names are too many. Give at most {len(HORSES)}.")
    return tuple(name.strip() and clean_name(name) for name in map(player_name, names))


def _spellings(value: object) -> tuple[tuple[str, ...], ...]:
    if not (
        isinstance(value, list | tuple) and all(isinstance(v, list | tuple) and v for v in value)
    ):
        raise RuleError(
            'this is no list of lists. Write it like [["Rob", "Bob"], ["Ann", "Anne"]].'
        )
    return tuple(tuple(clean_name(player_name(name)) for name in names) for names in value)


def _size(value: object) -> object:
    word = "x".join(map(shown, value)) if isinstance(value, list | tuple) else _choice(value)
    found = re.fullmatch(r"([1-9]\d?) ?[x×*] ?([1-9]\d?)", str(word))
    return (int(found[1]), int(found[2])) if found else word


def _seconds(value: object) -> float:
    if isinstance(value, str) and re.fullmatch(r"\d*[.,]?\d+", folded(value)[:99]):
        value = float(folded(value)[:99].replace(",", "."))
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise RuleError(say("{value} is no time. Use seconds, such as 1.5.", value=shown(value)))
    return value


def _sign(value: object) -> str:
    sign = text(value)
    if len(sign) > LONGEST_SIGN or re.search(r"\d", sign):
        problem = say(
            "{value} is no currency sign. Use up to {most} characters, such as $, or none."
        )
        raise RuleError(problem.fill(value=shown(sign), most=LONGEST_SIGN))
    return sign + " " * (bool(sign) and str(value)[-1].isspace())  # as in "CHF "


def _pin(value: object) -> int:
    pin = whole(re.sub("^(gpio|bcm)", "", folded(value)) if isinstance(value, str) else value)
    if not 0 <= pin <= HIGHEST_PIN:
        raise RuleError(
            f"there is no GPIO {pin}. "
            f"Use the GPIO number, 0 to {HIGHEST_PIN}, not the pin's place on the header."
        )
    return pin


def _is_none(value: object) -> bool:
    return value is False or (isinstance(value, str) and folded(value) in ("none", "off", "false"))


def _pin_or_none(value: object) -> int | str:
    return "none" if _is_none(value) else _pin(value)


def _serial_port(value: object) -> str:
    port = "" if _is_none(value) else text(value)
    return "auto" if folded(port) == "auto" else port or "none"


def _ip_address(value: object) -> str:
    address = text(value)
    try:
        return address and str(ip_address(address))
    except ValueError:
        raise RuleError(
            f'{shown(value)} is no IP address. Use one like "192.168.1.20", or "" to find it.'
        ) from None


def _secret(value: object) -> str:
    """Return the text exactly as it is. No refusal quotes it."""
    if not isinstance(value, str):
        raise RuleError("it is not text. Put it in quotes.")
    if len(value) > LONGEST_SECRET:
        raise RuleError(f"it has over {LONGEST_SECRET:,} characters. Use a shorter one.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in value):
        raise RuleError("it has a control character. In quotes, write a \\ as \\\\.")
    return value


def _host(value: object) -> str:
    """No refusal quotes it, since a broker's URL can hold a password."""
    host = "" if _is_none(value) else _secret(value).strip()
    with suppress(ValueError):
        return str(ip_address(host))
    with suppress(UnicodeError):  # a part of the name is empty or too long
        if re.fullmatch(rb"[\w.-]{0,253}", host.encode("idna")):
            return host
    raise RuleError(
        'it is no name or IP address. Use one like "homeassistant.local", with nothing around it: '
        "the port, the username and the password have keys of their own."
    )


def _topic(value: object) -> str:
    topic = _secret(value).strip().rstrip("/")
    if not 0 < len(topic) <= LONGEST_TOPIC or re.search(r"^\$|[+#]", topic):
        raise RuleError(
            f"it can't start a topic. Use 1 to {LONGEST_TOPIC} characters, "
            'such as "home/derby", with no + or #, and no $ in front.'
        )
    if not topic.isprintable():
        raise RuleError("it has a character that can't be seen. Type it again.")
    return topic


def _usb_ids(value: object) -> tuple[str, ...]:
    ids = tuple(folded(str(item)) for item in items(value))
    if wrong := [each for each in ids if not re.fullmatch("[0-9a-f]{4}:[0-9a-f]{4}", each)]:
        raise RuleError(f'{shown(wrong[0])} is no USB id. Use one like "1a2c:0e24", from `lsusb`.')
    return ids


_READERS: dict[str, Callable[[Any], Any]] = {
    "switch": switch,
    "whole": whole,
    "hex": whole,
    "percent": lambda value: whole(
        folded(value).removesuffix("%") if type(value) is str else value
    ),
    "seconds": _seconds,
    "choice": _choice,
    "money": amount,
    "fees": amounts,
    "sign": _sign,
    "lanes": lanes,
    "players": players,
    "text": text,
    "names": _names,
    "spellings": _spellings,
    "language": _choice,
    "size": _size,
    "pin": _pin,
    "pin or none": _pin_or_none,
    "port": _serial_port,
    "ip": _ip_address,
    "usb ids": _usb_ids,
    "host": _host,
    "secret": _secret,
    "topic": _topic,
}
