/** @import {Moment} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { button, h } from "../dom.js";

const SEEK_INTERVAL_MS = 60;

/** Looking back through the game. The server sends each moment whole, and the live game goes on meanwhile. */
export class Replay {
  /** The moment on the table instead of the live game. @type {Moment | undefined} */
  shown;
  #socket;
  /** Where the slider is; 0 is live. */
  #wanted = 0;
  #everything = false;
  /** The last request, while it is too soon for another. */
  #asked = "";

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {number} moment */
  seek(moment) {
    this.#wanted = Math.max(1, moment);
    if (!this.#asked) this.#ask();
  }

  /** @param {Moment} moment */
  receive(moment) {
    if (!this.#wanted) return;
    this.shown = moment;
    this.#wanted = Math.min(this.#wanted, moment.moments);
  }

  goLive() {
    this.shown = undefined;
    this.#wanted = 0;
    this.#everything = false;
  }

  /** @param {number} by @param {number} live The live game's moment. */
  step(by, live) {
    const moment = (this.#wanted || live) + by;
    if (moment >= live && !this.#everything) this.goLive();
    else this.seek(moment);
  }

  /** @param {number} live @param {boolean} maySeeAll */
  draw(live, maySeeAll) {
    const last = this.#everything ? (this.shown?.moments ?? live) : live;
    const at = this.#wanted || last;
    const oninput = (/** @type {any} */ event) => this.step(event.target.valueAsNumber - (this.#wanted || live), live);
    const onchange = (/** @type {any} */ event) => {
      this.#everything = event.target.checked;
      this.seek(at);
    };
    return h(
      "section.replay",
      { key: "replay", "data-moment": this.shown?.moment },
      button("‹", () => this.step(-1, live), { "aria-label": "Step back", disabled: at <= 1 }),
      h("input", { type: "range", min: 1, max: last, value: `${at}`, oninput, "aria-label": "Replay" }),
      button("›", () => this.step(1, live), { "aria-label": "Step forward", disabled: at >= last }),
      maySeeAll && h("label", {}, h("input", { type: "checkbox", checked: this.#everything, onchange }), "All hands"),
    );
  }

  /** Dragging the slider must stay under the server's limit on requests. */
  #ask() {
    const request = () => ({ type: "seek", moment: this.#wanted, everything: this.#everything });
    this.#asked = JSON.stringify(request());
    this.#socket.send(request());
    setTimeout(() => {
      const moved = this.#asked !== JSON.stringify(request());
      this.#asked = "";
      if (moved && this.#wanted) this.#ask();
    }, SEEK_INTERVAL_MS);
  }
}
