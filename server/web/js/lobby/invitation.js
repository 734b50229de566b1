/** @import {Reply} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
/** @import {Invited} from "./shapes.js" */
import { button, capitalized, h } from "../dom.js";
import { link, sitDown } from "../seats.js";
import { Entrant } from "./entrant.js";
import { lobby, seatList, wayBack } from "./page.js";
import { labels, USUAL } from "./settings.js";

const FRESH_MS = 3000;

/** Where an invitation, or an open table's entry in the lobby, leads. */
export class InvitationPage {
  #request;
  #entrant;

  /** @param {Socket} socket @param {string} table @param {string} invitation */
  constructor(socket, table, invitation) {
    this.#request = { type: "read_invitation", table, invitation };
    this.#entrant = new Entrant(socket, () => this.#invited ?? { format: "casual", settings: USUAL });
  }

  /** @returns {Invited | undefined} */
  get #invited() {
    return this.#entrant.server.peek(this.#request, FRESH_MS);
  }

  /** @param {Reply & Record<string, any>} reply */
  receive(reply) {
    this.#entrant.server.receive(reply);
    if (`${reply.type}` === "invited" && reply.you != null) sitDown({ table: reply.table, seat: reply.you });
  }

  draw() {
    const [entrant, invited] = [this.#entrant, this.#invited];
    const { table, invitation } = this.#request;
    const watch = h("a.button", { href: link({ table }) }, "Watch");
    const refusal = !entrant.errand.busy && entrant.server.refusal(this.#request);
    if (refusal) return lobby({ error: refusal, class: "narrow" }, h("div.buttons", {}, watch, wayBack()));
    if (!invited) return lobby({});
    const { format, settings, seats, name, deck_locked: locked = false } = invited;
    const sit = () => entrant.errand.run(() => entrant.takeSeat(table, invitation, locked));
    const disabled = locked ? entrant.errand.busy : !entrant.ready();
    return lobby(
      { error: entrant.error, tools: entrant.player.draw(name) },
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
      !locked && entrant.draw(),
    );
  }
}
