"""The SQL: one table of rows, in the order of night and place."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from companion.files.store.rows import FORMAT, HEAD, Row, rows_in
from companion.rules.night import RECENT_RACES, Night

PAGE = 4096
PLACES = 1_000_000_000  # a row's id is night × PLACES + place
WAL_PAGES = 50  # between checkpoints; a start after a power cut reads them all

# A garbled schema gets into SQLite's own messages, and a garbled length into its allocations.
SQL_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)

_SCHEMA = f"""
    PRAGMA page_size = {PAGE};
    PRAGMA auto_vacuum = NONE;
    PRAGMA user_version = {FORMAT};
    CREATE TABLE games (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
"""
_DURABLE = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA cell_size_check = ON;
    PRAGMA cache_size = 64;
    PRAGMA wal_autocheckpoint = {WAL_PAGES};
    PRAGMA journal_size_limit = {2 * WAL_PAGES * PAGE};
"""
_SELECT = "SELECT id, CAST(body AS BLOB) FROM games"


class Damaged(sqlite3.DatabaseError):
    """SQLite is content, but the rows are not the ones that were written."""


class Saved(NamedTuple):
    night: Night | None = None
    serial: int = 0  # of the last commit


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, so that a new one would help, and not the disk."""
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    disk = ("BUSY", "CANTOPEN", "FULL", "IOERR", "PROTOCOL", "READONLY")
    return name.endswith("_READ") or not name.startswith(disk)


def connect(path: Path, how: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{how}"
    return sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None, check_same_thread=False)


def writer(path: Path) -> sqlite3.Connection:
    db = connect(path, "mode=rw")
    try:
        db.executescript(_DURABLE)
    except BaseException:
        db.close()
        raise
    return db


def in_memory(image: bytes) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.deserialize(_with_journal(image, wal=False))
    db.execute("PRAGMA cell_size_check = ON")
    return db


def image_of(rows: Iterable[Row]) -> bytes:
    """The file of a new database."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.executescript(_SCHEMA)
        commit(db, rows)
        return _with_journal(db.serialize(), wal=True)


def _with_journal(image: bytes, *, wal: bool) -> bytes:
    # A database in memory can't be in WAL mode, which two bytes of its header choose.
    return image[:18] + (b"\2\2" if wal else b"\1\1") + image[20:]


def commit(db: sqlite3.Connection, rows: Iterable[Row]) -> None:
    """All or nothing. A night's own row also removes the races after its last."""
    db.execute("BEGIN IMMEDIATE")
    for row in rows:
        first = row.night * PLACES
        db.execute("INSERT OR REPLACE INTO games VALUES (?, ?)", (first + row.place, row.body))
        if row.place == HEAD:
            undone = (first + row.head().last, first + PLACES)
            db.execute("DELETE FROM games WHERE id > ? AND id < ?", undone)
    db.execute("COMMIT")


def load(db: sqlite3.Connection) -> Saved:
    """The last night, with its recent races."""
    last = db.execute(f"{_SELECT} ORDER BY id DESC LIMIT 1").fetchone()
    if last is None:
        return Saved()
    number, place = _checked(*last).key
    (own,) = _rows(db, number, range(HEAD, HEAD + 1))
    head = own.head()
    if head.last != place:
        raise Damaged
    races = _rows(db, number, range(1, place + 1)[-RECENT_RACES:])
    night = head.night._replace(races=tuple(row.record() for row in races))
    return Saved(night, max(row.serial for row in (own, *races)))


def race_rows(db: sqlite3.Connection, night: int) -> list[Row]:
    """Every race of a night."""
    own = db.execute(f"{_SELECT} WHERE id = ?", (night * PLACES,)).fetchone()
    return _rows(db, night, range(1, _checked(*own).head().last + 1)) if own else []


def check(db: sqlite3.Connection) -> None:
    """Read everything, and raise if any of it is damaged."""
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged
    for stored in db.execute(_SELECT):
        _checked(*stored)


def readable_rows(db: sqlite3.Connection) -> Iterator[Row]:
    """From each end, as far as the damage."""
    for direction in ("ASC", "DESC"):
        with suppress(*SQL_ERRORS):
            for _, body in db.execute(f"{_SELECT} ORDER BY id {direction}"):
                yield from rows_in(body or b"")


def _rows(db: sqlite3.Connection, night: int, places: range) -> list[Row]:
    ids = (night * PLACES + places.start, night * PLACES + places.stop)
    found = db.execute(f"{_SELECT} WHERE id >= ? AND id < ? ORDER BY id", ids)
    rows = [_checked(*stored) for stored in found]
    if [row.key for row in rows] != [(night, place) for place in places]:
        raise Damaged
    return rows


def _checked(row_id: int, body: bytes | None) -> Row:
    row = next(rows_in(body or b""), None)
    if row is None or row.night * PLACES + row.place != row_id:
        raise Damaged
    return row
