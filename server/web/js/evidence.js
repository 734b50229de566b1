/** @import {Reply, Signed, Snapshot, TableStatus, Update} from "./generated/replies.js" */
/** @import {Request} from "./generated/requests.js" */
/** @import {KeptSeat} from "./seats.js" */
import { redraw } from "./dom.js";
import { keep, seatingIn, seatRecord } from "./seats.js";
import { renews, ShuffleSetup } from "./shuffle_setup.js";
import { sha256, utf8 } from "./sha256.js";

/**
 * @typedef {object} Watched One game, as this tab has followed it.
 * @property {string} id
 * @property {Signed} commitment
 * @property {string | null} [nonce] The one that the host says it has.
 * @property {string} [answers] The digest, from the first snapshot on.
 */

const OTHER_TABS_MS = 250;
const FALSE_SIGNATURE = "The host's signature does not verify.";
/** @type {Record<string, string>} */
const STORED_AS = { vote: "voted", propose: "motion_made", concede_match: "concede" };
/** A seat's own inputs, each with the fields that are stored as they were sent. @type {Record<string, string[]>} */
const COMPARED = {
  answer: ["prompt", "picks", "cancel", "stops"],
  voted: ["yes"],
  motion_made: ["motion"],
  set_stops: ["stops"],
  concede: [],
  repeat: [],
  by_hand: [],
};

const fromHex = (/** @type {string} */ hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {string} answers @param {string} accepted */
const linked = (answers, accepted) => sha256(new Uint8Array([...fromHex(answers), ...utf8(accepted)]));

/** A field that is left out means the same as an empty one. @param {any} value @returns {string} */
function spelled(value) {
  if (!value || typeof value !== "object") return `${value || ""}`;
  if (Array.isArray(value)) return value.length ? JSON.stringify(value) : "";
  const given = Object.keys(value).filter((name) => spelled(value[name]));
  return JSON.stringify(given.sort().map((name) => [name, value[name]]));
}

/** @param {string} kind @param {Record<string, any>} fields */
const meaning = (kind, fields) => [kind, ...(COMPARED[kind] ?? []).map((name) => spelled(fields[name]))].join(" ");

/**
 * What the host has signed for a seat: checked on arrival, and kept for `audit --receipts`.
 *
 * The seat may also be played from another device, so what this browser did not send is only counted. It is doubted if
 * it took the place of something that was sent, and the host goes on to a later request without having refused that.
 */
export class Evidence {
  /** Browsers give cryptography only to pages from HTTPS or localhost. Elsewhere signatures are kept unchecked. */
  static checks = Boolean(crypto.subtle);
  /** The first thing that did not hold. */
  doubt = "";
  /** How often the host has recorded something for this seat that did not come from this browser. */
  elsewhere = 0;
  #kept;
  #setup;
  /** @type {Watched | undefined} */
  #game;
  /** @type {string[]} */
  #unconfirmed = [];
  /** The question whose answer is on its way. @type {unknown} */
  #answering;
  #contested = "";
  #tabs;
  #queue = Promise.resolve();

  /** @param {KeptSeat} kept */
  constructor(kept) {
    this.#kept = kept;
    this.#setup = new ShuffleSetup(kept);
    this.#tabs = new BroadcastChannel(`sent/${kept.table}/${kept.seat}`);
    this.#tabs.onmessage = ({ data }) => this.#unconfirmed.push(data);
    addEventListener("hashchange", () => this.#tabs.close(), { once: true });
    const seating = seatingIn(kept.receipts);
    if (seating) this.#check(() => this.#verify(seating, seating.key));
  }

  /** Keeps the commitment, and says what this seat now owes to the shuffles. @param {TableStatus} table */
  follow(table) {
    this.#noteCommitment(table);
    const { decklist } = table;
    if (decklist) {
      this.#keep(decklist);
      this.#check(() => this.#verify(decklist, decklist.key));
    }
    if (table.seating) this.#renew(table.seating);
    const { due, doubt, elsewhere } = this.#setup.follow(table, this.#all());
    if (doubt) this.#suspect(doubt);
    if (elsewhere) this.#noteElsewhere();
    return due;
  }

  /** Unless the player asked for the change, the old seating stays, and no nonce is given. @param {Signed} seating */
  #renew(seating) {
    const kept = this.#kept;
    kept.allowedAssisted ||= seatRecord(kept.table, kept.seat).allowedAssisted;
    const others = this.#all().filter(({ text }) => text !== seating.text);
    const old = seatingIn(others);
    if (!old || !kept.allowedAssisted || !renews(seating, old)) return;
    kept.receipts = [seating, ...others.filter((signed) => signed !== old)];
    this.#store();
    this.#check(() => this.#verify(seating, old.key));
  }

  /** @param {TableStatus} table */
  #noteCommitment({ game: id, commitment, seats }) {
    if (!id || !commitment) return;
    if (this.#game?.id !== id) {
      this.#game = { id, commitment: this.#keptCommitment(id) ?? commitment };
      this.#keep(commitment);
      this.#check(() => this.#verify(commitment, commitment.key));
    }
    const [game, given] = [this.#game, seats[this.#kept.seat].nonce ?? null];
    if (commitment.text !== game.commitment.text || commitment.key !== game.commitment.key) {
      this.#suspect("The host changed its commitment to the shuffles.");
    } else if (game.nonce && game.nonce !== given) this.#suspect("The host changed your nonce.");
    game.nonce = given;
  }

  /** Call it with every request. @param {Request} request */
  sent(request) {
    this.#setup.sent(request);
    if (request.type === "allow_assisted") {
      this.#kept.allowedAssisted = true;
      this.#store();
    }
    const kind = STORED_AS[request.type] ?? request.type;
    if (!(kind in COMPARED)) return;
    this.#unconfirmed.push(meaning(kind, request));
    this.#tabs.postMessage(meaning(kind, request));
    if (request.type === "answer") this.#check(async () => void (this.#answering = request.prompt));
  }

  /** Call it with every reply. @param {Reply} reply */
  witness(reply) {
    const game = this.#game;
    if (reply.type === "own_deck") this.#setup.confirmed(reply.main);
    if (reply.type === "error" || reply.type === "welcome") {
      this.#check(async () => {
        [this.#answering, this.#contested] = [undefined, ""];
      });
    } else if (game && (reply.type === "snapshot" || reply.type === "update")) {
      if (reply.receipt) this.#keep(reply.receipt);
      this.#check(() => this.#follow(game, reply));
    }
  }

  get count() {
    return this.#kept.receipts.length;
  }

  /** Of every game of the match, as `audit --receipts` reads them. */
  file() {
    return new Blob(this.#all().map((signed) => `${JSON.stringify(signed)}\n`));
  }

  /** @param {Watched} game @param {Snapshot | Update} reply */
  async #follow(game, reply) {
    if (reply.type === "update" && reply.accepted) await this.#accept(game, reply.accepted);
    if (!reply.receipt) return;
    const { spare_key: spare } = JSON.parse(game.commitment.text);
    await this.#verify(reply.receipt, reply.receipt.key === spare ? spare : game.commitment.key);
    const stated = JSON.parse(reply.receipt.text);
    if (reply.type === "snapshot") {
      const known = game.answers;
      if (known && known !== stated.answers) await this.#catchUp(game, known, reply.accepted ?? [], stated.answers);
      game.answers = stated.answers;
    }
    if (stated.answers !== game.answers) this.#suspect("A receipt does not match the answers that you gave.");
    const expected = { game: game.id, seat: this.#kept.seat, head: reply.head, nonce: game.nonce };
    if (Object.entries(expected).some(([field, value]) => stated[field] !== value)) {
      this.#suspect("A receipt does not match this game.");
    }
  }

  /**
   * What was sent on a socket that broke may have been stored, or something else in its place.
   * @param {Watched} game @param {string} known @param {string[]} latest @param {string} stated
   */
  async #catchUp(game, known, latest, stated) {
    const start = latest.findIndex((_, place) => latest.slice(place).reduce(linked, known) === stated);
    if (start < 0) return this.#noteElsewhere();
    for (const accepted of latest.slice(start)) await this.#accept(game, accepted);
  }

  /** @param {Watched} game @param {string} accepted */
  async #accept(game, accepted) {
    const stored = JSON.parse(accepted);
    // Only the tag says what an input is: the rules ignore a field that its kind does not have.
    const [fields, kind] = stored.i === "notice" ? [stored.event, stored.event.e] : [stored, stored.i];
    if (!(await this.#cameFromElsewhere(meaning(kind, fields)))) {
      if (this.#contested) this.#suspect(this.#contested);
    } else if (kind === "answer" && fields.prompt === this.#answering) {
      this.#contested = "The host stored an answer that you did not give.";
    }
    game.answers = linked(game.answers ?? "", accepted);
  }

  /** Another tab's word of what it sent can arrive after the host's. @param {string} recorded */
  async #cameFromElsewhere(recorded) {
    if (!this.#unconfirmed.includes(recorded)) await new Promise((done) => setTimeout(done, OTHER_TABS_MS));
    const place = this.#unconfirmed.indexOf(recorded);
    if (place < 0) this.#noteElsewhere();
    this.#unconfirmed.splice(0, place + 1);
    return place < 0;
  }

  #noteElsewhere() {
    this.elsewhere += 1;
    redraw();
  }

  /** @param {Signed} signed @param {string} host */
  async #verify({ text, key: named, signature }, host) {
    const wellFormed = named === host && /^[0-9a-f]{64} [0-9a-f]{128}$/.test(`${host} ${signature}`);
    if (!wellFormed) return this.#suspect(FALSE_SIGNATURE);
    if (!Evidence.checks) return;
    try {
      const key = await crypto.subtle.importKey("raw", fromHex(host), "Ed25519", false, ["verify"]);
      if (await crypto.subtle.verify("Ed25519", key, fromHex(signature), utf8(text))) return;
      this.#suspect(FALSE_SIGNATURE);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "NotSupportedError")) throw error;
      Evidence.checks = false;
    }
  }

  /** With those that other tabs have kept meanwhile. @param {Signed[]} more */
  #all(...more) {
    const all = [...seatRecord(this.#kept.table, this.#kept.seat).receipts, ...this.#kept.receipts, ...more];
    return [...new Map(all.map((signed) => [signed.signature, signed])).values()];
  }

  /** @param {string} game */
  #keptCommitment(game) {
    return this.#all().find(({ text }) => JSON.parse(text).type === "commitment" && JSON.parse(text).game === game);
  }

  /** @param {Signed} signed */
  #keep(signed) {
    this.#kept.receipts = this.#all(signed);
    this.#store();
  }

  #store() {
    try {
      keep(this.#kept);
    } catch {
      this.#suspect("This browser has no room for your receipts: download them before you leave the page.");
    }
  }

  /** Checks run in the order of arrival, because each adds to the digest. @param {() => Promise<void>} check */
  #check(check) {
    this.#queue = this.#queue.then(check).catch((error) => this.#suspect(`A receipt could not be checked: ${error}`));
  }

  /** @param {string} doubt */
  #suspect(doubt) {
    this.doubt ||= doubt;
    redraw();
  }
}
