/** What the pages before and between games share. */

/** @import {Seat} from "./shapes.js" */
/** @import {Content} from "../dom.js" */
import { button, h, redraw } from "../dom.js";
import { publicLink } from "./host.js";

export const MAX_NAME = 40;

let copied = "";

export const logo = () => h("a.logo", { href: "#" }, h("img", { src: "icon.svg", alt: "" }), "Tapedeck");

/** A whole page. @param {{error?: string, tools?: Content, class?: string}} top @param {...Content} content */
export function lobby({ error, tools, class: kind }, ...content) {
  return h(
    "main.lobby",
    { class: kind },
    h("header", {}, logo(), h("p", {}, "Magic: The Gathering, with every game on tape."), tools),
    failure(error),
    ...content,
    h(
      "footer",
      {},
      h("a", { href: "#judge" }, "Judge's desk"),
      "Tapedeck is unofficial Fan Content permitted under the Fan Content Policy. Not approved/endorsed by Wizards. ",
      "Portions of the materials used are property of Wizards of the Coast. ©Wizards of the Coast LLC.",
    ),
  );
}

/** @param {string | undefined} error */
export const failure = (error) => error && h("p.error", { key: "error", role: "alert" }, error);

export const wayBack = () => h("a.button", { href: "#" }, "Back to the first page");

/** @param {Seat[]} seats @param {number | null} [you] */
export function seatList(seats, you) {
  const row = (/** @type {Seat} */ seat, /** @type {number} */ at) => {
    const away = seat.name && !seat.bot && seat.connected === false;
    const note = at === you ? "you" : away ? "not connected" : "";
    const name = seat.name ?? (seat.reserved ? `Waiting for ${seat.reserved}` : "Open seat");
    return h("li", { class: !seat.name && "open" }, h("bdi", {}, name), note && h("small", {}, note));
  };
  return h("ol.seat-list", {}, seats.map(row));
}

/**
 * @param {string} label @param {string[][]} options Values and names. @param {string} value
 * @param {(value: string) => void} set @param {Record<string, any>} [props]
 */
export function select(label, options, value, set, props = {}) {
  const onchange = (/** @type {any} */ event) => set(event.target.value);
  const items = options.map(([each, name]) => h("option", { key: each, value: each, selected: each === value }, name));
  return h("select", { "aria-label": label, onchange, ...props }, items);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export const checkbox = (label, checked, set) =>
  h("label.setting", { key: label }, h("input", { type: "checkbox", checked, onchange: () => set(!checked) }), label);

/** @param {string} label @param {string} text */
export function copyable(label, text) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  const copy = async (/** @type {any} */ event) => {
    event.target.parentElement.querySelector("input").select();
    // Browsers give the clipboard only to pages from HTTPS or localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(text);
    else if (!document.execCommand("copy")) return;
    copied = text;
    redraw();
  };
  return h(
    "div.share",
    { key: label },
    h("label", {}, label, h("input", { readonly: true, value: text, onfocus })),
    button(copied === text ? "Copied" : "Copy", copy),
  );
}

/** A link to pass on. @param {string} label @param {string} address */
export const shareable = (label, address) => copyable(label, publicLink(address));
