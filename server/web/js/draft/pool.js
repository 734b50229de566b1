/** A draft's cards, drawn whole in a pack or as strips in columns. */

/** @import {ListedCard} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
import { card, frameColors, permanentCard, showsImage } from "../cards/card.js";
import { symbol, withSymbols } from "../cards/mana.js";
import { facesWithNotes, withPreview } from "../cards/preview.js";
import { colorsOf, isLand, manaValue, printedFaces, size } from "../decks/cards.js";
import { grouped } from "../decks/groups.js";
import { h } from "../dom.js";
import { printed } from "../builder/printed.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { select } from "../widgets/fields.js";
import { onPhone } from "../widgets/screen.js";

/** The cards that this socket has been told of. */
export class KnownCards {
  /** @type {Map<string, ListedCard>} */
  #cards = new Map();

  /** @param {ListedCard[]} cards */
  learn(cards) {
    for (const each of cards) this.#cards.set(each.name, each);
  }

  /** @param {string} name @returns {ListedCard} */
  get(name) {
    return this.#cards.get(name) ?? { name, count: 1, section: "main" };
  }

  /** One row for each name. @param {string[]} names @returns {ListedCard[]} */
  rows(names) {
    return [...Map.groupBy(names, (name) => name)].map(([name, all]) => ({ ...this.get(name), count: all.length }));
  }

  /** As a pack is laid out: by color, then cost. @param {string[]} names */
  sorted(names) {
    const place = (/** @type {ListedCard} */ row) => {
      const colors = colorsOf(row);
      return isLand(row) ? 7 : colors.length > 1 ? 5 : colors ? "WUBRG".indexOf(colors) : 6;
    };
    return names.map((name) => this.get(name)).sort((a, b) => place(a) - place(b) || manaValue(a) - manaValue(b));
  }
}

/** @param {string[]} names @param {string[]} taken One copy goes for each. */
export function without(names, taken) {
  const left = [...names];
  for (const name of taken) if (left.includes(name)) left.splice(left.indexOf(name), 1);
  return left;
}

/** @param {ListedCard} row */
const preview = (row) =>
  withPreview(() => facesWithNotes(printedFaces(row).map((face) => (showsImage(face) ? card : permanentCard)(face))));

/** @param {ListedCard} row */
const spoken = ({ name, faces = [] }) =>
  faces.map((face) => [face.name, face.mana_cost, face.type_line, face.text].filter(Boolean).join(", ")).join(". ") ||
  name;

/** @param {ListedCard} row @param {Record<string, any>} props @param {...Content} extras */
export function packCard(row, props, ...extras) {
  const [front, back] = printedFaces(row);
  const reverse = back && h("div.reverse", frameColors(back), "↻ ", h("b", {}, back.name));
  const face = card(front, { class: back && "two-faced", "aria-hidden": "true" }, reverse);
  return h("button.pack-card", { type: "button", "aria-label": spoken(row), ...preview(row), ...props }, face, extras);
}

/** All that a card says, at a size that a phone can read. @param {ListedCard} row */
const cardText = (row) => h("div.card-text", {}, row.faces?.map(printed) ?? row.name);

/** For a card of a pack, whose front a phone already shows in full. @param {ListedCard} row */
export function textBeside(row) {
  const faces = row.faces?.slice(onPhone() ? 1 : 0);
  return Boolean(faces?.length) && cardText({ ...row, faces });
}

/** Cards in columns. A click reads a card, unless it has something else to do. */
export class Columns {
  /** @type {import("../decks/groups.js").Grouping} */
  #by;
  /** @type {ListedCard | undefined} */
  #reading;

  /** @param {import("../decks/groups.js").Grouping} by */
  constructor(by) {
    this.#by = by;
  }

  /**
   * @param {string} title @param {ListedCard[]} rows
   * @param {{verb: string, run: (name: string) => void}} [move] @param {...Content} more
   */
  draw(title, rows, move, ...more) {
    const groupings = ["cost", "color", "type"].map((by) => [by, `By ${by}`]);
    const columns = grouped(rows, this.#by).map((group) =>
      h(
        "div.pile",
        { key: group.title },
        h("h3.caption", {}, group.title, h("b", {}, size(group.rows))),
        h(
          "ul",
          {},
          group.rows.map((row) => this.#strip(row, move)),
        ),
      ),
    );
    const close = () => (this.#reading = undefined);
    return h(
      "section.panel.piles",
      { key: title, "aria-label": title },
      h(
        "header",
        {},
        h("h2", {}, title, h("small", {}, size(rows))),
        colorCounts(rows),
        select(`Sort ${title}`, groupings, this.#by, (by) => (this.#by = /** @type {any} */ (by))),
      ),
      rows.length ? h("div.pile-row", {}, columns) : h("p.hint", {}, "No cards yet."),
      more,
      this.#reading && dialog(this.#reading.name, close, cardText(this.#reading), closeButton(close)),
    );
  }

  /** @param {ListedCard} row @param {{verb: string, run: (name: string) => void}} [move] */
  #strip(row, move) {
    const read = () => (this.#reading = row);
    const label = move && `${move.verb} ${row.name}`;
    return h(
      "li",
      { key: row.name, ...frameColors(printedFaces(row)[0]) },
      h(
        "button.strip",
        { type: "button", "aria-label": label, onclick: move ? () => move.run(row.name) : read, ...preview(row) },
        row.count > 1 && h("b", {}, `${row.count}×`),
        h("span.name", {}, row.front_name ?? row.name),
        h("span.cost", {}, withSymbols(row.mana_cost ?? "")),
      ),
      move && h("button.read", { type: "button", "aria-label": `Read ${row.name}`, onclick: read }, "i"),
    );
  }
}

/** @param {ListedCard[]} rows */
function colorCounts(rows) {
  const counts = [..."WUBRG"].map((color) => {
    const count = size(rows.filter((row) => colorsOf(row).includes(color)));
    return count > 0 && h("span", { key: color }, symbol(color), count);
  });
  return h("p.color-counts", {}, counts);
}
