/** @import {FaceFacts} from "../generated/replies.js" */
import { rulesText, withSymbols } from "../cards/mana.js";
import { h } from "../dom.js";

/** All that a face says, as running text. @param {FaceFacts} face */
export function printed({ name, mana_cost = "", type_line, text = "", power, toughness, loyalty, defense }) {
  const numbers = power ? `${power}/${toughness}` : (loyalty ?? defense);
  return h(
    "div.printed",
    {},
    h("div", {}, h("b", {}, name), h("span.card-cost", {}, withSymbols(mana_cost))),
    h("div.hint", {}, h("span", {}, type_line), numbers),
    text && h("p", {}, rulesText(text, name)),
  );
}
