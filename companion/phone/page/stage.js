// The call, the dice, whose turn and the pot.

import { animate, byId, h, named, redraw, set } from "./dom.js";
import { mine, seat, table } from "./table.js";
import { HORSES, counted, money, phrase, silks } from "./words.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const CONFETTI = 36;

const dice = h("div.dice");
const words = h("div.call");
const turn = h("div.turn");
const pot = h("div.pot");
const confetti = h("div.confetti", { "aria-hidden": true });
byId("stage").append(dice, words, turn, pot, confetti);

let seen;

export function drawStage() {
  const { race, call, odds, night, phase } = table.state;
  const [headline, ...details] = callWords();
  const remark = call?.kind !== "undo" && odds?.remark;
  const myTurn = phase === "roll" && race.roller === mine()?.id;
  set(byId("stage"), {
    "data-kind": call?.kind,
    "data-mine": myTurn,
    "data-wordy": details.length > 2,
  });
  redraw(dice, [race?.dice, race?.recent.at(-1)], () => faces(race));
  redraw(words, [headline, details, remark], () => [
    h("p.headline", { "--letters": headline.length }, phrase(headline)),
    h(
      "p.details",
      { "--lines": details.length + Boolean(remark) },
      details.map((text) => h("span", phrase(text))),
      remark && h("span.remark", remark),
    ),
  ]);
  const [caption, who] = whoseTurn(myTurn);
  redraw(turn, [caption, who], () => [
    h("span.caption", caption),
    h("strong", { "--letters": who.length }, named(who)),
  ]);
  const amount = race ? money(race.pot) : "–";
  redraw(pot, amount, () => [
    h("span.caption", "Pot"),
    h("strong.amount", { "--letters": amount.length }, amount),
  ]);

  const now = { place: `${night} ${race?.place}`, rolls: race?.rolls, pot: race?.pot, phase };
  if (seen?.place === now.place) {
    if (now.rolls > seen.rolls) tumble();
    if (now.pot > seen.pot) animate(pot.lastChild, { scale: [1, 1.25, 1] }, 450);
    if (phase === "finish" && seen.phase !== "finish") celebrate();
  }
  seen = now;
}

function callWords() {
  const { phase, call, nextRace, dealt } = table.state;
  if (call) return [call.headline, ...call.details];
  if (phase === "count") return ["WELCOME", "Seat the table to begin"];
  return [`RACE ${nextRace}`, dealt ? "the box deals" : "real cards"];
}

function whoseTurn(myTurn) {
  const { race, phase, seats } = table.state;
  const playing = seats.filter((each) => each.status === "playing").length;
  if (!race) return ["At the table", playing ? counted(playing, "player") : "Nobody yet"];
  if (phase === "ask") return ["Everybody", "Count cards"];
  if (race.winner) return ["Run in", counted(race.rolls, "roll")];
  if (race.roller === null)
    return ["Scratch", `${race.scratched.length + 1} of ${race.fees.length}`];
  return [myTurn ? "Your roll" : "To roll", seat(race.roller).name];
}

export function turnWords() {
  const { roller } = table.state.race;
  if (roller === null) return whoseTurn().join(" ");
  return roller === mine()?.id ? "Your roll" : `${seat(roller).name} to roll`;
}

function faces(race) {
  const total = race?.recent.at(-1);
  set(dice, { role: total && "img", "aria-label": total && `Rolled ${total}` });
  if (total && !race.dice) return h("span.die.sum", total);
  return (race?.dice ?? [0, 0]).map((pips) =>
    h(
      pips ? "span.die" : "span.die.blank",
      PIPS[pips].map((at) => h("i", { "--row": 1 + Math.floor(at / 3), "--column": 1 + (at % 3) })),
    ),
  );
}

function tumble() {
  const timing = { duration: 380, easing: "cubic-bezier(.2, .9, .3, 1.15)" };
  [...dice.children].forEach((die, at) => {
    const thrown = `translateY(-35%) rotate(${at ? 200 : -160}deg) scale(.7)`;
    animate(die, { transform: [thrown, "none"] }, timing);
  });
  animate(words, { opacity: [0.3, 1], translate: ["0 .3rem", "0 0"] }, 200);
}

function celebrate() {
  confetti.replaceChildren();
  for (let at = 0; at < CONFETTI; at++) {
    const piece = h("i", silks(HORSES[at % HORSES.length]), { "--x": Math.random() });
    confetti.append(piece);
    const fallen = `translate(${20 * Math.random() - 10}vw, 105vh) rotate(${900 * Math.random()}deg)`;
    const timing = { duration: 1600 + 1400 * Math.random(), delay: 20 * at, easing: "ease-in" };
    animate(piece, { transform: ["none", fallen] }, timing);
  }
}
