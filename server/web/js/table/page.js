/** @import {Reply} from "../protocol.js" */
/** @import {KeptSeat} from "../seats.js" */
/** @import {Socket} from "../socket.js" */
import { waitingRoom } from "../lobby/waiting.js";
import { ADDONS } from "./addons.js";
import { Game } from "./game.js";
import { Pacer } from "./pacer.js";
import { Tabletop } from "./tabletop.js";

/** A live table, for a player or a spectator. */
export class TablePage {
  #game;
  #top = new Tabletop();
  #pacer = new Pacer((reply) => {
    const asked = this.#game.draft;
    this.#game.receive(reply);
    // An open pile would cover what a new question is about.
    if (this.#game.draft && this.#game.draft !== asked) this.#top.pile = undefined;
    for (const addon of this.#top.addons) addon.receive?.(reply);
  });

  /** @param {Socket} socket @param {string} id @param {KeptSeat | null} kept */
  constructor(socket, id, kept) {
    this.#game = new Game(socket, id, kept);
    this.#top.addons = ADDONS.map((make) => make(this.#game, this.#top));
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#pacer.add(reply);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#game.live) this.#top.press(event);
  }

  draw() {
    const { table, live, you, draft, error } = this.#game;
    return table && live ? this.#top.draw({ ...live, you }, draft) : waitingRoom(table, error);
  }
}
