// The Race view: eleven lanes with one finishing line, and the odds beside them.

import { animate, byId, h, horse as runner, redraw, set, write } from "./dom.js";
import { code } from "./invitation.js";
import { mySlips } from "./seat.js";
import { table } from "./table.js";
import { HORSES, cloth, counted, label, money, percent, silks } from "./words.js";

const lanes = [];
const foot = h("div.track-foot");

export const track = {
  id: "race",
  title: "Race",
  feeds: ["invitation"],
  build: () => [h("ol.track", { "aria-label": "The track" }, HORSES.map(lane)), foot],
  draw() {
    const { race, odds } = table.state;
    const slips = mySlips();
    for (const each of lanes) drawLane(each, race, odds, slips[each.horse - 2]);
    const outlook = race && !race.winner && odds;
    const summary = outlook && `about ${counted(odds.rolls, "roll")} to go`;
    const heading = outlook && `pot heading for ${money(odds.pot)}`;
    redraw(foot, [race?.recent, summary, heading], () => [
      h("span.recent", { "aria-hidden": true }, race?.recent.map(cloth).reverse()),
      outlook && h("span.outlook", h("span", summary), h("span", heading)),
    ]);
    redraw(
      byId("joining"),
      table.invitation ?? null,
      () => table.invitation && [code(), h("p", h("strong", "Scan to join"), "on this Wi-Fi")],
    );
  },
};

function lane(horse) {
  const parts = {
    horse,
    steed: h("span.steed", runner()),
    words: h("span.lane-words"),
    price: h("span.price"),
    held: h("span.held"),
    spoken: h("span.unseen"),
  };
  const course = h("span.course", h("span.trail"), parts.steed, parts.words);
  const drawn = h(
    "span.drawn",
    { "aria-hidden": true },
    cloth(horse),
    parts.held,
    course,
    parts.price,
  );
  parts.row = h("li.lane", silks(horse), { "data-horse": horse }, drawn, parts.spoken);
  lanes.push(parts);
  return parts.row;
}

function drawLane(lane, race, odds, slips) {
  const { horse, row } = lane;
  const length = (race ?? table.state.settings.rules).lanes[horse - 2];
  const moves = race?.moves[horse - 2] ?? 0;
  const fee = race?.fees[race.scratched.indexOf(horse)];
  const out = fee !== undefined;
  const racing = race && !race.winner && !out;
  const chance = racing && odds ? percent(odds.win[horse - 2]) : "";
  const won = race?.winner === horse;
  set(row, {
    "--length": length,
    "--done": moves / length,
    "data-moves": moves,
    "data-state": out ? "out" : won ? "won" : race?.winner ? "beaten" : "running",
    "data-favourite": Boolean(chance && odds.favourites.includes(horse)),
    "data-close": Boolean(racing && moves && length - moves === 1),
  });
  const cost = out && `pay ${money(fee)}`;
  redraw(lane.words, [cost, won], () => [
    out && h("b", cost),
    (out || won) && h("span", out ? "Scratched" : "Winner"),
  ]);
  write(lane.price, out ? "" : chance || (won ? "1st" : `${moves}/${length}`));
  redraw(lane.held, out ? 0 : slips, () => !out && Array.from({ length: slips }, () => h("i")));
  const standing = out ? `scratched, costs ${money(fee)}` : `${moves} of ${length} moves`;
  const more = [
    chance && `${chance} to win`,
    won && "the winner",
    !out && slips && `you hold ${slips}`,
  ];
  write(lane.spoken, [`Horse ${label(horse)}: ${standing}`, ...more.filter(Boolean)].join(", "));

  const rolled = race?.rolls > lane.rolls && race.recent.at(-1) === horse;
  if (rolled) {
    const glow = out ? "#e8453c99" : "#ffffff40";
    animate(row, { backgroundColor: [glow, "transparent"] }, { duration: 900, easing: "ease-out" });
    const strides = {
      rotate: ["0deg", "-9deg", "5deg", "0deg"],
      translate: ["0 0", "0 -14%", "0 0"],
    };
    if (!out) animate(lane.steed.firstChild, strides, { duration: 300, iterations: 2 });
  }
  lane.rolls = race?.rolls;
}
