/** A deck as rows of cards, by type. */

/** @import {Content} from "../dom.js" */
import { frameColors } from "../cards/card.js";
import { withSymbols } from "../cards/mana.js";
import { h } from "../dom.js";

/** @typedef {{name: string, count: number, mana_cost?: string, type_line?: string}} Row */

/** A card goes under the first that it is. */
const KINDS = [
  ["Creature", "Creatures"],
  ["Planeswalker", "Planeswalkers"],
  ["Instant", "Instants"],
  ["Sorcery", "Sorceries"],
  ["Land", "Lands"],
  ["Artifact", "Artifacts"],
  ["Enchantment", "Enchantments"],
  ["", "Other"],
];

/** @param {Row[]} rows */
export const size = (rows) => rows.reduce((sum, row) => sum + row.count, 0);

/** Only to sort by. @param {Row} row */
const weight = ({ mana_cost = "" }) =>
  (mana_cost.match(/[^{}]+/g) ?? []).reduce((sum, symbol) => sum + (symbol === "X" ? 0 : parseInt(symbol) || 1), 0);

/** @template {Row} R @param {R[]} rows @param {(row: R) => Content} draw */
export function byKind(rows, draw) {
  const sorted = rows.toSorted((a, b) => weight(a) - weight(b) || a.name.localeCompare(b.name));
  const kindOf = (/** @type {Row} */ row) => KINDS.find(([type]) => (row.type_line ?? "").includes(type))?.[1];
  const groups = KINDS.map(([, kind]) => {
    const own = sorted.filter((row) => kindOf(row) === kind);
    const items = own.map((row) => h("li", { key: row.name }, draw(row)));
    return (
      own.length > 0 && h("section", { key: kind }, h("h4.caption", {}, `${kind} · ${size(own)}`), h("ul", {}, items))
    );
  });
  return h("div.kinds", {}, groups);
}

/** Props that tint a row by its cost. @param {Row} row */
export const tinted = ({ mana_cost = "" }) =>
  frameColors({ colors: [..."WUBRG"].filter((color) => mana_cost.includes(color)).join("") });

/** @param {Row} row @param {Content} [mark] */
export const rowContents = (row, mark) => [
  h("b.copies", {}, row.count),
  h("span.card-name", {}, row.name),
  mark,
  h("span.card-cost", {}, withSymbols(row.mana_cost ?? "")),
];
