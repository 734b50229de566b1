/** @import {HistoryLine} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {AnswerBuilder} from "../prompts/answer_builder.js" */
/** @import {Addon, Entry, Shortcut, Display} from "./addon.js" */
/** @import {Pile} from "./board.js" */
/** @import {Menu} from "../widgets/menu.js" */
import { afterDrawing, button, byId, h, redraw } from "../dom.js";
import { logo } from "../lobby/page.js";
import { nameOf } from "../protocol.js";
import { byTouch, pressable } from "../widgets/gestures.js";
import { popup } from "../widgets/menu.js";
import { onPhone } from "../widgets/screen.js";
import { board } from "./board.js";
import { Drawer } from "./drawer.js";
import { focused, focusOn, keepFocus, moveFocus } from "./focus.js";
import { helpDialog } from "./help.js";
import { HistoryPanel, thisTurn } from "./history.js";
import { Movements } from "./movements.js";
import { turnSummary } from "./phases.js";
import { pileEntries } from "./piles.js";
import { cardDetails, consideredCard } from "./card_details.js";
import { Scene } from "./scene.js";
import { ShownOpponent, ShownTeammate } from "./side_tabs.js";
import { stackPanel } from "./stack.js";

/** The keys that lead to the chat, the history and its search. */
const DRAWER_KEYS = ["c", "l", "/"];

/** @template T @param {(T | false | null | undefined)[]} items @returns {T[]} */
const present = (items) => items.flatMap((item) => item || []);

/** Draws any view with its history. By itself it is read-only: all that can be done at it comes from its addons. */
export class TableUi {
  /** The zone that has been opened to look through. @type {Pile | undefined} */
  pile;
  /** The opponent who has been given the others' room. @type {number | undefined} */
  enlarged;
  shownOpponent = new ShownOpponent();
  shownTeammate = new ShownTeammate();
  drawer = new Drawer();
  /** What the pointer or the keyboard is on. @type {number | undefined} */
  pointed;
  /** As it was last drawn. @type {Scene | undefined} */
  scene;
  /** @type {((close: () => void) => Content) | undefined} */
  #dialog;
  /** @type {(() => Menu) | undefined} */
  #menu;
  #movements = new Movements();
  #history = new HistoryPanel((line, index) => this.#lineProps(line, index));

  /** @param {Addon[]} [addons] */
  constructor(addons = []) {
    this.addons = addons;
  }

  /** Shows a dialog, which is drawn afresh until it is closed. @param {(close: () => void) => Content} draw */
  open(draw) {
    this.#dialog = draw;
  }

  /** @param {string} title @param {(Entry | false | null | undefined)[]} entries @param {Element} element @param {Content} [subject] */
  openMenu(title, entries, element, subject) {
    // A finger cannot hover, so the menu is also where it reads a card.
    if (!entries.some(Boolean) && !(subject && (byTouch() || onPhone()))) return;
    const menu = { title, entries: present(entries), beside: element.getBoundingClientRect(), subject };
    this.#menu = () => menu;
  }

  /** @param {number[]} pile A player, an object, or several that are alike. @param {Element} element */
  openMenuOf(pile, element) {
    const [{ scene }, [id]] = [this, pile];
    if (!scene) return;
    const entries = [...pileEntries(scene, pile), ...this.addons.flatMap((addon) => addon.entries?.(id, scene) ?? [])];
    this.openMenu(nameOf(scene.view, id), entries, element, cardDetails(scene.view, id));
  }

  /** @param {number[]} pile @param {MouseEvent} event */
  click(pile, { shiftKey, currentTarget }) {
    const builder = this.scene?.marks.has(pile[0]) && this.scene.builder;
    if (!builder) this.openMenuOf(pile, /** @type {Element} */ (currentTarget));
    else if (shiftKey && builder.takesSeveral) builder.clickAll(pile);
    else builder.click(pile[0]);
  }

  /** @param {number | undefined} id */
  point(id) {
    if (this.scene?.marks.get(id ?? this.pointed) === "offered") redraw();
    this.pointed = id;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const [target, place] = [/** @type {HTMLElement} */ (event.target), focused()];
    const key = event.key === "Enter" && target.matches("[type=number]") ? " " : event.key;
    if (this.#dialog || this.#menu || event.defaultPrevented) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = key.startsWith("Arrow");
    const typing = target.matches("textarea, select, input:not([type=range], [type=checkbox])");
    if (typing && key === "Escape") return target.blur();
    if (typing && !(key === " " && target.matches("[type=number]"))) return;
    if (target.matches("input") && (arrow || (key === " " && !typing))) return;
    if (event.key === " " && target.matches("button, summary")) return;
    const shortcut = this.#shortcuts().find((one) => one.key.toLowerCase() === key.toLowerCase());
    if (place && arrow) moveFocus(place, key);
    else if (place && key.toLowerCase() === "m") place.dispatchEvent(new Event("contextmenu"));
    else if (!shortcut) return;
    else if (onPhone() && DRAWER_KEYS.includes(shortcut.key)) this.#inDrawer(shortcut.run);
    else if (arrow || !event.repeat) shortcut.run();
    event.preventDefault();
    redraw();
  }

  /** @param {Display} live @param {AnswerBuilder} [asked] The answer being made to the game's open question. */
  draw(live, asked) {
    const { addons } = this;
    const display = addons.map((addon) => addon.display?.()).find(Boolean) ?? live;
    const builder = addons.map((addon) => addon.builder?.()).find(Boolean) ?? (display === live ? asked : undefined);
    const scene = (this.scene = new Scene(display, this, builder));
    const each = (/** @type {"topPanel" | "panel" | "banner" | "notice" | "history"} */ hook) =>
      addons.map((addon) => addon[hook]?.(scene));
    const history = each("history").find(Boolean);
    this.drawer.follow(display);
    afterDrawing(keepFocus());
    return h(
      "div.table",
      { class: [display.past && "past", this.drawer.open && "drawer-open"] },
      board(scene, h("div.banners", {}, each("banner"))),
      h(
        "div.sidebar",
        // The open drawer takes the board's place.
        { role: this.drawer.open ? "main" : "complementary" },
        this.drawer.open && h("h1.for-screen-readers", {}, "History and chat"),
        h(
          "div.record",
          {},
          h(
            "header",
            { role: "none" },
            logo(),
            onPhone() && this.drawer.draw(!history && display),
            button("Menu", () => this.#openTableMenu(), { key: "menu", id: "table-menu", "aria-haspopup": "menu" }),
          ),
          each("topPanel"),
          history ?? this.#history.draw(display.view, display.history),
        ),
        h(
          "div.present",
          {},
          h("div.panels", {}, thisTurn(display.view), each("panel"), onPhone() && consideredCard(scene)),
          h("div.turn-and-stack", {}, onPhone() && turnSummary(scene), stackPanel(scene)),
          each("notice").find(Boolean),
        ),
      ),
      this.#movements.draw(scene),
      this.#dialog?.(() => (this.#dialog = undefined)),
      this.#menu && popup(this.#menu(), () => (this.#menu = undefined)),
    );
  }

  /** @param {() => void} task */
  #inDrawer(task) {
    this.drawer.open = true;
    afterDrawing(task);
  }

  /** Its entries follow the game while it is open. */
  #openTableMenu() {
    const beside = byId("table-menu").getBoundingClientRect();
    this.#menu = () => ({ title: "Table", entries: this.#tableEntries(), beside });
  }

  #tableEntries() {
    const entries = present(this.addons.flatMap((addon) => addon.menu?.() ?? []));
    const { safe = [], grave = [] } = Object.groupBy(entries, ({ danger }) => (danger ? "grave" : "safe"));
    const help = { label: "Keys and outlines", key: "?", run: () => this.#help() };
    return [...safe, help, ...grave];
  }

  #help() {
    const shortcuts = this.#shortcuts();
    this.open((close) => helpDialog(shortcuts, close));
  }

  /** @returns {Shortcut[]} */
  #shortcuts() {
    return present([
      this.pile && { key: "Escape", label: "Close the pile", run: () => (this.pile = undefined) },
      this.drawer.open && { key: "Escape", label: "Back to the table", run: () => (this.drawer.open = false) },
      ...this.addons.flatMap((addon) => addon.keys?.() ?? []),
      { key: "h", label: "Go to the hand", run: () => focusOn(".hand [data-mark]", ".hand [data-id]") },
      {
        key: "b",
        label: "Go to the battlefield, or to the cards laid over it",
        run: () => focusOn(".tray .card", ".side [data-mark=offered]", ".near [data-id]"),
      },
      { key: "l", label: "Go to the last line of history", run: () => focusOn(".history li:last-child") },
      { key: "m", label: "Open the table's menu", run: () => this.#openTableMenu() },
      { key: "?", label: "Show this sheet", run: () => this.#help() },
    ]);
  }

  /** @param {HistoryLine} line @param {number} index */
  #lineProps(line, index) {
    return pressable(
      () => this.addons.forEach((addon) => addon.clickLine?.(line, index)),
      (element) => {
        const entries = this.addons.flatMap((addon) => addon.lineEntries?.(line, index) ?? []);
        this.openMenu("This line", entries, element);
      },
    );
  }
}
