"""Takes the pictures in docs/images/ from a running box: `python -m tests.phone.portraits`."""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from companion.table.actions import OpenRace
from companion.table.inputs import Step
from tests.phone.boxes import ON, ThreadBox
from tests.phone.browser import PHONE, chromium, sit, tab

IMAGES = Path(__file__).parents[2] / "docs" / "images"
PLAYERS = ["Ada", "Ben", "Chloe", "Dev", "Esme"]
SCRATCHES = 3, 9, 12, 5
ROLLS = (
    7,
    6,
    8,
    4,
    9,
    7,
    10,
    6,
    8,
    5,
    11,
    7,
    6,
    2,
    8,
    4,
    7,
    6,
    10,
    9,
    8,
    7,
    6,
    4,
    11,
    7,
    8,
    6,
    3,
    10,
)
SEED = 7
SETTLED = 900  # ms, by which the track has stopped flashing
GAP, CORNER = 28, 36


def mid_race(folder, *, mock):
    table = {"players": PLAYERS, "deal": True}
    box = ThreadBox(Path(folder), mock=mock, seed=SEED, table=table, phones=ON)
    box.run_races(5)
    box.send(OpenRace(), *SCRATCHES, *ROLLS, Step())
    while box.game.call.kind != "move":
        box.send(Step())
    return box


def shot(page, **options):
    page.wait_for_timeout(SETTLED)
    return Image.open(io.BytesIO(page.screenshot(**options))).convert("RGB")


def table_picture(browser, box):
    page = browser.new_page(viewport={"width": 1540, "height": 900})
    page.goto(box.url)
    at = page.locator(".box").bounding_box()
    around = {"x": at["x"] - 40, "y": at["y"] - 22, "width": at["width"] + 80}
    return shot(page, clip=around | {"height": at["height"] + 48}).quantize(256)


def phones_picture(browser, box):
    page = browser.new_page(**PHONE, device_scale_factor=1.25)
    page.goto(box.url)
    sit(page, box.game.race.setup.players[box.game.race.turn])
    screens = [shot(tab(page, title)) for title in ("Race", "My seat", "Play", "Standings")]
    width, height = screens[0].size
    corners = Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 2 * CORNER, 255)
    sheet = Image.new("RGB", (len(screens) * (width + GAP) + GAP, height + 2 * GAP), "#e9e1cb")
    for place, screen in enumerate(screens):
        sheet.paste(screen, (GAP + place * (width + GAP), GAP), corners.reduce(4))
    return sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=3)


def main():
    IMAGES.mkdir(exist_ok=True)
    with chromium() as browser:
        for name, take in (("table", table_picture), ("phones", phones_picture)):
            with tempfile.TemporaryDirectory() as folder:
                box = mid_race(folder, mock=name == "table")
                take(browser, box).save(IMAGES / f"{name}.png", optimize=True)
                box.close()


if __name__ == "__main__":
    main()
