// The night as a picture. The lists beside it hold the same figures as text.

import { h, svg } from "./dom.js";
import { cloth, money, signed, silks } from "./words.js";

const [WIDTH, HEIGHT, TOP, BOTTOM, RIGHT] = [340, 190, 8, 22, 8];
const LETTER = 5.6; // a figure's width on the axis

/** The golden angle keeps any number of neighbours apart. */
export const seatColour = (id) => `hsl(${(id * 137.5 + 265) % 360}, 80%, ${id % 2 ? 66 : 74}%)`;

/** 1, 2 or 5 times a power of ten, of which about `count` cover the span. */
function stride(span, count) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, span / count)));
  return power * [1, 2, 5, 10].find((times) => times * power * count >= span);
}

function steps(from, to, by) {
  return Array.from({ length: Math.floor((to - from) / by) + 1 }, (_, at) => from + at * by);
}

export function balanceChart(races, seats, chosen) {
  const lines = seats.map(({ id }) => ({
    id,
    amounts: [0, ...races.map((race) => race.balances[id] ?? 0)],
  }));
  const extreme = (pick) => lines.flatMap((line) => line.amounts).reduce((a, b) => pick(a, b), 0);
  const [least, most] = [extreme(Math.min), extreme(Math.max)];
  const by = stride(most - least, 5);
  const [low, high] = [Math.floor(least / by) * by, Math.max(1, Math.ceil(most / by)) * by];
  const levels = steps(low, high, by);
  const left = 8 + LETTER * Math.max(...levels.map((level) => signed(level).length));
  const x = (at) => left + ((WIDTH - RIGHT - left) * at) / races.length;
  const y = (amount) => TOP + ((HEIGHT - TOP - BOTTOM) * (high - amount)) / (high - low);
  const every = stride(races.length, 8);
  const anyChosen = lines.some((line) => line.id === chosen);
  lines.sort((a, b) => (a.id === chosen) - (b.id === chosen));
  return svg(
    "svg.chart",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Each player's balance, race by race",
    },
    levels.map((level) => [
      svg(level ? "path.level" : "path.level.zero", { d: `M${left} ${y(level)}H${WIDTH - RIGHT}` }),
      svg("text", { x: left - 6, y: y(level) + 3.5, "text-anchor": "end" }, signed(level)),
    ]),
    steps(0, races.length, every).map((at) =>
      svg(
        "text",
        { x: x(at), y: HEIGHT - 4, "text-anchor": "middle" },
        at ? races[at - 1].number : "race",
      ),
    ),
    lines.map(({ id, amounts }) =>
      svg(
        "g.line",
        { "--line": seatColour(id), "data-look": anyChosen && (id === chosen ? "bold" : "faint") },
        svg("polyline", { points: amounts.map((amount, at) => `${x(at)},${y(amount)}`).join(" ") }),
        svg("circle", { cx: x(races.length), cy: y(amounts.at(-1)), r: 3 }),
      ),
    ),
  );
}

/** With real cards: each race's pot, in the winner's colour. */
export function potChart(races) {
  const most = Math.max(1, ...races.map((race) => race.pot));
  const bar = ({ pot, winner }) =>
    h(
      "div",
      silks(winner),
      { "--share": pot / most },
      (races.length < 7 || pot === most) && money(pot),
      h("i"),
      cloth(winner),
    );
  return h("div.profile", { role: "img", "aria-label": "The pot of each race" }, races.map(bar));
}
