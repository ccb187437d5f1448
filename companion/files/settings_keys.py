"""Every key of the settings file, with its reader. Readers return values as a file spells them."""

import re

from companion.files import game_keys, values
from companion.files.values import Reader, among, between, folded, one_of, shown, switch
from companion.rules.house import RuleError
from firmware_bridge import panel_layout
from hardware import wiring

LONGEST_PAUSE = 10
LONGEST_CURRENCY = 4
HIGHEST_PIN = 27


def size_text(size: tuple[int, int]) -> str:
    return f"{size[0]}x{size[1]}"


def _size(sizes: tuple[tuple[int, int], ...]) -> Reader:
    choose = one_of([size_text(size) for size in sizes])

    def read(value: object) -> str:
        if isinstance(value, list | tuple):
            value = "x".join(map(shown, value))
        elif isinstance(value, str):
            value = re.sub(" ?[x×*] ?", "x", folded(value))
        return str(choose(value))

    return read


def _pause(value: object) -> float:
    if isinstance(value, str) and re.fullmatch(r"\d*[.,]?\d+", folded(value)[:99]):
        value = float(folded(value)[:99].replace(",", "."))
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise RuleError(f"{shown(value)} is no time. Use seconds, such as 1.5.")
    if not 0 <= value <= LONGEST_PAUSE:
        raise RuleError(f"{shown(value)} is out of range. Use 0 to {LONGEST_PAUSE} seconds.")
    return float(value)


def _currency(value: object) -> str:
    sign = values.text(value)
    if len(sign) > LONGEST_CURRENCY or re.search(r"\d", sign):
        raise RuleError(
            f"{shown(sign)} is no currency sign. "
            f'Use up to {LONGEST_CURRENCY} characters, such as "$", or "" for plain numbers.'
        )
    return sign


def _per_cent(value: object) -> int:
    return int(
        between(0, 100)(folded(value).removesuffix("%") if isinstance(value, str) else value)
    )


def _pin(value: object) -> int:
    pin = values.whole(
        re.sub("^(gpio|bcm)", "", folded(value)) if isinstance(value, str) else value
    )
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
    port = "" if _is_none(value) else values.text(value)
    return "auto" if folded(port) == "auto" else port or "none"


def _ip_address(value: object) -> str:
    address = values.text(value)
    if not address:
        return ""
    from ipaddress import ip_address

    try:
        return str(ip_address(address))
    except ValueError:
        raise RuleError(
            f'{shown(address)} is no IP address. Use one like "192.168.1.20", or "" to find it.'
        ) from None


KEYS: dict[str, dict[str, Reader]] = {
    "table": {
        "players": game_keys.players,
        "deal": switch,
        "currency": _currency,
        "pause_after_move": _pause,
        "pause_after_payment": _pause,
        "button_rolls": switch,
        "odds": switch,
        "brightness": _per_cent,
        "sound": switch,
        "voice": switch,
    },
    "rules": game_keys.RULE_KEYS,
    "phones": {"enabled": switch, "port": between(0, 65535), "address": _ip_address},
    "button": {"pin": _pin},
    "buzzer": {"pin": _pin_or_none},
    "matrix": {
        "enabled": switch,
        "size": _size(wiring.MATRIX_SIZES),
        "block_orientation": among(wiring.BLOCK_ORIENTATIONS),
        "reverse": switch,
        "mirror": switch,
        "serpentine": switch,
        "upside_down": switch,
        "spi_port": between(0, 6),
        "spi_device": between(0, 2),
        "spi_hz": among(wiring.SPI_SPEEDS),
    },
    "display": {
        "enabled": switch,
        "chip": one_of(wiring.DISPLAY_CHIPS),
        "address": among(wiring.DISPLAY_ADDRESSES, "0x{:02X}".format),
        "i2c_bus": between(0, 99),
        "upside_down": switch,
    },
    "bridge": {
        "port": _serial_port,
        "size": _size(panel_layout.SIZES),
        "order": one_of(panel_layout.ORDERS),
        "serpentine": switch,
        "mirror": switch,
        "upside_down": switch,
        "max_milliamps": between(panel_layout.MIN_MILLIAMPS, panel_layout.MAX_MILLIAMPS),
    },
}
