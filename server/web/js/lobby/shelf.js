/** The decks that this browser can bring to a table, and what the server has said of them. */

/** @import {Deck, DeckChecked, DeckText, Reply} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { redraw } from "../dom.js";

/** @typedef {Required<DeckText> & {id: string, colors: string}} KeptList */

export const MOST_CHARACTERS = 200_000;
export const TOO_LONG = `a deck list may have at most ${MOST_CHARACTERS.toLocaleString("en")} characters`;
const PREFIX = "list/";
const RETRY_MS = 2000;

export class Shelf {
  /** @type {Deck[]} */
  starters = [];
  /** @type {KeptList[]} */
  lists = Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .map((key) => JSON.parse(localStorage[key]));
  format = "casual";
  #socket;
  /** By the request's JSON. @type {Map<string, DeckChecked>} */
  #reports = new Map();
  /** The one check that is on its way. */
  #asked = "";

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome") this.#socket.send({ type: "list_decks" });
    if (reply.type === "decks") this.starters = reply.decks;
    if (reply.type === "deck_checked") this.#reports.set(this.#asked, reply);
    if (reply.type === "deck_checked" || reply.type === "welcome") this.#asked = "";
    if (reply.type === "error" && this.#asked) setTimeout(() => this.#retry(), RETRY_MS);
  }

  get offered() {
    return this.starters.filter((deck) => deck.commanders.length > 0 === (this.format === "commander"));
  }

  /** In the other formats a starter deck may not be legal. */
  get startersFit() {
    return this.format === "casual" || this.format === "commander";
  }

  /** @returns {KeptList} */
  blank() {
    return { id: `${PREFIX}${Date.now()}`, title: "", text: "", commanders: [], colors: "" };
  }

  /** An empty list is dropped. Throws if the browser's storage is full. @param {KeptList} list */
  keep(list) {
    const others = this.lists.filter((other) => other.id !== list.id);
    this.lists = list.text.trim() ? [...others, list].sort((a, b) => a.id.localeCompare(b.id)) : others;
    if (list.text.trim()) localStorage.setItem(list.id, JSON.stringify(list));
    else localStorage.removeItem(list.id);
  }

  /** A deck as requests give it. @param {string} id @returns {string | DeckText} */
  choice(id) {
    const list = this.lists.find((list) => list.id === id);
    return list ? this.asText(list) : id;
  }

  /** @param {KeptList} list @returns {DeckText} */
  asText(list) {
    const commanders = this.format === "commander" ? list.commanders : [];
    return { text: list.text.toWellFormed(), commanders, title: titleOf(list).toWellFormed() };
  }

  /** Undefined until the server has answered; the page is then drawn again. @param {string | DeckText} deck */
  report(deck) {
    if (typeof deck === "object" && deck.text.length > MOST_CHARACTERS) return refusal(TOO_LONG);
    const untitled = typeof deck === "object" ? { ...deck, title: undefined } : deck;
    const request = { type: "check_deck", deck: untitled, format: this.format };
    const key = JSON.stringify(request);
    if (!this.#reports.has(key) && !this.#asked && this.#socket.send(request)) this.#asked = key;
    return this.#reports.get(key);
  }

  /** @param {string} id */
  needsCheck(id) {
    return !this.startersFit || typeof this.choice(id) === "object";
  }

  /** @param {string | undefined} id */
  playable(id) {
    return id !== undefined && (!this.needsCheck(id) || Boolean(this.report(this.choice(id))?.playable));
  }

  #retry() {
    this.#asked = "";
    redraw();
  }
}

/** @param {KeptList} list */
export const titleOf = (list) => list.title.trim() || "My deck";

/** @param {string} problem @returns {DeckChecked} */
function refusal(problem) {
  return { type: "deck_checked", playable: false, main: 0, sideboard: 0, colors: "", problems: [problem] };
}
