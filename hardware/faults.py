"""The ways in which any of a Pi's buses can be out of reach, each with its fix."""

from hardware.devices import DeviceError


def no_permission(node: str, group: str) -> DeviceError:
    return DeviceError(
        f"No permission to use {node}",
        f"Run `sudo usermod -aG {group} $USER`, then log out and in again.",
    )


def no_library(name: str, package: str) -> DeviceError:
    return DeviceError(
        f"The Python library {name} is missing",
        f"Run `sudo apt install {package}`, and use a venv made with --system-site-packages.",
    )


def bus_fault(error: BaseException, bus: str, node: str) -> DeviceError | None:
    """What keeps the "spi" or "i2c" bus from opening, if that is what `error` means."""
    if isinstance(error, ImportError):
        name = error.name or "luma"
        if name in ("spidev", "smbus2"):
            return no_library(name, f"python3-{name}")
        return DeviceError(
            f"The Python library {name} is missing",
            f"{bus.upper()} needs Linux. There, install Homestretch again.",
        )
    if isinstance(error, FileNotFoundError):
        return DeviceError(
            f"{bus.upper()} is off: there is no {node}",
            f"Run `sudo raspi-config nonint do_{bus} 0`, then reboot.",
        )
    if isinstance(error, PermissionError):
        return no_permission(node, bus)
    return None
