import { redraw } from "../dom.js";

const POLL_MS = 500;

/** Long work on the server, which is asked after until it is done. @template {{done: boolean}} T */
export class Polling {
  /** @type {T | undefined} */
  latest;
  error = "";
  #wanted = true;

  /** @param {() => Promise<T>} ask */
  constructor(ask) {
    this.#poll(ask);
  }

  get busy() {
    return !this.error && !this.latest?.done;
  }

  /** The server drops work that nobody asks after. */
  stop() {
    this.#wanted = false;
  }

  /** @param {() => Promise<T>} ask */
  async #poll(ask) {
    try {
      while (this.#wanted && !(this.latest = await ask()).done) await new Promise((go) => setTimeout(go, POLL_MS));
    } catch (error) {
      this.error = Object(error).message;
    }
    redraw();
  }
}
