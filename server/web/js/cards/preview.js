/** The large card shown beside whatever the pointer or the keyboard is on. */

/** @import {Characteristics} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
import { byId, h, render } from "../dom.js";
import { card, permanentCard, showsImage } from "./card.js";

const GAP = 12;
const PRESSABLE = "button, a, [role=button], [tabindex]:not(section, dialog)";
/** @type {{anchor: Element, content: () => Content} | undefined} */
let showing;

/** Cards to be read in full, with remarks under them. @param {Content} cards @param {string[]} [notes] */
export function facesWithNotes(cards, notes = []) {
  const items = notes.map((note) => h("li", {}, note));
  return [h("div.faces", {}, cards), items.length > 0 && h("ul.notes", {}, items)];
}

/** Props that give an element a preview. @param {() => Content} content @param {(on: boolean) => void} [point] */
export function withPreview(content, point) {
  const leave = () => {
    hide();
    point?.(false);
  };
  const show = (/** @type {Event} */ event) => {
    showing = { anchor: /** @type {Element} */ (event.currentTarget), content };
    refreshPreview();
    point?.(true);
  };
  return {
    onpointerenter: (/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && show(event),
    onfocus: (/** @type {Event} */ event) => document.querySelector(":focus-visible") && show(event),
    onpointerleave: leave,
    onpointerup: hide,
    onblur: leave,
  };
}

/** A printing's words may be out of date, so its image stands beside the text that counts. @param {Characteristics} face */
export function previewed(face) {
  const content = () => facesWithNotes([permanentCard(face), showsImage(face) && card(face)]);
  const byFinger = (/** @type {PointerEvent} */ event) => event.pointerType === "touch";
  return {
    ...withPreview(content),
    /** A finger cannot hover, so a tap that means nothing else shows it until the next. @param {PointerEvent} event */
    onpointerup(event) {
      const anchor = /** @type {Element} */ (event.currentTarget);
      if (!byFinger(event) || anchor.closest(PRESSABLE)) return hide();
      showing = { anchor, content };
      refreshPreview();
    },
    onpointerleave: (/** @type {PointerEvent} */ event) => byFinger(event) || hide(),
  };
}

addEventListener("pointerdown", (event) => event.pointerType === "touch" && hide(), { capture: true });

/** Moves a fixed element next to a box, and keeps it in the window. @param {HTMLElement} element @param {DOMRect} box */
export function placeBeside(element, box, above = false) {
  const [wide, tall] = [element.offsetWidth, element.offsetHeight];
  const toTheSide = box.right + GAP + wide < innerWidth ? box.right + GAP : box.left - GAP - wide;
  const left = above ? box.left + (box.width - wide) / 2 : toTheSide;
  const top = above ? box.top - tall - 2 * GAP : box.top + (box.height - tall) / 2;
  const within = (/** @type {number} */ at, /** @type {number} */ room) => Math.max(GAP, Math.min(at, room - GAP));
  element.style.translate = `${within(left, innerWidth - wide)}px ${within(top, innerHeight - tall)}px`;
}

function hide() {
  showing = undefined;
  render(byId("preview"));
}

/** What is previewed may have changed, or left the page, which brings no `pointerleave`. */
export function refreshPreview() {
  if (!showing) return;
  const { anchor, content } = showing;
  if (!anchor.isConnected || document.querySelector("dialog.menu")) return hide();
  const preview = byId("preview");
  render(preview, content());
  const box = anchor.getBoundingClientRect();
  if (anchor.closest(".hand")) {
    // It stays off the lands, which show what the card would tap.
    const { x, width } = box;
    const lands = document.querySelector(".near .back")?.getBoundingClientRect() ?? box;
    return placeBeside(preview, new DOMRect(x, lands.y + GAP, width, 0), true);
  }
  const { x, width } = (anchor.closest(".sidebar section") ?? anchor).getBoundingClientRect();
  placeBeside(preview, new DOMRect(x, box.y, width, box.height));
}
