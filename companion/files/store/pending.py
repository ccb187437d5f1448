"""What has changed since the last commit. The game loop notes it; the store's thread takes it."""

from threading import Lock

from companion.files.store.rows import HEAD, Head, Key
from companion.rules.night import Night, Record

Changes = dict[Key, Head | Record]


class Pending:
    def __init__(self, saved: Night | None) -> None:
        self._guard = Lock()  # never held across I/O
        self._night = saved
        self._noted: Changes = {}
        self._taken: Changes = {}  # the store's thread alone touches these

    def note(self, night: Night) -> None:
        with self._guard:
            self._noted.update(_changes(self._night, night))
            self._night = night

    def note_again(self) -> None:
        """All that is at hand, for a database that may have lost it."""
        with self._guard:
            if self._night:
                self._noted.update(_changes(None, self._night))

    def take(self) -> Changes:
        """Everything that is unsaved. It stays so until `saved`."""
        with self._guard:
            noted, self._noted = self._noted, {}
        self._taken.update(noted)
        for night, place in list(self._taken):
            head = self._taken.get((night, HEAD))
            if isinstance(head, Head) and place > head.last:  # undone
                del self._taken[night, place]
        return self._taken

    def saved(self) -> None:
        self._taken = {}


def _changes(before: Night | None, night: Night) -> Changes:
    if before and before.number != night.number:
        before = None
    changes: Changes = {}
    known = {record.place: record for record in before.races} if before else {}
    for record in night.races:
        # And every race after a changed one: salvage counts on none being older than the last.
        if changes or known.get(record.place) is not record:
            changes[night.number, record.place] = record
    head = _head(night)
    if before is None or _head(before) != head:
        changes[night.number, HEAD] = head
    return changes


def _head(night: Night) -> Head:
    return Head(night._replace(races=()), night.current.place if night.current else 0)
