/** @import {Content} from "../dom.js" */
/** @import {Socket} from "../socket.js" */
/** @import {SavedList, Terms} from "./shelf.js" */
import { frameColors, scenery } from "../cards/card.js";
import { symbol } from "../cards/mana.js";
import { button, h } from "../dom.js";
import { Errand, Inquiries } from "../inquiries.js";
import { sitDown } from "../seats.js";
import { isSignedFor } from "../setup.js";
import { ListEditor } from "./editor.js";
import { assistedOffer, findings, verdict } from "./findings.js";
import { Player } from "./player.js";
import { blankList, Shelf } from "./shelf.js";

/** Somebody on their way to a table: their name, and their choice of deck. */
export class Entrant {
  server;
  player;
  shelf;
  errand = new Errand();
  #deck = localStorage.getItem("deck");
  #terms;
  #allowAssisted;
  /** @type {ListEditor | undefined} */
  #editor;

  /** @param {Socket} socket @param {() => Terms} terms @param {() => void} [allowAssisted] If the table is theirs to set. */
  constructor(socket, terms, allowAssisted) {
    this.server = new Inquiries(socket);
    this.player = new Player(this.server);
    this.shelf = new Shelf(this.server, this.player);
    this.#terms = terms;
    this.#allowAssisted = allowAssisted;
  }

  /** @returns {string | undefined} */
  get deck() {
    const { format } = this.#terms();
    if (!this.shelf.loaded) return undefined;
    return this.#deck && this.shelf.offers(this.#deck, format) ? this.#deck : this.shelf.starters(format)[0].id;
  }

  get error() {
    return this.errand.error || this.player.renaming.error;
  }

  /** @param {Terms} [terms] */
  ready(terms = this.#terms()) {
    return !this.errand.busy && this.shelf.playable(this.deck, terms);
  }

  /** @param {string} table @param {string} invitation @param {boolean} [locked] The seat comes with its deck. */
  async takeSeat(table, invitation, locked = false) {
    const { deck = "", player } = this;
    await player.keepName();
    localStorage.setItem("deck", deck);
    const choice = locked ? undefined : this.shelf.choice(deck, this.#terms().format);
    const reply = await this.server.ask({ type: "take_seat", table, invitation, name: player.name, deck: choice });
    if (reply.seating && !isSignedFor(reply.seating, choice)) {
      throw new Error("The host signed for another deck than the one that you chose.");
    }
    // Whoever already sits there is only brought back.
    sitDown(reply.type === "seated" ? reply : { table, seat: reply.you });
  }

  /** Opens a new list, and hands on its id if it is kept. @param {(id: string) => void} [use] */
  compose(use) {
    this.#edit(blankList(), use);
  }

  /** @param {Content} [settings] */
  draw(settings) {
    const saved = this.shelf.saved.toReversed().map((deck) => {
      const edit = button("Edit", () => this.#open(deck.id), { "aria-label": `Edit ${deck.title}` });
      return this.#choice({ ...deck, name: deck.title }, edit);
    });
    const own = h(
      "button.deck.new",
      { key: "new", type: "button", onclick: () => this.compose() },
      h("strong", {}, "Your own deck"),
      h("span.description", {}, "Import or build one"),
    );
    const starters = this.shelf.starters(this.#terms().format).map((deck) => this.#choice(deck, deck.description));
    return [
      h("div.entrant", { key: "entrant" }, h("h2", {}, "Choose a deck"), settings),
      h(
        "div.shelf",
        { key: "shelf", role: "radiogroup", "aria-label": "Deck" },
        h("div.decks", {}, starters),
        h("div.lists", {}, own, saved),
      ),
      this.#check(),
      this.#editor?.draw(),
    ];
  }

  /** @param {string} id */
  #open(id) {
    this.errand.run(async () => this.#edit(await this.shelf.read(id)));
  }

  /** @param {SavedList} list @param {(id: string) => void} [use] */
  #edit(list, use = (id) => this.#choose(id)) {
    this.#editor = new ListEditor(this.shelf, list, this.#terms, this.#allowAssisted, (kept) => {
      this.#editor = undefined;
      if (kept) use(list.id);
    });
  }

  /** @param {string} id */
  #choose(id) {
    localStorage.setItem("deck", (this.#deck = id));
  }

  #check() {
    const [shelf, deck, terms] = [this.shelf, this.deck, this.#terms()];
    if (deck === undefined || !shelf.needsCheck(deck, terms.format)) return null;
    const report = shelf.report(shelf.choice(deck, terms.format), terms);
    const faulty = report && !report.playable;
    return h(
      "div.check",
      { key: "check" },
      verdict(report, terms.format),
      faulty && (shelf.isSaved(deck) ? button("Show me", () => this.#open(deck)) : findings(report)),
      report && !this.#editor && assistedOffer(report, this.#allowAssisted),
    );
  }

  /** @param {{id: string, name: string, colors: string}} deck @param {Content} description */
  #choice(deck, description) {
    const onchange = () => this.#choose(deck.id);
    return h(
      "label.deck",
      { key: deck.id, ...frameColors(deck) },
      h("input", { type: "radio", name: "deck", checked: deck.id === this.deck, onchange }),
      h("span.art", scenery(deck.name), [...deck.colors].map(symbol)),
      h("strong", {}, deck.name),
      h("span.description", {}, description),
    );
  }
}
