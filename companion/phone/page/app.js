// The page's frame: the tabs, the gate for those who aren't in, and what is said aloud.

import { drawDock } from "./dock.js";
import { button, byId, h, icon, set, wide, write } from "./dom.js";
import { play } from "./play.js";
import { mySeat } from "./seat.js";
import { setup } from "./setup.js";
import { drawStage, turnWords } from "./stage.js";
import { standings } from "./standings.js";
import { note, recall, start, table, want } from "./table.js";
import { track } from "./track.js";
import { virtual } from "./virtual.js";

const GATES = {
  stranger: [
    "Scan the code on the box",
    "Each night has its own. Hold the button until the menu opens, then choose Phones.",
  ],
  full: ["The grandstand is full", "This page gets in as soon as another one closes."],
  off: ["Phones are off", "Choose Phones in the box's menu, and this page comes back."],
  lost: ["Finding the box…", "This phone has to be on the same Wi-Fi."],
};

let views = [];
let shown;

function build() {
  views = [track, mySeat, play, standings, setup, ...(table.hello.virtual ? [virtual] : [])];
  for (const view of views) {
    const { id, title } = view;
    view.tab = button(".tab", id, () => show(view), icon(id), h("span", title));
    set(view.tab, { role: "tab", id: `tab-${id}`, "aria-controls": id });
    view.panel = h(
      "div.view",
      { id, role: "tabpanel", "aria-labelledby": `tab-${id}` },
      view.build(),
    );
  }
  byId("tabs").append(...views.map((view) => view.tab));
  byId("tabs").onkeydown = (event) => {
    const at = views.indexOf(shown);
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    show(views.at(to % views.length));
    shown.tab.focus();
  };
  document.querySelector("main").append(...views.map((view) => view.panel));
  const first = table.hello.virtual && wide.matches ? virtual : track;
  shown = views.find((view) => view.id === recall("view")) ?? first;
}

function show(view) {
  shown = view;
  note("view", view.id);
  document.querySelector("main").scrollTop = 0;
  draw();
}

function draw(news) {
  const inside = Boolean(table.state) && ["open", "lost"].includes(table.line);
  byId("gate").hidden = inside;
  byId("app").hidden = !inside;
  if (!inside) {
    const [title, words] = GATES[table.line] ?? GATES.lost;
    write(byId("gate-title"), title);
    write(byId("gate-words"), words);
    return byId("question").close();
  }
  if (!shown) build();
  if (news !== "chips") drawFrame();
  shown.draw();
}

function drawFrame() {
  const { race, nextRace, warnings, call, phase } = table.state;
  want(shown.feeds);
  byId("app").dataset.view = shown.id;
  for (const view of views) {
    set(view.tab, { "aria-selected": view === shown, tabindex: view === shown ? 0 : -1 });
    view.panel.hidden = view !== shown;
  }
  write(byId("race-number"), `Race ${race?.number ?? nextRace}`);
  const troubles = table.line === "lost" ? ["Finding the box again…"] : warnings;
  write(byId("warnings"), troubles.join(" · "));
  drawStage();
  drawDock();
  announce([call?.text, phase === "roll" && turnWords()].filter(Boolean).join(". "));
}

let announced;

/** The same words can be a new call: two repeats of one scratch, say. */
function announce(words) {
  const key = `${table.state.race?.rolls} ${words}`;
  if (key !== announced) byId("announcer").replaceChildren(h("span", words));
  announced = key;
}

start(draw);
