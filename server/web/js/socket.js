/** @import {Reply} from "./generated/replies.js" */
/** @import {Request} from "./generated/requests.js" */
import { redraw } from "./dom.js";

const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 3000;
const SILENCE_MS = 15_000;
const KEY = "key";

/** The secret that this browser's player is known by. The server draws it on the first visit. */
export const playerKey = () => localStorage.getItem(KEY);

/** @param {string} key */
export const becomePlayer = (key) => localStorage.setItem(KEY, key);

/**
 * The connection to the server, which comes back by itself. Each new connection begins with a `welcome`, by which time
 * the player has been identified on it.
 */
export class Socket {
  /** Whether a connection has failed and no other has opened since. */
  lost = false;
  #wait = FIRST_WAIT_MS;
  /** Either the next attempt, or the watch on the connection's silence. */
  #timer = 0;
  #receive;
  #key;
  /** @type {WebSocket | undefined} */
  #socket;
  #greeted = false;
  #listening = new AbortController();

  /** @param {(reply: Reply) => void} receive @param {() => string | null} [key] */
  constructor(receive, key = playerKey) {
    this.#receive = receive;
    this.#key = key;
    addEventListener("online", () => this.#socket ?? this.#open(), { signal: this.#listening.signal });
    this.#open();
  }

  /** Nothing is queued for later: the game may have moved on by then. @param {Request} request */
  send(request) {
    const open = this.#greeted && this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket?.send(JSON.stringify(request));
    return open;
  }

  /** Drops the connection, so as to start again from a snapshot. It does not wait for a server that may be gone. */
  restart() {
    if (!this.#socket) return;
    this.#drop();
    this.lost = true;
    // Jitter keeps a restarted server from meeting all of its clients at once.
    this.#timer = setTimeout(() => this.#open(), this.#wait * (0.5 + Math.random() / 2));
    this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT_MS);
    redraw();
  }

  close() {
    this.#drop();
    this.#listening.abort();
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket?.close();
    this.#socket = undefined;
    this.#greeted = false;
  }

  #open() {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = () => this.restart();
    this.#watch();
  }

  /** A page cannot see the socket's pings, and a connection that died in sleep or with the Wi-Fi may never close. */
  #watch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#identify()) this.#timer = setTimeout(() => this.restart(), SILENCE_MS);
      else this.restart();
    }, SILENCE_MS);
  }

  #identify() {
    return this.send({ type: "identify", key: this.#key() });
  }

  /** @param {Reply} reply */
  #hear(reply) {
    this.#watch();
    if (reply.type === "identified") {
      // Another tab's first visit may have brought a key meanwhile.
      if (reply.key && this.#key()) this.restart();
      else if (reply.key) becomePlayer(reply.key);
      return;
    }
    if (reply.type === "error" && reply.code === "bad_key" && this.#key() === playerKey()) {
      localStorage.removeItem(KEY);
      return this.restart();
    }
    this.lost = false;
    if (reply.type === "welcome") {
      this.#greeted = true;
      this.#identify();
    } else if (reply.type !== "error") this.#wait = FIRST_WAIT_MS;
    this.#receive(reply);
    redraw();
  }
}
