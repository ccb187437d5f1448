"""The settings file: loading it, changing single keys, and falling back when it is broken."""

from contextlib import suppress
from pathlib import Path

from companion.files import values
from companion.files.errors import BadInput
from companion.files.game_keys import lanes_from, players_from
from companion.files.settings_keys import KEYS
from companion.files.settings_schema import (
    HOMES,
    BridgeSettings,
    PhoneSettings,
    Sections,
    Settings,
    read_sections,
    sections_of,
    settings_from,
)
from companion.files.text_file import existing_text, read_text, replace_text
from companion.files.toml_text import parsed, section
from companion.table.preferences import Changes

__all__ = [
    "BridgeSettings",
    "PhoneSettings",
    "Settings",
    "change_settings",
    "lanes_from",
    "last_good_wiring",
    "load_settings",
    "players_from",
    "remember_wiring",
    "with_changes",
]

WIRING_FILE = "last-good-wiring.toml"
_WIRING = ("button", "buzzer", "matrix", "display", "bridge")


def load_settings(path: Path, must_exist: bool = False) -> Settings:
    """The file's settings, or the defaults where there is no file. Raises BadInput."""
    text, file = existing_text(path) if must_exist else read_text(path), str(path)
    return settings_from(read_sections(parsed(text, file)[0], file), file) if text else Settings()


def with_changes(settings: Settings, changes: Changes) -> Settings:
    """The settings with some keys changed, in memory only. Raises BadInput."""
    return settings_from(_merged(sections_of(settings), _checked(changes, "")), "")


def change_settings(path: Path, changes: Changes) -> Settings:
    """Alter these keys alone in the file, and return all that it then says.

    Raises BadInput for a bad value or a broken file and OSError for the disk. Either way the file
    is as it was.
    """
    from companion.files.settings_edit import edited  # tomlkit is slow to import

    file, saved = str(path), read_text(path) or ""
    document, text = parsed(saved, file)
    before = read_sections(document, file)
    settings_from(before, file)
    changes = _checked(changes, file)
    after = _merged(before, changes)
    settings = settings_from(after, file)
    if after != _merged(before, {}):
        text = edited(text, changes)
        # tomlkit has lost or moved keys in rare layouts: never save what doesn't read back.
        if _merged(read_sections(parsed(text, file)[0], file), {}) != after:
            raise BadInput(file, "its layout can't be changed safely. Use a [heading] a section.")
        replace_text(path, text.replace("\n", "\r\n") if "\r\n" in saved else text)
    return settings


def _checked(changes: Changes, file: str) -> Changes:
    checked: Changes = {}
    for name, table in values.keyed(changes, file, "", {**KEYS, "": KEYS}).items():
        keys = values.keyed(table, file, name, HOMES)
        given = {key: value for key, value in keys.items() if value is not None}
        checked[name] = keys | values.read_table(given, file, name, KEYS[name])
    return checked


def _merged(sections: Sections, changes: Changes) -> Sections:
    merged = {name: sections.get(name, {}) | changes.get(name, {}) for name in KEYS}
    return {
        name: {key: value for key, value in table.items() if value is not None}
        for name, table in merged.items()
    }


def remember_wiring(state_dir: Path, settings: Settings) -> None:
    """Keep the wiring, so that the box can still show what is wrong once the file is broken."""
    text = _wiring_text(settings)
    if text != _wiring_text(last_good_wiring(state_dir)):  # an SD card wears with each write
        with suppress(OSError):
            replace_text(state_dir / WIRING_FILE, text)


def last_good_wiring(state_dir: Path) -> Settings:
    """The defaults, with the wiring that was last remembered."""
    try:
        return load_settings(state_dir / WIRING_FILE)
    except BadInput:
        return Settings()


def _wiring_text(settings: Settings) -> str:
    sections = sections_of(settings)
    heading = "# Homestretch writes this, and uses it only while its settings file is broken.\n"
    return heading + "".join(section(name, sections[name]) for name in _WIRING)
