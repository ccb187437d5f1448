"""The pins, and a button on them or on the Pico."""

import os
import time
from contextlib import closing
from queue import Empty, SimpleQueue

from companion.cli.checkup.visit import Visit
from companion.table.gestures import NOISE
from firmware_bridge.virtual import VirtualPico
from hardware.button import PinButton
from hardware.devices import DeviceError
from hardware.pins import NoPins
from hardware.virtual.bench import VirtualBench

PATIENCE = 15  # seconds to wait for a press
SETTLING = 0.3  # seconds to listen to a button that nobody touches


class Edges:
    """A ButtonListener that can be waited on."""

    def __init__(self) -> None:
        self.down = False
        self.glitches = 0
        self._since = 0.0
        self._edges: SimpleQueue[tuple[bool, float]] = SimpleQueue()

    def edge(self, down: bool, at: float) -> None:
        self._edges.put((down, at))

    def lost(self) -> None:
        """A press that is cut off never ends, and so doesn't count."""

    def pressed_within(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                down, at = self._edges.get(timeout=left)
            except Empty:
                break
            released, self.down = self.down and not down, down
            if down:
                self._since = at
            elif released and at - self._since >= NOISE:
                return True
            elif released:
                self.glitches += 1
        return False


def check_pins(visit: Visit) -> None:
    """Raises DeviceError."""
    try:
        visit.wires.pins()
    except NoPins as error:
        if visit.settings.bridge.port == "none":
            fix = f'{error.fix} For a Pico on USB, put `port = "auto"` under [bridge].'
            visit.console.fail("pins", error.problem, fix)
        else:
            visit.console.skip("pins", "This machine has none, and the Pico needs none.")
        raise
    except DeviceError as error:
        visit.console.fail("pins", error.problem, error.fix)
        raise
    if visit.wires.bench:
        visit.console.ok("pins", "Mock pins and virtual chips, in place of a Pi's own.")
    elif name := os.environ.get("GPIOZERO_PIN_FACTORY"):
        visit.console.ok("pins", f"Open, as chosen by GPIOZERO_PIN_FACTORY={name}")
    else:
        visit.console.ok("pins", "Open, through lgpio.")


def check_button(visit: Visit) -> None:
    console, pin, edges = visit.console, f"GPIO {visit.settings.button_pin}", Edges()
    with closing(PinButton(visit.settings.button_pin, visit.wires.pins)) as button:
        button.open(edges)
        eager = edges.pressed_within(SETTLING)
        if edges.down:
            console.fail(
                "button",
                f"{pin} reads as pressed all the time",
                "Use the switch's COM and NO terminals, not NC; on one with four legs, two "
                "opposite corners. Look for a short to ground.",
            )
        elif edges.glitches and not eager:  # a real press bounces too
            console.fail(
                "button",
                f"{pin} picks up noise",
                "Shorten its wires, or add 10 kΩ from the pin to 3.3 V and 100 nF to ground.",
            )
        elif not console.can_ask:
            console.ok("button", f"{pin} is free, and not pressed.")
        elif is_pressed(visit, f"the button on {pin}", edges, visit.wires.bench):
            console.ok("button", f"A press arrives on {pin}.")
        elif visit.settings.bridge.port != "none":
            console.skip("button", f"No press on {pin}. That is fine if the Pico has the button.")
        else:
            console.fail(
                "button",
                f"No press arrived on {pin}",
                f"Wire the button between {pin} and ground, or change `pin` under [button]. "
                "`pinout` shows where each GPIO is on the header.",
            )


def is_pressed(
    visit: Visit, button: str, edges: Edges, virtual: VirtualBench | VirtualPico | None
) -> bool:
    if virtual:
        visit.console.read(f"Enter presses {button}:")
        virtual.press()
        time.sleep(3 * NOISE)
        virtual.release()
    else:
        visit.console.say(f"Press {button} and let go, within {PATIENCE} seconds.")
    return edges.pressed_within(PATIENCE)
