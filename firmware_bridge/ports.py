"""Finding and opening serial ports."""

from __future__ import annotations

import errno
from contextlib import suppress
from typing import Protocol

import serial
from serial.tools import list_ports

from firmware_bridge import faults
from hardware.devices import DeviceError

PICO_USB_ID = (0x2E8A, 0x0005)  # Raspberry Pi; a board running MicroPython


class Wire(Protocol):
    """An open port. One thread reads while another writes; either may raise OSError."""

    def read(self) -> bytes:
        """Wait for some bytes. Returns none after a while, or when interrupted."""

    def write(self, data: bytes) -> None: ...

    def interrupt(self) -> None:
        """Cut a `read` short if that can be done. Never raises."""

    def close(self) -> None:
        """Never raises."""


class Ports(Protocol):
    def names(self) -> list[str]:
        """The ports that may be written to."""

    def open(self, name: str) -> Wire:
        """Raises DeviceError."""


class SerialPorts:
    """The configured port alone, or else those with a Pico's USB id."""

    def __init__(self, port: str | None) -> None:
        self._port = port

    def names(self) -> list[str]:
        if self._port is not None:
            return [self._port]
        try:
            ports = list_ports.comports()
        except (OSError, TypeError, ValueError):  # pyserial trips over a device that is leaving
            return []
        return sorted(port.device for port in ports if (port.vid, port.pid) == PICO_USB_ID)

    def open(self, name: str) -> Wire:
        write_timeout = None if name.startswith("rfc2217:") else 1  # which refuses to have one
        try:
            return _SerialWire(
                serial.serial_for_url(
                    name, 115200, timeout=1, write_timeout=write_timeout, exclusive=True
                )
            )
        except Exception as error:  # termios and each kind of URL have errors of their own
            raise _explain(name, error) from error


def _explain(name: str, error: Exception) -> DeviceError:
    # On Windows the cause is only in the text, and "access is denied" means in use.
    code = getattr(error, "errno", None)
    if code == errno.ENOENT or "FileNotFoundError" in str(error):
        return faults.not_found(name)
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return faults.busy(name)
    if code in (errno.EACCES, errno.EPERM):
        return faults.not_permitted(name)
    return faults.cannot_open(name, error)


class _SerialWire:
    def __init__(self, port: serial.Serial) -> None:
        self._port = port

    def read(self) -> bytes:
        return self._port.read(self._port.in_waiting or 1)

    def write(self, data: bytes) -> None:
        self._port.write(data)

    def interrupt(self) -> None:
        with suppress(Exception):  # most kinds of URL can't
            self._port.cancel_read()

    def close(self) -> None:
        with suppress(Exception):  # after an unplug, termios.error
            if self._port.out_waiting:
                self._port.reset_output_buffer()  # or Linux waits 30 s for a board that has hung
        with suppress(Exception):
            self._port.close()
