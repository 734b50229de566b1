/** A deck list as cards that can be counted up and down, and written out as text again. */

/** @import {DeckChecked, ListedCard, Section} from "../generated/replies.js" */
import { button, h } from "../dom.js";
import { byKind, rowContents, size, tinted } from "../decks/rows.js";

/** @type {[Section, string][]} */
const HEADINGS = [
  ["commander", "Commander"],
  ["companion", "Companion"],
  ["main", "Deck"],
  ["sideboard", "Sideboard"],
  ["aside", "Maybeboard"],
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

/** In Arena's form, which most programs read. @param {ListedCard[]} listing */
export function written(listing) {
  const sections = HEADINGS.map(([section, heading]) => {
    const lines = listing.filter((card) => card.section === section).map((card) => `${card.count} ${card.name}\n`);
    return lines.length ? `${heading}\n${lines.join("")}` : "";
  });
  return sections.filter(Boolean).join("\n");
}

/**
 * @param {ListedCard[]} listing @param {DeckChecked | undefined} report @param {string} format
 * @param {(...changes: Change[]) => void} change
 */
export function listingView(listing, report, format, change) {
  /** @type {[string, {name: string}[] | undefined][]} */
  const marks = [
    ["unknown", report?.unknown],
    ["unsupported", report?.unsupported],
    ["assisted", report?.assisted],
  ];
  const draw = (/** @type {ListedCard} */ card) => {
    const mark = marks.find(([, cards]) => cards?.some(({ name }) => name === card.name))?.[0];
    /** @param {string} sign @param {string} title @param {...Change} changes */
    const tool = (sign, title, ...changes) =>
      button(sign, () => change(...changes), { title, "aria-label": `${card.name}: ${title}` });
    /** @param {string} sign @param {string} title @param {Section} section */
    const mover = (sign, title, section) => tool(sign, title, [card, -1], [{ ...card, section }, 1]);
    const inMain = card.section === "main";
    const leads = format === "commander" && inMain && /Legendary/.test(card.type_line ?? "");
    const follows = card.section === "sideboard" && /Legendary.*Creature/.test(card.type_line ?? "");
    return h(
      "div.card-row",
      tinted(card),
      rowContents(card, mark && h("small", { class: mark }, mark)),
      h(
        "span.tools",
        {},
        leads && mover("★", "Make it a commander", "commander"),
        follows && mover("★", "Make it the companion", "companion"),
        tool("−", "One fewer", [card, -1]),
        tool("+", "One more", [card, 1]),
        inMain ? mover("⇄", "Move one to the sideboard", "sideboard") : mover("⇄", "Move one to the deck", "main"),
      ),
    );
  };
  const sections = HEADINGS.map(([section, heading]) => {
    const cards = listing.filter((card) => card.section === section);
    return (
      cards.length > 0 &&
      h("section", { key: section }, h("h3", {}, `${heading} · ${size(cards)}`), byKind(cards, draw))
    );
  });
  return h(
    "div.listing",
    {},
    sections,
    !listing.length && h("p.hint", {}, "Add cards from the search, or paste a list as text."),
  );
}
