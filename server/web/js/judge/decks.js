/** @import {SeatDeck} from "../generated/replies.js" */
import { h, list } from "../dom.js";
import { closeButton, dialog } from "../widgets/dialogs.js";

/** @param {string} title @param {string[]} names */
function tallied(title, names) {
  const copies = Object.entries(Object.groupBy(names.toSorted(), (name) => name));
  const items = copies.map(([name, all]) => `${all?.length} ${name}`);
  return names.length > 0 && h("div", {}, h("h4", {}, `${title} · ${names.length}`), list("ul", items));
}

/** @param {SeatDeck} deck */
function seatDeck({ name, main, sideboard, library }) {
  return h(
    "section",
    { tabindex: 0, "aria-label": name },
    h("h3", {}, h("bdi", {}, name)),
    tallied("Deck", main),
    tallied("Sideboard", sideboard),
    library.length > 0 && h("div", {}, h("h4", {}, "Library, from the top"), list("ol", library)),
  );
}

/** @param {SeatDeck[]} decks @param {() => void} close */
export const decksDialog = (decks, close) =>
  dialog("Decks and libraries", close, h("div.seat-decks", {}, decks.map(seatDeck)), closeButton(close));
