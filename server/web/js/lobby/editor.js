/** @import {DeckChecked, UnknownName} from "../protocol.js" */
/** @import {KeptList, Shelf} from "./shelf.js" */
import { button, byId, h, redraw } from "../dom.js";
import { findings, verdict } from "./findings.js";
import { MOST_CHARACTERS, TOO_LONG } from "./shelf.js";

const MAX_TITLE = 40;
const TYPING_PAUSE_MS = 350;
const LONGEST_CHARACTER = 4;
const EXAMPLE = "4 Lightning Bolt\n20 Mountain\n…";

/** A dialog in which a list is pasted or opened, and checked as it changes. */
export class ListEditor {
  #shelf;
  #list;
  #done;
  #typing = 0;
  #error = "";
  /** It stays on show while a newer one is on its way. @type {DeckChecked | undefined} */
  #report;

  /** @param {Shelf} shelf @param {KeptList} list @param {(kept: boolean) => void} done */
  constructor(shelf, list, done) {
    this.#shelf = shelf;
    this.#list = { ...list };
    this.#done = done;
  }

  draw() {
    const [shelf, list] = [this.#shelf, this.#list];
    const empty = !list.text.trim();
    const fresh = empty || this.#typing ? undefined : shelf.report(shelf.asText(list));
    const report = (this.#report = empty ? undefined : (fresh ?? this.#report));
    const editor = { show: this.#show.bind(this), correct: this.#correction.bind(this) };
    const retitle = (/** @type {any} */ event) => (list.title = event.target.value);
    const source = h(
      "div.source",
      {},
      h(
        "div.buttons",
        {},
        h("input", {
          value: list.title,
          oninput: retitle,
          maxlength: MAX_TITLE,
          placeholder: "My deck",
          "aria-label": "Title",
        }),
        h("label.button.file", {}, "Open a file", h("input", { type: "file", onchange: this.#open.bind(this) })),
      ),
      h("textarea", {
        id: "list",
        value: list.text,
        oninput: this.#type.bind(this),
        placeholder: EXAMPLE,
        "aria-label": "Deck list",
        spellcheck: "false",
        wrap: "off",
        autofocus: true,
      }),
    );
    const results = h(
      "div.results",
      { "aria-busy": `${!empty && !fresh}` },
      this.#error && h("p.error", { role: "alert" }, this.#error),
      empty ? h("p.hint", {}, ABOUT) : verdict(report, shelf.format),
      report && [this.#commanders(report), findings(report, editor)],
    );
    return h(
      "dialog.panel.editor",
      { key: "editor", "aria-label": "Your own deck", onclose: () => this.#close() },
      h("h2", {}, "Your own deck"),
      source,
      results,
      h(
        "div.buttons",
        {},
        button("Delete", () => this.#close(""), { class: "danger", disabled: empty }),
        button("Done", () => this.#close(), { class: "primary" }),
      ),
    );
  }

  /** @param {DeckChecked} report */
  #commanders({ candidates = [], commanders = [] }) {
    const list = this.#list;
    const chosen = list.commanders.length ? list.commanders : commanders;
    // A choice that has since left the list must still be there to be unticked.
    const names = this.#shelf.format === "commander" ? [...new Set([...candidates, ...list.commanders])] : [];
    const choices = names.map((name) => {
      const checked = chosen.includes(name);
      const onchange = () =>
        (list.commanders = checked ? chosen.filter((other) => other !== name) : [...chosen, name].slice(-2));
      return h("label.setting", { key: name }, h("input", { type: "checkbox", checked, onchange }), name);
    });
    const question = h("legend", {}, "Which card is the commander? Tick two for partners.");
    return choices.length > 0 && h("fieldset", {}, question, choices);
  }

  /** @param {any} event */
  #type(event) {
    this.#list.text = event.target.value;
    this.#error = "";
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => {
      this.#typing = 0;
      redraw();
    }, TYPING_PAUSE_MS);
  }

  /** A file that cannot be used leaves the list as it was. @param {any} event */
  async #open({ target }) {
    const [file] = target.files;
    if (!file) return;
    try {
      if (file.size > MOST_CHARACTERS * LONGEST_CHARACTER) throw new RangeError(TOO_LONG);
      const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
      const title = this.#list.title || file.name.replace(/\.\w+$/, "").slice(0, MAX_TITLE);
      // A text area holds only line feeds.
      Object.assign(this.#list, { title, text: text.replace(/\r\n?/g, "\n"), commanders: [] });
      this.#error = "";
    } catch (error) {
      const cause = error instanceof TypeError ? "it is not UTF-8 text; save it again as UTF-8" : Object(error).message;
      this.#error = `That file was not opened: ${cause}.`;
    }
    target.value = "";
    redraw();
  }

  /** @param {number} line */
  #show(line) {
    const area = /** @type {HTMLTextAreaElement} */ (byId("list"));
    const lines = area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    area.scrollTop = (area.scrollHeight * line) / lines.length - area.clientHeight / 2;
  }

  /** Only where the line has the name just as it was reported. @param {UnknownName} unknown */
  #correction({ name, line, suggestion }) {
    const lines = this.#list.text.split("\n");
    if (!suggestion || !lines[line - 1]?.includes(name)) return undefined;
    return () => {
      lines[line - 1] = lines[line - 1].replace(name, () => suggestion);
      this.#list.text = lines.join("\n");
    };
  }

  /** However the dialog is closed, what was typed is kept. */
  #close(text = this.#list.text) {
    try {
      this.#shelf.keep({ ...this.#list, text, colors: this.#report?.colors ?? "" });
    } catch {
      if (!this.#error)
        return void (this.#error = "This browser's storage is full: the list lasts until you leave this page.");
    }
    this.#done(Boolean(text.trim()));
  }
}

const ABOUT =
  "Paste a list or open a file from Arena, Magic Online, Moxfield, Archidekt, MTGGoldfish, TappedOut, Deckstats, " +
  "Cockatrice, Forge, XMage, MWS or Scryfall. It is kept in this browser.";
