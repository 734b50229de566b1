/** @import {HistoryLine} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
/** @import {Draft} from "../prompts/draft.js" */
/** @import {Addon, Entry, Shortcut, Sight} from "./addon.js" */
/** @import {Pile} from "./board.js" */
/** @import {Menu} from "./menu.js" */
import { button, h, redraw } from "../dom.js";
import { logo } from "../lobby/parts.js";
import { nameOf } from "../protocol.js";
import { board } from "./board.js";
import { historyPanel, thisTurn } from "./history.js";
import { popup } from "./menu.js";
import { Scene } from "./scene.js";
import { stackPanel } from "./stack.js";

/** @template T @param {(T | false | undefined)[]} items @returns {T[]} */
const present = (items) => items.flatMap((item) => item || []);

/** Draws any view with its history. By itself it is read-only: all that can be done at it comes from its addons. */
export class Tabletop {
  /** The zone that has been opened to look through. @type {Pile | undefined} */
  pile;
  /** As it was last drawn. @type {Scene | undefined} */
  scene;
  /** @type {((close: () => void) => Content) | undefined} */
  #dialog;
  /** @type {Menu | undefined} */
  #menu;

  /** @param {Addon[]} [addons] */
  constructor(addons = []) {
    this.addons = addons;
  }

  /** Shows a dialog, which is drawn afresh until it is closed. @param {(close: () => void) => Content} draw */
  open(draw) {
    this.#dialog = draw;
  }

  /** @param {string} title @param {(Entry | false | undefined)[]} entries @param {Element} beside */
  openMenu(title, entries, beside) {
    if (entries.some(Boolean)) this.#menu = { title, entries: present(entries), beside };
  }

  /** @param {number} id @param {Scene} scene @param {Element} beside */
  openMenuOf(id, scene, beside) {
    const entries = this.addons.flatMap((addon) => addon.entries?.(id, scene) ?? []);
    this.openMenu(nameOf(scene.view, id), entries, beside);
  }

  /** @returns {Shortcut[]} */
  shortcuts() {
    const own = [this.pile && { key: "Escape", label: "Close the pile", run: () => (this.pile = undefined) }];
    return present([...own, ...this.addons.flatMap((addon) => addon.keys?.() ?? [])]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const target = /** @type {Element} */ (event.target);
    if (this.#dialog || this.#menu || event.altKey || event.ctrlKey || event.metaKey) return;
    const confirmsNumber = event.key === " " && target.matches("[type=number]");
    if (target.matches("input, textarea, select") && event.key !== "Escape" && !confirmsNumber) return;
    const shortcut = this.shortcuts().find(({ key }) => key === event.key);
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) shortcut.run();
    redraw();
  }

  /** @param {Sight} live @param {Draft} [asked] The answer being made to the game's open question. */
  draw(live, asked) {
    const { addons } = this;
    const sight = addons.map((addon) => addon.sight?.()).find(Boolean) ?? live;
    const draft = addons.map((addon) => addon.draft?.()).find(Boolean) ?? (sight === live ? asked : undefined);
    const scene = (this.scene = new Scene(sight, this, draft));
    const each = (/** @type {"topPanel" | "panel" | "banner"} */ hook) => addons.map((addon) => addon[hook]?.(scene));
    const menu = () => addons.flatMap((addon) => addon.menu?.() ?? []);
    const openMenu = (/** @type {any} */ event) => this.openMenu("Table", menu(), event.currentTarget);
    return h(
      "div.table",
      { class: sight.past && "past" },
      board(scene, h("div.banners", {}, each("banner"))),
      h(
        "aside.sidebar",
        {},
        h("header", {}, logo(), menu().some(Boolean) && button("Menu", openMenu)),
        each("topPanel"),
        historyPanel(sight.view, sight.history, this.#lineProps),
        thisTurn(sight.view),
        each("panel"),
        stackPanel(scene),
        addons.map((addon) => addon.notice?.(scene)).find(Boolean),
      ),
      this.#dialog?.(() => (this.#dialog = undefined)),
      this.#menu && popup(this.#menu, () => (this.#menu = undefined)),
    );
  }

  /** @param {HistoryLine} line @param {number} index */
  #lineProps = (line, index) => ({
    onclick: () => this.addons.forEach((addon) => addon.clickLine?.(line, index)),
    oncontextmenu: (/** @type {any} */ event) => {
      event.preventDefault();
      const entries = this.addons.flatMap((addon) => addon.lineEntries?.(line, index) ?? []);
      this.openMenu("This line", entries, event.currentTarget);
    },
  });
}
