"""The settings, the state folder and the games in it. Nothing here changes them."""

import os
import tempfile
from pathlib import Path

from companion.cli.checkup.console import Console
from companion.files.errors import BadInput, Failure
from companion.files.settings import Settings, last_good_wiring, load_settings
from companion.files.store import read_night
from companion.files.store.layout import Layout
from companion.files.store.trouble import not_saved


def check_settings(console: Console, file: Path, folder: Path) -> Settings:
    try:
        settings = load_settings(file)
    except BadInput as error:
        console.fail("settings", str(error), "The checks below use the last wiring that worked.")
        return last_good_wiring(folder)
    console.ok("settings", str(file) if file.exists() else f"The defaults: there is no {file}")
    return settings


def check_folder(console: Console, folder: Path) -> None:
    nearest = next(path for path in (folder, *folder.absolute().parents) if os.path.exists(path))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(bytes(4096))
            os.fsync(trial.fileno())
    except OSError as error:
        fault = not_saved(Layout(nearest), error)
        console.fail("folder", f"Games can't be saved: {fault.problem}", fault.fix)
    else:
        console.ok("folder", f"Games can be saved in {folder}")


def check_games(console: Console, folder: Path) -> None:
    try:
        night = read_night(folder)
    except Failure as error:
        console.fail("games", str(error))
        return
    if night is None:
        console.ok("games", "None played yet.")
    else:
        races = len(night.races)
        console.ok("games", f"Night {night.number} reads well: {races} race{'s' * (races != 1)}.")
