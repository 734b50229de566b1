/** Moving among cards, players and lines of history by keyboard. */

import { afterDrawing } from "../dom.js";

const PLACES = ".table [data-id], .tray [data-mark], .history li";
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How much worse it is for a card to be off to the side than to be further on. */
const SIDEWAYS = 3;

/** @param {string} selector */
const shown = (selector) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))].filter((one) => one.offsetParent);

/** @param {Element} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The card, player or line that the keyboard is on. */
export const focused = () => /** @type {HTMLElement | null} */ (document.querySelector(`:is(${PLACES}):focus`));

/** Goes to the first thing that matches, trying each selector in turn. @param {...string} selectors */
export const focusOn = (...selectors) => selectors.flatMap(shown)[0]?.focus();

/** Goes to what the open question is answered with. */
export function focusOnAnswer() {
  const choosing = document.querySelector(".asking:not([data-kind=choose_action])");
  const lit = choosing ? [".tray [data-mark]", ".table [data-mark=offered]"] : [];
  focusOn(".prompt input", ".prompt .option", ...lit, ".prompt .main:enabled", ".prompt button");
}

/** `focusOn`, once the page has been drawn again. @param {string} selector */
export const focusSoon = (selector) => afterDrawing(() => focusOn(selector));

/** @param {HTMLElement} from @param {string} key An arrow's. */
export function moveFocus(from, key) {
  const [dx, dy] = DIRECTIONS[key];
  if (from.matches(".history li") && dy) {
    return /** @type {HTMLElement | null} */ (dy < 0 ? from.previousSibling : from.nextSibling)?.focus();
  }
  const [x, y] = middle(from);
  const distances = shown(from.closest(".tray") ? ".tray .card" : ".table [data-id]").map((to) => {
    const [toX, toY] = middle(to);
    const [ahead, aside] = [(toX - x) * dx + (toY - y) * dy, Math.abs((toX - x) * dy + (toY - y) * dx)];
    return { to, distance: ahead > from.offsetHeight / 3 ? ahead + aside * (dx ? SIDEWAYS : 1 / SIDEWAYS) : Infinity };
  });
  const [nearest] = distances.filter(({ distance }) => distance < Infinity).sort((a, b) => a.distance - b.distance);
  nearest?.to.focus();
}

/** A drawing may move or remove what has the focus. Call this before one, and what it returns afterwards. */
export function keepFocus() {
  const [place, control] = [focused(), document.querySelector(".prompt button:focus")];
  const next = [".tray [data-mark]", `[data-id="${place?.dataset.id}"]`, ".table [data-mark=offered]"];
  return () => {
    if (document.activeElement !== document.body) return;
    if (place) focusOn(...next, ".hand [data-id]", ".near .player");
    else if (control && document.querySelector(".asking")) focusOnAnswer();
  };
}
