/** @import {PrintedRow} from "../decks/cards.js" */
/** @import {Welcome} from "../generated/replies.js" */
/** @import {RequestClient} from "../request_client.js" */
import { card } from "../cards/card.js";
import { ImageFinder } from "../cards/images.js";
import { printedFaces } from "../decks/cards.js";
import { h, redraw } from "../dom.js";
import { latestWelcome } from "../lobby/host.js";

/** The card that the mouse was last on, shown whole and with its image. */
export class PointedCard {
  /** @type {PrintedRow | undefined} */
  #row;
  /** @type {Welcome | undefined} */
  #welcome;
  #finder;

  /** @param {RequestClient} server */
  constructor(server) {
    // Without its link, a card is shown as text.
    const unanswered = () => {};
    this.#finder = new ImageFinder((request) =>
      server.ask(request).then((reply) => this.#finder.receive(reply), unanswered),
    );
  }

  /** Props for an element that stands for this card. @param {PrintedRow} row */
  on(row) {
    const onpointerenter = (/** @type {PointerEvent} */ event) => {
      if (event.pointerType === "touch" || !row.faces) return;
      this.#row = row;
      redraw();
    };
    return { onpointerenter };
  }

  /** Asks for the links to these cards' images. @param {PrintedRow[]} rows */
  findImages(rows) {
    const welcome = latestWelcome();
    if (welcome && welcome !== this.#welcome) this.#finder.receive((this.#welcome = welcome));
    this.#finder.find(rows.flatMap(({ faces = [] }) => faces.map(({ name }) => ({ name }))));
  }

  /** Its words are also where it was pointed at, so a screen reader is spared them. */
  draw() {
    if (!this.#row) return null;
    this.findImages([this.#row]);
    const faces = printedFaces(this.#row).map((face) => card(face));
    return h("div.pointed", { key: "pointed", "aria-hidden": "true" }, faces.slice(0, 2));
  }
}
