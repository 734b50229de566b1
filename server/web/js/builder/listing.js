/** A deck list as cards that can be read, counted up and down, and moved. */

/** @import {DeckChecked, ListedCard, Section} from "../generated/replies.js" */
/** @import {Part} from "../dom.js" */
/** @import {Grouping} from "../decks/groups.js" */
/** @import {PointedCard} from "./pointed.js" */
import { hasType, isSignatureSpell, size } from "../decks/cards.js";
import { HEADINGS } from "../decks/forms.js";
import { byKind, rowContents, tinted } from "../decks/rows.js";
import { afterDrawing, button, byId, h } from "../dom.js";
import { definition, withArticle } from "../formats.js";
import { select } from "../widgets/fields.js";
import { printed } from "./printed.js";

const GROUPING = "grouping";
const GROUPINGS = [
  ["type", "By type"],
  ["cost", "By cost"],
];

/** @typedef {[card: Omit<ListedCard, "count">, by: number]} Change */

/** @param {ListedCard[]} listing @param {Change[]} changes */
export function changed(listing, changes) {
  const cards = listing.map((card) => ({ ...card }));
  for (const [card, by] of changes) {
    const same = cards.find((other) => other.name === card.name && other.section === card.section);
    if (same) same.count += by;
    else cards.push({ ...card, count: by });
  }
  return cards.filter((card) => card.count > 0);
}

export class CardListing {
  /** @type {Grouping} */
  #by = localStorage.getItem(GROUPING) === "cost" ? "cost" : "type";
  /** The section and name of the card whose text is on show. */
  #open = "";
  #change;
  #pointed;
  /** @type {{from: unknown[], part: Part} | undefined} */
  #drawn;

  /** @param {(...changes: Change[]) => void} change @param {PointedCard} pointed */
  constructor(change, pointed) {
    this.#pointed = pointed;
    this.#change = change;
  }

  groupingField() {
    const choose = (/** @type {string} */ by) =>
      localStorage.setItem(GROUPING, (this.#by = /** @type {Grouping} */ (by)));
    return select("Group the cards", GROUPINGS, this.#by, choose);
  }

  /**
   * A hundred rows are not described again for each key that is typed elsewhere.
   * @param {ListedCard[]} listing @param {DeckChecked | undefined} report @param {string} format @param {boolean} stale
   */
  draw(listing, report, format, stale) {
    const from = [listing, report, format, stale, this.#by, this.#open];
    if (!this.#drawn?.from.every((each, at) => each === from[at])) {
      this.#drawn = { from, part: this.#sections(listing, report, format, stale) };
    }
    return this.#drawn.part;
  }

  /** @param {ListedCard[]} listing @param {DeckChecked | undefined} report @param {string} format @param {boolean} stale */
  #sections(listing, report, format, stale) {
    /** @type {[string, {name: string}[] | undefined][]} */
    const marks = [
      ["unknown", listing.filter((card) => !card.type_line && card.section !== "aside")],
      ["unsupported", report?.unsupported],
      ["assisted", report?.assisted],
    ];
    const marked = new Map(marks.flatMap(([mark, cards = []]) => cards.map(({ name }) => [name, mark])));
    const sections = HEADINGS.map(([section, heading]) => {
      const cards = listing.filter((card) => card.section === section);
      const groups = byKind(cards, (card) => this.#row(card, marked.get(card.name), format), this.#by);
      return cards.length > 0 && h("section", { key: section }, h("h3", {}, `${heading} · ${size(cards)}`), groups);
    });
    return h(
      "div.listing",
      { key: "listing", id: "listing", tabindex: -1, inert: stale },
      sections,
      !listing.length && h("p.hint", {}, "Add cards from the search, or paste a list as text."),
    );
  }

  /** @param {ListedCard} card @param {string | undefined} mark @param {string} format */
  #row(card, mark, format) {
    const id = `${card.section} ${card.name}`;
    const open = this.#open === id;
    const shown = { ...card, name: card.front_name ?? card.name };
    const toggle = { type: "button", "aria-expanded": `${open}`, onclick: () => (this.#open = open ? "" : id) };
    return [
      h(
        "div.listed",
        { ...tinted(card), ...this.#pointed.on(card) },
        h("button.card-row", toggle, rowContents(shown, mark && h("small", { class: mark }, mark))),
        this.#tool(card, "−", "One fewer", [card, -1]),
        this.#tool(card, "+", "One more", [card, 1]),
      ),
      open && h("div.opened", {}, card.faces?.map(printed), h("div.buttons", {}, this.#moves(card, format))),
    ];
  }

  /** @param {ListedCard} card @param {string} format */
  #moves(card, format) {
    /** @param {string} label @param {Section} section */
    const move = (label, section) =>
      card.section !== section && this.#tool(card, label, label, [card, -1], [{ ...card, section }, 1]);
    const rules = definition(format).commanders;
    const leads =
      rules && (rules.legendary ? ["Legendary"] : [...rules.types, "Background"]).some((type) => hasType(card, type));
    return [
      move("Move one to the deck", "main"),
      move("Move one to the sideboard", "sideboard"),
      leads && move(`Make it ${withArticle(rules.title)}`, "commander"),
      isSignatureSpell(card, format) && move("Make it a signature spell", "commander"),
      card.faces?.[0].text?.startsWith("Companion") && move("Make it the companion", "companion"),
      this.#tool(card, "Remove all", "Remove all", [card, -card.count]),
    ];
  }

  /** @param {ListedCard} card @param {string} label @param {string} title @param {...Change} changes */
  #tool(card, label, title, ...changes) {
    const onclick = () => {
      this.#change(...changes);
      // The row may have gone, and the focus with it.
      afterDrawing(() => document.activeElement === document.body && byId("listing")?.focus({ preventScroll: true }));
    };
    return button(label, onclick, { key: title, "aria-label": `${card.name}: ${title}` });
  }
}
