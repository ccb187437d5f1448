"""What can go wrong with the link. Each problem fits a line of 21 characters."""

from collections.abc import Iterable

from firmware_bridge.messages import VERSION
from hardware.devices import DeviceError

BUSY = "Pico port is busy"
_NO_ANSWER = "Pico doesn't answer"


def not_found(port: str | None = None) -> DeviceError:
    if port is not None:
        return DeviceError(
            "No Pico found", f"Plug it in, or correct the port: there is nothing at {port}."
        )
    return DeviceError(
        "No Pico found",
        "Plug it in with a USB cable that carries data. A new Pico needs MicroPython from "
        "micropython.org/download, and then `homestretch flash`.",
    )


def not_permitted(port: str) -> DeviceError:
    return DeviceError(
        "Pico: no permission",
        f"Join the group that owns {port} (on Raspberry Pi OS, `sudo usermod -aG dialout $USER`) "
        "and log in again.",
    )


def busy(port: str) -> DeviceError:
    return DeviceError(
        BUSY,
        f"Close the program that has {port} open: another homestretch, its service, or Thonny.",
    )


def cannot_open(port: str, reason: Exception) -> DeviceError:
    return DeviceError("Can't open Pico port", f"Check the cable and the port, {port}: {reason}")


def no_firmware(port: str) -> DeviceError:
    return DeviceError(
        _NO_ANSWER,
        f"No Homestretch firmware answers at {port}. Plug it in again, or run `homestretch flash`.",
    )


def other_version(port: str, version: int) -> DeviceError:
    return DeviceError(
        "Wrong Pico firmware",
        f"The Pico at {port} speaks protocol {version} and this program speaks {VERSION}. "
        "Run `homestretch flash` to update it.",
    )


def dropped(port: str) -> DeviceError:
    return DeviceError("Pico disconnected", f"Check the USB cable at {port}.")


def most_telling(faults: Iterable[DeviceError]) -> DeviceError:
    """Of several Picos, one that is merely silent is the likeliest to be for something else."""
    return min(faults, key=lambda fault: fault.problem == _NO_ANSWER, default=not_found())
