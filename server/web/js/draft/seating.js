/** A draft that has not begun: its terms, its seats and the link that invites to it. */

/** @import {DraftStatus} from "../generated/replies.js" */
/** @import {Socket} from "../socket.js" */
/** @import {Fairness} from "./fairness.js" */
import { button, capitalized, counted, h, list } from "../dom.js";
import { shareable } from "../lobby/host.js";
import { MAX_NAME } from "../lobby/page.js";

export class Seating {
  name = "";
  #socket;
  #fairness;
  #unasked;
  #greeted = false;

  /** @param {Socket} socket @param {Fairness} fairness @param {{sit: boolean, start: boolean}} unasked What is done at once. */
  constructor(socket, fairness, unasked) {
    this.#socket = socket;
    this.#fairness = fairness;
    this.#unasked = unasked;
  }

  /** @param {DraftStatus} status */
  receive({ stage, you, may_start }) {
    if (stage !== "seating") return;
    if (!this.#greeted) this.#socket.send({ type: "read_profile" });
    // Whoever has a seat pledges again, since this may be another device.
    if (!this.#greeted && (you || this.#unasked.sit || this.#unasked.start)) this.#sit();
    else if (this.#unasked.start && may_start) this.#unasked.start = !this.#socket.send({ type: "start_draft" });
    this.#greeted = true;
  }

  /** @param {number} [seat] */
  #sit(seat) {
    if (this.name.trim()) this.#socket.send({ type: "set_name", name: this.name.trim().toWellFormed() });
    this.#socket.send({ type: "sit_in_draft", pledge: this.#fairness.pledge(), seat });
  }

  /** @param {DraftStatus} status */
  draw({ draft, title, rules, rounds, seats, you, left_out, may_start }) {
    const empty = seats.filter((seat) => !seat.name).length;
    const rows = seats.map(({ name, connected }, seat) => {
      const note = seat === you?.seat ? "you" : name && !connected && "not connected";
      const sit = button(you ? "Move here" : "Sit here", () => this.#sit(seat), { title: `Seat ${seat + 1}` });
      return h(
        "li",
        { class: !name && "open" },
        h("bdi", {}, name || "A bot, or a friend"),
        note && h("small", {}, note),
        !name && sit,
      );
    });
    const oninput = (/** @type {any} */ event) => (this.name = event.target.value);
    const terms = [
      capitalized(rules.kind ?? "draft"),
      counted(rounds, "pack") + (rules.pack_size ? ` of ${rules.pack_size}` : ""),
      rules.pick_seconds ? `${rules.pick_seconds} s a pick` : "No timer",
      `Best of ${rules.best_of}`,
    ];
    const start = empty ? `Start with ${counted(empty, "bot")}` : "Start";
    return h(
      "section.panel.waiting.draft-seating",
      {},
      h("h2", {}, title),
      list("ul.labels", terms),
      leftOut(left_out),
      you
        ? shareable("Send this link to your friends", new URL(`#draft=${draft}`, location.href).href)
        : h("label.setting", {}, "Your name", h("input", { value: this.name, maxlength: MAX_NAME, oninput })),
      h("ol.seat-list", {}, rows),
      h(
        "div.buttons",
        {},
        !you && empty > 0 && button("Take a seat", () => this.#sit(), { class: "primary" }),
        may_start && button(start, () => this.#socket.send({ type: "start_draft" }), { class: "primary" }),
        you && button("Leave my seat", () => this.#socket.send({ type: "leave_draft" })),
      ),
      you && !may_start && h("p.hint", {}, "Whoever opened the draft will start it."),
    );
  }
}

/** @param {string[]} faults @param {boolean} [open] */
export const leftOut = (faults, open) =>
  faults.length > 0 &&
  h(
    "details.left-out",
    { open },
    h("summary", {}, "Some cards cannot be played, and are left out"),
    list("ul", faults, { tabindex: "0" }),
  );
