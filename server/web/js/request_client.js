/** @import {Reply} from "./generated/replies.js" */
/** @import {Request} from "./generated/requests.js" */
/** @import {Awaitable, ReplyTo, RequestOf} from "./protocol.js" */
/** @import {Socket} from "./socket.js" */
import { redraw } from "./dom.js";
import { ANSWERS } from "./protocol.js";

const RETRY_MS = 2000;
const MOST_KEPT = 100;
const OFFLINE = "The server cannot be reached just now. Try again when it is back.";

/** @typedef {{resolve: (reply: any) => void, reject: (error: Error) => void}} Pending */
/** @typedef {{reply?: any, error?: string, until: number}} Answer */

/** Matches replies to requests, on a socket that is at no table: there each request gets one reply, in order. */
export class RequestClient {
  #socket;
  /** @type {(Pending & {type?: string})[]} */
  #pending = [];
  /** By the request's JSON, the least recently used first. @type {Map<string, Answer>} */
  #answers = new Map();
  /** The types of which a request is on its way. @type {Set<string>} */
  #busy = new Set();

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome") {
      for (const { reject } of this.#pending.splice(0)) reject(new Error(OFFLINE));
      // The server may have come back with other cards.
      this.expire();
    } else if (reply.type === "error") {
      this.#pending.shift()?.reject(Object.assign(new Error(reply.message), { code: reply.code }));
    } else if (reply.type in ANSWERS || (reply.type === "table" && this.#pending[0]?.type === "take_seat")) {
      // Once a seat is taken, the table's own frames arrive too.
      this.#pending.shift()?.resolve(reply);
    }
  }

  /** @template {Awaitable} T @param {RequestOf<T>} request @returns {Promise<ReplyTo<T>>} */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.#socket.send(request)) this.#pending.push({ resolve, reject, type: request.type });
      else reject(new Error(OFFLINE));
    }).finally(redraw);
  }

  /**
   * For drawing: the latest reply, if there is one. The request is sent if there is none or it is too old, and the page
   * is then drawn again. So only what is on show is kept fresh, and nothing in a hidden tab.
   * @template {Awaitable} T @param {RequestOf<T>} request @param {number} [lasts] Milliseconds.
   * @returns {ReplyTo<T> | undefined}
   */
  cached(request, lasts = Infinity) {
    const key = JSON.stringify(request);
    const known = this.#answers.get(key);
    if (known) this.#keep(key, known);
    if ((known?.until ?? 0) <= Date.now() && !this.#busy.has(request.type)) this.#fetch(key, request, lasts);
    return known?.reply;
  }

  /** Whatever is on show is asked for again. */
  expire() {
    for (const answer of this.#answers.values()) answer.until = 0;
    redraw();
  }

  /** Why the latest attempt at it was refused, if it was. @param {Request} request */
  refusal(request) {
    return this.#answers.get(JSON.stringify(request))?.error;
  }

  /**
   * Notes a reply that came by another way.
   * @template {Awaitable} T @param {RequestOf<T>} request @param {ReplyTo<T>} reply @param {number} [lasts]
   */
  learn(request, reply, lasts = Infinity) {
    this.#keep(JSON.stringify(request), { reply, until: this.#expiry(lasts) });
  }

  /** @param {string} key @param {Request} request @param {number} lasts */
  #fetch(key, request, lasts) {
    if (!this.#socket.send(request)) return;
    this.#busy.add(request.type);
    const settle = (/** @type {Omit<Answer, "until">} */ answer, /** @type {number} */ wait) => {
      this.#busy.delete(request.type);
      this.#keep(key, { ...answer, until: this.#expiry(wait) });
    };
    this.#pending.push({
      resolve: (reply) => settle({ reply }, lasts),
      reject: ({ message }) => {
        const reply = this.#answers.get(key)?.reply;
        if (message === OFFLINE) settle({ reply }, 0);
        else settle({ reply, error: message }, RETRY_MS);
      },
    });
  }

  /** @param {number} wait */
  #expiry(wait) {
    if (wait < Infinity) setTimeout(redraw, wait + 20);
    return Date.now() + wait;
  }

  /** @param {string} key @param {Answer} answer */
  #keep(key, answer) {
    this.#answers.delete(key);
    this.#answers.set(key, answer);
    if (this.#answers.size > MOST_KEPT) this.#answers.delete(this.#answers.keys().next().value ?? "");
  }
}

/** Something that the player asked for, which takes a while and may fail. */
export class AsyncTask {
  busy = false;
  error = "";

  /** @param {() => Promise<unknown>} task */
  async run(task) {
    if (this.busy) return;
    [this.busy, this.error] = [true, ""];
    try {
      await task();
    } catch (error) {
      this.error = Object(error).message;
    }
    this.busy = false;
    redraw();
  }
}
