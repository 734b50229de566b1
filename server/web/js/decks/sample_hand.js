/** Opening hands from a deck, with mulligans (CR 103.5) and the draws that follow. */

/** @import {PrintedRow} from "./cards.js" */
import { card } from "../cards/card.js";
import { button, counted, h } from "../dom.js";
import { isLand, printedFaces } from "./cards.js";

const OPENING_HAND = 7;

/** @template T @param {T[]} items */
function shuffled(items) {
  const rest = [...items];
  return items.flatMap(() => rest.splice(Math.floor(Math.random() * rest.length), 1));
}

export class SampleHand {
  /** The list that was dealt from, to tell when it has changed. */
  #dealt = "";
  /** One for each copy. @type {PrintedRow[]} */
  #cards = [];
  /** Places in `#cards`, as is the hand. The top comes first. @type {number[]} */
  #library = [];
  /** @type {number[]} */
  #hand = [];
  #mulligans = 0;
  #toBottom = 0;
  #draws = 0;

  /** @param {PrintedRow[]} rows */
  draw(rows) {
    this.#cards = rows.flatMap((row) => Array.from({ length: row.count }, () => row));
    const list = JSON.stringify(rows.map(({ name, count }) => [name, count]));
    if (list !== this.#dealt) this.#deal(0);
    this.#dealt = list;
    const opening = Math.min(OPENING_HAND, this.#cards.length);
    return h(
      "div.sample-hand",
      { key: "hand" },
      h(
        "div.buttons",
        {},
        button("New hand", () => this.#deal(0)),
        button("Mulligan", () => this.#deal(this.#mulligans + 1), {
          disabled: this.#draws > 0 || this.#mulligans >= opening,
        }),
        button("Draw", () => this.#drawCard(), { disabled: this.#toBottom > 0 || !this.#library.length }),
      ),
      h("p", { role: "status", class: this.#toBottom > 0 && "choosing" }, this.#status()),
      h(
        "ul",
        {},
        this.#hand.map((place) => this.#held(place)),
      ),
    );
  }

  #status() {
    if (this.#toBottom) return `Pick ${counted(this.#toBottom, "card")} to put on the bottom.`;
    const lands = this.#hand.filter((place) => isLand(this.#cards[place])).length;
    const drawn = this.#draws ? ` · ${this.#draws} drawn` : "";
    return `${counted(this.#hand.length, "card")}, ${counted(lands, "land")}${drawn} · ${this.#library.length} in the library`;
  }

  /** @param {number} place */
  #held(place) {
    const row = this.#cards[place];
    const [face, otherFace] = printedFaces(row);
    const onclick = () => {
      this.#library.push(...this.#hand.splice(this.#hand.indexOf(place), 1));
      this.#toBottom--;
    };
    const pick = this.#toBottom > 0 && button("", onclick, { "aria-label": `Put ${row.name} on the bottom` });
    return h("li", { key: place }, card(face), otherFace && h("small", {}, `// ${otherFace.name}`), pick);
  }

  /** @param {number} mulligans */
  #deal(mulligans) {
    this.#library = shuffled([...this.#cards.keys()]);
    this.#hand = this.#library.splice(0, OPENING_HAND);
    this.#hand.sort((a, b) => Number(isLand(this.#cards[b])) - Number(isLand(this.#cards[a])) || a - b);
    [this.#mulligans, this.#toBottom, this.#draws] = [mulligans, mulligans, 0];
  }

  #drawCard() {
    this.#hand.push(...this.#library.splice(0, 1));
    this.#draws++;
  }
}
