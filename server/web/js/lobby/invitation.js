/** @import {Reply, TableStatus} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { button, capitalized, h } from "../dom.js";
import { keptSeats, link, seatLink, sitDown } from "../seats.js";
import { Entrant } from "./entrant.js";
import { lobby, seatList } from "./parts.js";
import { Shelf } from "./shelf.js";

/** Where an invitation leads. */
export class InvitationPage {
  #socket;
  #id;
  #invitation;
  #shelf;
  #entrant;
  /** @type {TableStatus | undefined} */
  #table;
  #busy = false;
  #error = "";

  /** @param {Socket} socket @param {string} id @param {string} invitation */
  constructor(socket, id, invitation) {
    this.#socket = socket;
    this.#shelf = new Shelf(socket);
    this.#entrant = new Entrant(this.#shelf);
    this.#id = id;
    this.#invitation = invitation;
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome" || reply.type === "error") this.#busy = false;
    this.#shelf.receive(reply);
    if (reply.type === "welcome") this.#socket.send({ type: "join", table: this.#id });
    if (reply.type === "table") [this.#table, this.#shelf.format] = [reply, reply.format];
    if (reply.type === "seated") sitDown(reply);
    if (reply.type === "error") this.#error = reply.message;
  }

  draw() {
    const seats = this.#table?.seats;
    if (!seats) return lobby(this.#error);
    const open = seats.some((seat) => seat.name === null);
    const sit = () => (this.#busy = this.#socket.send(this.#entrant.takeSeat(this.#id, this.#invitation)));
    const returns = keptSeats()
      .filter((kept) => kept.table === this.#id)
      .map((kept) => h("a.button", { href: seatLink(kept) }, `Return as ${seats[kept.seat].name}`));
    return lobby(
      this.#error,
      open && this.#entrant.draw(),
      h(
        "section.panel",
        {},
        h("h2", {}, open ? `You are invited to a ${capitalized(this.#shelf.format)} table` : "This table is full"),
        seatList(seats),
        h(
          "div.buttons",
          {},
          open && button("Take a seat", sit, { class: "primary", disabled: this.#busy || !this.#entrant.ready }),
          returns,
          h("a.button", { href: link({ table: this.#id }) }, "Watch"),
        ),
      ),
    );
  }
}
