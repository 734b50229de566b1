/** @import {TableStatus} from "../protocol.js" */
import { button, capitalized, h } from "../dom.js";
import { link } from "../seats.js";
import { lobby, seatList } from "./parts.js";

let copied = "";

/** A link to pass on. @param {string} label @param {string} address */
export function shareable(label, address) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  const copy = () => navigator.clipboard.writeText((copied = address));
  return h(
    "div.share",
    {},
    h("label", {}, label, h("input", { readonly: true, value: address, onfocus })),
    navigator.clipboard && button(copied === address ? "Copied" : "Copy", copy),
  );
}

/** A table whose game has not begun. @param {TableStatus | undefined} status @param {string} error */
export function waitingRoom(status, error) {
  if (!status) return lobby(error, error && h("p", {}, h("a.button", { href: "#" }, "Back to the first page")));
  const { table, invitation, stage, seats, format } = status;
  return lobby(
    error,
    h(
      "section.panel.waiting",
      {},
      h("h2", {}, stage === "seating" ? "Waiting for players" : "Shuffling, as soon as every player is connected"),
      h("p.hint", {}, `Format: ${capitalized(format)}`),
      seatList(seats),
      invitation && shareable("Invitation link", link({ table, invitation })),
      shareable("Link for spectators", link({ table })),
    ),
  );
}
