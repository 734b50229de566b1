/** @import {Reply} from "../protocol.js" */
import { redraw } from "../dom.js";

/** The frames whose order tells the game. Answers to what a viewer asks on the side need not wait for them. */
const PACED = ["welcome", "table", "snapshot", "update", "error"];
const BEAT_MS = 550;
/** With more than this waiting, catching up matters more than being followed. */
const LONGEST_BACKLOG = 10;

/** A bot makes a turn's moves at once. This hands them on a beat apart, so that a person can follow. */
export class Pacer {
  /** @type {Reply[]} */
  #waiting = [];
  #resting = false;
  #handle;

  /** @param {(reply: Reply) => void} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @param {Reply} reply */
  add(reply) {
    if (!PACED.includes(reply.type)) return this.#handle(reply);
    this.#waiting.push(reply);
    this.#drain();
  }

  #drain() {
    while (!this.#resting && this.#waiting.length) {
      const [reply] = this.#waiting.splice(0, 1);
      this.#handle(reply);
      if (reply.type === "update" && reply.history && !reply.prompt && !this.#hurried) this.#rest();
    }
  }

  #rest() {
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      this.#drain();
      redraw();
    }, BEAT_MS);
  }

  get #hurried() {
    return document.hidden || this.#waiting.length > LONGEST_BACKLOG || matchMedia("(prefers-reduced-motion)").matches;
  }
}
