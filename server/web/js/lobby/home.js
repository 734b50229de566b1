/** @import {Reply} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { button, h } from "../dom.js";
import { keptSeats, link, seatLink, sitDown } from "../seats.js";
import { Entrant, lobby } from "./parts.js";

const MAX_PLAYERS = 6;
const RECENT_TABLES = 6;

/** The first page: play a bot, make a table, or watch one. */
export class HomePage {
  #socket;
  #entrant = new Entrant();
  /** For each other seat, whether a bot takes it. */
  #bots = [false];
  #watched = "";
  #busy = false;
  #error = "";

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome" || reply.type === "error") this.#busy = false;
    if (reply.type === "welcome") this.#socket.send({ type: "list_decks" });
    if (reply.type === "decks") this.#entrant.decks = reply.decks;
    if (reply.type === "table_created") this.#socket.send(this.#entrant.takeSeat(reply.table, reply.invitation));
    if (reply.type === "seated") sitDown(reply);
    if (reply.type === "error") this.#error = reply.message;
  }

  draw() {
    const disabled = this.#busy || !this.#entrant.deck;
    const quick = h(
      "section.panel",
      {},
      h("h2", {}, "Play now"),
      h("p", {}, "A duel against a bot with one of the starter decks."),
      button("Play a bot", () => this.#create([true]), { class: "primary", disabled }),
    );
    const ways = h("div.ways", {}, quick, this.#newTable(disabled), this.#watch());
    return lobby(this.#error, this.#entrant.draw(), ways, recentTables());
  }

  /** @param {boolean[]} bots */
  #create(bots) {
    this.#busy = this.#socket.send({ type: "create_table", seats: [false, ...bots].map((bot) => ({ bot })) });
  }

  /** @param {boolean} disabled */
  #newTable(disabled) {
    const bots = this.#bots;
    const seat = (/** @type {boolean} */ bot, /** @type {number} */ at) =>
      button(bot ? "Bot" : "Friend", () => (bots[at] = !bot), { title: "Switch between a friend and a bot" });
    return h(
      "section.panel",
      {},
      h("h2", {}, `A table for ${bots.length + 1}`),
      h(
        "div.seat-plan",
        {},
        h("span", {}, "You"),
        bots.map(seat),
        button("−", () => bots.pop(), { key: "-", "aria-label": "Remove a seat", disabled: bots.length < 2 }),
        button("+", () => bots.push(false), {
          key: "+",
          "aria-label": "Add a seat",
          disabled: bots.length + 1 >= MAX_PLAYERS,
        }),
      ),
      button("Create table", () => this.#create(bots), { disabled }),
    );
  }

  #watch() {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const typed = this.#watched.trim();
      location.assign(link({ table: new URLSearchParams(typed.split("#")[1]).get("table") ?? typed }));
    };
    const oninput = (/** @type {any} */ event) => (this.#watched = event.target.value);
    const label = "A table's link or id";
    return h(
      "form.panel",
      { onsubmit },
      h("h2", {}, "Spectate"),
      h("input", { value: this.#watched, oninput, required: true, placeholder: label, "aria-label": label }),
      h("button", {}, "Watch"),
    );
  }
}

function recentTables() {
  const rows = keptSeats()
    .slice(0, RECENT_TABLES)
    .map((kept) => {
      const when = new Date(kept.taken).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const detail = h("small", {}, `${kept.over ? "Replay" : "Return"} · ${when}`);
      return h("a.panel", { href: seatLink(kept) }, h("span", {}, kept.title ?? "New table"), detail);
    });
  return rows.length > 0 && h("section", {}, h("h2", {}, "Your tables"), h("div.recent", {}, rows));
}
