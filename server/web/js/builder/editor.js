/** @import {Change} from "./listing.js" */
/** @import {DeckChecked, ListedCard, UnknownName} from "../generated/replies.js" */
/** @import {Remedy} from "../lobby/findings.js" */
/** @import {SavedList, DeckCollection, Terms} from "../lobby/deck_collection.js" */
import { button, byId, h, redraw } from "../dom.js";
import { save } from "../downloads.js";
import { AsyncTask } from "../request_client.js";
import { checkbox, failure } from "../widgets/fields.js";
import { assistedOffer, findings, verdict } from "../lobby/findings.js";
import { changed, listingView, written } from "./listing.js";
import { MAX_NAME } from "../lobby/page.js";
import { CardSearch } from "./search.js";
import { asText, MOST_CHARACTERS, titleOf, TOO_LONG } from "../lobby/deck_collection.js";

const TYPING_PAUSE_MS = 350;
const LONGEST_CHARACTER = 4;
const EXAMPLE = "4 Lightning Bolt\n20 Mountain\n…";
const ABOUT =
  "Paste a list or open a file from Arena, Magic Online, Moxfield, Archidekt, MTGGoldfish, TappedOut, Deckstats, " +
  "Cockatrice, Forge, XMage, MWS or Scryfall, or add cards from the search. It is checked as it changes.";

/** A dialog in which a list is pasted, opened or built, and checked as it changes. */
export class ListEditor {
  #collection;
  #before;
  #list;
  #terms;
  #remedy;
  #done;
  #search;
  #saving = new AsyncTask();
  #asCards;
  #deleting = false;
  #typing = 0;
  #error = "";
  /** It stays on show while a newer one is on its way. @type {DeckChecked | undefined} */
  #report;
  /** The cards of a text. @type {{text: string, cards: ListedCard[] | undefined}} */
  #listing = { text: "", cards: [] };

  /**
   * @param {DeckCollection} collection @param {SavedList} list @param {() => Terms} terms
   * @param {() => Remedy} remedy @param {(kept: boolean) => void} done
   */
  constructor(collection, list, terms, remedy, done) {
    this.#collection = collection;
    this.#before = list;
    this.#list = { ...list };
    this.#terms = terms;
    this.#remedy = remedy;
    this.#done = done;
    this.#search = new CardSearch(collection.server);
    this.#asCards = Boolean(list.text);
  }

  draw() {
    const [list, terms] = [this.#list, this.#terms()];
    const empty = !list.text.trim();
    const fresh = empty || this.#typing ? undefined : this.#collection.report(asText(list, terms.format), terms);
    const report = (this.#report = empty ? undefined : (fresh ?? this.#report));
    if (empty || fresh) this.#listing = { text: list.text, cards: empty ? [] : fresh?.listing };
    if (fresh && !fresh.listing) this.#asCards = false;
    const cards = this.#listing.text === list.text ? this.#listing.cards : undefined;
    const editor = { show: this.#show.bind(this), correct: this.#correction.bind(this) };
    const results = h(
      "div.results",
      { "aria-busy": `${!empty && !fresh}` },
      failure(this.#error || this.#saving.error),
      empty ? h("p.hint", {}, ABOUT) : verdict(report, terms.format),
      report && [this.#commanders(report), assistedOffer(report, this.#remedy()), findings(report, editor)],
    );
    return h(
      "dialog.panel.editor",
      { key: "editor", "aria-label": "Your own deck", onclose: () => this.#close() },
      this.#heading(),
      this.#search.draw(terms.format, cards && this.#change.bind(this)),
      this.#source(cards, Boolean(fresh)),
      results,
      this.#bottomBar(empty),
    );
  }

  #heading() {
    const oninput = (/** @type {any} */ event) => (this.#list.title = event.target.value);
    const title = { value: this.#list.title, oninput, maxlength: MAX_NAME, placeholder: "My deck" };
    return h("div.heading", {}, h("h2", {}, "Your own deck"), h("label", {}, "Title", h("input", title)));
  }

  /** @param {ListedCard[] | undefined} cards @param {boolean} checked */
  #source(cards, checked) {
    const asCards = this.#asCards;
    const unread = checked && !cards;
    const text = h("textarea", {
      id: "list",
      value: this.#list.text,
      oninput: this.#type.bind(this),
      placeholder: EXAMPLE,
      "aria-label": "Deck list",
      spellcheck: "false",
      wrap: "off",
      autofocus: !asCards,
      hidden: asCards,
    });
    return h(
      "div.source",
      {},
      h(
        "div.tabs",
        {},
        button("Cards", () => (this.#asCards = true), {
          "aria-pressed": `${asCards}`,
          disabled: unread,
          title: unread && "First put right the lines that could not be read",
        }),
        button("Text", () => (this.#asCards = false), { "aria-pressed": `${!asCards}` }),
        h("label.button.file", {}, "Open a file", h("input", { type: "file", onchange: this.#open.bind(this) })),
      ),
      text,
      asCards && cards && listingView(cards, this.#report, this.#terms().format, this.#change.bind(this)),
    );
  }

  /** @param {boolean} empty */
  #bottomBar(empty) {
    const list = this.#list;
    const remove = () => (this.#deleting ? this.#close("") : (this.#deleting = true));
    return h(
      "div.bottom-bar",
      {},
      button(this.#deleting ? "Really delete?" : "Delete", remove, { class: "danger", disabled: empty }),
      button("Download", () => save(`${titleOf(list)}.txt`, new Blob([list.text])), { disabled: empty }),
      button("Discard changes", () => this.#done(false)),
      button("Done", () => this.#close(), { class: "primary", disabled: this.#saving.busy }),
    );
  }

  /** The text is written afresh, and now marks the commanders itself. @param {...Change} changes */
  #change(...changes) {
    const cards = changed(this.#listing.cards ?? [], changes);
    this.#listing = { text: written(cards), cards };
    this.#list.text = this.#listing.text;
    if (this.#terms().format === "commander") this.#list.commanders = [];
    this.#asCards = true;
  }

  /** @param {DeckChecked} report */
  #commanders({ candidates = [], commanders = [] }) {
    const list = this.#list;
    const chosen = list.commanders.length ? list.commanders : commanders;
    // A choice that has since left the list must still be there to be unticked.
    const names = this.#terms().format === "commander" ? [...new Set([...candidates, ...list.commanders])] : [];
    const choices = names.map((name) => {
      const checked = chosen.includes(name);
      const onchange = () =>
        (list.commanders = checked ? chosen.filter((other) => other !== name) : [...chosen, name].slice(-2));
      return checkbox(name, checked, onchange);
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
      const title = this.#list.title || file.name.replace(/\.\w+$/, "").slice(0, MAX_NAME);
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
    this.#asCards = area.hidden = false;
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

  /** However the dialog is closed, the list is saved. If it cannot be, the dialog stays. */
  #close(text = this.#list.text) {
    const list = { ...this.#list, text, colors: this.#report?.colors ?? this.#list.colors };
    this.#saving.run(async () => {
      if (JSON.stringify(list) !== JSON.stringify(this.#before)) await this.#collection.keep(list);
      this.#done(Boolean(text.trim()));
    });
  }
}
