/** @import {Shortcut} from "./addon.js" */
import { h } from "../dom.js";
import { closeButton, dialog } from "../widgets/dialogs.js";

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", Escape: "Esc", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
const AMONG_CARDS = [
  ["Tab", "Go to the next lit card or button"],
  ["← ↑ → ↓", "Go from card to card, once one has the focus"],
  ["Enter", "Click it; with Shift, its whole pile"],
  ["M", "Open its menu, as a right click or a long press does"],
];
const MARKS = [
  ["offered", "You can play, use or choose it"],
  ["picked", "You have chosen it"],
  ["planned", "The payment will tap it"],
  ["focused", "Your next click is about it"],
];

/** @param {Shortcut[]} shortcuts @param {() => void} close */
export function helpDialog(shortcuts, close) {
  const listed = shortcuts.filter(({ label }) => label).map(({ key, label }) => [KEY_NAMES[key] ?? key, label]);
  const rows = (/** @type {string[][]} */ keys) =>
    keys.map(([key, label]) => h("li", {}, h("span", {}, h("kbd", {}, key)), label));
  listed.sort(([a], [b]) => b.length - a.length || a.localeCompare(b));
  const marks = MARKS.map(([mark, meaning]) => h("li", {}, h("span", {}, h("i", { "data-mark": mark })), meaning));
  return dialog(
    "Keys and outlines",
    close,
    h("ul.legend", {}, rows(listed)),
    h("ul.legend", {}, rows(AMONG_CARDS)),
    h("ul.legend", {}, marks),
    closeButton(close),
  );
}
