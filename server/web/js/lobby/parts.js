/** What the pages before a game share. */

/** @import {Deck, SeatStatus} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
import { frameColors } from "../cards/card.js";
import { symbol } from "../cards/mana.js";
import { h } from "../dom.js";

const MAX_NAME = 40;

export const logo = () => h("a.logo", { href: "#" }, h("img", { src: "icon.svg", alt: "" }), "Tapedeck");

/** @param {string} error @param {...Content} content */
export function lobby(error, ...content) {
  return h(
    "main.lobby",
    {},
    h("header", {}, logo(), h("p", {}, "Magic: The Gathering, with every game on tape.")),
    error && h("p.error", { role: "alert" }, error),
    ...content,
    h(
      "footer",
      {},
      "Tapedeck is unofficial Fan Content permitted under the Fan Content Policy. Not approved/endorsed by Wizards. ",
      "Portions of the materials used are property of Wizards of the Coast. ©Wizards of the Coast LLC.",
    ),
  );
}

/** @param {SeatStatus[]} seats */
export function seatList(seats) {
  const row = (/** @type {SeatStatus} */ seat) => h("li", { class: !seat.name && "open" }, seat.name ?? "Open seat");
  return h("ol.seat-list", {}, seats.map(row));
}

/** A name and a deck, both remembered from last time. */
export class Entrant {
  /** @type {Deck[]} */
  decks = [];
  name = localStorage.getItem("name") ?? "";
  #deck = localStorage.getItem("deck");

  get deck() {
    return (this.decks.find((deck) => deck.id === this.#deck) ?? this.decks[0])?.id;
  }

  /** @param {string} table @param {string} invitation */
  takeSeat(table, invitation) {
    localStorage.setItem("name", this.name);
    localStorage.setItem("deck", this.deck);
    return { type: "take_seat", table, invitation, name: this.name.trim() || "Planeswalker", deck: this.deck };
  }

  draw() {
    const oninput = (/** @type {any} */ event) => (this.name = event.target.value);
    const name = h("input", { value: this.name, maxlength: MAX_NAME, placeholder: "Planeswalker", oninput });
    return [
      h("div.entrant", {}, h("h2", {}, "Choose a deck"), h("label", {}, "Your name", name)),
      h(
        "div.decks",
        { role: "radiogroup", "aria-label": "Deck" },
        this.decks.map((deck) => this.#choice(deck)),
      ),
    ];
  }

  /** @param {Deck} deck */
  #choice(deck) {
    const onchange = () => (this.#deck = deck.id);
    return h(
      "label.deck",
      frameColors(deck),
      h("input", { type: "radio", name: "deck", checked: deck.id === this.deck, onchange }),
      h("span.art", {}, [...deck.colors].map(symbol)),
      h("strong", {}, deck.name),
      h("span.description", {}, deck.description),
    );
  }
}
