"""Opening a button, as often as it takes, and passing its edges to the loop."""

from collections.abc import Callable

from companion.daemon.clock import Clock
from companion.daemon.faults import Fault, Faults
from companion.table.inputs import Edge, Input, Lost
from hardware.devices import Button, DeviceError

RETRY = 2.0  # seconds; at boot the device nodes can come after the service


class ButtonWatch:
    def __init__(
        self, name: str, button: Button, send: Callable[[Input], None], clock: Clock, faults: Faults
    ) -> None:
        self._name = name
        self._button = button
        self._send = send
        self._clock = clock
        self._faults = faults
        self._worker = clock.worker(name, self._open)
        self._worker.wake()

    def edge(self, down: bool, at: float) -> None:
        self._clock.soon(lambda: self._send(Edge(self._name, down, at)))

    def lost(self) -> None:
        self._clock.soon(lambda: self._send(Lost(self._name)))

    def close(self) -> None:
        self._worker.stop(self._button.close)

    def _open(self, now: float) -> float | None:
        try:
            self._button.open(self)
        except DeviceError as error:
            self._faults.report(self._name, Fault(f"Check the {self._name}", str(error)))
            return now + RETRY
        self._faults.report(self._name, None)
        return None
