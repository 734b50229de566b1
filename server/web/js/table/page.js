/** @import {Reply} from "../protocol.js" */
/** @import {KeptSeat} from "../seats.js" */
/** @import {Socket} from "../socket.js" */
import { h } from "../dom.js";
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
    this.#game.interlude.receive(reply);
    // An open pile, or one opponent enlarged, would hide what a new question is about.
    const { draft } = this.#game;
    if (draft && draft !== asked) this.#top.pile = undefined;
    if (draft && draft !== asked && draft.prompt.kind !== "choose_action") this.#top.enlarged = undefined;
    for (const addon of this.#top.addons) addon.receive?.(reply);
  });

  /** @param {Socket} socket @param {string} id @param {KeptSeat | null} kept @param {string} [judge] A token. */
  constructor(socket, id, kept, judge = "") {
    this.#game = Object.assign(new Game(socket, id, kept), { judge });
    this.#top.addons = ADDONS.map((make) => make(this.#game, this.#top));
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#pacer.add(Object.assign(reply, { arrived: performance.now() }));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#game.live && !this.#game.interlude.covers()) this.#top.press(event);
  }

  draw() {
    const { live, you, draft, paused, error, interlude } = this.#game;
    if (!live || interlude.covers()) {
      const between = this.#top.addons.map((addon) => addon.between?.());
      return [interlude.draw(error), h("aside.between", {}, between)];
    }
    return this.#top.draw({ ...live, you }, paused ? undefined : draft);
  }
}
