/** A finished draft, pick by pick, from a seat. */

/** @import {DraftStatus, PicksRead} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {Socket} from "../socket.js" */
/** @import {KnownCards} from "./pool.js" */
import { button, h, redraw } from "../dom.js";
import { select } from "../widgets/fields.js";
import { Columns, packCard, textBeside } from "./pool.js";

export class LookingBack {
  /** @type {PicksRead | undefined} */
  read;
  #socket;
  #cards;
  #at = 0;
  /** @type {string | undefined} */
  #reading;
  #pool = new Columns("cost");

  /** @param {Socket} socket @param {KnownCards} cards @param {number} seat */
  constructor(socket, cards, seat) {
    this.#socket = socket;
    this.#cards = cards;
    socket.send({ type: "read_picks", seat });
  }

  /** One past the last pick shows the deck. @param {number} at */
  #go(at) {
    this.#at = Math.max(0, Math.min(at, this.read?.picks.length ?? 0));
    this.#reading = undefined;
  }

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step || (target instanceof Element && target.matches("input, select"))) return;
    this.#go(this.#at + step);
    redraw();
  }

  /** @param {DraftStatus} status @param {() => void} close @returns {Content} */
  draw(status, close) {
    if (!this.read) return h("p.hint", {}, "Loading…");
    const { seat, picks, pool, deck, automatic } = this.read;
    const [at, pick] = [this.#at, picks[this.#at]];
    const rows = this.#cards.sorted(pick?.pack ?? []);
    const taken = rows.findIndex((row) => row.name === pick.card);
    const cards = rows.map((row, place) =>
      packCard(
        row,
        { key: place, class: place === taken ? "taken" : "passed", onclick: () => (this.#reading = row.name) },
        place === taken && h("b.label", {}, automatic[at] && !status.seats[seat].bot ? "Picked for them" : "Picked"),
      ),
    );
    const number = pick && at - picks.findIndex((each) => each.round === pick.round) + 1;
    const seats = status.seats.map(({ name }, each) => [`${each}`, name]);
    const change = (/** @type {string} */ each) => this.#socket.send({ type: "read_picks", seat: Number(each) });
    const oninput = (/** @type {any} */ event) => this.#go(event.target.valueAsNumber);
    return [
      pick && h("section.pack.replayed", { key: "pack", "aria-label": "Pack" }, cards),
      !pick && deck && this.#pool.draw("Deck", this.#cards.rows(deck)),
      (pick || !deck) && this.#pool.draw("Pool", this.#cards.rows(pick ? pool.slice(0, at) : pool)),
      h(
        "div.draft-bar",
        { key: "bar" },
        this.#reading && textBeside(this.#cards.get(this.#reading)),
        h("p", { role: "status" }, h("b", {}, pick ? `Pack ${pick.round + 1} · Pick ${number}` : "The end")),
        status.revealed
          ? select("Seat", seats, `${seat}`, change)
          : h("p.hint", {}, "Other seats open after the tournament."),
        picks.length > 0 &&
          h(
            "div.stepper",
            {},
            button("‹", () => this.#go(at - 1), { "aria-label": "Previous pick" }),
            h("input", { type: "range", min: 0, max: picks.length, value: `${at}`, oninput, "aria-label": "Pick" }),
            button("›", () => this.#go(at + 1), { "aria-label": "Next pick" }),
          ),
        button("Close", close),
      ),
    ];
  }
}
