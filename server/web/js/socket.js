/** @import {Reply} from "./generated/replies.js" */
/** @import {Request} from "./generated/requests.js" */
import { redraw } from "./dom.js";

const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 3000;
/** The server's heartbeat comes every 1.5 s. */
const SILENCE_MS = 3000;
/** After that, for frames that arrived while the page was too busy to read them. */
const CATCHING_UP_MS = 1000;
/** How much longer a silent connection is kept. It doubles while none lasts, since a long frame may be on its way. */
const FIRST_PATIENCE_MS = 4000;
const LONGEST_PATIENCE_MS = 32_000;
const KEY = "key";

/** The secret that this browser's player is known by. The server draws it on the first visit. */
export const playerKey = () => localStorage.getItem(KEY);

/** @param {string | null} key None to be a new guest. */
export const becomePlayer = (key) => (key ? localStorage.setItem(KEY, key) : localStorage.removeItem(KEY));

/** Such as "Firefox on Linux", for the player's list of devices. Browsers name each other too, so the order matters. */
function deviceLabel() {
  const first = (/** @type {Record<string, string>} */ names) =>
    Object.entries(names).find(([sign]) => navigator.userAgent.includes(sign))?.[1];
  const browser = first({ Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" }) ?? "A browser";
  const system = first({
    Android: "Android",
    iPhone: "iPhone",
    iPad: "iPad",
    Mac: "Mac",
    Win: "Windows",
    Linux: "Linux",
  });
  return system ? `${browser} on ${system}` : browser;
}

/**
 * The connection to the server, which comes back by itself. Each new connection begins with a `welcome`, by which time
 * the player has been identified on it.
 */
export class Socket {
  /** The page's time when the server fell silent, until it is heard again. @type {number | undefined} */
  lostAt;
  /** By the calendar, as the page's own time may stand still while the device sleeps. */
  #heardAt = Date.now();
  #patience = FIRST_PATIENCE_MS;
  #beats = 0;
  #wait = FIRST_WAIT_MS;
  /** Either the next attempt, or the watch on the connection's silence. */
  #timer = 0;
  #receive;
  #key;
  /** @type {WebSocket | undefined} */
  #socket;
  #greeted = false;
  /** The key that it last gave. @type {string | null} */
  #given = null;
  #identifying = false;
  #listening = new AbortController();

  /** @param {(reply: Reply) => void} receive @param {() => string | null} [key] */
  constructor(receive, key = playerKey) {
    this.#receive = receive;
    this.#key = key;
    const { signal } = this.#listening;
    addEventListener("online", () => this.#wake(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake(), { signal });
    this.#open();
  }

  get lost() {
    return this.lostAt !== undefined;
  }

  /** Nothing is queued for later: the game may have moved on by then. @param {Request} request */
  send(request) {
    const open = this.#greeted && this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket?.send(JSON.stringify(request));
    return open;
  }

  /** Says who is on the socket, as it does by itself on each new connection. */
  identify() {
    this.#given = this.#key();
    this.#identifying = this.send({ type: "identify", key: this.#given, heartbeat: true, device: deviceLabel() });
  }

  /** Drops the connection, so as to start again from a snapshot. It does not wait for a server that may be gone. */
  restart() {
    if (!this.#socket) return;
    this.#drop();
    this.#lose();
    // Jitter keeps a restarted server from meeting all of its clients at once.
    this.#timer = setTimeout(() => this.#open(), this.#wait * (0.5 + Math.random() / 2));
    this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT_MS);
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
    this.#beats = 0;
  }

  #lose() {
    this.lostAt ??= performance.now();
    redraw();
  }

  /** The device has woken or found a network, so there is no reason to wait. */
  #wake() {
    if (!this.lost && Date.now() - this.#heardAt < SILENCE_MS) return;
    this.#drop();
    this.#lose();
    this.#open();
  }

  #open() {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    this.#socket.onclose = () => this.restart();
    this.#watch();
  }

  /** A connection that died in sleep or with the Wi-Fi may never close. */
  #watch() {
    const after = (/** @type {number} */ wait, /** @type {() => void} */ then) =>
      (this.#timer = setTimeout(then, wait));
    const giveUp = () => {
      if (this.#greeted) this.#patience = Math.min(this.#patience * 2, LONGEST_PATIENCE_MS);
      this.restart();
    };
    const warn = () => {
      this.#lose();
      after(this.#patience, giveUp);
    };
    clearTimeout(this.#timer);
    after(SILENCE_MS, () => after(CATCHING_UP_MS, warn));
  }

  /** @param {Reply} reply */
  #hear(reply) {
    this.#watch();
    this.#heardAt = Date.now();
    if (this.lost) redraw();
    this.lostAt = undefined;
    if (reply.type === "heartbeat") {
      // The first may be ahead of the long frame.
      if (++this.#beats > 1) this.#patience = FIRST_PATIENCE_MS;
      return;
    }
    if (reply.type === "identified") {
      this.#identifying = false;
      if (!reply.key || this.#key !== playerKey) return;
      // Another tab's first visit may have brought a key meanwhile.
      if (this.#key()) this.restart();
      else becomePlayer((this.#given = reply.key));
      return;
    }
    if (reply.type === "error" && this.#key === playerKey && (this.#identifying || reply.code === "signed_out")) {
      this.#identifying = false;
      if (reply.code === "bad_key") becomePlayer(null);
      // Another tab may have changed the key.
      if (reply.code !== "signed_out" || this.#given !== playerKey()) return this.restart();
    }
    if (reply.type === "welcome") {
      this.#greeted = true;
      this.identify();
    } else if (reply.type !== "error") this.#wait = FIRST_WAIT_MS;
    this.#receive(reply);
    redraw();
  }
}
