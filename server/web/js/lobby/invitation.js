/** @import {Invited, Reply} from "../generated/replies.js" */
/** @import {Socket} from "../socket.js" */
import { button, capitalized, h } from "../dom.js";
import { checked } from "../protocol.js";
import { link, sitDown } from "../seats.js";
import { SeatForm } from "./seat_form.js";
import { lobby, seatList, homeLink } from "./page.js";
import { labels, USUAL } from "./settings.js";

const FRESH_MS = 3000;

/** Where an invitation, or an open table's entry in the lobby, leads. */
export class InvitationPage {
  #request;
  #seatForm;

  /** @param {Socket} socket @param {string} table @param {string} invitation */
  constructor(socket, table, invitation) {
    this.#request = checked({ type: "read_invitation", table, invitation });
    this.#seatForm = new SeatForm(
      socket,
      () => this.#invited ?? { format: "casual", settings: USUAL },
      () => this.#remedy(),
    );
  }

  #remedy() {
    const { server, task } = this.#seatForm;
    const { table, invitation } = this.#request;
    const refused = "This table does not allow assisted cards, which you would play partly by hand.";
    if (!this.#invited?.may_ask_assisted) return { text: `${refused} One that you create can.` };
    if (this.#invited.assisted_asked) return { text: "The host has been asked to allow assisted cards. Wait here." };
    const ask = async () =>
      server.learn(this.#request, await server.ask({ type: "ask_assisted", table, invitation }), FRESH_MS);
    return {
      text: `${refused} Its host can allow them, and is not told which cards.`,
      button: button("Ask the host", () => task.run(ask)),
    };
  }

  /** @returns {Invited | undefined} */
  get #invited() {
    return this.#seatForm.server.cached(this.#request, FRESH_MS);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#seatForm.server.receive(reply);
    if (reply.type === "invited" && reply.you != null) sitDown({ table: reply.table, seat: reply.you });
  }

  draw() {
    const [seatForm, invited] = [this.#seatForm, this.#invited];
    const { table, invitation = "" } = this.#request;
    const watch = h("a.button", { href: link({ table }) }, "Watch");
    const refusal = !seatForm.task.busy && seatForm.server.refusal(this.#request);
    if (refusal) return lobby({ error: refusal, class: "narrow" }, h("div.buttons", {}, watch, homeLink()));
    if (!invited) return lobby({});
    const { format, settings, seats, name, deck_locked: locked = false } = invited;
    const sit = () => seatForm.task.run(() => seatForm.takeSeat(table, invitation, invited, locked));
    const disabled = locked ? seatForm.task.busy : !seatForm.ready();
    return lobby(
      { error: seatForm.error, tools: seatForm.player.draw(name) },
      h(
        "section.panel.invitation",
        { key: "invitation" },
        h(
          "div",
          {},
          h("h2", {}, `You are invited to a ${capitalized(format)} table`),
          labels(invited, true),
          seatList(seats.map((name) => ({ name }))),
          name && h("p", {}, "This seat is reserved for ", h("b", {}, name), "."),
          locked && h("p", {}, "The seat comes with its cards, so you choose no deck."),
          settings.assisted &&
            h("p.hint", {}, "Decks may hold cards that their controller carries out partly by hand."),
        ),
        h("div.buttons", {}, button("Take a seat", sit, { class: "primary", disabled }), settings.spectators && watch),
      ),
      !locked && seatForm.draw(),
    );
  }
}
