/** @import {Reply} from "../generated/replies.js" */
/** @import {Arrival} from "../protocol.js" */
import { redraw } from "../dom.js";
import { preferences } from "../preferences.js";

/** The frames that tell the game. Any other is handed on at once, after all that came before it. */
const PACED = ["table", "update"];
/** These bear on no other, so they may overtake. */
const INDEPENDENT = ["cards", "chat", "images", "preview"];
const PAUSE_MS = 550;
/** With more than this waiting, catching up matters more than being followed. */
const LONGEST_BACKLOG = 10;

/** A bot makes a turn's moves at once. This hands them on with pauses between them, so that a person can follow. */
export class ReplyThrottle {
  /** @type {(Reply & Arrival)[]} */
  #waiting = [];
  #resting = 0;
  #handle;

  /** @param {(reply: Reply & Arrival) => void} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @param {Reply & Arrival} reply */
  add(reply) {
    if (INDEPENDENT.includes(reply.type)) return this.#handle(reply);
    this.#waiting.push(reply);
    if (this.#hurried) this.#wake();
    else this.#drain();
  }

  #drain() {
    while (!this.#resting && this.#waiting.length) {
      const [reply] = this.#waiting.splice(0, 1);
      this.#handle(reply);
      if (reply.type === "update" && reply.history && !reply.prompt && !this.#hurried) this.#rest();
    }
  }

  #rest() {
    this.#resting = setTimeout(() => this.#wake(), PAUSE_MS);
  }

  #wake() {
    clearTimeout(this.#resting);
    this.#resting = 0;
    this.#drain();
    redraw();
  }

  get #hurried() {
    const onTheClock = this.#waiting.some((reply) => reply.type === "update" && reply.prompt && reply.clocks);
    const awaited = this.#waiting.some(({ type }) => !PACED.includes(type));
    const behind = onTheClock || awaited || this.#waiting.length > LONGEST_BACKLOG;
    return behind || document.hidden || !preferences.paced || matchMedia("(prefers-reduced-motion)").matches;
  }
}
