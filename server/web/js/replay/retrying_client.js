/** @import {Reply} from "../generated/replies.js" */
/** @import {Awaitable, ReplyTo, RequestOf} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { redraw } from "../dom.js";
import { RequestClient } from "../request_client.js";

const PART_BYTES = 2 ** 17;
const RETRY_MS = 400;

/** @param {Blob} blob @returns {Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(new Error("That file cannot be read."));
    reader.readAsDataURL(blob);
  });
}

/** Asks about replays until it is answered: across reconnections, rate limits, and a server that has lost the file. */
export class RetryingClient {
  /** How much of the file has gone, from 0 to 1. */
  sent = 0;
  #requests;
  #file;
  /** @type {(() => void)[]} */
  #waiting = [];
  /** @type {Promise<void> | undefined} */
  #sending;

  /** @param {Socket} socket One that is at no table. @param {File} [file] */
  constructor(socket, file) {
    this.#requests = new RequestClient(socket);
    this.#file = file;
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#requests.receive(reply);
    if (reply.type === "welcome") for (const go of this.#waiting.splice(0)) go();
  }

  /** @template {Awaitable} T @param {RequestOf<T>} request @returns {Promise<ReplyTo<T>>} */
  async ask(request) {
    for (let attempt = 1; ; attempt++) {
      try {
        if (this.#file) await (this.#sending ??= this.#send(this.#file));
        return await this.#askUntilAnswered(request);
      } catch (error) {
        if (!this.#file || Object(error).code !== "not_now" || attempt > 2) throw error;
        this.#sending = undefined;
      }
    }
  }

  /** @template {Awaitable} T @param {RequestOf<T>} request @returns {Promise<ReplyTo<T>>} */
  async #askUntilAnswered(request) {
    for (;;) {
      try {
        return await this.#requests.ask(request);
      } catch (error) {
        const { code } = Object(error);
        if (code && code !== "rate_limited") throw error;
        await new Promise((go) => {
          setTimeout(go, RETRY_MS);
          if (!code) this.#waiting = [...this.#waiting.slice(-20), () => go(0)];
        });
      }
    }
  }

  /** @param {File} file */
  async #send(file) {
    for (let offset = 0; offset < Math.max(file.size, 1); offset += PART_BYTES) {
      const content = await base64(file.slice(offset, offset + PART_BYTES));
      const { received } = await this.#askUntilAnswered({ type: "send_file", size: file.size, offset, content });
      this.sent = received / file.size;
      redraw();
    }
  }
}
