"""The settings in force: the file, under the flags, under changes that are not saved yet."""

import os
from collections.abc import Callable
from pathlib import Path

from companion.daemon.clock import Clock
from companion.daemon.faults import Fault, Faults
from companion.files.errors import BadInput
from companion.files.settings import Settings, change_settings, load_settings, with_changes
from companion.table.preferences import Changes

LOOK = 3.0  # seconds between looks at the file
PART = "settings file"


def stamp(path: Path) -> object:
    """Something that differs once the file has changed."""
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def flagged(settings: Settings, *layers: Changes) -> Settings:
    for changes in layers:
        settings = with_changes(settings, changes) if changes else settings
    return settings


class SettingsKeeper:
    def __init__(
        self,
        path: Path | None,
        saved: Settings,
        flags: Changes,
        clock: Clock,
        faults: Faults,
        changed: Callable[[Settings], None],
    ) -> None:
        """With no path, changes last until the daemon stops.

        `changed` is called after an edit of the file, with the settings as they were.
        """
        self.settings = flagged(saved, flags)
        self._path = path
        self._flags = flags
        self._unsaved: Changes = {}  # replaced, never altered: the worker reads it too
        self._clock = clock
        self._faults = faults
        self._changed = changed
        self._stamp = path and stamp(path)
        self._worker = clock.worker("settings", self._step) if path else None
        if self._worker:
            self._worker.wake()

    def change(self, changes: Changes) -> None:
        """In force at once, and saved as soon as can be. Raises BadInput, and changes nothing."""
        self.settings = with_changes(self.settings, changes)
        self._flags = {
            name: {key: value for key, value in keys.items() if key not in changes.get(name, {})}
            for name, keys in self._flags.items()
        }
        names = self._unsaved.keys() | changes.keys()
        self._unsaved = {
            name: self._unsaved.get(name, {}) | changes.get(name, {}) for name in names
        }
        if self._worker:
            self._worker.wake()

    def close(self) -> None:
        if self._worker:
            self._worker.stop(self._look)

    def _step(self, now: float) -> float:
        self._look()
        return now + LOOK

    def _look(self) -> None:
        path, unsaved = self._path, self._unsaved
        assert path is not None
        before, self._stamp = self._stamp, stamp(path)
        if before == self._stamp and not unsaved:
            return
        try:
            saved = change_settings(path, unsaved) if unsaved else load_settings(path)
        except BadInput as error:
            sentence = f"{error} The last good settings hold until then."
            self._faults.report(PART, Fault("Fix the settings file", sentence))
        except OSError as error:
            sentence = f"{path} can't be saved: {error.strerror}. The change holds until a restart."
            self._faults.report(PART, Fault("Settings not saved", sentence))
        else:
            self._clock.soon(lambda: self._read(saved, unsaved))

    def _read(self, saved: Settings, with_these: Changes) -> None:
        if self._unsaved is with_these:
            self._unsaved = {}
        before, self.settings = self.settings, flagged(saved, self._flags, self._unsaved)
        self._faults.note(PART, None)
        if self.settings != before:
            self._changed(before)
