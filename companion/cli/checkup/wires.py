"""The real wires or virtual ones, on which the doctor tries out wirings of its own."""

from __future__ import annotations

from typing import NamedTuple

from companion.daemon.rig import mock_rig
from companion.files.settings import BridgeSettings, Settings
from firmware_bridge.link import Bridge
from firmware_bridge.virtual import VirtualPico
from hardware.display import Display, i2c_hertz
from hardware.matrix import Matrix
from hardware.pins import Pins, open_pins
from hardware.virtual.bench import VirtualBench
from hardware.wiring import DisplayWiring, MatrixWiring


class Wires(NamedTuple):
    bench: VirtualBench | None = None
    pico: VirtualPico | None = None

    @property
    def pins(self) -> Pins:
        return self.bench.pins if self.bench else open_pins

    def matrix(self, wiring: MatrixWiring) -> Matrix:
        return Matrix(wiring, self.bench and self.bench.spi)

    def display(self, wiring: DisplayWiring) -> Display:
        return Display(wiring, self.bench and self.bench.i2c)

    def i2c_hertz(self, bus: int) -> int | None:
        return self.bench.i2c.hertz if self.bench else i2c_hertz(bus)

    def bridge(self, settings: BridgeSettings) -> Bridge:
        port = None if settings.port == "auto" else settings.port
        return Bridge(port, settings.layout, ports=self.pico)

    def close(self) -> None:
        if self.pico:
            self.pico.close()


def virtual_wires(settings: Settings) -> Wires:
    rig = mock_rig(settings)
    return Wires(rig.bench, rig.pico)
