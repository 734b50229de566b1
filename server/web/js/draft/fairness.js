/** This browser's part in a draft's packs: its nonce, and what the host signed (docs/limited.md). */

/** @import {DraftStatus, Signed} from "../generated/replies.js" */
import { save } from "../downloads.js";
import { sha256, utf8 } from "../sha256.js";
import { drawNonce } from "../shuffle_setup.js";
import { Stored } from "../stored.js";

/** @typedef {{nonce: string, commitment?: Signed, receipt?: Signed}} Kept */

export class Fairness {
  #stored;
  /** @type {Kept} */
  #kept;
  #draft;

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

  /** The nonce to give now, if any. It is never given for a second commitment. @param {DraftStatus} status */
  receive({ commitment, you, stage, rules }) {
    if (!commitment || !you) return undefined;
    const promised = JSON.parse(commitment.text);
    const own = promised.draft === this.#draft && promised.pledges[you.seat] === sha256(utf8(this.#kept.nonce));
    const agreed = own && JSON.stringify(promised.rules) === JSON.stringify(rules);
    this.#kept.commitment ??= commitment;
    this.#kept.receipt ??= you.receipt ?? undefined;
    this.#stored.write(this.#kept);
    const due = stage === "shuffling" && you.awaited && agreed && this.#kept.commitment.text === commitment.text;
    return due ? this.#kept.nonce : undefined;
  }

  saveReceipts() {
    const lines = [this.#kept.commitment, this.#kept.receipt]
      .filter(Boolean)
      .map((each) => `${JSON.stringify(each)}\n`);
    save(`${this.#draft}.receipts.jsonl`, new Blob(lines));
  }
}
