"""Copies the firmware to a Pico that has MicroPython, as a first install or an update."""

from __future__ import annotations

import importlib.util
import subprocess
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from firmware_bridge import faults, messages
from firmware_bridge.framing import frame
from firmware_bridge.link import Bridge
from firmware_bridge.panel_layout import PanelLayout
from firmware_bridge.ports import SerialPorts
from hardware.devices import DeviceError

if TYPE_CHECKING:
    from collections.abc import Callable

_HERE = Path(__file__).parent
_MODULES = (
    "__init__.py",
    "framing.py",
    "messages.py",
    "pico/__init__.py",
    "pico/board.py",
    "pico/leds.py",
    "pico/loop.py",
)
# By their path on the board. main.py goes first and comes back last, so that a copy cut short
# leaves a board at its prompt and not one that runs half of each version.
FILES = {f"firmware_bridge/{name}": _HERE / name for name in _MODULES} | {
    "main.py": _HERE / "pico/main.py"
}

_TOO_OLD = "MicroPython is too old"
_KEPT = "Another program's main.py is kept on the board as main.py.bak"
_PREPARE = f"""
import os, sys
if sys.implementation.version[:2] < (1, 23):
    raise OSError({_TOO_OLD!r})
if "main.py" in os.listdir():
    with open("main.py", "rb") as file:
        text = file.read(500)
    if not text or b"firmware_bridge" in text:
        os.remove("main.py")
    else:
        os.rename("main.py", "main.py.bak")
        print({_KEPT!r})
for folder in "firmware_bridge", "firmware_bridge/pico":
    try:
        os.stat(folder)
    except OSError:
        os.mkdir(folder)
"""
_LEAVING = 0.3  # seconds, like the next two
_COPYING = 120
_RESTARTING = 15


def flash(port: str | None, say: Callable[[str], None]) -> None:
    """Returns once the new firmware has answered. Raises DeviceError."""
    if importlib.util.find_spec("mpremote") is None:
        raise DeviceError(
            "mpremote is missing",
            f"Install it, the `pico` extra, with `{sys.executable} -m pip install mpremote`.",
        )
    ports = SerialPorts(port)
    names = ports.names()
    if not names:
        raise faults.not_found()
    if len(names) > 1:
        raise DeviceError(
            "More than one Pico", f"Unplug the others, or name the port: {' or '.join(names)}."
        )
    _stop_firmware(ports, names[0])
    say(f"Copying the firmware to {names[0]}")
    if _KEPT in _copy(names[0]):
        say(_KEPT)
    say("Waiting for the Pico to restart")
    bridge = Bridge(port, PanelLayout())
    try:
        name = bridge.wait_until_connected(_RESTARTING)
    except DeviceError as fault:
        if fault.problem == faults.BUSY:  # a daemon that was waiting for it got there first
            say("The firmware is copied, and another program has the Pico now")
            return
        raise DeviceError(
            "Pico didn't restart",
            f"The firmware is copied: plug it in again and run `homestretch doctor`. ({fault})",
        ) from None
    finally:
        bridge.close()
    say(f"The Pico at {name} answers with protocol {messages.VERSION}")


def _stop_firmware(ports: SerialPorts, name: str) -> None:
    """Running firmware ignores mpremote's Ctrl-C. To a prompt, this is a comment."""
    wire = ports.open(name)
    try:
        wire.write(frame(messages.LEAVE))
        time.sleep(_LEAVING)
    except OSError:
        raise faults.dropped(name) from None
    finally:
        wire.close()


def _copy(name: str) -> str:
    """Returns what mpremote printed."""
    command = [sys.executable, "-Pm", "mpremote", "connect", f"port:{name}", "exec", _PREPARE]
    for target, source in FILES.items():
        command += ["+", "fs", "cp", str(source), f":{target}"]
    try:
        done = subprocess.run(
            [*command, "+", "reset"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=_COPYING,
        )
    except subprocess.TimeoutExpired:
        raise _failed(f"no end after {_COPYING} s") from None
    if _TOO_OLD in done.stdout:
        raise DeviceError(
            "MicroPython too old",
            "Install 1.23 or later from micropython.org/download, then run `homestretch flash`.",
        )
    if "failed to access" in done.stdout:
        raise faults.busy(name)
    if done.returncode:
        raise _failed(done.stdout.strip().rpartition("\n")[2])
    return done.stdout


def _failed(reason: str) -> DeviceError:
    return DeviceError(
        "Can't copy firmware",
        "Hold the big button down while you plug the Pico in, then run `homestretch flash` "
        f"again. (mpremote: {reason})",
    )
