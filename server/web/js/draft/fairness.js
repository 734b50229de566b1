/** This browser's part in a draft's packs: its nonce, and what the host signed (docs/limited.md). */

/** @import {DraftStatus, OwnSeat, Signed} from "../generated/replies.js" */
import { save } from "../downloads.js";
import { sha256, utf8 } from "../sha256.js";
import { drawNonce } from "../shuffle_setup.js";
import { Stored } from "../stored.js";

/** @typedef {{nonce: string, seat?: number, commitment?: Signed, receipt?: Signed, picks?: Record<number, string>}} Kept */

export class Fairness {
  #stored;
  /** @type {Kept} */
  #kept;
  #draft;
  /** What the server has recorded otherwise than this browser sent or showed it. */
  doubt = "";

  /** @param {string} draft */
  constructor(draft) {
    this.#draft = draft;
    this.#stored = /** @type {Stored<Kept>} */ (new Stored(`draft ${draft} evidence`));
    this.#kept = this.#stored.read() ?? { nonce: drawNonce() };
  }

  /** From now on the nonce is kept. */
  pledge() {
    this.#stored.write(this.#kept);
    return sha256(utf8(this.#kept.nonce));
  }

  /** @param {number} number @param {string} card */
  picked(number, card) {
    this.#kept.picks = { ...this.#kept.picks, [number]: card };
    this.#stored.write(this.#kept);
  }

  /** The nonce to give now, if any. It is never given for a second commitment. @param {DraftStatus} status */
  receive({ commitment, you, stage, rules }) {
    if (!commitment || !you) return undefined;
    const promised = JSON.parse(commitment.text);
    const own = promised.draft === this.#draft && promised.pledges[you.seat] === sha256(utf8(this.#kept.nonce));
    const agreed = own && JSON.stringify(promised.rules) === JSON.stringify(rules);
    this.#kept.commitment ??= commitment;
    this.#kept.receipt ??= you.receipt ?? undefined;
    const due = stage === "shuffling" && you.awaited && agreed && this.#kept.commitment.text === commitment.text;
    if (due) this.#kept.seat ??= you.seat;
    this.#stored.write(this.#kept);
    this.doubt = this.#doubtAboutSeat(you) || this.#doubtAbout(you);
    return due ? this.#kept.nonce : undefined;
  }

  /** A host that could change seats once it has the nonces could take the better packs. @param {OwnSeat} you */
  #doubtAboutSeat({ seat }) {
    const kept = this.#kept;
    const signed = kept.receipt && JSON.parse(kept.receipt.text);
    if (kept.seat !== undefined && kept.seat !== seat)
      return `You had seat ${kept.seat + 1} before the packs were dealt, and the server now gives you seat ${seat + 1}.`;
    const own = !signed || (signed.draft === this.#draft && signed.seat === seat);
    return own ? "" : "The server signed your pool for another seat or draft than yours.";
  }

  /** An audit holds the host to the pool that it signed, and only this browser knows what was picked. @param {OwnSeat} you */
  #doubtAbout({ pool, receipt }) {
    if (receipt && JSON.stringify(JSON.parse(receipt.text).pool) !== JSON.stringify(pool))
      return "The server signed another pool than it shows you.";
    const picks = this.#kept.picks ?? {};
    const at = pool.findLastIndex((_, number) => number in picks);
    if (at < 0 || picks[at] === pool[at]) return "";
    return `You picked ${picks[at]}, and got ${pool[at]}. Unless your time ran out or you picked on another device, the host changed your pick.`;
  }

  saveReceipts() {
    const lines = [this.#kept.commitment, this.#kept.receipt]
      .filter(Boolean)
      .map((each) => `${JSON.stringify(each)}\n`);
    save(`${this.#draft}.receipts.jsonl`, new Blob(lines));
  }
}
