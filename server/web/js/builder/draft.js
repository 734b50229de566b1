/**
 * A deck while it is being built. Each change is kept in this browser until the deck is saved or discarded: for the tab,
 * so that a reload comes back to it, and beyond the tab, so that closing it loses nothing.
 */

/** @import {SavedList} from "../lobby/deck_collection.js" */
import { blankList, newId, titleOf } from "../lobby/deck_collection.js";

const OPEN = "deck draft";
const UNFINISHED = "deck draft/";
const MOST_UNDONE = 100;

/** @param {SavedList} one @param {SavedList} other */
export const sameCards = (one, other) => one.text === other.text && `${one.commanders}` === `${other.commanders}`;

export class Draft {
  list;
  /** As it was opened. */
  before;
  /** The seat that it is for, if that is not the player's own. */
  recipient;
  /** Whether the browser has refused to keep the latest change. */
  unkept = false;
  #key;
  /** @type {Pick<SavedList, "text" | "commanders">[]} */
  #earlier = [];

  /** @param {{before: SavedList, list?: SavedList, key?: string, recipient?: string}} kept */
  constructor({ before, list = before, key = UNFINISHED + newId(), recipient }) {
    this.before = before;
    this.list = list;
    this.recipient = recipient;
    this.#key = key;
  }

  /** The one that this tab had open. */
  static open() {
    const kept = sessionStorage.getItem(OPEN);
    return kept ? new Draft(JSON.parse(kept)) : undefined;
  }

  /** Those with changes, from any tab. */
  static unfinished() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(UNFINISHED));
    return keys.sort().flatMap((key) => {
      const kept = localStorage.getItem(key);
      return kept ? new Draft(JSON.parse(kept)) : [];
    });
  }

  /** For a list that is given no title. The server names no bot after these. */
  get usualTitle() {
    return this.recipient ? "Opponent" : titleOf(blankList());
  }

  get changed() {
    return !sameCards(this.list, this.before) || this.list.title !== this.before.title;
  }

  get empty() {
    return !this.list.text.trim();
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Notes the cards as they are, for `undo` to come back to. */
  mark() {
    const { text, commanders } = this.list;
    this.#earlier = [...this.#earlier.slice(1 - MOST_UNDONE), { text, commanders }];
  }

  undo() {
    this.update(this.#earlier.pop());
  }

  /** @param {Partial<SavedList>} [change] */
  update(change) {
    this.list = { ...this.list, ...change };
    const kept = JSON.stringify({ before: this.before, list: this.list, key: this.#key, recipient: this.recipient });
    try {
      sessionStorage.setItem(OPEN, kept);
      if (this.changed) localStorage.setItem(this.#key, kept);
      else localStorage.removeItem(this.#key);
      this.unkept = false;
    } catch (error) {
      if (Object(error).name !== "QuotaExceededError") throw error;
      this.unkept = true;
    }
  }

  forget() {
    sessionStorage.removeItem(OPEN);
    localStorage.removeItem(this.#key);
  }
}
