/** @import {Deck} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
/** @import {KeptList, Shelf} from "./shelf.js" */
import { frameColors } from "../cards/card.js";
import { symbol } from "../cards/mana.js";
import { button, h } from "../dom.js";
import { ListEditor } from "./editor.js";
import { findings, verdict } from "./findings.js";
import { titleOf } from "./shelf.js";

const MAX_NAME = 40;

/** A name and a deck, both remembered from last time. */
export class Entrant {
  name = localStorage.getItem("name") ?? "";
  #deck = localStorage.getItem("deck");
  #shelf;
  /** @type {ListEditor | undefined} */
  #editor;

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /** @returns {string | undefined} */
  get deck() {
    const decks = [...this.#shelf.offered, ...this.#shelf.lists];
    return (decks.find((deck) => deck.id === this.#deck) ?? decks[0])?.id;
  }

  get ready() {
    return this.#shelf.starters.length > 0 && this.#shelf.playable(this.deck);
  }

  /** @param {string} table @param {string} invitation */
  takeSeat(table, invitation) {
    const { deck = "", name } = this;
    localStorage.setItem("name", name);
    localStorage.setItem("deck", deck);
    return {
      type: "take_seat",
      table,
      invitation,
      name: name.trim() || "Planeswalker",
      deck: this.#shelf.choice(deck),
    };
  }

  /** Opens a list, and hands on its id if it is kept. @param {KeptList} list @param {(id: string) => void} [use] */
  edit(list, use = (id) => (this.#deck = id)) {
    this.#editor = new ListEditor(this.#shelf, list, (kept) => {
      this.#editor = undefined;
      if (kept) use(list.id);
    });
  }

  /** @param {Content} [settings] */
  draw(settings) {
    const shelf = this.#shelf;
    const oninput = (/** @type {any} */ event) => (this.name = event.target.value);
    const name = h("input", { value: this.name, maxlength: MAX_NAME, placeholder: "Planeswalker", oninput });
    const lists = shelf.lists.map((list) => {
      const edit = button("Edit", () => this.edit(list), { "aria-label": `Edit ${titleOf(list)}` });
      return this.#choice({ ...list, name: titleOf(list), description: "" }, edit);
    });
    const own = h(
      "button.deck.new",
      { key: "new", type: "button", onclick: () => this.edit(shelf.blank()) },
      h("strong", {}, "Your own deck"),
      h("span.description", {}, "Paste it, or open a file"),
    );
    const starters = shelf.offered.map((deck) => this.#choice(deck));
    return [
      h("div.entrant", {}, h("h2", {}, "Choose a deck"), settings, h("label", {}, "Your name", name)),
      h(
        "div.shelf",
        { role: "radiogroup", "aria-label": "Deck" },
        h("div.decks", {}, starters),
        h("div.lists", {}, lists, own),
      ),
      this.#check(),
      this.#editor?.draw(),
    ];
  }

  #check() {
    const [shelf, deck] = [this.#shelf, this.deck];
    if (deck === undefined || !shelf.needsCheck(deck)) return null;
    const report = shelf.report(shelf.choice(deck));
    const list = shelf.lists.find((list) => list.id === deck);
    const faulty = report && !report.playable;
    return h(
      "div.check",
      { key: "check" },
      verdict(report, shelf.format),
      faulty && (list ? button("Show me", () => this.edit(list)) : findings(report)),
    );
  }

  /** @param {Deck} deck @param {Content} [extra] */
  #choice(deck, extra) {
    const onchange = () => (this.#deck = deck.id);
    return h(
      "label.deck",
      { key: deck.id, ...frameColors(deck) },
      h("input", { type: "radio", name: "deck", checked: deck.id === this.deck, onchange }),
      h("span.art", {}, [...deck.colors].map(symbol)),
      h("strong", {}, deck.name),
      h("span.description", {}, deck.description, extra),
    );
  }
}
