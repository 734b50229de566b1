/** The pack in front of a player, and their picks so far. */

/** @import {DraftStatus, OwnSeat} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
/** @import {Fairness} from "./fairness.js" */
/** @import {KnownCards} from "./pool.js" */
import { afterDrawing, button, h } from "../dom.js";
import { formatClock, remaining } from "../match/time.js";
import { onPhone } from "../widgets/screen.js";
import { Columns, packCard, textBeside } from "./pool.js";

/** A card that is selected when so little time is left is taken, rather than one that a bot would choose. */
const LAST_MOMENT_MS = 2000;
const HURRY_MS = 10_000;

export class Picking {
  #socket;
  #cards;
  #fairness;
  #pool = new Columns("cost");
  /** @type {{number: number, at: number, name: string} | undefined} */
  #selected;
  /** The number of a pick that is on its way. @type {number | undefined} */
  #sent;

  /** @param {Socket} socket @param {KnownCards} cards @param {Fairness} fairness */
  constructor(socket, cards, fairness) {
    this.#fairness = fairness;
    this.#socket = socket;
    this.#cards = cards;
  }

  /** What was sent may have been lost or refused. */
  reset() {
    this.#sent = undefined;
  }

  #take() {
    const { number, name } = this.#selected ?? {};
    if (number === undefined || !name || number === this.#sent) return;
    if (!this.#socket.send({ type: "pick_card", number, card: name })) return;
    this.#sent = number;
    this.#fairness.picked(number, name);
  }

  /** @param {DraftStatus & Arrival} status @param {OwnSeat} you @returns {Content} */
  draw(status, you) {
    const number = you.pool.length;
    if (this.#selected && this.#selected.number !== number) {
      this.#selected = undefined;
      afterDrawing(() => {
        scrollTo(0, 0);
        const pack = /** @type {HTMLElement | null} */ (document.querySelector("section.pack"));
        if (document.activeElement === document.body) pack?.focus({ preventScroll: true });
      });
    }
    const selected = this.#selected;
    const left = you.time_left === null ? undefined : remaining(you.time_left, status);
    if (left !== undefined && left < LAST_MOMENT_MS) this.#take();
    const cards = this.#cards.sorted(you.pack).map((row, at) => {
      const chosen = selected?.at === at;
      const onclick = () => (chosen ? this.#take() : (this.#selected = { number, at, name: row.name }));
      return packCard(row, { key: `${number} ${at}`, "aria-pressed": `${chosen}`, onclick, "--order": at });
    });
    const hint = `${onPhone() ? "Tap" : "Click"} a card, and then again to take it.`;
    return [
      h(
        "section.pack",
        { key: "pack", "aria-label": "Pack", tabindex: "-1" },
        cards.length ? cards : h("p.hint", {}, "Waiting for the next pack…"),
      ),
      this.#pool.draw("Your picks", this.#cards.rows(you.pool)),
      h(
        "div.draft-bar",
        { key: "bar" },
        selected && textBeside(this.#cards.get(selected.name)),
        h("p", { role: "status" }, h("b", {}, `Pack ${status.round} of ${status.rounds} · Pick ${status.pick}`)),
        !selected && cards.length > 0 && h("p.hint", {}, hint),
        left !== undefined && h("b.clock", { role: "timer", class: left < HURRY_MS && "hurry" }, formatClock(left)),
        selected && button("Take it", () => this.#take(), { class: "primary", "aria-label": `Take ${selected.name}` }),
      ),
    ];
  }
}
