/** @import {DeckCollection, SavedList, Terms} from "../lobby/deck_collection.js" */
/** @import {Remedy} from "../lobby/findings.js" */
import { blankList } from "../lobby/deck_collection.js";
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
  }

  get isOpen() {
    return Boolean(this.#editor);
  }

  /** Opens a new list. @param {(id: string) => void} [use] Is given it in place of `choose`. */
  compose(use) {
    this.#edit(blankList(), use);
  }

  /** @param {string} id */
  async open(id) {
    this.#edit(await this.#collection.read(id));
  }

  draw() {
    return this.#editor?.draw();
  }

  /** @param {SavedList} list @param {(id: string) => void} [use] */
  #edit(list, use = this.#choose) {
    this.#editor = new ListEditor(this.#collection, list, this.#terms, this.#remedy, (kept) => {
      this.#editor = undefined;
      if (kept) use(list.id);
    });
  }
}
