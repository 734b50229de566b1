/** Choosing many of a pile of like permanents at once. */

/** @import {Entry} from "./addon.js" */
/** @import {Scene} from "./scene.js" */
import { numberDialog } from "../widgets/dialogs.js";

/** @param {Scene} scene @param {number[]} pile @returns {Entry[]} */
export function pileEntries({ builder, marks, ui }, pile) {
  if (pile.length < 2 || !builder?.takesSeveral || !marks.has(pile[0])) return [];
  const verb = marks.get(pile[0]) === "offered" ? "Choose" : "Take back";
  const some = (/** @type {number} */ count) => builder.clickAll(pile.slice(0, count));
  return [
    { label: `${verb} all ${pile.length}`, run: () => some(pile.length) },
    { label: `${verb} some…`, run: () => ui.open(numberDialog(`${verb} how many?`, verb, pile.length, some)) },
  ];
}
