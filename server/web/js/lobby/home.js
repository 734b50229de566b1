/** @import {Reply} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { h } from "../dom.js";
import { Entrant } from "./entrant.js";
import { lobby } from "./page.js";
import { TablePlan } from "./plan.js";
import { TableLists } from "./tables.js";

/** The first page: play a bot, make a table, or go to one. */
export class HomePage {
  #plan = new TablePlan();
  #entrant;
  #tables;

  /** @param {Socket} socket */
  constructor(socket) {
    const allowAssisted = () => (this.#plan.chosen.assisted = true);
    this.#entrant = new Entrant(socket, () => this.#plan, allowAssisted);
    this.#tables = new TableLists(this.#entrant.server);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#entrant.server.receive(reply);
  }

  draw() {
    const [plan, entrant] = [this.#plan, this.#entrant];
    return lobby(
      { error: entrant.error, tools: entrant.player.draw() },
      entrant.draw(plan.formatField()),
      h(
        "div.ways",
        { key: "ways" },
        h("div.column", {}, plan.playNow(entrant), plan.draw(entrant)),
        this.#tables.draw(),
      ),
    );
  }
}
