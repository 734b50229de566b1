/** The decks that the player can bring to a table, and what the server has said of them. */

/** @import {RequestClient} from "../request_client.js" */
/** @import {Player} from "./player.js" */
/** @import {DeckChecked, DeckFormat, DeckSummary, Settings} from "../generated/replies.js" */
/** @import {DeckText} from "../generated/requests.js" */
import { definition, hasCommanders, USUAL_FORMAT } from "../formats.js";
import { checked } from "../protocol.js";

/** @typedef {Required<DeckText> & {id: string, colors: string, revision: number | null}} SavedList Null until it is saved. */
/** @typedef {{format: DeckFormat, settings: Pick<Settings, "best_of" | "assisted" | "house_rules">}} Terms What a table asks of a deck. */

export const MOST_CHARACTERS = 200_000;
export const TOO_LONG = `a deck list may have at most ${MOST_CHARACTERS.toLocaleString("en")} characters`;

/** @param {SavedList} list */
export const titleOf = (list) => list.title.trim().toWellFormed() || "My deck";

export const newId = () => `list/${Date.now()}-${Math.random().toString(36).slice(2)}`;

/** @returns {SavedList} */
export const blankList = () => ({ id: newId(), revision: null, title: "", text: "", commanders: [], colors: "" });

/** @param {SavedList} list @param {string} format @returns {DeckText} */
export const asText = (list, format) => ({
  text: list.text.toWellFormed(),
  commanders: hasCommanders(format) ? list.commanders : [],
  title: titleOf(list),
});

export class DeckCollection {
  server;
  #player;
  /** By id and revision. @type {Map<string, string>} */
  #texts = new Map();
  /** @type {Set<string>} */
  #asked = new Set();

  /** @param {RequestClient} server @param {Player} player */
  constructor(server, player) {
    this.server = server;
    this.#player = player;
  }

  get loaded() {
    return this.starters(USUAL_FORMAT).length > 0 && Boolean(this.#player.profile);
  }

  get saved() {
    return this.#player.profile?.decks ?? [];
  }

  /** @param {string} format @returns {DeckSummary[]} */
  starters(format) {
    const decks = this.server.cached({ type: "list_decks" })?.decks ?? [];
    return decks.filter((deck) => deck.commanders.length > 0 === hasCommanders(format));
  }

  /** @param {string | null} id @param {string} format */
  offers(id, format) {
    return [...this.starters(format), ...this.saved].some((deck) => deck.id === id);
  }

  /** @param {string} id */
  isSaved(id) {
    return this.saved.some((deck) => deck.id === id);
  }

  /** A saved deck with its text. @param {string} id @returns {Promise<SavedList>} */
  async read(id) {
    const known = this.#list(id);
    if (known) return known;
    const { revision, text } = await this.server.ask({ type: "read_deck", id });
    this.#texts.set(`${id} ${revision}`, text);
    // Another device has saved it since the profile was read.
    if (!this.#list(id)) await this.#player.change({ type: "read_profile" });
    return this.read(id);
  }

  /** As it is saved now, whatever this page last heard. Undefined if it has been deleted. @param {string} id */
  async latest(id) {
    await this.#player.change({ type: "read_profile" });
    return this.isSaved(id) ? this.read(id) : undefined;
  }

  /** Fails with `deck_changed` unless the list's revision is still the saved one. @param {SavedList} list */
  async keep(list) {
    const { id, text, commanders, colors, revision } = list;
    if (text.length > MOST_CHARACTERS) throw new Error(TOO_LONG);
    const save = checked({
      type: "save_deck",
      id,
      title: titleOf(list),
      text: text.toWellFormed(),
      commanders,
      colors,
      replaces: revision,
    });
    await this.#player.change(save);
    this.#texts.set(`${id} ${this.saved.find((deck) => deck.id === id)?.revision}`, save.text);
  }

  /** Fails in the same way. @param {SavedList} list */
  async remove({ id, revision }) {
    await this.#player.change({ type: "delete_deck", id, revision });
  }

  /** A deck as requests give it; undefined while its text is on its way. @param {string} id @param {string} format */
  choice(id, format) {
    if (!this.isSaved(id)) return id;
    const list = this.#list(id);
    if (!list && !this.#asked.has(id)) {
      this.#asked.add(id);
      const forget = () => this.#asked.delete(id);
      this.read(id).then(forget, () => setTimeout(forget, 1000));
    }
    return list && asText(list, format);
  }

  /**
   * Undefined until the server has answered; the page is then drawn again.
   * @param {string | DeckText | undefined} deck @param {Terms} terms @returns {DeckChecked | undefined}
   */
  report(deck, terms) {
    if (deck === undefined) return undefined;
    if (typeof deck === "object" && deck.text.length > MOST_CHARACTERS) return refused(TOO_LONG);
    const request = checkOf(deck, terms);
    const [report, refusal] = [this.server.cached(request), this.server.refusal(request)];
    return report ?? (refusal ? refused(refusal) : undefined);
  }

  /** The same, waited for. @param {DeckText} deck @param {Terms} terms */
  async check(deck, terms) {
    return this.report(deck, terms) ?? this.server.ask(checkOf(deck, terms));
  }

  /** @param {string} id @param {string} format */
  needsCheck(id, format) {
    return !definition(format).starters || this.isSaved(id);
  }

  /** @param {string | undefined} id @param {Terms} terms */
  playable(id, terms) {
    if (id === undefined) return false;
    return !this.needsCheck(id, terms.format) || Boolean(this.report(this.choice(id, terms.format), terms)?.playable);
  }

  /** @param {string} id @returns {SavedList | undefined} */
  #list(id) {
    const cover = this.saved.find((deck) => deck.id === id);
    const text = this.#texts.get(`${id} ${cover?.revision}`);
    return cover && text !== undefined ? { ...cover, text } : undefined;
  }
}

/** @param {string | DeckText} deck @param {Terms} terms */
function checkOf(deck, { format, settings: { best_of, assisted, house_rules: house } }) {
  const untitled = typeof deck === "object" ? { ...deck, title: undefined } : deck;
  const house_rules = house && { waived: house.waived, allowed: house.allowed };
  return checked({ type: "check_deck", deck: untitled, format, settings: { best_of, assisted, house_rules } });
}

/** @param {string} problem @returns {DeckChecked} */
const refused = (problem) => ({
  type: "deck_checked",
  playable: false,
  main: 0,
  sideboard: 0,
  colors: "",
  problems: [problem],
});
