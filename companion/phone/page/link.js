// The line to the box. It mends itself, and asks again for what got no answer.

const SHOWN_OUT = { 4001: "stranger", 4002: "full", 4003: "off" };
const PATIENCE = 4000; // ms without a word, when one is due, until the line counts as dead
const WORTH_RESENDING = 15000;
const PING = 10000;

export class Link {
  /** `hear` gets each message, and `tell` the line's state: open, lost, stranger, full or off. */
  constructor(hear, tell) {
    Object.assign(this, { hear, tell, asked: new Map(), count: 0, tries: 0 });
    addEventListener("hashchange", () => this.connect());
    addEventListener("online", () => this.probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.probe());
    setInterval(() => this.open && this.probe(), PING);
  }

  connect() {
    this.drop();
    const secret = location.hash.slice(1);
    this.barred = false;
    if (!secret) return this.lost(4001);
    const socket = (this.socket = new WebSocket(`ws://${location.host}/table`));
    socket.onopen = () => socket.send(JSON.stringify({ secret: secret.slice(0, 64) }));
    socket.onmessage = (event) => this.heard(JSON.parse(event.data));
    socket.onclose = (event) => this.lost(event.code);
    this.expect();
  }

  /** Resolves to the reply. Only a request that can't count twice may be sent `again`. */
  ask(request, again = false) {
    return new Promise((resolve) => {
      const id = ++this.count;
      const until = again ? Date.now() + WORTH_RESENDING : 0;
      this.asked.set(id, { text: JSON.stringify({ ...request, id }), until, resolve });
      if (this.open) this.send(id);
      else this.giveUp();
    });
  }

  send(id) {
    this.socket.send(this.asked.get(id).text);
    this.expect();
  }

  probe() {
    if (this.open) this.ask({ do: "ping" });
    else if (!this.socket && !this.barred) this.connect();
  }

  expect() {
    this.watchdog ??= setTimeout(() => this.lost(), PATIENCE);
  }

  heard(message) {
    clearTimeout(this.watchdog);
    this.watchdog = null;
    if (message.secret) history.replaceState(null, "", `#${message.secret}`);
    else if (message.reply) this.answered(message.reply);
    else this.hear(message);
    if (message.hello) {
      this.giveUp();
      Object.assign(this, { open: true, tries: 0 });
      for (const [id, request] of this.asked) {
        request.resent = true;
        this.send(id);
      }
      this.tell("open");
    }
    if (this.asked.size) this.expect();
  }

  answered(reply) {
    const request = this.asked.get(reply.id);
    this.asked.delete(reply.id);
    // The first sending may well be what moved the game on.
    if (request?.resent && reply.refused) reply.refused = "The game has moved on";
    request?.resolve(reply);
  }

  giveUp() {
    for (const [id, request] of this.asked) {
      if (this.barred || request.until < Date.now()) {
        this.asked.delete(id);
        request.resolve({ refused: "The box is out of reach" });
      }
    }
  }

  drop() {
    clearTimeout(this.watchdog);
    clearTimeout(this.retry);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    Object.assign(this, { socket: null, watchdog: null, open: false });
  }

  lost(code) {
    this.drop();
    this.barred = SHOWN_OUT[code] === "stranger";
    this.giveUp();
    this.tell(SHOWN_OUT[code] ?? "lost");
    if (this.barred) return;
    // Spread out, or a whole table knocks at once after a restart.
    const wait = Math.min(3000, 200 * 1.5 ** this.tries++) * (0.6 + 0.4 * Math.random());
    this.retry = setTimeout(() => this.connect(), wait);
  }
}
