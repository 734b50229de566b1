/** @import {Reply} from "../generated/replies.js" */
/** @import {Socket} from "../socket.js" */
import { button, h } from "../dom.js";
import { canBeTested, TestDialog } from "../lab/test_dialog.js";
import { DraftSetup } from "../draft/setup.js";
import { latestChallenge, wayToLobby } from "../finding/elsewhere.js";
import { SeatForm } from "./seat_form.js";
import { lobby } from "./page.js";
import { TablePlan } from "./plan.js";
import { TableLists } from "./tables.js";

/** The first page: play a bot, make a table, or go to one. */
export class HomePage {
  #plan = new TablePlan();
  #seatForm;
  #tables;
  #draft;
  /** @type {TestDialog | undefined} */
  #test;

  /** @param {Socket} socket */
  constructor(socket) {
    const remedy = () => ({
      text: "As assisted cards, what is understood works and you do the rest by hand.",
      button: button("Play them as assisted cards", () => (this.#plan.chosen.assisted = true)),
    });
    this.#seatForm = new SeatForm(socket, () => this.#plan, remedy);
    this.#draft = new DraftSetup(this.#seatForm.server, this.#seatForm.player);
    this.#tables = new TableLists(this.#seatForm.server);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#seatForm.server.receive(reply);
  }

  draw() {
    const [plan, seatForm] = [this.#plan, this.#seatForm];
    return lobby(
      {
        error: seatForm.error,
        tools: [h("a.button.to-tournaments", { href: "#tournaments" }, "Tournaments"), seatForm.player.draw()],
      },
      latestChallenge(seatForm.server),
      seatForm.draw([this.#testButton(), plan.formatField()]),
      h(
        "div.columns",
        { key: "columns" },
        h("div.column", {}, plan.draw(seatForm), this.#draft.draw(false)),
        h("div.column", {}, wayToLobby(), this.#tables.draw()),
      ),
      this.#test?.draw(),
    );
  }

  #testButton() {
    const [{ collection, deck: id }, { format }] = [this.#seatForm, this.#plan];
    const deck = id && collection.choice(id, format);
    const title = typeof deck === "object" ? deck.title : collection.starters(format).find((it) => it.id === id)?.name;
    const open = () => {
      if (!deck) return;
      const subject = { deck, title: title ?? "", format, id };
      this.#test = new TestDialog(collection, subject, () => (this.#test = undefined));
    };
    return canBeTested(format) && button("Test this deck", open, { class: "test-deck", disabled: !deck });
  }
}
