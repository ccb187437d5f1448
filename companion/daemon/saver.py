"""The store's thread. The loop waits for a commit, but never for long."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from companion.daemon.clock import Clock, Timer
from companion.daemon.faults import Fault, Faults
from companion.files.store import NoStore, NotSaved, Store
from companion.rules.night import Night, Record

PATIENCE = 1.0  # seconds, after which the disk counts as stalled and play goes on
RETRY = 2.0
PART = "store"

_STALLED = Fault(
    "NOT SAVED: slow disk",
    "The game is not saved: the disk doesn't answer. Saving catches up when it does.",
)


class Saver:
    def __init__(
        self, store: Store | NoStore, clock: Clock, faults: Faults, tell: Callable[[str, str], None]
    ) -> None:
        """`tell` gets the words and the sentence about a database that had to be repaired."""
        self._store = store
        self._clock = clock
        self._faults = faults
        self._tell = tell
        self._staged = 0
        self._flushed = 0  # the worker's own
        self._told: object = None
        self._stalled = False
        self._waiting: tuple[Callable[[], None], Timer] | None = None
        self._readers: deque[tuple[int, Callable[[list[Record]], None]]] = deque()
        self._worker = clock.worker(PART, self._step)

    def save(self, night: Night, then: Callable[[], None]) -> None:
        """`then` runs on the loop, once the night is on disk or the table knows that it isn't."""
        self._store.stage(night)
        self._staged += 1
        if self._stalled:
            self._clock.soon(then)
        else:
            self._waiting = then, self._clock.at(self._clock.now() + PATIENCE, self._gave_up)
        self._worker.wake()

    def races(self, night: int, then: Callable[[list[Record]], None]) -> None:
        """`then` runs on the loop, with every race of the night."""
        self._readers.append((night, then))
        self._worker.wake()

    def close(self) -> None:
        def last() -> None:
            with suppress(NotSaved):
                self._flush()
            self._store.close()

        self._worker.stop(last)

    def _step(self, now: float) -> float | None:
        staged, fault = self._staged, None
        try:
            self._flush()
        except NotSaved as error:
            fault = Fault(f"NOT SAVED: {error.problem}", f"The game is not saved: {error}")
        self._clock.soon(lambda: self._done(staged, fault))
        if self._readers:
            night, then = self._readers.popleft()
            notice, records = self._store.notice, self._store.races(night)
            self._clock.soon(lambda: then(records))
            if self._store.notice is not notice:  # it met damage, which only a flush repairs
                self._flushed = -1
            return now
        return now + RETRY if fault else None

    def _flush(self) -> None:
        staged = self._staged
        if staged != self._flushed:
            self._store.flush()
            self._flushed = staged

    def _done(self, staged: int, fault: Fault | None) -> None:
        if (notice := self._store.notice) and notice is not self._told:
            self._told = notice
            self._tell(*notice)
        if staged == self._staged:
            self._stalled = False
            self._go_on(fault)

    def _gave_up(self) -> None:
        self._stalled = True
        self._go_on(_STALLED)

    def _go_on(self, fault: Fault | None) -> None:
        waiting, self._waiting = self._waiting, None
        self._faults.note(PART, fault)
        if waiting:
            then, timer = waiting
            timer.cancel()
            then()
