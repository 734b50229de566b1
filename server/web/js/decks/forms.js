/** A deck written out as other programs read it. The server reads each form back to the same deck. */

/** @import {ListedCard, Section} from "../generated/replies.js" */

/**
 * @typedef {object} Form
 * @property {string} name
 * @property {string} extension
 * @property {(cards: ListedCard[], title: string) => string} write A maybeboard is no part of the deck, and is left out.
 * @property {(cards: ListedCard[]) => boolean} [fits] False for a deck that the form cannot tell from another.
 */

/** @type {[Section, string][]} */
export const HEADINGS = [
  ["commander", "Commander"],
  ["companion", "Companion"],
  ["main", "Deck"],
  ["sideboard", "Sideboard"],
  ["aside", "Maybeboard"],
];
const PLAYED = HEADINGS.filter(([section]) => section !== "aside");

/** Programs list a companion in the sideboard too. @param {ListedCard[]} cards @param {Section} section */
function inSection(cards, section) {
  const own = cards.filter((card) => card.section === section).map((card) => ({ ...card }));
  for (const companion of section === "sideboard" ? inSection(cards, "companion") : []) {
    const same = own.find((card) => card.name === companion.name);
    if (same) Object.assign(same, { count: same.count + companion.count, section: "companion" });
    else own.push(companion);
  }
  return own;
}

/** @param {ListedCard} card */
const shortName = (card) => card.front_name ?? card.name;

/** Magic Online writes a split card as Fire/Ice. @param {ListedCard} card */
const onlineName = (card) => shortName(card).replaceAll(" // ", "/");

/** @param {ListedCard[]} cards @param {[Section, string][]} headings @param {(card: ListedCard) => string} nameOf */
function underHeadings(cards, headings, nameOf) {
  const sections = headings.map(([section, heading]) => {
    const lines = inSection(cards, section).map((card) => `${card.count} ${nameOf(card)}\n`);
    return lines.length ? `${heading && `${heading}\n`}${lines.join("")}` : "";
  });
  return sections.filter(Boolean).join("\n");
}

/** The whole list, as it is saved. @param {ListedCard[]} cards */
export const written = (cards) => underHeadings(cards, HEADINGS, (card) => card.name);

/** @param {string} text */
const escaped = (text) => new XMLSerializer().serializeToString(new Text(text)).replaceAll('"', "&quot;");

/** The programs ignore it, and keep both kinds in the sideboard. @param {ListedCard} card */
const role = ({ section }) => (section === "commander" || section === "companion" ? ` role="${section}"` : "");

/** @param {ListedCard[]} cards */
const besideDeck = (cards) => [...inSection(cards, "sideboard"), ...inSection(cards, "commander")];

/** @param {...(string | string[])} lines */
const xml = (...lines) => ['<?xml version="1.0" encoding="UTF-8"?>', ...lines.flat(), ""].join("\n");

/** @param {ListedCard[]} cards */
function magicOnline(cards) {
  const entries = [...inSection(cards, "main"), ...besideDeck(cards)].map((card) => {
    const [side, name] = [card.section !== "main", escaped(onlineName(card))];
    return `  <Cards Quantity="${card.count}" Sideboard="${side}" Name="${name}"${role(card)} />`;
  });
  return xml("<Deck>", entries, "</Deck>");
}

/** @param {ListedCard[]} cards @param {string} title */
function cockatrice(cards, title) {
  /** @param {string} name @param {ListedCard[]} own */
  const zone = (name, own) => [
    `  <zone name="${name}">`,
    ...own.map((card) => `    <card number="${card.count}" name="${escaped(shortName(card))}"${role(card)} />`),
    "  </zone>",
  ];
  return xml(
    '<cockatrice_deck version="1">',
    `  <deckname>${escaped(title)}</deckname>`,
    zone("main", inSection(cards, "main")),
    zone("side", besideDeck(cards)),
    "</cockatrice_deck>",
  );
}

/** A spreadsheet would take a name such as +2 Mace for a formula. @param {string} text */
const cell = (text) => `"${text.replace(/^[-=+@]/, "'$&").replaceAll('"', '""')}"`;

/** @param {ListedCard[]} cards */
function spreadsheet(cards) {
  const rows = PLAYED.flatMap(([section]) =>
    inSection(cards, section).map((card) => `${card.count},${cell(card.name)},${section}\n`),
  );
  return `Count,Name,Section\n${rows.join("")}`;
}

/** @type {[Section, string][]} */
const FORGE = PLAYED.map(([section, heading]) => [section, `[${section === "main" ? "Main" : heading}]`]);

/** @type {[Section, string][]} */
const PLAIN = [
  ["main", ""],
  ["sideboard", "Sideboard"],
];

/** @type {Form[]} */
export const FORMS = [
  {
    name: "Arena, Moxfield",
    extension: "txt",
    write: (cards, title) => `About\nName ${title}\n\n${underHeadings(cards, PLAYED, shortName)}`,
  },
  {
    name: "Plain text",
    extension: "txt",
    write: (cards) => underHeadings(cards, PLAIN, onlineName),
    fits: (cards) => !cards.some(role),
  },
  { name: "Magic Online", extension: "dek", write: magicOnline },
  { name: "Cockatrice", extension: "cod", write: cockatrice },
  {
    name: "Forge",
    extension: "dck",
    write: (cards, title) => `[metadata]\nName=${title}\n${underHeadings(cards, FORGE, shortName)}`,
  },
  { name: "Spreadsheet", extension: "csv", write: spreadsheet },
];
