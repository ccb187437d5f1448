// The Play view: real dice, undo, and the things that are rarely needed.

import { toggle } from "./controls.js";
import { button, card, confirmed, h, icon, redraw, set, write } from "./dom.js";
import { act, busy, prepared, resting, seat, table } from "./table.js";
import { HORSES, isolated, label, silks } from "./words.js";

const undoing = h("small");
const undo = button(".plain.undo", "undo", takeBack, icon("undo"), h("span", "Undo ", undoing));
const turn = h("select", { id: "turn", onchange: () => act("turn", { seat: Number(turn.value) }) });
const abandon = button(".plain.danger", "abandon", callOff, "Abandon race");
const buttonRolls = toggle(
  "table.button_rolls",
  "The button rolls",
  "Turn it off if you roll real dice.",
);
let totals = [];

export const play = {
  id: "play",
  title: "Play",
  feeds: [],
  build() {
    totals = HORSES.map((total) =>
      button(
        ".total",
        total,
        () => act("dice", { total }),
        silks(total),
        {
          "aria-label": `Real dice: ${total}${total > 10 ? ` ${label(total)}` : ""}`,
        },
        total,
        total > 10 && h("small", ` ${label(total)}`),
      ),
    );
    return h(
      "div.stack",
      card("Real dice: tap the total", h("div.pad", totals), undo),
      card(
        "At the table",
        buttonRolls.root,
        h("div.row", h("label", { for: "turn" }, "Whose turn"), turn),
        h("div.pair", abandon, button(".plain.danger", "night", newNight, "New night")),
      ),
    );
  },
  draw() {
    const { phase, race, undo: takes } = table.state;
    totals.forEach((key, at) =>
      set(key, {
        "aria-disabled": phase !== "roll" || resting(),
        "data-out": race?.scratched.includes(HORSES[at]),
      }),
    );
    write(undoing, takes);
    set(undo, { "aria-disabled": !takes || busy() });
    set(abandon, { "aria-disabled": !["roll", "ask"].includes(phase) });
    const players =
      phase === "roll" && race.roller !== null ? race.players.map(({ id }) => seat(id)) : [];
    redraw(turn, players, () =>
      players.length
        ? players.map(({ id, name }) => h("option", { value: id }, isolated(name)))
        : h("option", "Nobody's"),
    );
    turn.disabled = !players.length;
    if (players.length && !busy()) turn.value = race.roller;
    buttonRolls.draw();
  },
};

/** Whatever happens while the question is up, a yes is for the game as it stood. */
async function ifConfirmed(what, ...question) {
  const doIt = prepared(what);
  if (await confirmed(...question)) doIt();
}

function takeBack() {
  const { race, dealt } = table.state;
  if (!(dealt && race && !race.rolls)) return act("undo");
  return ifConfirmed("undo", "Undo the start?", "The slips that were dealt are thrown in.", "Undo");
}

function callOff() {
  const title = `Abandon race ${table.state.race.number}?`;
  return ifConfirmed(
    "abandon",
    title,
    "Everybody takes back what they have paid into it.",
    "Abandon",
  );
}

function newNight() {
  const ends = table.state.dealt
    ? "Settle up first: balances go back to zero."
    : "The pot starts empty.";
  const words = `${ends} It can't be undone, and the other phones have to scan the new code.`;
  return ifConfirmed("newNight", "Start a new night?", words, "New night");
}
