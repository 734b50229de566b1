/** The large card shown beside whatever the pointer or the keyboard is on. */

/** @import {Face} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
import { byId, h, render } from "../dom.js";
import { card } from "./card.js";

const GAP = 12;
/** @type {Element | null} */
let anchor = null;

/** Props that give an element a preview. @param {() => Content} cards @param {() => string[]} [notes] */
export function withPreview(cards, notes = () => []) {
  const show = (/** @type {Event} */ event) =>
    showPreview(/** @type {Element} */ (event.currentTarget), cards(), notes());
  const onfocus = (/** @type {Event} */ event) => document.querySelector(":focus-visible") && show(event);
  return { onpointerenter: show, onfocus, onpointerleave: hide, onpointerdown: hide, onblur: hide };
}

/** @param {Face} face */
export const previewed = (face) => withPreview(() => card(face));

/** @param {Element} element @param {Content} cards @param {string[]} notes */
function showPreview(element, cards, notes) {
  const preview = byId("preview");
  anchor = element;
  const items = notes.map((note) => h("li", {}, note));
  render(preview, h("div.faces", {}, cards), items.length > 0 && h("ul.notes", {}, items));
  const beside = (element.closest(".sidebar") ?? element).getBoundingClientRect();
  const { top, height } = element.getBoundingClientRect();
  const [wide, tall] = [preview.offsetWidth, preview.offsetHeight];
  const inHand = Boolean(element.closest(".hand"));
  const toTheSide = beside.right + GAP + wide < innerWidth ? beside.right + GAP : beside.left - GAP - wide;
  const left = inHand ? beside.left + (beside.width - wide) / 2 : toTheSide;
  const level = inHand ? top - tall - 2 * GAP : top + (height - tall) / 2;
  preview.style.translate = `${Math.max(GAP, Math.min(left, innerWidth - wide - GAP))}px ${Math.max(GAP, Math.min(level, innerHeight - tall - GAP))}px`;
}

function hide() {
  anchor = null;
  render(byId("preview"));
}

/** An element that is taken out of the page gets no `pointerleave`. */
export function dropStalePreview() {
  if (anchor && !anchor.isConnected) hide();
}
