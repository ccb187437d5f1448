"""A push button between a GPIO pin and ground."""

import time
from contextlib import suppress
from typing import Any

from hardware.devices import ButtonListener
from hardware.pins import Pins, pin_fault

LONGEST_DELAY = 1.0  # an edge that seems older than this was stamped by another clock


class PinButton:
    """Reports every edge: gpiozero's debouncing would delay presses and drop short ones."""

    def __init__(self, pin: int, pins: Pins) -> None:
        self._number = pin
        self._pins = pins
        self._factory: Any = None
        self._pin: Any = None
        self._listener: ButtonListener | None = None
        self._clock_offset = 0.0

    def open(self, listener: ButtonListener) -> None:
        self.close()
        try:
            self._factory = self._pins()
            self._pin = pin = self._factory.pin(self._number)
            pin.function = "input"
            pin.pull = "up"
            pin.edges = "both"
            self._listener = listener
            pin.when_changed = self._changed  # held weakly: keep the button, or it goes deaf
            if not pin.state:  # so that a button that is stuck from the start is noticed
                self._changed(self._factory.ticks(), 0)
        except Exception as error:
            self.close()
            raise pin_fault("button", self._number, error) from None

    def close(self) -> None:
        pin, self._pin, self._listener = self._pin, None, None
        if pin is not None:
            with suppress(Exception):
                pin.when_changed = None
                pin.close()

    def _changed(self, ticks: float, level: int) -> None:
        with suppress(Exception):  # one exception here ends lgpio's thread for good
            if listener := self._listener:
                listener.edge(not level, self._monotonic(ticks))

    def _monotonic(self, ticks: float) -> float:
        """The kernel's stamps keep the true gaps between edges, but their zero can be any time."""
        if isinstance(ticks, int):  # pigpio's microseconds, which wrap round
            return time.monotonic()
        delay = self._factory.ticks() - ticks
        if not 0 <= delay - self._clock_offset <= LONGEST_DELAY:
            self._clock_offset = delay
        return ticks + self._clock_offset
