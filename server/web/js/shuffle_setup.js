/** @import {Signed, TableStatus} from "./generated/replies.js" */
/** @import {Request} from "./generated/requests.js" */
/** @import {KeptSeat} from "./seats.js" */
import { sha256, utf8 } from "./sha256.js";

/** @typedef {{due?: Request, doubt?: string, elsewhere?: boolean}} Findings */

const drawNonce = () =>
  [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const sorted = (/** @type {string[]} */ names) => JSON.stringify([...names].sort());

/** A seat's part in the shuffles. It gives its nonce only for the deck and the table that it agreed to. */
export class ShuffleSetup {
  #kept;
  /** The decks that this tab has sent since the last game. @type {string[]} */
  #decks = [];

  /** @param {KeptSeat} kept */
  constructor(kept) {
    this.#kept = kept;
  }

  /** @param {Request} request */
  sent(request) {
    if (request.type === "sideboard" && request.main) this.#decks.push(sorted(request.main));
  }

  /**
   * A nonce is stored from its pledge until its game begins, and with it the commitment that it was given for: the
   * host then knows it, so it must never go into another.
   * @param {TableStatus} status @param {Signed} [seating] @returns {Findings}
   */
  follow(status, seating) {
    const { table, stage, seats, games = [], commitment } = status;
    const seat = this.#kept.seat;
    const slot = `nonce/${table}/${seat}/${games.length - Number(stage === "playing")}`;
    const [stored, givenFor] = localStorage.getItem(slot)?.split(" ") ?? [];
    let nonce = stored;
    if (seats[seat].pledge_due) {
      if (!nonce || givenFor) localStorage.setItem(slot, (nonce = drawNonce()));
      return { due: { type: "pledge", pledge: sha256(utf8(nonce)) } };
    }
    if (nonce && stage === "playing") {
      localStorage.removeItem(slot);
      return { elsewhere: nonce !== seats[seat].nonce };
    }
    if (stage !== "shuffling" || !commitment) return {};
    const committed = JSON.parse(commitment.text);
    const again = givenFor && givenFor !== commitment.signature;
    const doubt = again
      ? "The host committed again after it had your nonce."
      : this.#breach(status, committed, seating);
    if (doubt) return { doubt };
    const elsewhere = this.#changedElsewhere(status);
    if (!nonce || committed.seats[seat].pledge !== sha256(utf8(nonce))) return { elsewhere };
    localStorage.setItem(slot, `${nonce} ${commitment.signature}`);
    return { due: { type: "nonce", nonce }, elsewhere };
  }

  /** @param {TableStatus} status @param {any} committed @param {Signed} [seating] */
  #breach({ format, settings, assisted = false, decklist }, { terms, seats, match }, seating) {
    const rules = match?.rules ?? { format, best_of: settings.best_of };
    const sameRules = rules.format === format && rules.best_of === settings.best_of;
    if (!sameRules || terms.assisted !== assisted || !terms.clocks !== !settings.clock) {
      return "The host committed to other terms than the table's.";
    }
    if (match?.number === 1 && match.chooser !== null) return "The host named who starts, instead of drawing lots.";
    if (match?.number > 1 && !decklist) return "The host did not say which deck it has committed to.";
    if (seating && seats[this.#kept.seat].seating !== sha256(utf8(seating.text))) {
      return "The host did not commit to the deck that you sat down with.";
    }
    return "";
  }

  /** @param {TableStatus} status */
  #changedElsewhere({ decklist }) {
    const sent = decklist ? this.#decks.splice(0) : [];
    return sent.length > 0 && !sent.includes(sorted(JSON.parse(decklist?.text ?? "").deck));
  }
}

/**
 * Whether the host signed for the starter deck or the list that was sent, and for the usual stops.
 * @param {Signed} seating @param {any} choice
 */
export function isSignedFor(seating, choice) {
  const told = (/** @type {any} */ deck) => JSON.stringify([deck?.text ?? deck ?? null, deck?.commanders ?? []]);
  const { sent, stops } = JSON.parse(seating.text);
  return !stops && told(sent) === told(choice);
}

/** Whether it says all that the old seating said, but allows assisted cards. @param {Signed} renewed @param {Signed} old */
export function renews(renewed, old) {
  const agreed = JSON.parse(old.text);
  const expected = { ...agreed, rules: { ...agreed.rules, assisted: true } };
  return renewed.key === old.key && JSON.stringify(JSON.parse(renewed.text)) === JSON.stringify(expected);
}
