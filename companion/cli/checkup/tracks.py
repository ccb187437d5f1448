"""The two kinds of track: the MAX7219 matrix, and the Pico with its colour panel."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from typing import Generic, NamedTuple

from PIL.Image import Image

from companion.cli.checkup.buttons import PATIENCE, Edges, is_pressed
from companion.cli.checkup.layouts import COLOUR_PANEL, MATRIX, Family, Layout, Place, find_layout
from companion.cli.checkup.patterns import figures, lit_at, numbered
from companion.cli.checkup.sketch import lit_places, sketch
from companion.cli.checkup.visit import Visit
from companion.files.settings_keys import size_text
from firmware_bridge.link import Bridge
from firmware_bridge.panel_layout import PanelLayout
from hardware.devices import Panel

CONNECTING = 5  # seconds, since opening the port can restart a Pico
JUMBLED = "figures turned, mirrored, jumbled or not filling it"
DEAD = "nothing, every LED lit, or flicker"


class Track(NamedTuple, Generic[Layout]):
    part: str
    name: str
    family: Family[Layout]
    connect: Callable[[Layout], AbstractContextManager[Panel]]
    look: Callable[[], Image] | None  # at a virtual one
    wiring_fix: str


def check_matrix(visit: Visit) -> None:
    wiring, bench = visit.settings.matrix, visit.wires.bench
    if wiring is None:
        visit.console.skip("matrix", "Off in the settings.")
    elif visit.console.can_ask:
        track = Track(
            "matrix",
            "matrix",
            MATRIX,
            lambda wiring: closing(visit.wires.matrix(wiring)),
            bench.matrix_picture if bench else None,
            "Check 5 V, GND, DIN, CS and CLK, and that they go to the module's IN end. If it is "
            "erratic, put `spi_hz = 500000` under [matrix], shorten the wires, or add a "
            "74AHCT125 level shifter and a 5 V supply of its own.",
        )
        _ask_about(visit, track, wiring)
    else:
        with closing(visit.wires.matrix(wiring)) as matrix:
            matrix.show(numbered(matrix.size, matrix.mode), visit.brightness)
        visit.console.ok("matrix", "SPI takes a picture. Only eyes can tell whether it shows.")


def check_bridge(visit: Visit) -> None:
    console, settings, pico = visit.console, visit.settings.bridge, visit.wires.pico

    @contextmanager
    def connect(layout: PanelLayout) -> Iterator[Bridge]:
        with closing(visit.wires.bridge(settings._replace(layout=layout))) as bridge:
            bridge.wait_until_connected(CONNECTING)
            yield bridge

    with connect(settings.layout) as bridge:
        console.ok("bridge", f"The Pico answers at {bridge.wait_until_connected(CONNECTING)}.")
        if not console.can_ask:
            return
        edges = Edges()
        bridge.open(edges)
        bridge.light(True)
        if is_pressed(visit, "the Pico's lit button", edges, pico):
            console.ok("bridge", "A press arrives from the Pico.")
        else:
            console.fail(
                "bridge",
                f"No press arrived from the Pico in {PATIENCE} seconds",
                "Wire the switch's COM and NO terminals between GP14 and ground.",
            )
    track = Track(
        "bridge",
        "colour panel",
        COLOUR_PANEL,
        connect,
        pico.picture if pico else None,
        "Check 5 V and GND, and that GP16 goes to the panel's DIN, not its DOUT. "
        "If it is erratic, add a 74AHCT125 level shifter.",
    )
    _ask_about(visit, track, settings.layout)


def _ask_about(visit: Visit, track: Track[Layout], given: Layout) -> None:
    layout = given
    seen = _pattern_seen(visit, track, layout)
    if seen == JUMBLED:
        layout = _found(visit, track, given)
        seen = _pattern_seen(visit, track, layout)
    if seen == DEAD:
        visit.console.fail(track.part, f"The {track.name} shows no picture", track.wiring_fix)
    elif seen == JUMBLED:
        visit.console.fail(
            track.part,
            "The layout that fits those answers is not right either, so nothing is saved",
            "Run the doctor again, and look from where the players sit. Modules in one chain "
            "must be of one kind, and those in one row must face the same way.",
        )
    else:
        visit.confirm(track.part, given, layout)


def _pattern_seen(visit: Visit, track: Track[Layout], layout: Layout) -> str:
    with track.connect(layout) as panel:
        _show(visit, track, panel, numbered(panel.size, panel.mode))
        answers = (f"{figures(panel.size)}, upright and filling it", JUMBLED, DEAD)
        return visit.console.choose(f"What does the {track.name} show?", answers)


def _found(visit: Visit, track: Track[Layout], given: Layout) -> Layout:
    sizes = {size_text(size): size for size in track.family.sizes}
    size = sizes[visit.console.choose("How many LEDs has it, across and down?", list(sizes))]
    assumed = given._replace(size=size)
    with track.connect(assumed) as panel:

        def ask(places: list[Place], question: str, answers: Sequence[str]) -> str:
            _show(visit, track, panel, lit_at(places, size, panel.mode))
            return visit.console.choose(question, answers)

        return find_layout(track.family, assumed, ask)


def _show(visit: Visit, track: Track[Layout], panel: Panel, picture: Image) -> None:
    panel.mend()  # in case a wire was touched while the last question stood
    panel.show(picture, visit.brightness)
    if track.look:
        # The Pico is reached through a thread, so its picture comes a moment later.
        lights, deadline = len(lit_places(picture)), time.monotonic() + 0.5
        while len(lit_places(track.look())) != lights and time.monotonic() < deadline:
            time.sleep(0.005)
        visit.console.draw(sketch(track.look()))
