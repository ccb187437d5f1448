"""Reading the games without changing a byte, whether or not a daemon is running."""

import sqlite3
from contextlib import closing
from pathlib import Path

from companion.files.errors import BadInput, Failure
from companion.files.store import database, trouble
from companion.files.store.database import SQL_ERRORS, Damaged, Saved
from companion.files.store.layout import Layout
from companion.files.store.rows import FORMAT, HEAD
from companion.files.store.snapshot import Snapshot, snapshot
from companion.rules.night import Night


def read_night(folder: Path) -> Night | None:
    """The last night with all its races; None if nothing has been played. Raises Failure."""
    files = Layout(folder)
    try:
        try:
            return _whole_night(files)
        except SQL_ERRORS:  # the copy may have caught a commit half written
            return _whole_night(files)
    except OSError as error:
        raise trouble.unreadable(files, error) from error
    except SQL_ERRORS as error:
        raise Failure(
            f"{files.main}: the file is damaged. Start `homestretch run` (or restart the box): "
            "it sets the file aside and keeps what can be read."
        ) from error


def played_night(folder: Path) -> Night:
    """As `read_night`, for a command that has nothing to say without one. Raises BadInput too."""
    night = read_night(folder)
    if night is None:
        raise BadInput(
            str(folder),
            "nothing has been played here yet. Play with `homestretch run`, "
            "or name the folder of the games with --state-dir.",
        )
    return night


def _whole_night(files: Layout) -> Night | None:
    taken = snapshot(files)
    if taken.blank:
        return None
    check_format(files, taken)
    with closing(database.in_memory(taken.image())) as db:
        night = up_to_date(db, taken).night
        if night is None:
            return None
        try:
            rows = database.race_rows(db, night.number)
        except SQL_ERRORS:  # further back than a start looks, so a restart would not help
            from companion.files.store.salvage import mended, surviving_rows

            rows = mended(row for row in surviving_rows(taken) if row.night == night.number)
    return night._replace(races=tuple(row.record() for row in rows if row.place != HEAD))


def check_format(files: Layout, taken: Snapshot) -> None:
    """Raises Failure for a newer one, and Damaged for none."""
    found = taken.format()
    if found is None:
        raise Damaged
    if found > FORMAT:
        raise trouble.too_new(files, found)


def up_to_date(db: sqlite3.Connection, taken: Snapshot) -> Saved:
    """What is saved. Raises Damaged if that is less than once was."""
    saved = database.load(db)
    if saved.serial < taken.known_serial():
        raise Damaged
    return saved
