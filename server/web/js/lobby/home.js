/** @import {Reply} from "../generated/replies.js" */
/** @import {Socket} from "../socket.js" */
import { button, h } from "../dom.js";
import { SeatForm } from "./seat_form.js";
import { lobby } from "./page.js";
import { TablePlan } from "./plan.js";
import { TableLists } from "./tables.js";

/** The first page: play a bot, make a table, or go to one. */
export class HomePage {
  #plan = new TablePlan();
  #seatForm;
  #tables;

  /** @param {Socket} socket */
  constructor(socket) {
    const remedy = () => ({
      text: "As assisted cards, what is understood works and you do the rest by hand.",
      button: button("Play them as assisted cards", () => (this.#plan.chosen.assisted = true)),
    });
    this.#seatForm = new SeatForm(socket, () => this.#plan, remedy);
    this.#tables = new TableLists(this.#seatForm.server);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#seatForm.server.receive(reply);
  }

  draw() {
    const [plan, seatForm] = [this.#plan, this.#seatForm];
    return lobby(
      { error: seatForm.error, tools: seatForm.player.draw() },
      seatForm.draw(plan.formatField()),
      h("div.columns", { key: "columns" }, h("div.column", {}, plan.draw(seatForm)), this.#tables.draw()),
    );
  }
}
