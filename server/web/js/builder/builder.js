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
   * @param {(id: string, recipient?: string) => void} choose Is given each deck that is kept.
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

  /** Opens a new list. @param {string} [recipient] The seat that it is for, if that is not the player's own. */
  compose(recipient) {
    this.#edit(new Draft({ before: blankList(), recipient }));
  }

  /** With any changes that were left unfinished. @param {string} id @param {string} [recipient] */
  async open(id, recipient) {
    const unfinished = Draft.unfinished().findLast((draft) => draft.list.id === id);
    if (unfinished) return this.#edit(Object.assign(unfinished, { recipient }));
    const before = await this.#collection.latest(id);
    if (!before) throw new Error("That deck has been deleted on another device.");
    this.#edit(new Draft({ before, recipient }));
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

  /** @param {Draft} draft */
  #edit(draft) {
    draft.update();
    this.#editor = new ListEditor(this.#collection, draft, this.#terms, this.#remedy, (kept) => {
      draft.forget();
      this.#editor = undefined;
      if (kept) this.#choose(kept, draft.recipient);
    });
  }
}
