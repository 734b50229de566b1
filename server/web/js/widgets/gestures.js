/** The ways to ask for something's menu: a right click, the menu key, or a long press, for which iOS has no event. */

import { redraw } from "../dom.js";

const LONG_PRESS_MS = 450;
let pressing = 0;
/** Whether the pointer that last came down was a finger, which cannot hover. */
export let byTouch = false;

addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"), { capture: true });
addEventListener("keydown", () => (byTouch = false), { capture: true });
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => clearTimeout(pressing));

/**
 * Props for an element that is not a button but is clicked like one, and may have a menu.
 * @param {(event: MouseEvent) => void} onclick @param {(element: Element) => void} [openMenu]
 */
export function pressable(onclick, openMenu) {
  return {
    tabindex: -1,
    onclick,
    /** @param {KeyboardEvent & {currentTarget: Element}} event */
    onkeydown(event) {
      if (event.key !== "Enter" || event.repeat) return;
      event.preventDefault();
      event.currentTarget.dispatchEvent(new MouseEvent("click", { shiftKey: event.shiftKey }));
    },
    /** The focus follows only the keyboard, so that the arrow keys keep their meaning. @param {Event} event */
    onmousedown(event) {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    },
    ...(openMenu && {
      /** @param {Event & {currentTarget: Element}} event */
      oncontextmenu(event) {
        event.preventDefault();
        openMenu(event.currentTarget);
      },
      /** @param {PointerEvent & {currentTarget: Element}} event */
      onpointerdown({ pointerType, currentTarget }) {
        clearTimeout(pressing);
        if (pointerType === "touch") pressing = setTimeout(() => (openMenu(currentTarget), redraw()), LONG_PRESS_MS);
      },
    }),
  };
}
