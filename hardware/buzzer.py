"""A passive buzzer on a GPIO pin."""

from contextlib import suppress
from typing import Any

from hardware.pins import Pins, pin_fault


class Buzzer:
    """Drives the pin itself, since gpiozero's TonalBuzzer spans only two octaves."""

    def __init__(self, pin: int, pins: Pins) -> None:
        self._number = pin
        self._pins = pins
        self._pin: Any = None

    def tone(self, hz: float | None) -> None:
        """Sound until told otherwise; None is silence. Raises DeviceError, and may be retried."""
        try:
            if self._pin is None:
                self._pin = self._pins().pin(self._number)
                self._pin.function = "output"
            self._pin.frequency = hz or None
            self._pin.state = 0.5 if hz else 0
        except Exception as error:
            self.close()
            raise pin_fault("buzzer", self._number, error) from None

    def close(self) -> None:
        pin, self._pin = self._pin, None
        if pin is not None:
            with suppress(Exception):
                pin.frequency = None
            with suppress(Exception):
                pin.close()
