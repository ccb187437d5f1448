"""The devices that the settings describe. Mock mode swaps the wires, not the drivers."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from companion.daemon.service import under_systemd
from companion.files.settings import Settings
from hardware.button import PinButton
from hardware.buzzer import Buzzer
from hardware.devices import DeviceError
from hardware.display import Display
from hardware.matrix import Matrix
from hardware.pins import NoPins, Pins, expect_pins, open_pins
from hardware.wiring import DisplayWiring, MatrixWiring

if TYPE_CHECKING:
    from firmware_bridge.link import Bridge
    from firmware_bridge.virtual import VirtualPico
    from hardware.virtual.bench import VirtualBench

_NO_PIN = 27  # the bench wants a pin to listen to, even with no buzzer on it


class Rig(NamedTuple):
    """Nothing is opened until it is used, so a part that is missing costs only itself."""

    button: PinButton | None = None
    buzzer: Buzzer | None = None
    matrix: Matrix | None = None
    display: Display | None = None
    bridge: Bridge | None = None
    bench: VirtualBench | None = None  # the far end of the wires, in mock mode
    pico: VirtualPico | None = None

    def advice(self, longest_lane: int) -> list[str]:
        """What to tell whoever sets up such a board."""
        sizes = [panel.size for panel in (self.matrix, self.bridge) if panel]
        if longest_lane <= 16 or not sizes or (32, 16) in sizes:
            return []
        return [f"A lane of {longest_lane} needs a 32×16 track to show every move."]

    def watch(self, watcher: Callable[[], None]) -> None:
        """Have it called, on any thread, whenever a virtual chip has changed."""
        parts = (self.bench.spi, self.bench.i2c) if self.bench else ()
        for part in (*parts, self.pico) if self.pico else parts:
            part.on_change = partial(_both, part.on_change, watcher)


def _both(first: Callable[[], object] | None, second: Callable[[], None]) -> None:
    if first:
        first()
    second()


def wiring(settings: Settings) -> object:
    """The part of the settings that a rig is made from."""
    return settings._replace(table=Settings().table, phones=Settings().phones, coin_given=False)


def real_rig(settings: Settings) -> Rig:
    """Raises DeviceError if there is no button to be had. It never falls back on a mock."""
    bridge = _bridge(settings)
    try:
        expect_pins()
        # At boot the pins can come after the service, which keeps trying.
        if bridge is None and not under_systemd():
            open_pins()
    except NoPins as error:
        if bridge is None:
            raise DeviceError(error.problem, f"{error.fix} With a Pico, add --bridge.") from None
        return Rig(bridge=bridge)
    except DeviceError as error:
        also = "" if "--mock" in error.fix else " Or add --mock to use virtual devices."
        raise DeviceError(error.problem, error.fix + also) from None
    return _wired(settings, open_pins, None)._replace(bridge=bridge)


def mock_rig(
    settings: Settings, *, wire_time: bool = False, now: Callable[[], float] = time.monotonic
) -> Rig:
    """A bridge on "auto" is a virtual Pico. One on a named port is whatever is there."""
    from hardware.virtual.bench import VirtualBench

    bench = VirtualBench(
        settings.matrix or MatrixWiring(),
        settings.display or DisplayWiring(),
        settings.button_pin,
        _NO_PIN if settings.buzzer_pin is None else settings.buzzer_pin,
        wire_time=wire_time,
        now=now,
    )
    rig = _wired(settings, bench.pins, bench)
    if settings.bridge.port != "auto":
        return rig._replace(bridge=_bridge(settings))
    from firmware_bridge.virtual import VirtualPico

    pico = VirtualPico(settings.bridge.layout)
    return rig._replace(bridge=pico.bridge(), pico=pico)


def _wired(settings: Settings, pins: Pins, bench: VirtualBench | None) -> Rig:
    return Rig(
        button=PinButton(settings.button_pin, pins),
        buzzer=None if settings.buzzer_pin is None else Buzzer(settings.buzzer_pin, pins),
        matrix=settings.matrix and Matrix(settings.matrix, bench and bench.spi),
        display=settings.display and Display(settings.display, bench and bench.i2c),
        bench=bench,
    )


def _bridge(settings: Settings) -> Bridge | None:
    port = settings.bridge.port
    if port == "none":
        return None
    from firmware_bridge.link import Bridge

    return Bridge(None if port == "auto" else port, settings.bridge.layout)
