/** @import {Request, Signed, Snapshot, TableStatus, Update} from "./protocol.js" */
/** @import {KeptSeat} from "./seats.js" */
import { redraw } from "./dom.js";
import { keep } from "./seats.js";

const utf8 = (/** @type {string} */ text) => new TextEncoder().encode(text);
const toHex = (/** @type {Uint8Array} */ bytes) =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (/** @type {string} */ hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** A seat's nonce, and what the host has signed for it: checked on arrival, and kept for `audit --receipts`. */
export class Evidence {
  /** Browsers give cryptography only to pages from HTTPS or localhost. Elsewhere receipts are kept unchecked. */
  static checks = Boolean(crypto.subtle);
  /** The first thing that did not hold. */
  doubt = "";
  #kept;
  #answers = "";
  /** @type {Map<unknown, string>} */
  #sent = new Map();
  #queue = Promise.resolve();

  /** @param {KeptSeat} kept */
  constructor(kept) {
    this.#kept = kept;
  }

  /** Keeps the commitment first, and only then draws a nonce. @param {TableStatus} table @returns {string | undefined} */
  nonceFor({ commitment, seats }) {
    const kept = this.#kept;
    if (!commitment) return undefined;
    if (!kept.commitment) {
      kept.commitment = commitment;
      kept.nonce = toHex(crypto.getRandomValues(new Uint8Array(32)));
      keep(kept);
      this.#check(() => this.#verify(commitment));
    }
    const given = seats[kept.seat].nonce;
    if (commitment.text !== kept.commitment.text) this.#suspect("The host changed its commitment to the shuffles.");
    else if (given && given !== kept.nonce) this.#suspect("The host did not use your nonce.");
    else if (!given) return kept.nonce;
    return undefined;
  }

  /** @param {Request} answer */
  sent(answer) {
    this.#sent.set(answer.prompt, meaning(answer));
  }

  /** @param {Snapshot | Update} reply */
  witness(reply) {
    const { receipt } = reply;
    if (receipt && !this.#kept.receipts.some((kept) => kept.text === receipt.text)) {
      this.#kept.receipts.push(receipt);
      keep(this.#kept);
    }
    this.#check(async () => {
      if (reply.type === "update" && reply.accepted) await this.#accept(reply.accepted);
      if (!receipt) return;
      await this.#verify(receipt);
      const stated = JSON.parse(receipt.text);
      // An answer may have been stored while the connection was down, so a snapshot's digest is taken on trust.
      if (reply.type === "snapshot") this.#answers = stated.answers;
      if (stated.answers !== this.#answers) this.#suspect("A receipt does not match the answers that you gave.");
      if (stated.head !== reply.head || stated.nonce !== this.#kept.nonce || stated.seat !== this.#kept.seat) {
        this.#suspect("A receipt does not match this game.");
      }
    });
  }

  get count() {
    return this.#kept.receipts.length;
  }

  /** JSON Lines, as `audit --receipts` reads them. */
  file() {
    const { commitment, receipts } = this.#kept;
    return new Blob([commitment ?? [], receipts].flat().map((signed) => `${JSON.stringify(signed)}\n`));
  }

  /** @param {string} accepted */
  async #accept(accepted) {
    const stored = JSON.parse(accepted);
    const sent = this.#sent.get(stored.prompt);
    if (sent && sent !== meaning(stored)) this.#suspect("The host stored an answer that you did not give.");
    const chained = new Uint8Array([...fromHex(this.#answers), ...utf8(accepted)]);
    this.#answers = toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", chained)));
  }

  /** @param {Signed} signed */
  async #verify({ text, signature }) {
    const host = fromHex(this.#kept.commitment?.key ?? "");
    const key = await crypto.subtle.importKey("raw", host, "Ed25519", false, ["verify"]);
    if (!(await crypto.subtle.verify("Ed25519", key, fromHex(signature), utf8(text)))) {
      this.#suspect("The host's signature does not verify.");
    }
  }

  /** Checks run in the order of arrival, because each adds to the digest. @param {() => Promise<void>} check */
  #check(check) {
    if (!Evidence.checks) return;
    this.#queue = this.#queue.then(check).catch((error) => this.#suspect(`A receipt could not be checked: ${error}`));
  }

  /** @param {string} doubt */
  #suspect(doubt) {
    this.doubt ||= doubt;
    redraw();
  }
}

/** @param {Record<string, unknown>} answer */
const meaning = (answer) => JSON.stringify([answer.picks ?? [], answer.cancel ?? false]);
