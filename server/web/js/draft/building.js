/** Building a deck from a pool. What is not handed in yet is kept in this browser. */

/** @import {DraftStatus, ListedCard, OwnSeat} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
/** @import {KnownCards} from "./pool.js" */
import { DeckExport } from "../builder/export.js";
import { symbol } from "../cards/mana.js";
import { isLand } from "../decks/cards.js";
import { curveChart } from "../decks/curve.js";
import { written } from "../decks/forms.js";
import { sourcesChart } from "../decks/sources.js";
import { button, counted, h, listed } from "../dom.js";
import { formatClock, remaining } from "../match/time.js";
import { Stored } from "../stored.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { Columns, without } from "./pool.js";

const LEAST = 40;
const LAST_MOMENT_MS = 3000;
const BASICS = { W: "Plains", U: "Island", B: "Swamp", R: "Mountain", G: "Forest" };
const isBasic = (/** @type {string} */ name) => Object.values(BASICS).includes(name);

export class Building {
  #socket;
  #cards;
  /** @type {Stored<string[]>} */
  #stored;
  #deck;
  /** The deck before the last suggestion. @type {string[] | undefined} */
  #before;
  #asked = false;
  #main = new Columns("cost");
  #rest = new Columns("color");
  /** @type {DeckExport | undefined} */
  #export;

  /** @param {Socket} socket @param {KnownCards} cards @param {string} draft */
  constructor(socket, cards, draft) {
    this.#socket = socket;
    this.#cards = cards;
    this.#stored = new Stored(`draft ${draft} deck`);
    this.#deck = this.#stored.read();
  }

  /** @param {DraftStatus} status */
  receive({ stage, you }) {
    this.#asked = false;
    if (you?.deck) this.#set(you.deck);
    if (stage === "playing") this.#stored.write(undefined);
    else if (stage === "building" && you && !this.#deck) this.#socket.send({ type: "suggest_deck" });
  }

  /** @param {string[]} deck */
  suggested(deck) {
    const before = this.#deck;
    this.#set(deck);
    this.#before = before;
  }

  /** @param {string[]} deck */
  #set(deck) {
    this.#stored.write((this.#deck = deck));
    this.#before = undefined;
  }

  /** @param {string[] | null} deck */
  #submit(deck) {
    this.#asked = this.#socket.send({ type: "submit_deck", deck });
  }

  /** @param {DraftStatus & Arrival} status @param {OwnSeat} you @returns {Content} */
  draw(status, you) {
    const [deck, cards, open] = [this.#deck ?? [], this.#cards, !you.deck];
    const rest = without(you.pool, deck).filter((name) => !isBasic(name));
    const remove = { verb: "Remove", run: (/** @type {string} */ name) => this.#set(without(deck, [name])) };
    const add = { verb: "Add", run: (/** @type {string} */ name) => this.#set([...deck, name]) };
    const close = () => (this.#export = undefined);
    /** @type {ListedCard[]} */
    const all = [
      ...cards.rows(deck),
      ...cards.rows(rest).map((row) => ({ ...row, section: /** @type {const} */ ("sideboard") })),
    ];
    const spells = deck.filter((name) => !isLand(cards.get(name)));
    const before = this.#before;
    return [
      h(
        "div.building",
        { key: "building" },
        h(
          "div.column",
          {},
          this.#main.draw(
            "Deck",
            cards.rows(deck),
            open ? remove : undefined,
            open && basics(deck, add.run, remove.run),
          ),
          this.#rest.draw("Sideboard", cards.rows(rest), open ? add : undefined),
        ),
        h(
          "section.panel.column",
          { "aria-label": "About the deck" },
          h("h2.for-screen-readers", {}, "About the deck"),
          h(
            "div.buttons",
            {},
            open && button("Suggest a deck", () => this.#socket.send({ type: "suggest_deck" })),
            open && button("Suggest lands", () => this.#socket.send({ type: "suggest_deck", spells })),
            open && button("Clear", () => this.suggested([])),
            open && before && button("Undo", () => this.#set(before)),
            button("Export", () => (this.#export = new DeckExport()), { key: "export" }),
          ),
          curveChart(cards.rows(deck)),
          sourcesChart(cards.rows(deck)),
        ),
      ),
      status.stage === "building" && this.#bar(status, you, deck, deck.length - spells.length),
      this.#export && dialog("Export", close, this.#export.draw(all, status.title, written(all)), closeButton(close)),
    ];
  }

  /** @param {DraftStatus & Arrival} status @param {OwnSeat} you @param {string[]} deck @param {number} lands */
  #bar(status, you, deck, lands) {
    const left = you.time_left === null ? undefined : remaining(you.time_left, status);
    const short = LEAST - deck.length;
    if (left !== undefined && left < LAST_MOMENT_MS && short <= 0 && !this.#asked) this.#submit(deck);
    const awaited = status.seats.filter((seat) => !seat.ready).map((seat) => seat.name);
    const note = you.deck ? `Waiting for ${listed(awaited)}.` : short > 0 ? `It needs ${short} more.` : "";
    return h(
      "div.draft-bar",
      { key: "bar" },
      h("p", { role: "status" }, h("b", {}, `${counted(deck.length, "card")}, ${counted(lands, "land")}`), " ", note),
      left !== undefined && h("b.clock", { role: "timer" }, formatClock(left)),
      you.deck
        ? button("Change my deck", () => this.#submit(null))
        : button("Play this deck", () => this.#submit(deck), { class: "primary", disabled: short > 0 }),
    );
  }
}

/** @param {string[]} deck @param {(name: string) => void} add @param {(name: string) => void} remove */
function basics(deck, add, remove) {
  const steppers = Object.entries(BASICS).map(([color, name]) => {
    const count = deck.filter((each) => each === name).length;
    return h(
      "div",
      { role: "group", "aria-label": name },
      button("−", () => remove(name), { "aria-label": `One ${name} fewer`, disabled: !count }),
      h("span", {}, symbol(color), count),
      button("+", () => add(name), { "aria-label": `One more ${name}` }),
    );
  });
  return h("div.basics", { key: "basics" }, steppers);
}
