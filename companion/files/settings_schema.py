"""The one check that settings pass, whether they come from the file, the menu or a phone."""

from typing import Any, NamedTuple

from companion.files import game_keys, values
from companion.files.settings_keys import KEYS, size_text
from companion.files.toml_text import Table
from companion.table.preferences import Preferences
from firmware_bridge.panel_layout import PanelLayout
from hardware.wiring import DisplayWiring, MatrixWiring

Sections = dict[str, Table]  # by plain names, with values as a file spells them

HOMES = {"": ("format", *KEYS), **KEYS}
# The buses whose pins are the same on every Pi.
_SPI_PINS = {0: (9, 10, 11), 1: (19, 20, 21)}
_SPI_SELECTS = {(0, 0): 8, (0, 1): 7, (1, 0): 18, (1, 1): 17, (1, 2): 16}
_I2C_PINS = {0: (0, 1), 1: (2, 3)}


class BridgeSettings(NamedTuple):
    port: str = "none"  # or "auto", a path or a pyserial URL
    layout: PanelLayout = PanelLayout()


class PhoneSettings(NamedTuple):
    enabled: bool = False
    port: int = 8080  # 0: any that is free
    address: str = ""  # to listen on and to show; empty finds it


class Settings(NamedTuple):
    table: Preferences = Preferences()
    button_pin: int = 17
    buzzer_pin: int | None = 18
    matrix: MatrixWiring | None = MatrixWiring()
    display: DisplayWiring | None = DisplayWiring()
    bridge: BridgeSettings = BridgeSettings()
    phones: PhoneSettings = PhoneSettings()
    coin_given: bool = False  # if not, the coin follows the stakes


def read_sections(document: Table, file: str) -> Sections:
    """Each key and value checked by itself, and spelt plainly. Raises BadInput."""
    values.check_format(document, file)
    return {
        name: values.read_table(values.keyed(table, file, name, HOMES), file, name, KEYS[name])
        for name, table in values.keyed(document, file, "", HOMES).items()
        if name != "format"
    }


def settings_from(sections: Sections, file: str) -> Settings:
    """The settings, with what takes several keys checked too. Raises BadInput."""
    given = {name: dict(sections.get(name, {})) for name in KEYS}
    for part in (given["matrix"], given["bridge"]):
        if "size" in part:
            part["size"] = tuple(map(int, part["size"].split("x")))
    table, bridge, default = given["table"], given["bridge"], Settings()
    table["players"] = game_keys.seated(table.get("players", []))
    buzzer_pin = given["buzzer"].get("pin", default.buzzer_pin)
    port = bridge.pop("port", default.bridge.port)
    settings = Settings(
        table=Preferences(**table, rules=game_keys.rules_from(given["rules"], file)),
        button_pin=given["button"].get("pin", default.button_pin),
        buzzer_pin=None if buzzer_pin == "none" else buzzer_pin,
        matrix=_if_enabled(MatrixWiring, given["matrix"]),
        display=_if_enabled(DisplayWiring, given["display"]),
        bridge=BridgeSettings(port, PanelLayout(**bridge)),
        phones=PhoneSettings(**given["phones"]),
        coin_given="coin" in given["rules"],
    )
    _check_pins(settings, file, buzzer_given=bool(given["buzzer"]))
    return settings


def _if_enabled(wiring: type, keys: Table) -> Any:
    return wiring(**keys) if keys.pop("enabled", True) else None


def _check_pins(settings: Settings, file: str, buzzer_given: bool) -> None:
    taken: dict[int | None, str] = {}
    if matrix := settings.matrix:
        select = _SPI_SELECTS.get((matrix.spi_port, matrix.spi_device))
        pins = (*_SPI_PINS.get(matrix.spi_port, ()), select)
        taken |= dict.fromkeys(pins, f"the matrix (SPI {matrix.spi_port})")
    if display := settings.display:
        bus = display.i2c_bus
        taken |= dict.fromkeys(_I2C_PINS.get(bus, ()), f"the display (I2C {bus})")
    parts = [("button", settings.button_pin), ("buzzer", settings.buzzer_pin)]
    # The second to want a pin is at fault: let that be a key that the file has.
    for part, pin in parts if buzzer_given else reversed(parts):
        if pin is not None and pin in taken:
            problem = f"GPIO {pin} is taken by {taken[pin]}. Give the {part} another pin."
            raise values.fault(file, f"{part}.pin", problem)
        taken[pin] = f"the {part}"


def sections_of(settings: Settings) -> Sections:
    """The sections from which `settings_from` makes these settings again."""
    table = settings.table._asdict()
    rules = table.pop("rules")._asdict()
    if not settings.coin_given:
        del rules["coin"]
    sections = {
        "table": table,
        "rules": rules,
        "phones": settings.phones._asdict(),
        "button": {"pin": settings.button_pin},
        "buzzer": {"pin": "none" if settings.buzzer_pin is None else settings.buzzer_pin},
        "matrix": settings.matrix._asdict() if settings.matrix else {"enabled": False},
        "display": settings.display._asdict() if settings.display else {"enabled": False},
        "bridge": {"port": settings.bridge.port, **settings.bridge.layout._asdict()},
    }
    for part in (sections["matrix"], sections["bridge"]):
        if "size" in part:
            part["size"] = size_text(part["size"])
    return sections
