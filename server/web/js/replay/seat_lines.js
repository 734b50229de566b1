/** What the charts with a line for each player share. */

import { h } from "../dom.js";

/** So that no line is told from another by its colour alone. */
const DASHES = ["none", "6 3", "2 3", "10 3 2 3", "12 6", "2 6"];

/** @param {number} seat @param {string} d */
export const seatLine = (seat, d) =>
  h("path.seat-line", { d, "stroke-dasharray": DASHES[seat], "--seat": `var(--seat-${seat})` });

/** Each player's line, name and present value.
 * @param {string} label @param {string[]} players @param {(seat: number) => string | number} value */
export function legend(label, players, value) {
  const entries = players.map((name, seat) =>
    h(
      "li",
      { "--seat": `var(--seat-${seat})` },
      h("svg", { viewBox: "0 0 24 4", "aria-hidden": "true" }, seatLine(seat, "M0 2H24")),
      h("bdi.who", {}, name),
      h("b", {}, value(seat)),
    ),
  );
  return h("ul.seat-legend", { "aria-label": label }, entries);
}
