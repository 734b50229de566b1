/** What a replay's sidebar shows beyond a live table's. */

/** @import {TableView} from "../generated/replies.js" */
/** @import {Words} from "../protocol.js" */
/** @import {Scene} from "../table/scene.js" */
import { h, listed } from "../dom.js";
import { faceOf, inZone } from "../protocol.js";
import { words } from "../table/history.js";

/** @param {string} title @param {TableView} view @param {Words[]} sentences */
function panel(title, view, sentences) {
  const items = sentences.map((sentence) => h("li", {}, words(view, sentence)));
  return items.length > 0 && h("section.sidebar-list", { key: title }, h("h2.caption", {}, title), h("ul", {}, items));
}

/** Those that can be seen, besides the one on the table. @param {Scene} scene */
export function otherHands({ view, you }) {
  const hands = Object.values(view.players).flatMap(({ seat, name }) => {
    const held = inZone(view, "hand").filter(({ owner }) => owner === seat && seat !== you);
    const cards = held.flatMap((card, at) => [
      at ? " · " : ": ",
      { name: faceOf(view, card).name ?? "", face: card.face },
    ]);
    return held.length ? [[{ name, seat }, ...cards]] : [];
  });
  return panel("Hands", view, hands);
}

/** @param {TableView} view @param {Words[]} [effects] */
export const inForce = (view, effects = []) => panel("In force", view, effects);

/** @param {TableView} view */
export function outcome({ status: { winners }, players }) {
  const names = listed(winners?.map((seat) => players[seat].name) ?? []);
  return winners && h("section.outcome", { key: "outcome" }, h("h2", {}, names ? `Won by ${names}` : "No winner"));
}
