/** A deck as rows of cards. */

/** @import {Content} from "../dom.js" */
/** @import {Row} from "./cards.js" */
/** @import {Grouping} from "./groups.js" */
import { frameColors } from "../cards/card.js";
import { withSymbols } from "../cards/mana.js";
import { h } from "../dom.js";
import { size } from "./cards.js";
import { grouped } from "./groups.js";

/** @template {Row} R @param {R[]} cards @param {(row: R) => Content} draw @param {Grouping} [by] */
export function byKind(cards, draw, by = "type") {
  const groups = grouped(cards, by).map(({ title, rows }) => {
    const items = rows.map((row) => h("li", { key: row.name }, draw(row)));
    return h("section", { key: title }, h("h4.caption", {}, `${title} · ${size(rows)}`), h("ul", {}, items));
  });
  return h("div.kinds", {}, groups);
}

/** Props that tint a row by its cost, or a land's by its mana. @param {Row} row */
export const tinted = ({ mana_cost, makes = "" }) =>
  frameColors({ colors: [..."WUBRG"].filter((color) => (mana_cost || makes).includes(color)).join("") });

/** @param {Row} row @param {Content} [mark] */
export const rowContents = (row, mark) => [
  h("b.copies", {}, row.count),
  h("span.card-name", {}, row.name),
  mark,
  h("span.card-cost", {}, withSymbols(row.mana_cost ?? "")),
];
