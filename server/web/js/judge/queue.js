/** @import {Calls, QueuedCall, Reply} from "../generated/replies.js" */
/** @import {Socket} from "../socket.js" */
import { notify } from "../table/notifications.js";

const RETRY_MS = 3000;

/** The open calls of the whole server. It needs a socket of its own, on which it is always waiting for an answer. */
export class Queue {
  /** The token's holder, once the server has said. */
  judge = "";
  /** @type {QueuedCall[]} */
  calls = [];
  /** Why the token was turned down. */
  refusal = "";
  #socket;
  #token;
  #retry = 0;

  /** @param {Socket} socket @param {string} token */
  constructor(socket, token) {
    this.#socket = socket;
    this.#token = token;
  }

  get waiting() {
    return this.calls.filter(({ judge }) => !judge);
  }

  ask(wait = false) {
    clearTimeout(this.#retry);
    this.#socket.send({ type: "list_calls", token: this.#token, wait });
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome") this.ask();
    else if (reply.type === "calls") this.#note(reply);
    else if (reply.type === "error" && reply.code === "bad_token")
      Object.assign(this, { judge: "", calls: [], refusal: reply.message });
    else if (reply.type === "error") this.#retry = setTimeout(() => this.ask(), RETRY_MS);
  }

  /** @param {Calls} reply */
  #note({ judge, calls }) {
    const known = new Set(this.waiting.map(({ table }) => table));
    Object.assign(this, { judge, calls });
    const fresh = this.waiting.find(({ table }) => !known.has(table));
    if (fresh) notify(`${fresh.players[fresh.seat]} calls a judge`);
    this.ask(true);
  }
}
