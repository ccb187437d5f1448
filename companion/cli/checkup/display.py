"""The display: its address, its chip, which way up it is, and the speed of its bus."""

from contextlib import closing

from companion.cli.checkup.patterns import DISPLAY_WORDS, framed_words
from companion.cli.checkup.sketch import sketch
from companion.cli.checkup.visit import Visit
from hardware.display import NoAnswer
from hardware.wiring import DISPLAY_ADDRESSES, DisplayWiring

FAST_I2C = 400_000
FRAME_CLOCKS = 9 * 1032  # a whole picture, at nine clocks a byte
RIGHT = f"{DISPLAY_WORDS} in a frame with all four sides"
UPSIDE_DOWN = "the same, upside down"
WRONG_CHIP = "snow, one strip, or a frame that is shifted sideways"
DARK = "nothing"


def check_display(visit: Visit) -> None:
    console, given = visit.console, visit.settings.display
    if given is None:
        console.skip("display", "Off in the settings.")
        return
    wiring = _answering(visit, given)
    if wiring is None:
        console.fail(
            "display",
            f"Nothing answers at 0x3C or 0x3D on I2C bus {given.i2c_bus}",
            "Check VCC, GND, SDA and SCL: their order varies from module to module. "
            "For a box without a display, put `enabled = false` under [display].",
        )
        return
    if console.can_ask:
        _ask_about(visit, given, wiring)
    elif wiring == given:
        console.ok("display", f"Answers at 0x{wiring.address:02X}.")
    else:
        console.fail(
            "display",
            f"It answers at 0x{wiring.address:02X}, not at 0x{given.address:02X}",
            f"Put `address = 0x{wiring.address:02X}` under [display] in {visit.settings_file}",
        )
    hertz = visit.wires.i2c_hertz(wiring.i2c_bus)
    if hertz and hertz < FAST_I2C:
        milliseconds = 1000 * FRAME_CLOCKS / hertz
        console.fail(
            "display",
            f"I2C runs at {hertz // 1000} kHz, so a picture takes {milliseconds:.0f} ms",
            f"Add `dtparam=i2c_arm_baudrate={FAST_I2C}` to /boot/firmware/config.txt, and reboot.",
        )


def _answering(visit: Visit, given: DisplayWiring) -> DisplayWiring | None:
    for address in sorted(DISPLAY_ADDRESSES, key=lambda address: address != given.address):
        wiring = given._replace(address=address)
        with closing(visit.wires.display(wiring)) as display:
            try:
                display.show(framed_words(), visit.brightness)
            except NoAnswer:
                continue
        return wiring
    return None


def _ask_about(visit: Visit, given: DisplayWiring, wiring: DisplayWiring) -> None:
    tried = []
    while wiring not in tried:
        tried.append(wiring)
        seen = _seen(visit, wiring)
        if seen == RIGHT:
            visit.confirm("display", given, wiring)
            return
        if seen == UPSIDE_DOWN:
            wiring = wiring._replace(upside_down=not wiring.upside_down)
        elif seen == WRONG_CHIP:  # an SSD1309 takes the same commands as an SSD1306
            wiring = wiring._replace(chip="ssd1306" if wiring.chip == "sh1106" else "sh1106")
    visit.console.fail(
        "display",
        "It answers, but doesn't show the test pattern",
        "Check its supply, and that it is a 128×64 SSD1306, SSD1309 or SH1106. "
        "If it has a RES pin, tie that to 3.3 V through 10 kΩ, with 1 µF to ground.",
    )


def _seen(visit: Visit, wiring: DisplayWiring) -> str:
    with closing(visit.wires.display(wiring)) as display:
        display.show(framed_words(), visit.brightness)
        if bench := visit.wires.bench:
            visit.console.draw(sketch(bench.display_picture()))
        answers = (RIGHT, UPSIDE_DOWN, WRONG_CHIP, DARK)
        return visit.console.choose("What does the display show?", answers)
