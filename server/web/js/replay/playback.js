/** @import {Characteristics, HistoryLine, Outline, Position, Stop} from "../generated/replies.js" */
/** @import {Source} from "../generated/requests.js" */
/** @import {Ask} from "../protocol.js" */
import { redraw } from "../dom.js";

export const SPEEDS = [0.5, 1, 2, 4, 8];
const EVENT_MS = 1000;
/** Dragging along the timeline must stay under the server's limit on requests. */
const BETWEEN_SEEKS_MS = 30;

/** Where a step by each unit may land. @satisfies {Record<string, (stops: Stop[], at: number) => unknown>} */
const IS_BOUNDARY = {
  event: (stops, at) => stops[at].lines > (stops[at - 1]?.lines ?? 0),
  move: (stops, at) => stops[at].moment !== stops[at + 1]?.moment,
  turn: (stops, at) => stops[at].turn !== stops[at - 1]?.turn,
  "key moment": (stops, at) => stops[at].key,
};
/** @typedef {keyof typeof IS_BOUNDARY} Unit */

/** One viewer's replay of one game: its timeline and history, and the position on show. Both count from 1. */
export class Playback {
  /** The latest page. @type {Outline | undefined} */
  outline;
  /** @type {Stop[]} */
  stops = [];
  /** @type {HistoryLine[]} */
  history = [];
  /** @type {Characteristics[]} */
  faces = [];
  /** The position that was asked for last; 0 for none. */
  position = 0;
  /** @type {Position | undefined} */
  shown;
  error = "";
  speed = 1;
  /** @type {Promise<void> | undefined} */
  #seeking;
  /** @type {Promise<void> | undefined} */
  #loading;
  #timer = 0;

  /** @param {Ask} ask @param {Source} source */
  constructor(ask, source) {
    this.ask = ask;
    this.source = source;
  }

  get playing() {
    return this.#timer !== 0;
  }

  /** That of the position on show. */
  get stop() {
    return this.stops[(this.shown?.position ?? 0) - 1];
  }

  /** Fetches whatever of the game is not here yet. Throws with the server's reason. */
  load() {
    return (this.#loading ??= this.#load().finally(() => (this.#loading = undefined)));
  }

  /** Settles once the table has caught up. @param {number} position */
  seek(position) {
    this.position = Math.max(1, Math.min(position, this.stops.length));
    return (this.#seeking ??= Promise.resolve().then(() => this.#seek()));
  }

  /** @param {number} line */
  positionOf(line) {
    return this.stops.findIndex(({ lines }) => lines >= line) + 1 || this.stops.length;
  }

  /** The next position of that kind, if there is one. @param {Unit} unit @param {number} by 1 or -1. */
  next(unit, by, from = this.position) {
    for (let at = from - 1 + by; this.stops[at]; at += by) if (IS_BOUNDARY[unit](this.stops, at)) return at + 1;
  }

  /** @param {Unit} unit @param {number} by */
  step(unit, by) {
    this.pause();
    this.seek(this.next(unit, by) ?? (unit === "key moment" ? this.position : by * Infinity));
  }

  play() {
    if (this.position === this.stops.length && !this.outline?.live) this.seek(1);
    this.#wait();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** Nothing is on show any more. */
  leave() {
    this.pause();
    this.position = 0;
    this.shown = undefined;
    this.error = "";
  }

  #wait() {
    this.#timer = setTimeout(() => {
      if (this.position < this.stops.length) this.seek(this.next("event", 1) ?? Infinity);
      if (this.position < this.stops.length || this.outline?.live) this.#wait();
      else this.pause();
    }, EVENT_MS / this.speed);
  }

  async #load() {
    do {
      const page = await this.ask({ type: "open_replay", source: this.source, after: this.stops.length });
      this.outline = page;
      // A table's id means its latest game, and a default viewer depends on who asks. Neither may change now.
      this.source = { ...this.source, game: this.source.game && page.game, as: page.as };
      if (!page.stops.length) return;
      this.stops = this.stops.concat(page.stops);
      this.history = this.history.concat(page.history);
      this.faces = this.faces.concat(page.faces);
    } while (this.stops.length < this.outline.positions);
  }

  async #seek() {
    try {
      while (this.position && this.position !== this.shown?.position) {
        const { position } = this;
        const reply = await this.ask({ type: "seek", source: this.source, position, faces: this.faces.length });
        reply.view.faces = this.faces;
        if (this.position) [this.shown, this.error] = [{ ...reply, position }, ""];
        await new Promise((go) => setTimeout(go, BETWEEN_SEEKS_MS));
      }
    } catch (error) {
      this.pause();
      this.error = Object(error).message;
    }
    this.#seeking = undefined;
    redraw();
  }
}
