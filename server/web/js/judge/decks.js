/** @import {SeatDeck} from "./shapes.js" */
import { button, h } from "../dom.js";
import { dialog } from "../table/dialogs.js";

/** @param {string} title @param {string[]} names */
function tallied(title, names) {
  const copies = Object.entries(Object.groupBy(names.toSorted(), (name) => name));
  const items = copies.map(([name, all]) => h("li", {}, `${all?.length} ${name}`));
  return names.length > 0 && h("div", {}, h("h4", {}, `${title} · ${names.length}`), h("ul", {}, items));
}

/** @param {SeatDeck} deck */
function seatDeck({ name, main, sideboard, library }) {
  const order = h(
    "ol",
    {},
    library.map((card) => h("li", {}, card)),
  );
  return h(
    "section",
    { tabindex: 0, "aria-label": name },
    h("h3", {}, h("bdi", {}, name)),
    tallied("Deck", main),
    tallied("Sideboard", sideboard),
    library.length > 0 && h("div", {}, h("h4", {}, "Library, from the top"), order),
  );
}

/** @param {SeatDeck[]} decks @param {() => void} close */
export const decksDialog = (decks, close) =>
  dialog("Decks and libraries", close, h("div.seat-decks", {}, decks.map(seatDeck)), button("Close", close));
