/** @import {Reply, Request} from "./protocol.js" */
import { redraw } from "./dom.js";

const FIRST_WAIT_MS = 200;
const LONGEST_WAIT_MS = 3000;

/** The connection to the server, which comes back by itself. Each new connection begins with a `welcome`. */
export class Socket {
  /** Whether a connection has failed and no other has opened since. */
  lost = false;
  #wait = FIRST_WAIT_MS;
  #retry = 0;
  #receive;
  #socket;

  /** @param {(reply: Reply) => void} receive */
  constructor(receive) {
    this.#receive = receive;
    this.#socket = this.#open();
  }

  /** Nothing is queued for later: the game may have moved on by then. @param {Request} request */
  send(request) {
    const open = this.#socket.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(request));
    return open;
  }

  /** Drops the connection, so as to start again from a snapshot. */
  restart() {
    this.#socket.close();
  }

  close() {
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    clearTimeout(this.#retry);
  }

  #open() {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    socket.onmessage = (event) => {
      const reply = JSON.parse(event.data);
      this.lost = false;
      if (reply.type !== "welcome" && reply.type !== "error") this.#wait = FIRST_WAIT_MS;
      this.#receive(reply);
      redraw();
    };
    socket.onclose = () => {
      this.lost = true;
      // Jitter keeps a restarted server from meeting all of its clients at once.
      this.#retry = setTimeout(() => (this.#socket = this.#open()), this.#wait * (0.5 + Math.random() / 2));
      this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT_MS);
      redraw();
    };
    return socket;
  }
}
