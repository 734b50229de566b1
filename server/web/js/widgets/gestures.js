/** The ways to ask for something's menu: a right click, the menu key, or a long press, for which iOS has no event. */

import { redraw } from "../dom.js";

const LONG_PRESS_MS = 450;
let pressing = 0;
/** The finger that is down has been down for long, so lifting it is no click. */
let held = false;
/** Whether the pointer that last came down was a finger, which cannot hover. */
export const byTouch = () => touched;
let touched = false;

addEventListener("pointerdown", (event) => ([touched, held] = [event.pointerType === "touch", false]), {
  capture: true,
});
addEventListener("keydown", () => (touched = held = false), { capture: true });
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => clearTimeout(pressing));
addEventListener("mousedown", (event) => {
  if (/** @type {Element} */ (event.target).closest(".table button:not(dialog *)")) takeNoFocus(event);
});

/** At the table the focus follows only the keyboard, so that Space and the arrows keep their meaning. @param {Event} event */
function takeNoFocus(event) {
  event.preventDefault();
  /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
}

/**
 * Props for an element that is not a button but is clicked like one, and may have a menu.
 * @param {(event: MouseEvent) => void} onclick @param {(element: Element) => void} [openMenu]
 */
export function pressable(onclick, openMenu) {
  return {
    tabindex: -1,
    onclick: (/** @type {MouseEvent} */ event) => held || onclick(event),
    /** @param {KeyboardEvent & {currentTarget: Element}} event */
    onkeydown(event) {
      if (event.key !== "Enter" && !(event.key === " " && event.currentTarget.matches("[role]"))) return;
      event.preventDefault();
      if (!event.repeat) event.currentTarget.dispatchEvent(new MouseEvent("click", { shiftKey: event.shiftKey }));
    },
    onmousedown: takeNoFocus,
    /** @param {PointerEvent & {currentTarget: Element}} event */
    onpointerdown({ pointerType, currentTarget }) {
      clearTimeout(pressing);
      if (pointerType !== "touch") return;
      pressing = setTimeout(() => {
        held = true;
        openMenu?.(currentTarget);
        redraw();
      }, LONG_PRESS_MS);
    },
    ...(openMenu && {
      /** @param {Event & {currentTarget: Element}} event */
      oncontextmenu(event) {
        event.preventDefault();
        openMenu(event.currentTarget);
      },
    }),
  };
}
