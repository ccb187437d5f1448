"""`homestretch doctor`: test each part, and say what to do about each failure."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from companion.cli.checkup.buttons import check_button, check_pins
from companion.cli.checkup.console import Console
from companion.cli.checkup.display import check_display
from companion.cli.checkup.files import check_folder, check_games, check_settings
from companion.cli.checkup.sounds import check_buzzer, check_voice
from companion.cli.checkup.tracks import check_bridge, check_matrix
from companion.cli.checkup.visit import Visit
from companion.cli.checkup.wires import Wires, virtual_wires
from companion.files import places
from companion.files.errors import BadInput
from companion.files.store import in_use
from hardware.devices import DeviceError
from hardware.pins import NoPins

Checks = dict[str, Callable[[Visit], None]]


def main(args: Namespace) -> int:
    folder = places.state_dir(args.state_dir, args.mock)
    file = places.settings_path(args.config, folder)
    if args.config and not file.exists():
        raise BadInput(str(file), "there is no such file. Check the path.")
    console = Console(can_ask=all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)))
    settings = check_settings(console, file, folder)
    check_folder(console, folder)
    check_games(console, folder)
    if args.mock or _devices_are_free(console, folder):
        with closing(virtual_wires(settings) if args.mock else Wires()) as wires:
            _check_devices(Visit(console, wires, settings, file))
    print()
    if console.failed:
        print(f"To put right: {', '.join(console.failed)}. Then run the doctor again.")
        return 1
    print("All is well." if console.can_ask else "No fault found. In a terminal it checks more.")
    return 0


def _devices_are_free(console: Console, folder: Path) -> bool:
    """Two programs can write to SPI or I2C at once, and neither would be told."""
    if in_use(places.SERVICE_DIR):
        console.fail(
            "devices",
            "The service is running and holds them, so they are not tested",
            "Run `sudo systemctl stop homestretch`, then the doctor, and afterwards "
            "`sudo systemctl start homestretch`. The game carries on where it was.",
        )
    elif in_use(folder):
        console.fail("devices", "`homestretch run` holds them, so they are not tested", "Stop it.")
    else:
        return True
    return False


def _check_devices(visit: Visit) -> None:
    checks = _header_checks(visit)
    if visit.settings.bridge.port != "none":
        checks["bridge"] = check_bridge
    if visit.settings.table.voice:
        checks["voice"] = check_voice
    for part, check in checks.items():
        try:
            check(visit)
        except DeviceError as error:
            visit.console.fail(part, error.problem, error.fix)


def _header_checks(visit: Visit) -> Checks:
    """Those parts on a Pi's header that are worth trying."""
    on_buses: Checks = {"matrix": check_matrix, "display": check_display}
    try:
        check_pins(visit)
    except NoPins:
        return {}
    except DeviceError:
        return on_buses
    return {"button": check_button, "buzzer": check_buzzer, **on_buses}
