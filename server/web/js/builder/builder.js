/** @import {DeckCollection, Terms} from "../lobby/deck_collection.js" */
/** @import {Remedy} from "../lobby/findings.js" */
import { button, h } from "../dom.js";
import { blankList, titleOf } from "../lobby/deck_collection.js";
import { Draft } from "./draft.js";
import { ListEditor } from "./editor.js";

/** The way into the deck builder, for a page on which a deck is chosen. */
export class DeckBuilder {
  #collection;
  #terms;
  #remedy;
  #choose;
  /** @type {ListEditor | undefined} */
  #editor;

  /**
   * @param {DeckCollection} collection @param {() => Terms} terms @param {() => Remedy} remedy
   * @param {(id: string) => void} choose Is given each deck that is kept.
   */
  constructor(collection, terms, remedy, choose) {
    this.#collection = collection;
    this.#terms = terms;
    this.#remedy = remedy;
    this.#choose = choose;
    const open = Draft.open();
    if (open) this.#edit(open);
  }

  get isOpen() {
    return Boolean(this.#editor);
  }

  /** Opens a new list. @param {(id: string) => void} [use] Is given it in place of `choose`. */
  compose(use) {
    this.#edit(new Draft({ before: blankList() }), use);
  }

  /** With any changes that were left unfinished. @param {string} id @param {(id: string) => void} [use] */
  async open(id, use) {
    const unfinished = Draft.unfinished().findLast((draft) => draft.list.id === id);
    if (unfinished) return this.#edit(unfinished, use);
    const before = await this.#collection.latest(id);
    if (!before) throw new Error("That deck has been deleted on another device.");
    this.#edit(new Draft({ before }), use);
  }

  draw() {
    if (this.#editor) return this.#editor.draw();
    return Draft.unfinished().map((draft) =>
      h(
        "div.note.unfinished-deck",
        {},
        h("p", {}, h("b", {}, titleOf(draft.list)), " has changes that are not saved."),
        button("Go on building", () => this.#edit(draft)),
      ),
    );
  }

  /** @param {Draft} draft @param {(id: string) => void} [use] */
  #edit(draft, use = this.#choose) {
    draft.update();
    this.#editor = new ListEditor(this.#collection, draft, this.#terms, this.#remedy, (kept) => {
      draft.forget();
      this.#editor = undefined;
      if (kept) use(kept);
    });
  }
}
