// The My seat view: one player's slips, chance and balance.

import { button, card, figure, h, named, redraw } from "./dom.js";
import { mine, note, recall, sit, table, tell } from "./table.js";
import { HORSES, balance, counted, currency, label, money, percent, silks } from "./words.js";

const root = h("div.stack");

export const mySeat = {
  id: "seat",
  title: "My seat",
  feeds: [],
  build: () => root,
  draw() {
    const { seats, race, odds, changesWait } = table.state;
    const me = mine();
    if (!me) return redraw(root, seats, () => chooser(seats));
    redraw(root, [me, race, odds?.win, mySlips(), currency(), changesWait], () => [
      h(
        "div.who",
        h("h2", named(me.name)),
        button(".link", "other", () => sit(null), "Not you?"),
      ),
      figures(me),
      slips(),
      resting(me),
    ]);
  },
};

const myPart = () => table.state.race?.players.find((player) => player.id === mine()?.id);
const thisRace = () => [table.state.night, table.state.race.place, mine().id].join();

/** How many this phone's player holds of each horse: as dealt, or as they have tapped in. */
export function mySlips() {
  const part = myPart();
  if (part?.hand) return HORSES.map((horse) => part.hand.filter((slip) => slip === horse).length);
  const kept = part && recall("cards");
  return kept && kept.race === thisRace() ? kept.counts : HORSES.map(() => 0);
}

function chooser(seats) {
  const here = seats.filter((seat) => seat.status !== "left");
  const names = here.map((seat) => button(".plain", seat.id, () => sit(seat), named(seat.name)));
  return card(
    "Who are you?",
    h(
      "p.note",
      here.length ? "Tap your name. You can change it in Set-up." : "Nobody is seated yet.",
    ),
    h("div.names", names),
  );
}

function figures(me) {
  const { race, odds, dealt } = table.state;
  const part = myPart();
  const counts = mySlips();
  let first = figure("Chance of a share", "–");
  if (part && race.winner) {
    const take = part.won ?? counts[race.winner - 2] * race.slipTakes[race.winner - 2];
    if (dealt || counts.some(Boolean)) first = figure("You take", money(take));
  } else if (part && odds && (dealt || counts.some(Boolean))) {
    const running = HORSES.filter((horse) => !race.scratched.includes(horse));
    const held = running.filter((horse) => counts[horse - 2]);
    const chance = held.reduce((sum, horse) => sum + odds.win[horse - 2], 0);
    const sure = held.length === running.length ? "100%" : !held.length && "0%";
    first = figure("Chance of a share", sure || percent(chance));
  }
  return h(
    "dl.figures",
    first,
    figure("Paid this race", part ? money(part.paid) : "–"),
    me.balance !== null && figure("Balance", balance(me.balance)),
  );
}

function slips() {
  const { race, dealt } = table.state;
  const counts = mySlips();
  if (!myPart()) {
    return card("Slips", h("p.note", race ? "You are not in this race." : "No race is open yet."));
  }
  if (dealt) {
    const held = HORSES.filter((horse) => counts[horse - 2]);
    const [out, running] = [true, false].map((gone) =>
      held.filter((horse) => race.scratched.includes(horse) === gone),
    );
    const tickets = [...running, ...out].map((horse) => h("li", ticket(horse, counts[horse - 2])));
    return card("Your slips", h("ul.slips", tickets), takeNote(race));
  }
  const more = (horse) => {
    const next = counts.map((count, at) => (count + (at === horse - 2)) % (race.slipsPerHorse + 1));
    note("cards", { race: thisRace(), counts: next });
    mySeat.draw();
  };
  return card(
    "Your cards",
    h("p.note", "Tap each card that you hold, once for every copy."),
    h(
      "div.slips",
      HORSES.map((horse) => button("", horse, () => more(horse), ticket(horse, counts[horse - 2]))),
    ),
    takeNote(race),
  );
}

const takeNote = (race) =>
  !race.winner && h("p.note", "Amounts are what you take if that horse wins now.");

function ticket(horse, count) {
  const { race, odds } = table.state;
  const out = race.scratched.includes(horse);
  const lost = race.winner && race.winner !== horse;
  const state = out ? "out" : !count ? "none" : lost ? "lost" : race.winner ? "won" : "live";
  const chance = odds && !race.winner ? percent(odds.win[horse - 2]) : "";
  const words = { out: "scratched", lost: "beaten", won: "winner" }[state] ?? chance;
  const take = ["live", "won"].includes(state) ? money(count * race.slipTakes[horse - 2]) : "";
  const spoken = [`Horse ${label(horse)}`, counted(count, "slip"), words, take].filter(Boolean);
  return h(
    "span.slip",
    silks(horse),
    { "data-state": state, role: "img", "aria-label": spoken.join(", ") },
    h("span.slip-top", h("b", label(horse)), count > 0 && h("small", `×${count}`)),
    h("span.slip-take", { "--letters": take.length || 1 }, take || "–"),
    h("span.slip-words", words),
  );
}

function resting(me) {
  const playing = me.status === "playing";
  const change = () => tell({ do: "status", seat: me.id, status: playing ? "out" : "playing" });
  const when = table.state.changesWait ? " from the next race" : "";
  return button(".plain", "status", change, (playing ? "Sit out" : "Come back in") + when);
}
