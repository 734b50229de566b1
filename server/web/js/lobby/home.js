/** @import {Reply} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { button, capitalized, h } from "../dom.js";
import { keptSeats, link, seatLink, sitDown } from "../seats.js";
import { Entrant } from "./entrant.js";
import { lobby } from "./parts.js";
import { Shelf, titleOf } from "./shelf.js";

const FORMATS = ["casual", "commander", "standard", "pioneer", "modern", "legacy", "vintage", "pauper"];
const MAX_PLAYERS = 6;
const MAX_REQUEST = 2 ** 20;
const RECENT_TABLES = 6;
const NEW_LIST = "new";

/** @typedef {{bot: boolean, deck: string}} SeatPlan With no deck, a bot takes the usual one. */

/** @param {string} label @param {string[][]} options Values and names. @param {string} value @param {(value: string) => void} set */
function select(label, options, value, set) {
  const onchange = (/** @type {any} */ event) => set(event.target.value);
  const items = options.map(([each, name]) => h("option", { key: each, value: each, selected: each === value }, name));
  return h("select", { "aria-label": label, onchange }, items);
}

/** The first page: play a bot, make a table, or watch one. */
export class HomePage {
  #socket;
  #shelf;
  #entrant;
  /** The other seats. @type {SeatPlan[]} */
  #seats = [{ bot: false, deck: "" }];
  #watched = "";
  #busy = false;
  #error = "";

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    this.#shelf = new Shelf(socket);
    this.#shelf.format = localStorage.getItem("format") ?? FORMATS[0];
    this.#entrant = new Entrant(this.#shelf);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#shelf.receive(reply);
    if (reply.type === "welcome" || reply.type === "error") this.#busy = false;
    if (reply.type === "table_created") this.#socket.send(this.#entrant.takeSeat(reply.table, reply.invitation));
    if (reply.type === "seated") sitDown(reply);
    if (reply.type === "error") this.#error = reply.message;
  }

  draw() {
    const shelf = this.#shelf;
    const disabled = this.#busy || !this.#entrant.ready;
    const quick = h(
      "section.panel",
      {},
      h("h2", {}, "Play now"),
      h(
        "p",
        {},
        `A duel against a bot with ${this.#usualDeck ? "the same deck as yours" : "one of the starter decks"}.`,
      ),
      button("Play a bot", () => this.#create([{ bot: true, deck: "" }]), { class: "primary", disabled }),
    );
    const formats = FORMATS.map((format) => [format, capitalized(format)]);
    const format = select("Format", formats, shelf.format, (chosen) => (shelf.format = chosen));
    const ways = h("div.ways", { key: "ways" }, quick, this.#newTable(disabled), this.#watch());
    return lobby(this.#error, this.#entrant.draw(h("label", {}, "Format", format)), ways, recentTables());
  }

  /** Where a starter deck may not be legal, a bot takes the player's own. */
  get #usualDeck() {
    return this.#shelf.startersFit ? undefined : this.#entrant.deck;
  }

  /** What it was given, if that is still on offer. @param {SeatPlan} seat */
  #deckOf({ deck }) {
    return [...this.#shelf.offered, ...this.#shelf.lists].find(({ id }) => id === deck)?.id;
  }

  /** @param {SeatPlan[]} others */
  #create(others) {
    const { format } = this.#shelf;
    const plans = others.map((seat) => {
      const deck = seat.bot && (this.#deckOf(seat) ?? this.#usualDeck);
      return { bot: seat.bot, deck: deck ? this.#shelf.choice(deck) : undefined };
    });
    const request = { type: "create_table", seats: [{}, ...plans], format };
    const fits = new Blob([JSON.stringify(request)]).size <= MAX_REQUEST;
    localStorage.setItem("format", format);
    this.#error = fits ? "" : "The bots' lists are too long to send together.";
    this.#busy = fits && this.#socket.send(request);
  }

  /** @param {boolean} disabled */
  #newTable(disabled) {
    const seats = this.#seats;
    const toggle = (/** @type {SeatPlan} */ seat) =>
      button(seat.bot ? "Bot" : "Friend", () => (seat.bot = !seat.bot), { title: "Switch between a friend and a bot" });
    return h(
      "section.panel",
      {},
      h("h2", {}, `A table for ${seats.length + 1}`),
      h(
        "div.seat-plan",
        {},
        h("span", {}, "You"),
        seats.map(toggle),
        button("−", () => seats.pop(), { key: "-", "aria-label": "Remove a seat", disabled: seats.length < 2 }),
        button("+", () => seats.push({ bot: false, deck: "" }), {
          key: "+",
          "aria-label": "Add a seat",
          disabled: seats.length + 1 >= MAX_PLAYERS,
        }),
      ),
      seats.map((seat, at) => seat.bot && this.#botDeck(seat, at + 2)),
      button("Create table", () => this.#create(seats), {
        disabled: disabled || seats.some((seat) => this.#unready(seat)),
      }),
    );
  }

  /** @param {SeatPlan} seat */
  #unready(seat) {
    const deck = seat.bot && this.#deckOf(seat);
    return Boolean(deck && !this.#shelf.playable(deck));
  }

  /** @param {SeatPlan} seat @param {number} number */
  #botDeck(seat, number) {
    const shelf = this.#shelf;
    const options = [
      ["", shelf.startersFit ? "Any starter deck" : "The same as mine"],
      ...shelf.offered.map((deck) => [deck.id, deck.name]),
      ...shelf.lists.map((list) => [list.id, titleOf(list)]),
      [NEW_LIST, "Paste a list, or open a file…"],
    ];
    const give = (/** @type {string} */ id) => (seat.deck = id);
    const choose = (/** @type {string} */ id) => (id === NEW_LIST ? this.#entrant.edit(shelf.blank(), give) : give(id));
    const deck = this.#deckOf(seat);
    const faulty = deck && this.#unready(seat) && shelf.report(shelf.choice(deck));
    return h(
      "label.bot-deck",
      { key: number },
      `Seat ${number}`,
      select(`Deck for seat ${number}`, options, deck ?? "", choose),
      faulty && h("small", {}, `Not ready for ${capitalized(shelf.format)}`),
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
