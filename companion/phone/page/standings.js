// The Standings view: the night's balances, who pays whom, and its races.

import { balanceChart, potChart, seatColour } from "./chart.js";
import { button, card, figure, h, icon, named, redraw } from "./dom.js";
import { mine, seat, table, tell } from "./table.js";
import { balance, cloth, currency, money } from "./words.js";

const RECENT = 12; // races listed until somebody asks for all

const root = h("div.columns");
let singled; // the seat whose line stands out; undefined until one is tapped
let listAll = false;

export const standings = {
  id: "standings",
  title: "Standings",
  feeds: ["standings"],
  build: () => root,
  draw,
};

function draw() {
  const { seats, dealt, race } = table.state;
  const night = table.standings;
  const running = race && table.state.phase !== "finish" && race.number;
  const chosen = singled === undefined ? mine()?.id : singled;
  if (!night) return;
  redraw(root, [night, seats, dealt, running, chosen, listAll, currency()], () => [
    dealt ? [balances(night, chosen), payments(night)] : pots(night),
    races(night, running),
  ]);
}

function balances(night, chosen) {
  const ranked = table.state.seats
    .filter((each) => each.balance !== null)
    .sort((a, b) => b.balance - a.balance);
  const single = (id) => {
    singled = id === chosen ? null : id;
    draw();
  };
  const row = (each) =>
    button(
      ".ranked",
      `seat ${each.id}`,
      () => single(each.id),
      { "aria-pressed": each.id === chosen, "--line": seatColour(each.id) },
      h("i"),
      named(each.name),
      each.status !== "playing" && h("small", each.status === "out" ? "sits out" : "has left"),
      balance(each.balance),
    );
  return card(
    "Balances",
    night.races.length
      ? balanceChart(night.races, ranked, chosen)
      : h("p.note", "The chart starts at the first finish."),
    h(
      "ol.rows",
      ranked.map((each) => h("li", row(each))),
    ),
  );
}

function payments({ payments, carry }) {
  const row = ({ payer, payee, amount }) =>
    h(
      "li.payment",
      h("span", named(payer), h("small", " pays "), named(payee)),
      h("span.amount", money(amount)),
    );
  const shared = carry ? ` The ${money(carry)} left in the pot is shared out.` : "";
  return card(
    "Who pays whom",
    h("ul.rows", payments.map(row)),
    h(
      "p.note",
      payments.length ? `As if the night ended at the last finish.${shared}` : "All square.",
    ),
  );
}

function pots({ races, carry }) {
  return card(
    "Tonight",
    h("dl.figures", figure("Races run", races.length), figure("Carried over", money(carry))),
    races.length > 0 && potChart(races.slice(-RECENT)),
    h("p.note", "With real cards the coins are on the table, so there is nothing to settle."),
  );
}

function races(night, running) {
  const listed = night.races.slice(listAll ? 0 : -RECENT).reverse();
  const row = (number, badge, about) =>
    h(
      "li.result",
      badge,
      h("span", h("strong", `Race ${number}`), h("small", about)),
      button(".tool", `sheet ${number}`, () => download(number), icon("save"), {
        "aria-label": `Download the sheet of race ${number}`,
        title: "Download the sheet",
      }),
    );
  const finished = ({ number, winner, pot, perSlip, takers }) =>
    row(number, cloth(winner), [
      `pot ${money(pot)} · ${money(perSlip)} a ${table.state.dealt ? "slip" : "card"}`,
      takers.map((id, at) => [at ? ", " : " · ", named(seat(id)?.name)]),
    ]);
  const showAll = () => {
    listAll = true;
    draw();
  };
  return card(
    "Races",
    h(
      "ul.rows",
      running && row(running, h("span.cloth.unknown", "?"), "under way"),
      listed.map(finished),
    ),
    !running && !listed.length && h("p.note", "None has been run yet."),
    listed.length < night.races.length &&
      button(".link", "all", showAll, `Show all ${night.races.length}`),
  );
}

async function download(number) {
  const { sheet } = await tell({ do: "sheet", number });
  if (!sheet) return;
  const href = URL.createObjectURL(new Blob([sheet], { type: "application/toml" }));
  h("a", { href, download: `race-${number}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
