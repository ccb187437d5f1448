"""Runs the host's half of the protocol on one open wire, until it fails or is told to part."""

from __future__ import annotations

import random
import threading
import time
from typing import TYPE_CHECKING

from firmware_bridge import faults
from firmware_bridge.host import Host, OtherVersion, Silence

if TYPE_CHECKING:
    from collections.abc import Callable

    from firmware_bridge.ports import Wire
    from firmware_bridge.scene import Scene
    from hardware.devices import ButtonListener

_PARTING = 0.5  # seconds to wait for the board's word that it has gone dark


class Connection:
    """Reading has a thread of its own: no port can wait for bytes and a new picture at once."""

    def __init__(
        self, name: str, wire: Wire, listener: ButtonListener, wake: threading.Event
    ) -> None:
        self._name = name
        self._wire = wire
        self._wake = wake
        self._lock = threading.Lock()
        self._host = Host(listener, random.SystemRandom().getrandbits(32), time.monotonic())
        self._failure: Exception | None = None
        self._over = False
        self._was_connected = False

    def run(self, scene: Callable[[], Scene], on_connected: Callable[[], None]) -> None:
        """Keep the board showing `scene()`, asked whenever `wake` is set, until one is parting.

        Closes the wire. Raises DeviceError.
        """
        reader = threading.Thread(target=self._read, name="bridge-reader", daemon=True)
        reader.start()
        try:
            self._write(scene, on_connected)
        except OtherVersion as other:
            raise faults.other_version(self._name, other.version) from None
        except (Silence, OSError):
            fault = faults.dropped if self._was_connected else faults.no_firmware
            raise fault(self._name) from None
        finally:
            with self._lock:
                self._over = True
                self._failure = None  # its traceback would keep this connection alive
                self._host.lose_press()
            self._wire.interrupt()
            reader.join()
            self._wire.close()

    def _write(self, scene: Callable[[], Scene], on_connected: Callable[[], None]) -> None:
        host = self._host
        part_by = float("inf")
        while True:
            self._wake.clear()
            with self._lock:
                if self._failure:
                    raise self._failure
                now = time.monotonic()
                host.scene = scene()
                if host.scene.parting:
                    part_by = min(part_by, now + _PARTING)
                    if host.settled or now >= part_by:
                        return
                data = host.poll(now)
                deadline = min(host.deadline(), part_by)
                connected = host.connected
            if data:
                self._wire.write(data)
            if connected and not self._was_connected:
                self._was_connected = True
                on_connected()
            self._wake.wait(deadline - time.monotonic())

    def _read(self) -> None:
        try:
            while not self._over:
                data = self._wire.read()
                with self._lock:
                    if data and not self._over:
                        self._host.receive(data, time.monotonic())
                        self._wake.set()
        except (OtherVersion, OSError) as error:
            self._failure = error
            self._wake.set()
