/** @import {Entry} from "./addon.js" */
import { h } from "../dom.js";

/** @typedef {{title: string, entries: Entry[], beside: Element}} Menu */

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
export function popup({ title, entries, beside }, close) {
  const { left, right, top, bottom } = beside.getBoundingClientRect();
  const [leftwards, upwards] = [left > innerWidth * 0.6, top > innerHeight / 2];
  const items = entries.map(({ label, run, disabled, danger }) => {
    const onclick = (/** @type {any} */ event) => {
      event.currentTarget.closest("dialog").close();
      run();
    };
    return h("button", { type: "button", role: "menuitem", class: danger && "danger", disabled, onclick }, label);
  });
  return h(
    "dialog.menu",
    {
      key: title,
      "aria-label": title,
      "--left": leftwards ? "auto" : `${left}px`,
      "--right": leftwards ? `${innerWidth - right}px` : "auto",
      "--top": upwards ? "auto" : `${bottom + 4}px`,
      "--bottom": upwards ? `${innerHeight - top + 4}px` : "auto",
      "--room": `${(upwards ? top : innerHeight - bottom) - 12}px`,
      onclose: close,
      onkeydown: walk,
      onclick: (/** @type {any} */ event) => event.target === event.currentTarget && event.target.close(),
    },
    h("div", { role: "menu" }, h("h2", {}, title), items),
  );
}
