"""Draws docs/wiring-pi.svg and docs/wiring-pico.svg: python -m tests.docs.wiring"""

from pathlib import Path
from typing import NamedTuple

from gpiozero.pins.pi import PiBoardInfo

DOCS = Path(__file__).parents[2] / "docs"
PI_ZERO_2_W = 0x902120
LEFT, RIGHT = -1, 1
WIDTH, TOP, ROW = 960, 120, 36
MIDDLE, REACH, PART_WIDTH = WIDTH // 2, 230, 205
INK, FAINT = "#1b1b1b", "#666"
SUPPLIES = {"5V": "#d01c1c", "VBUS": "#d01c1c", "3V3": "#c96a00", "GND": INK}
SIGNAL = "#1560bd"


class Wire(NamedTuple):
    terminal: str
    pin: int
    signal: str
    resistor: str = ""
    round_the_back: bool = False  # past the parts between, so that no wires cross


class Part(NamedTuple):
    name: str
    kind: str
    side: int
    wires: tuple[Wire, ...]


PI_PARTS = (
    Part(
        "Display",
        "128×64 I2C OLED",
        LEFT,
        (
            Wire("VCC", 1, "3V3"),
            Wire("SDA", 3, "GPIO2"),
            Wire("SCL", 5, "GPIO3"),
            Wire("GND", 9, "GND"),
        ),
    ),
    Part("Button", "normally open", RIGHT, (Wire("COM", 6, "GND"), Wire("NO", 11, "GPIO17"))),
    Part(
        "Buzzer", "passive piezo", RIGHT, (Wire("+", 12, "GPIO18", "220 Ω"), Wire("−", 14, "GND"))
    ),
    Part(
        "Matrix",
        "IN end",
        RIGHT,
        (
            Wire("VCC", 2, "5V", round_the_back=True),
            Wire("GND", 20, "GND"),
            Wire("DIN", 19, "GPIO10"),
            Wire("CS", 24, "GPIO8"),
            Wire("CLK", 23, "GPIO11"),
        ),
    ),
)
PICO_PARTS = (
    Part("Button", "normally open", LEFT, (Wire("COM", 18, "GND"), Wire("NO", 19, "GP14"))),
    Part(
        "Lamp",
        "LED",
        LEFT,
        (Wire("+", 20, "GP15", "220 Ω"), Wire("−", 13, "GND", round_the_back=True)),
    ),
    Part(
        "Panel",
        "256 WS2812 LEDs",
        RIGHT,
        (Wire("5V", 40, "VBUS"), Wire("GND", 38, "GND"), Wire("DIN", 21, "GP16", "330 Ω")),
    ),
)


def pi_header(revision=PI_ZERO_2_W):
    return PiBoardInfo.from_revision(revision).headers["J8"].pins


def text(x, y, words, size=13, anchor="middle", fill=INK, weight="normal"):
    look = f'font-size="{size}" text-anchor="{anchor}" fill="{fill}" font-weight="{weight}"'
    return f'<text x="{x}" y="{y + size // 3}" {look}>{words}</text>'


def box(x1, y1, x2, y2, fill, radius=6):
    place = f'x="{min(x1, x2)}" y="{y1}" width="{abs(x2 - x1)}" height="{y2 - y1}"'
    return f'<rect {place} rx="{radius}" fill="{fill}" stroke="{FAINT}"/>'


def colour(wire):
    return SUPPLIES.get(wire.signal, SIGNAL)


def draw_part(part, places):
    side, near = part.side, MIDDLE + part.side * REACH
    far = near + side * PART_WIDTH
    # A wire from the far column steps up half a row, to pass between the pins.
    heights = {
        wire: places[wire.pin][1] - (ROW // 2 if (places[wire.pin][0] - MIDDLE) * side < 0 else 0)
        for wire in part.wires
    }
    straight = [y for wire, y in heights.items() if not wire.round_the_back]
    top, bottom = min(straight) - 8, max(straight) + 8
    if len(straight) == 1:
        top, bottom = top - 14, bottom + 14
    centre = (top + bottom) // 2
    yield box(near, top, far, bottom, "#f3f0e8")
    yield text((near + far) // 2 + side * 8, centre - 9, part.name, 16, weight="bold")
    yield text((near + far) // 2 + side * 8, centre + 10, part.kind, 12, fill=FAINT)
    outwards, inwards = ("start", "end")[::side]
    for wire, y in heights.items():
        path = f"M{places[wire.pin][0]} {places[wire.pin][1]}"
        if y != places[wire.pin][1]:
            path += f"L{MIDDLE} {y}"
        if wire.round_the_back:
            path += f"H{far + side * 22}V{centre}H{far}"
            yield text(far - side * 6, centre, wire.terminal, anchor=inwards)
        else:
            path += f"H{near}"
            yield text(near + side * 6, y, wire.terminal, anchor=outwards)
        yield f'<path d="{path}" fill="none" stroke="{colour(wire)}" stroke-width="2.5"/>'
        label = f"{wire.pin} · {wire.signal}"
        yield text(MIDDLE + side * 92, y - 9, label, 12, outwards, colour(wire))
        if wire.resistor:
            yield box(near - side * 58, y - 8, near - side * 10, y + 8, "#fff", 1)
            yield text(near - side * 34, y, wire.resistor, 12)


def drawing(title, note, board, places, parts):
    height = TOP + 20 * ROW + 20
    used = {wire.pin: wire for part in parts for wire in part.wires}
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
        'font-family="Helvetica, Arial, sans-serif">',
        f"<title>{title}</title>",
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        text(MIDDLE, 24, title, 20, weight="bold"),
        text(MIDDLE, 50, note, fill=FAINT),
        *board,
    ]
    for part in parts:
        lines += draw_part(part, places)
    for pin, (x, y) in places.items():
        fill, ink = (colour(used[pin]), "#fff") if pin in used else ("#fff", FAINT)
        lines.append(box(x - 12, y - 12, x + 12, y + 12, fill, 2 if pin == 1 else 12))
        lines.append(text(x, y, pin, 12, fill=ink))
    return "\n".join([*lines, "</svg>\n"])


def outline(half_width):
    return box(MIDDLE - half_width, TOP - 26, MIDDLE + half_width, TOP + 19 * ROW + 26, "#dcefdc")


def drawings():
    pi = {
        number: (MIDDLE + (pin.col * 2 - 3) * 18, TOP + (pin.row - 1) * ROW)
        for number, pin in pi_header().items()
    }
    pico = {pin: (MIDDLE - 62, TOP + (pin - 1) * ROW) for pin in range(1, 21)}
    pico |= {pin: (MIDDLE + 62, TOP + (40 - pin) * ROW) for pin in range(21, 41)}
    usb = box(MIDDLE - 28, TOP - 42, MIDDLE + 28, TOP, "#ddd"), text(MIDDLE, TOP - 21, "USB")
    return {
        "wiring-pi.svg": drawing(
            "The Pi build",
            "The 40-pin header from above, SD card end at the top, board edge on the right. "
            "Go by the names printed on each module: their order varies.",
            [outline(42)],
            pi,
            PI_PARTS,
        ),
        "wiring-pico.svg": drawing(
            "The Pico bridge build",
            "The Pico from above. Its USB cable goes to the Pi or the laptop, and powers it all.",
            [outline(82), *usb],
            pico,
            PICO_PARTS,
        ),
    }


if __name__ == "__main__":
    for name, svg in drawings().items():
        (DOCS / name).write_bytes(svg.encode())
