"""The daemon's store.

Invariants:
- What is staged stays pending until a commit that holds it has been synced.
- Only a database that was sound when it was last looked at is opened for writing.
- Any other is replaced whole, by a flush, and the old files are kept.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock

from companion.files.errors import Failure
from companion.files.store import database, trouble
from companion.files.store.database import SQL_ERRORS, Saved, is_damage
from companion.files.store.layout import Layout
from companion.files.store.lock import FolderLock, InUse
from companion.files.store.pending import Pending
from companion.files.store.reading import check_format, up_to_date
from companion.files.store.rows import HEAD, Head, Row, row_of
from companion.files.store.snapshot import HEADER, Snapshot, snapshot
from companion.files.store.trouble import Notice, NotSaved
from companion.rules.night import Night, Record

_ERRORS = (OSError, Failure, *SQL_ERRORS)


class Store:
    def __init__(self, folder: Path) -> None:
        """Lock the folder and load the current night. Raises Failure."""
        self.notice: Notice | None = None  # a flush that repairs the database sets a new one
        self._files = Layout(folder)
        self._lock = FolderLock(folder)
        self._busy = Lock()  # held across I/O, so never by `stage`
        self._db: sqlite3.Connection | None = None
        self._rebuild: list[Row] | None = None  # the rows of a database that is still to be made
        try:
            saved = self._start()
        except BaseException:
            self._lock.release()
            raise
        self.night = saved.night  # as it was at the start
        self._serial = saved.serial
        self._pending = Pending(saved.night)
        self._stamp = self._files.stamp()
        if self.notice:
            with suppress(NotSaved):
                self.flush()

    def stage(self, night: Night) -> None:
        """Note the night as it now is. Never waits for the disk."""
        self._pending.note(night)

    def flush(self) -> None:
        """Commit and sync all that is staged, or raise NotSaved and keep it pending."""
        with self._busy:
            try:
                self._lock.hold()
                stamp = self._files.stamp()
                if stamp != self._stamp:
                    # Under our WAL, another database could pass for ours.
                    self._examine(damaged=stamp.inode != self._stamp.inode)
                self._save()
            except _ERRORS as error:
                raise trouble.not_saved(self._files, error) from error

    def races(self, night_number: int) -> list[Record]:
        """Every race of a night, staged ones too; if the disk fails, those that are at hand."""
        with self._busy:
            rows = self._stored_races(night_number)
            changes = self._pending.take()
            races = {row.place: row.record() for row in rows}
            for (night, place), value in changes.items():
                if night == night_number and isinstance(value, Record):
                    races[place] = value
            head = changes.get((night_number, HEAD))
            last = head.last if isinstance(head, Head) else len(races)
            return [races[place] for place in sorted(races) if place <= last]

    def close(self) -> None:
        """Let go of the files, unless a flush is stuck in them. It flushes nothing."""
        if self._busy.acquire(blocking=False):
            self._disconnect()
            with suppress(OSError):
                self._lock.release()
            self._busy.release()

    def _start(self) -> Saved:
        files = self._files
        try:
            self._lock.hold()
        except InUse:
            raise trouble.already_running(files.folder) from None
        except (FileExistsError, NotADirectoryError) as error:
            raise trouble.unreadable(files, error) from error
        except OSError:
            pass  # full or read-only: each flush tries again, and says which
        try:
            return self._load()
        except OSError as error:
            raise trouble.unreadable(files, error) from error

    def _load(self) -> Saved:
        files = self._files
        taken = snapshot(files, HEADER)
        if taken.blank:
            self._rebuild = []
            return Saved()
        with suppress(*SQL_ERRORS):
            check_format(files, taken)
            # Neither way of opening it folds the WAL in, which would destroy a damaged one.
            how = "mode=ro" if taken.wal else "immutable=1"
            path = files.rebuilt if files.rebuilt.exists() else files.main
            with closing(database.connect(path, how)) as db:
                return up_to_date(db, taken)
        taken = snapshot(files)
        with suppress(*SQL_ERRORS):  # it may be the disk that SQLite objects to
            return self._sound(taken)
        rows = self._salvage(taken, [])
        with closing(database.in_memory(database.image_of(rows))) as db:
            saved = database.load(db)
        lost = saved.night is None or saved.serial < taken.known_serial()
        self.notice = trouble.damage_notice(files, lost=lost)
        return saved

    def _sound(self, taken: Snapshot) -> Saved:
        """What is saved, if every page and row of it is in order."""
        check_format(self._files, taken)
        with closing(database.in_memory(taken.image())) as db:
            database.check(db)
            return up_to_date(db, taken)

    def _salvage(self, taken: Snapshot, known: list[Row]) -> list[Row]:
        from companion.files.store.salvage import mended, surviving_rows

        self._rebuild = mended([*surviving_rows(taken), *known])
        return self._rebuild

    def _examine(self, *, damaged: bool = False) -> None:
        """Look at the files again, since they are not as this store left them."""
        taken = snapshot(self._files)
        with suppress(*SQL_ERRORS):
            # A commit that failed may have reached the disk all the same.
            ours = self._sound(taken).serial in (self._serial, self._serial + 1)
            if ours and self._rebuild is None and not damaged:
                self._disconnect()
                return
        known = self._rebuild or []
        if self._db:  # it can still read a file that has been deleted
            known = [*known, *database.readable_rows(self._db)]
        self._disconnect()
        rows = self._salvage(taken, known)
        self._serial = max([self._serial, *(row.serial for row in rows)])
        self._pending.note_again()
        self.notice = trouble.damage_notice(self._files, lost=False)

    def _save(self) -> None:
        try:
            try:
                self._commit()
            except SQL_ERRORS as error:
                if not is_damage(error):
                    raise
                self._examine(damaged=True)
                self._commit()
        except _ERRORS:
            self._disconnect()  # rolls back; and a file opened read-only would stay so
            raise
        finally:
            self._stamp = self._files.stamp()

    def _commit(self) -> None:
        changes = self._pending.take()
        rows = [row_of(self._serial + 1, night, value) for (night, _), value in changes.items()]
        if self._rebuild is not None:
            self._install(self._rebuild, rows)
        else:
            if self._db is None:
                self._files.finish_install()
                self._db = database.writer(self._files.main)
            database.commit(self._db, rows)
        if rows:
            self._pending.saved()
            self._serial += 1
            self._files.write_tally(self._serial)

    def _install(self, salvaged: list[Row], rows: list[Row]) -> None:
        if salvaged:
            from companion.files.store.salvage import mended

            # The night in play must be the last, whatever turned up in the folder meanwhile.
            tonight = max(row.night for row in rows or salvaged)
            rows = mended(row for row in (*salvaged, *rows) if row.night <= tonight)
        self._files.install(database.image_of(rows))
        self._rebuild = None

    def _stored_races(self, night: int) -> list[Row]:
        try:
            if self._rebuild is None:
                try:
                    return self._read_races(night)
                except SQL_ERRORS as error:
                    if not is_damage(error):
                        raise
                    self._examine(damaged=True)
        except _ERRORS:
            self._pending.note_again()
        return [row for row in self._rebuild or () if row.night == night and row.place != HEAD]

    def _read_races(self, night: int) -> list[Row]:
        if self._db:
            return database.race_rows(self._db, night)
        taken = snapshot(self._files)
        check_format(self._files, taken)
        with closing(database.in_memory(taken.image())) as db:
            return database.race_rows(db, night)

    def _disconnect(self) -> None:
        db, self._db = self._db, None
        if db:
            with suppress(*SQL_ERRORS):
                db.close()


class NoStore:
    """A store that keeps nothing."""

    night: Night | None = None
    notice: Notice | None = None
    _staged: Night | None = None

    def stage(self, night: Night) -> None:
        self._staged = night

    def flush(self) -> None:
        pass

    def races(self, night_number: int) -> list[Record]:
        night = self._staged
        return list(night.races) if night and night.number == night_number else []

    def close(self) -> None:
        pass
