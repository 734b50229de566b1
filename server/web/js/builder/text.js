/** @import {UnknownName} from "../generated/replies.js" */
/** @import {Draft} from "./draft.js" */
import { afterDrawing, byId, h, redraw } from "../dom.js";
import { MOST_CHARACTERS, TOO_LONG } from "../lobby/deck_collection.js";
import { MAX_NAME } from "../lobby/page.js";

const TYPING_PAUSE_MS = 350;
const LONGEST_CHARACTER = 4;
const EXAMPLE = "4 Lightning Bolt\n20 Mountain\n…";

/** The list as text: typed, pasted or read from a file. */
export class ListText {
  /** Why the last file was not opened. */
  error = "";
  /** A title that was taken from a file's name or from the list, and so may give way to another. */
  #givenTitle = "";
  #draft;
  #timer = 0;

  /** @param {Draft} draft */
  constructor(draft) {
    this.#draft = draft;
  }

  /** A list is not checked in the middle of a word. */
  get typing() {
    return Boolean(this.#timer);
  }

  /** @param {boolean} shown */
  draw(shown) {
    return h("textarea", {
      id: "list",
      key: "list",
      value: this.#draft.list.text,
      oninput: this.#type.bind(this),
      placeholder: EXAMPLE,
      "aria-label": "Deck list",
      spellcheck: "false",
      autocapitalize: "off",
      wrap: "off",
      autofocus: shown,
      hidden: !shown,
    });
  }

  fileButton() {
    return h("label.button.file", {}, "Open a file", h("input", { type: "file", onchange: this.#open.bind(this) }));
  }

  /** Unless the player has given one. @param {string} title */
  offerTitle(title) {
    const own = this.#draft.list.title;
    if (!title || title === this.#givenTitle || (own && own !== this.#givenTitle)) return;
    this.#draft.update({ title: (this.#givenTitle = title) });
  }

  /** Selects a line, once the text is on show. @param {number} line */
  select(line) {
    afterDrawing(() => {
      const area = /** @type {HTMLTextAreaElement} */ (byId("list"));
      const lines = area.value.split("\n");
      const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
      area.focus();
      area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
      area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
    });
  }

  /** Only where the line has the name just as it was reported. @param {UnknownName} unknown */
  correction({ name, line, suggestion }) {
    const lines = this.#draft.list.text.split("\n");
    if (!suggestion || !lines[line - 1]?.includes(name)) return undefined;
    return () => {
      lines[line - 1] = lines[line - 1].replace(name, () => suggestion);
      this.#draft.mark();
      this.#draft.update({ text: lines.join("\n") });
    };
  }

  /** @param {any} event */
  #type({ target: { value: text }, inputType }) {
    const atOnce = inputType === "insertFromPaste" || Math.abs(text.length - this.#draft.list.text.length) > 2;
    if (atOnce || !this.typing) this.#draft.mark();
    this.#draft.update({ text });
    this.error = "";
    clearTimeout(this.#timer);
    const paused = () => {
      this.#timer = 0;
      redraw();
    };
    this.#timer = atOnce ? 0 : setTimeout(paused, TYPING_PAUSE_MS);
  }

  /** A file that cannot be used leaves the list as it was. @param {any} event */
  async #open({ target }) {
    const [file] = target.files;
    if (!file) return;
    try {
      if (file.size > MOST_CHARACTERS * LONGEST_CHARACTER) throw new RangeError(TOO_LONG);
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      this.#draft.mark();
      // A text area holds only line feeds.
      this.#draft.update({ text: text.replace(/\r\n?/g, "\n"), commanders: [] });
      this.offerTitle(file.name.replace(/\.\w+$/, "").slice(0, MAX_NAME));
      this.error = "";
    } catch (error) {
      const cause = error instanceof TypeError ? "it is not UTF-8 text; save it again as UTF-8" : Object(error).message;
      this.error = `That file was not opened: ${cause}.`;
    }
    target.value = "";
    redraw();
  }
}
