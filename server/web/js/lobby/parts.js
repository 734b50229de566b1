/** What the pages before a game share. */

/** @import {SeatStatus} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
import { h } from "../dom.js";

export const logo = () => h("a.logo", { href: "#" }, h("img", { src: "icon.svg", alt: "" }), "Tapedeck");

/** @param {string} error @param {...Content} content */
export function lobby(error, ...content) {
  return h(
    "main.lobby",
    {},
    h("header", {}, logo(), h("p", {}, "Magic: The Gathering, with every game on tape.")),
    error && h("p.error", { role: "alert" }, error),
    ...content,
    h(
      "footer",
      {},
      "Tapedeck is unofficial Fan Content permitted under the Fan Content Policy. Not approved/endorsed by Wizards. ",
      "Portions of the materials used are property of Wizards of the Coast. ©Wizards of the Coast LLC.",
    ),
  );
}

/** @param {SeatStatus[]} seats */
export function seatList(seats) {
  const row = (/** @type {SeatStatus} */ seat) => h("li", { class: !seat.name && "open" }, seat.name ?? "Open seat");
  return h("ol.seat-list", {}, seats.map(row));
}
