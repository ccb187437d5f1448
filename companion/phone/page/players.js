// The players in the set-up. Each change is its own request, so that all can type at once.

import { counter } from "./dock.js";
import { button, card, confirmed, h, icon, named, redraw, set, write } from "./dom.js";
import { ask, seat, table } from "./table.js";
import { isolated } from "./words.js";

const NAME = { dir: "auto", autocomplete: "off", autocapitalize: "words", maxlength: 200 };

const rows = new Map(); // by seat id; they are kept, so that nobody's typing is lost
const list = h("ol.players");
const gone = h("div.gone");
const counting = h("div");
const problem = h("p.problem", { role: "alert" });
const newcomer = h("input", NAME, {
  placeholder: "Another player",
  "aria-label": "Another player",
});
const adding = h("form.adding", { onsubmit: add }, newcomer, h("button.plain", "Add"));

export const players = {
  build: () => card("Players, clockwise", counting, list, adding, problem, gone),
  draw() {
    const { seats, phase } = table.state;
    const here = seats.filter((each) => each.status !== "left");
    adding.hidden = phase === "count";
    redraw(
      counting,
      adding.hidden,
      () => adding.hidden && [h("p.note", "Count them first, then type their names."), counter()],
    );
    for (const [id, row] of rows) {
      if (!here.some((each) => each.id === id)) {
        row.root.remove();
        rows.delete(id);
      }
    }
    const focused = document.activeElement;
    here.forEach((each, at) => {
      if (!rows.has(each.id)) rows.set(each.id, row(each.id));
      const { root, draw } = rows.get(each.id);
      if (list.children[at] !== root) list.insertBefore(root, list.children[at] ?? null);
      draw(each, at, here.length);
    });
    if (list.contains(focused) && document.activeElement !== focused) focused.focus();
    const left = seats.filter((each) => each.status === "left");
    redraw(gone, left, () =>
      left.map(({ id, name }) =>
        button(
          ".link",
          id,
          () => change({ do: "status", seat: id, status: "playing" }),
          "Bring back ",
          named(name),
        ),
      ),
    );
  },
};

async function change(request, where = problem) {
  const { refused } = await ask(request);
  write(where, refused ?? "");
  return !refused;
}

async function add(event) {
  event.preventDefault();
  const name = newcomer.value;
  if ((await change({ do: "add", name })) && newcomer.value === name) newcomer.value = "";
}

function row(id) {
  let place, shown;
  const trouble = h("p.problem", { role: "alert" });
  const send = (request) => change({ ...request, seat: id }, trouble);
  const name = h("input", NAME, {
    enterkeyhint: "done",
    onfocus: () => /^Player \d+$/.test(name.value) && name.select(),
  });
  name.onchange = () => send({ do: "rename", name: name.value });
  const tool = (picture, act) => button(".tool", picture, act, icon(picture));
  const up = tool("up", () => send({ do: "move", to: place - 1 }));
  const down = tool("down", () => send({ do: "move", to: place + 1 }));
  const rest = tool("rest", () =>
    send({ do: "status", status: seat(id).status === "out" ? "playing" : "out" }),
  );
  const leave = tool("leave", async () => {
    const words = "What they have won or lost tonight stays in the standings.";
    if (await confirmed([named(seat(id).name), " leaves?"], words, "Leave"))
      send({ do: "status", status: "left" });
  });
  const root = h("li", h("div.player", name, up, down, rest, leave), trouble);
  const titled = (words) => ({ "aria-label": words, title: words });
  function draw(player, at, count) {
    const who = isolated(player.name);
    place = at;
    if (shown !== player.name) name.value = shown = player.name;
    set(root, { "data-status": player.status });
    set(name, { "aria-label": `Name of seat ${at + 1}` });
    set(up, { ...titled(`Move ${who} up`), "aria-disabled": at === 0 });
    set(down, { ...titled(`Move ${who} down`), "aria-disabled": at === count - 1 });
    set(rest, { ...titled(`${who} sits out`), "aria-pressed": player.status === "out" });
    set(leave, titled(`${who} leaves`));
  }
  return { root, draw };
}
