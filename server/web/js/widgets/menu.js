/** @import {Content} from "../dom.js" */
/** @import {Entry} from "../table/addon.js" */
import { placeBeside } from "../cards/preview.js";
import { afterDrawing, byId, h } from "../dom.js";

/** @typedef {{title: string, entries: Entry[], beside: DOMRect, subject?: Content}} Menu */

/** The finger that opened a menu by a long press must not close it by lifting. */
let pressedOutside = false;

/** @param {KeyboardEvent & {currentTarget: Element}} event */
function walk(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll("button")].filter((item) => !item.disabled);
  const at = items.findIndex((item) => item === document.activeElement);
  items.at((at + by) % items.length)?.focus();
}

/** A modal dialog, so that the browser holds the focus in it and then gives it back. @param {Menu} menu @param {() => void} close */
export function popup({ title, entries, beside, subject }, close) {
  const dialog = () => /** @type {HTMLDialogElement} */ (byId("menu"));
  const shut = () => (dialog().close(), close());
  const items = entries.map(({ label, key, run, disabled, danger }) =>
    h(
      "button",
      { type: "button", role: "menuitem", class: danger && "danger", disabled, onclick: () => (shut(), run()) },
      h("span", {}, label),
      key && h("kbd", { "aria-hidden": "true" }, key),
    ),
  );
  afterDrawing(() => placeBeside(dialog(), beside));
  return h(
    "dialog.menu",
    {
      id: "menu",
      "aria-label": title,
      oncancel: close,
      onkeydown: walk,
      onpointerdown: (/** @type {Event} */ event) => (pressedOutside = event.target === event.currentTarget),
      onclick: (/** @type {Event} */ event) => {
        if (pressedOutside && event.target === event.currentTarget) shut();
        pressedOutside = false;
      },
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
    },
    subject && h("div.card-details", {}, subject),
    items.length > 0 &&
      h("div", { role: "menu", "aria-label": title }, h("h2", { "aria-hidden": "true" }, title), items),
  );
}
