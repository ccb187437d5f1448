// The virtual table: the chips' own pixels, and a button wired to the mock pin.

import { h, set } from "./dom.js";
import { ask, table } from "./table.js";
import { HORSES, label } from "./words.js";

const STILL_HOLDING = 400; // ms; the box lets go for a page that falls silent
const KEYS = [" ", "Enter"];

const screens = {
  matrix: screen("leds", "The LED matrix", [255, 66, 40], [44, 19, 17]),
  panel: screen("leds", "The colour panel", null, [26, 27, 29]),
  display: screen("oled", "The display", [214, 240, 255], [4, 6, 9]),
};
const knob = h("button.knob", {
  type: "button",
  "aria-label": "The box's button",
  "aria-describedby": "knob-help",
});
const box = h(
  "div.box",
  h("div.tracks", screens.matrix.root, screens.panel.root),
  h("div.box-front", screens.display.root, h("div.collar", knob)),
);
let holding = null;

export const virtual = {
  id: "virtual",
  title: "Table",
  feeds: ["chips"],
  build: () => [
    box,
    h(
      "p.note",
      { id: "knob-help" },
      "Tap to roll. Hold for a second to confirm, and for four to open the menu.",
    ),
  ],
  draw() {
    const { matrix, panel } = table.chips ?? {};
    set(box, { "data-tall": (matrix?.size[1] ?? 0) + (panel?.size[1] ?? 0) > 8 });
    for (const [name, each] of Object.entries(screens)) each.draw(table.chips?.[name]);
  },
};

function screen(kind, title, lit, dark) {
  const canvas = h("canvas", { role: "img", "aria-label": title });
  const strip =
    kind === "leds" &&
    h(
      "div.strip",
      { "aria-hidden": true },
      HORSES.map((horse) => h("span", label(horse))),
    );
  const root = h(`div.${kind}`, h("div.glass", canvas), strip);
  let shown;
  function draw(picture) {
    root.hidden = !picture;
    if (!picture || picture.data === shown) return;
    shown = picture.data;
    const [width, height] = picture.size;
    set(canvas, { width, height });
    set(root, { "--across": width, "--down": height, "data-square": width === height });
    const bytes = Uint8Array.from(atob(picture.data), (letter) => letter.charCodeAt(0));
    const image = new ImageData(width, height);
    const peak = Math.max(...bytes);
    for (let at = 0; at < width * height; at++) {
      const on = picture.colour
        ? vivid(bytes.subarray(3 * at, 3 * at + 3), peak)
        : (bytes[at >> 3] << (at & 7)) & 128 && lit;
      image.data.set(on || dark, 4 * at);
      image.data[4 * at + 3] = 255;
    }
    canvas.getContext("2d").putImageData(image, 0, 0);
  }
  return { root, draw };
}

/** The eye adapts to the whole panel, however dim: purple stays darker than magenta. */
function vivid(colour, peak) {
  return colour.some(Boolean) && [...colour].map((part) => 255 * (part / peak) ** 0.45);
}

const touch = (gesture) => ask({ do: "button", gesture });

function press() {
  if (holding) return;
  touch("press");
  holding = setInterval(() => touch("hold"), STILL_HOLDING);
  set(knob, { "data-down": true });
}

function letGo(gesture) {
  if (!holding) return;
  clearInterval(holding);
  holding = null;
  touch(gesture);
  set(knob, { "data-down": false });
}

const ifKey = (act) => (event) => {
  if (!KEYS.includes(event.key)) return;
  event.preventDefault();
  act();
};

set(knob, {
  onpointerdown(event) {
    if (event.button) return;
    knob.setPointerCapture(event.pointerId);
    press();
  },
  onpointerup: () => letGo("release"),
  onpointercancel: () => letGo("slip"),
  onblur: () => letGo("slip"),
  onkeydown: ifKey(press),
  onkeyup: ifKey(() => letGo("release")),
  oncontextmenu: (event) => event.preventDefault(),
  // A screen reader clicks with no pointer and no key.
  onclick(event) {
    if (event.detail || event.pointerType) return;
    press();
    letGo("release");
  },
});
