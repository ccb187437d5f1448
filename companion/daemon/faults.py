"""What is wrong right now. The table reads a few words; the log says the rest, once."""

from collections.abc import Callable
from typing import NamedTuple

from companion.daemon.clock import Clock


class Fault(NamedTuple):
    words: str  # for the display
    sentence: str  # for the log: the cause and the fix


class Faults:
    def __init__(
        self, clock: Clock, log: Callable[[str], None], changed: Callable[[], None]
    ) -> None:
        self._clock = clock
        self._log = log
        self._changed = changed
        self._faults: dict[str, Fault] = {}

    def __contains__(self, part: str) -> bool:
        return part in self._faults

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(fault.words for fault in self._faults.values())

    def report(self, part: str, fault: Fault | None) -> None:
        """How a part is doing: None is well. From any thread."""
        self._clock.soon(lambda: self.note(part, fault))

    def note(self, part: str, fault: Fault | None) -> None:
        before = self._faults.get(part)
        if fault is None and before:
            del self._faults[part]
            self._log(f"The {part} is working again.")
        elif fault and fault != before:
            self._faults[part] = fault
            self._log(fault.sentence)
        else:
            return
        self._changed()

    def note_for(self, seconds: float, fault: Fault) -> None:
        """Something that has happened and is over, of which the table should know."""

        def forget() -> None:
            self._faults.pop(fault.words, None)
            self._changed()

        self.note(fault.words, fault)
        self._clock.at(self._clock.now() + seconds, forget)
