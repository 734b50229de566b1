/** @import {Signed, TableStatus} from "./generated/replies.js" */
/** @import {Request} from "./generated/requests.js" */
/** @import {KeptSeat} from "./seats.js" */
import { described } from "./lobby/house_rules.js";
import { seatingIn } from "./seats.js";
import { sha256, utf8 } from "./sha256.js";

/** @typedef {{format: string, settings: Partial<TableStatus["settings"]>}} Terms A table's, as its player is shown them. */
/** @typedef {{due?: Request, doubt?: string, elsewhere?: boolean}} Findings */

const AS_BEFORE = "the deck of the game before";

export const drawNonce = () =>
  [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const sorted = (/** @type {string[]} */ names) => JSON.stringify([...names].sort());

/** A seat's part in the shuffles. It gives its nonce only for the deck and the table that it agreed to. */
export class ShuffleSetup {
  #kept;
  /** Where the decks are stored that the next game may have: the last that the host confirmed, and those sent since. */
  #decksSlot;
  /** The signature of the last decklist that was compared with them. */
  #compared = "";

  /** @param {KeptSeat} kept */
  constructor(kept) {
    this.#kept = kept;
    this.#decksSlot = `decks/${kept.table}/${kept.seat}`;
  }

  /** @param {Request} request */
  sent(request) {
    if (request.type === "sideboard" && request.main)
      this.#storeDecks([...this.#possibleDecks(), sorted(request.main)]);
  }

  /** Once the host says that it has a deck, it cannot go back to an earlier one. @param {string[]} main */
  confirmed(main) {
    const decks = this.#possibleDecks();
    if (decks.includes(sorted(main))) this.#storeDecks(decks.slice(decks.indexOf(sorted(main))));
  }

  /** @returns {string[]} */
  #possibleDecks() {
    return JSON.parse(localStorage.getItem(this.#decksSlot) ?? "null") ?? [AS_BEFORE];
  }

  /** @param {string[]} decks */
  #storeDecks(decks) {
    localStorage.setItem(this.#decksSlot, JSON.stringify(decks));
  }

  /**
   * A nonce is stored from its pledge until its game begins, and with it the commitment that it was given for: the
   * host then knows it, so it must never go into another.
   * @param {TableStatus} status @param {Signed[]} receipts @returns {Findings}
   */
  follow(status, receipts) {
    const { table, stage, seats, games = [], commitment } = status;
    const seat = this.#kept.seat;
    const slot = `nonce/${table}/${seat}/${games.length - Number(stage === "playing")}`;
    const [stored, givenFor] = localStorage.getItem(slot)?.split(" ") ?? [];
    let nonce = stored;
    if (stage === "playing" || stage === "over") localStorage.removeItem(this.#decksSlot);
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
      : this.#breach(status, committed, seatingIn(receipts));
    if (doubt) return { doubt };
    const elsewhere = this.#changedElsewhere(status, receipts);
    if (!nonce || committed.seats[seat].pledge !== sha256(utf8(nonce))) return { elsewhere };
    localStorage.setItem(slot, `${nonce} ${commitment.signature}`);
    return { due: { type: "nonce", nonce }, elsewhere };
  }

  /** @param {TableStatus} status @param {any} committed @param {Signed} [seating] */
  #breach(status, committed, seating) {
    const { table, game, games = [], settings, assisted = false, decklist } = status;
    const { terms, seats, match } = committed;
    const [seat, number] = [this.#kept.seat, games.length + 1];
    if (committed.game !== game || !`${game}-`.startsWith(`${table}-${number}-`)) {
      return "The host committed to another game than this table's next.";
    }
    // What release 0.1.0 committed to before an upgrade has no match.
    const agreed = seating && JSON.parse(seating.text).rules;
    const sameRules = match ? hasTerms(match.rules, status) : !seating;
    const asAgreed = !agreed || JSON.stringify(agreed) === JSON.stringify(match?.rules);
    const time = settings.clock?.time ?? 0;
    const sameClocks = !terms.clocks === !time && (number > 1 || !time || terms.clocks[seat] === 1000 * time);
    if (!sameRules || !asAgreed || !sameClocks || terms.assisted !== assisted) {
      return "The host committed to other terms than the table's.";
    }
    if (match && number === 1 && match.chooser !== null) return "The host named who starts, instead of drawing lots.";
    const listed = decklist && JSON.parse(decklist.text);
    if (match && number > 1 && !(listed?.type === "decklist" && listed.game === game && listed.seat === seat)) {
      return "The host did not say which deck it has committed to.";
    }
    if (seating && seats[seat].seating !== sha256(utf8(seating.text))) {
      return "The host did not commit to the deck that you sat down with.";
    }
    return "";
  }

  /** @param {TableStatus} status @param {Signed[]} receipts */
  #changedElsewhere({ game, decklist }, receipts) {
    if (!decklist || decklist.signature === this.#compared) return false;
    this.#compared = decklist.signature;
    const before = receipts.map(({ text }) => JSON.parse(text)).findLast((said) => said.deck && said.game !== game);
    const deck = sorted(JSON.parse(decklist.text).deck);
    const unchanged = !before || sorted(before.deck) === deck;
    return !this.#possibleDecks().some((each) => each === deck || (each === AS_BEFORE && unchanged));
  }
}

/** @param {any} rules As the host signs them. @param {Terms} terms */
function hasTerms(rules, { format, settings: { best_of = 1, assisted = false, clock, house_rules } }) {
  const shown = { format, best_of, assisted, time: clock?.time ?? null, increment: clock?.increment ?? 0 };
  const sameHouse = JSON.stringify(described(rules.house_rules)) === JSON.stringify(described(house_rules));
  return sameHouse && Object.entries(shown).every(([name, value]) => rules[name] === value);
}

/**
 * Throws unless the host signed for this seat, the starter deck or list that was sent, and the usual stops.
 * @param {{table: string, seat: number, seating?: Signed | null}} seated
 * @param {any} [choice] @param {Terms} [terms] Those that the player was shown.
 */
export function checkSeating({ table, seat, seating }, choice, terms) {
  const told = (/** @type {any} */ deck) => JSON.stringify([deck?.text ?? deck ?? null, deck?.commanders ?? []]);
  const said = JSON.parse(seating?.text ?? "{}");
  if (said.type !== "seating" || said.table !== table || said.seat !== seat) {
    throw new Error("The host did not sign for your seat.");
  }
  if (said.stops || told(said.sent) !== told(choice)) {
    throw new Error("The host signed for another deck or other stops than you chose.");
  }
  if (terms && !hasTerms(said.rules, terms)) throw new Error("The host signed for other terms than you were shown.");
}

/** Whether it says all that the old seating said, but allows assisted cards. @param {Signed} renewed @param {Signed} old */
export function renews(renewed, old) {
  const agreed = JSON.parse(old.text);
  const expected = { ...agreed, rules: { ...agreed.rules, assisted: true } };
  return renewed.key === old.key && JSON.stringify(JSON.parse(renewed.text)) === JSON.stringify(expected);
}
