/** @import {Reply} from "../generated/replies.js" */
/** @import {KeptSeat} from "../seats.js" */
/** @import {Socket} from "../socket.js" */
import { h } from "../dom.js";
import { ADDONS } from "./addons.js";
import { Game } from "./game.js";
import { ReplyThrottle } from "./reply_throttle.js";
import { TableUi } from "./table_ui.js";

/** A live table, for a player or a spectator. */
export class TablePage {
  #game;
  #ui = new TableUi();
  #throttle = new ReplyThrottle((reply) => {
    const asked = this.#game.builder;
    this.#game.receive(reply);
    this.#game.betweenGames.receive(reply);
    // An open pile, or one opponent enlarged, would hide what a new question is about.
    const { builder } = this.#game;
    if (builder && builder !== asked) this.#ui.pile = undefined;
    if (builder && builder !== asked && builder.prompt.kind !== "choose_action") this.#ui.enlarged = undefined;
    for (const addon of this.#ui.addons) addon.receive?.(reply);
  });

  /** @param {Socket} socket @param {string} id @param {KeptSeat | null} kept @param {string} [judge] A token. */
  constructor(socket, id, kept, judge = "") {
    this.#game = Object.assign(new Game(socket, id, kept), { judge });
    this.#ui.addons = ADDONS.map((make) => make(this.#game, this.#ui));
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#throttle.add(Object.assign(reply, { arrived: performance.now() }));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (this.#game.live && !this.#game.betweenGames.covers()) this.#ui.press(event);
  }

  draw() {
    const { live, you, builder, caution, paused, error, betweenGames } = this.#game;
    if (!live || betweenGames.covers()) {
      const between = this.#ui.addons.map((addon) => addon.between?.());
      const chat = this.#ui.addons.map((addon) => addon.chat?.());
      return [betweenGames.draw(error, chat), h("aside.between", {}, between)];
    }
    return this.#ui.draw({ ...live, you }, paused ? undefined : (caution ?? builder));
  }
}
