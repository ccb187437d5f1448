"""What every check of a device works with."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from companion.cli.checkup.console import Console
from companion.cli.checkup.wires import Wires
from companion.files.errors import BadInput
from companion.files.settings import Settings, change_settings
from companion.files.settings_keys import size_text
from companion.files.toml_text import written
from firmware_bridge.panel_layout import PanelLayout
from hardware.wiring import DisplayWiring, MatrixWiring

Wiring = MatrixWiring | DisplayWiring | PanelLayout


class Visit(NamedTuple):
    console: Console
    wires: Wires
    settings: Settings
    settings_file: Path

    @property
    def brightness(self) -> float:
        """As at the table, since a weak supply shows only under load; but never too dim to see."""
        return max(self.settings.table.brightness, 20) / 100

    def confirm(self, part: str, before: Wiring, after: Wiring) -> None:
        """The part looks right with `after`: save whatever differs."""
        keys = _differences(before, after)
        if not keys:
            self.console.ok(part, "Shows the test pattern.")
            return
        lines = ", ".join(f"`{key} = {_spelt(key, value)}`" for key, value in keys.items())
        try:
            change_settings(self.settings_file, {part: keys})
        except (BadInput, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else "the file is broken"
            self.console.fail(
                part,
                f"It looks right now, but that can't be saved ({reason})",
                f"Put {lines} under [{part}] in {self.settings_file}",
            )
        else:
            self.console.ok(part, f"Shows the test pattern. Saved under [{part}]: {lines}")


def _differences(before: Wiring, after: Wiring) -> dict[str, object]:
    old = before._asdict()
    return {
        key: size_text(value) if key == "size" else value
        for key, value in after._asdict().items()
        if value != old[key]
    }


def _spelt(key: str, value: object) -> str:
    return f"0x{value:02X}" if key == "address" else written(value)
