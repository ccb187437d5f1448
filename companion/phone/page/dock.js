// The one thing to do next, under the thumb: roll, answer, or open a race.

import { button, byId, h, redraw, set, write } from "./dom.js";
import { act, mine, resting, table } from "./table.js";

const FEWEST = 2;
const MOST = 44;

export function drawDock() {
  const { phase, race, nextRace, settings } = table.state;
  const dock = byId("dock");
  if (phase === "count") redraw(dock, phase, counter);
  else if (phase === "ask") redraw(dock, race.question, () => answers(race.question));
  else redraw(dock, "go", () => button(".go", "go", go));
  const main = dock.querySelector('[data-key="go"]');
  if (main) {
    const rolling = phase === "roll";
    const roll = settings.table.button_rolls ? "Roll" : "Let the box roll";
    write(main, rolling ? roll : `Start race ${nextRace}`);
    const somebodyElses = rolling && mine() && ![null, mine().id].includes(race.roller);
    const quiet = rolling && (somebodyElses || !settings.table.button_rolls);
    set(main, { "data-look": quiet ? "quiet" : rolling ? "roll" : "open" });
  }
  for (const each of dock.querySelectorAll(".go")) set(each, { "aria-disabled": resting() });
}

const go = () => act(table.state.phase === "roll" ? "roll" : "open");

/** Asks how many play. */
export function counter() {
  let number = 4;
  const seatThem = button(".go", "seat", () => act("answer", { number }));
  const step = (by) => {
    number = Math.min(MOST, Math.max(FEWEST, number + by));
    write(seatThem, `Seat ${number} players`);
  };
  step(0);
  return h(
    "div.counter",
    button(".plain.step", "fewer", () => step(-1), { "aria-label": "Fewer players" }, "−"),
    set(seatThem, { "aria-live": "polite" }),
    button(".plain.step", "more", () => step(1), { "aria-label": "More players" }, "+"),
  );
}

function answers({ fewest, most }) {
  const numbers = Array.from({ length: most - fewest + 1 }, (_, at) => most - at);
  return h(
    "div.answers",
    { role: "group", "aria-label": "How many are held?" },
    numbers.map((number) =>
      button(".go", `held ${number}`, () => act("answer", { number }), number, h("small", " held")),
    ),
  );
}
