/** @import {Content} from "../dom.js" */
/** @import {Socket} from "../socket.js" */
/** @import {DeckChecked} from "../generated/replies.js" */
/** @import {DeckText} from "../generated/requests.js" */
/** @import {Terms} from "./deck_collection.js" */
/** @import {Remedy} from "./findings.js" */
import { DeckBuilder } from "../builder/builder.js";
import { frameColors, placeholderArt } from "../cards/card.js";
import { symbol } from "../cards/mana.js";
import { button, h } from "../dom.js";
import { AsyncTask, RequestClient } from "../request_client.js";
import { takeUpSeat } from "../seats.js";
import { checkSeating } from "../shuffle_setup.js";
import { cardsOffer, followCardData } from "./card_data.js";
import { assistedOffer, findings, verdict } from "./findings.js";
import { Player } from "./player.js";
import { DeckCollection } from "./deck_collection.js";

/** @typedef {string | DeckText} DeckChoice A starter deck's id, or a list. */

/** What a player fills in to take a seat: their name and their choice of deck. */
export class SeatForm {
  server;
  player;
  collection;
  task = new AsyncTask();
  /** How each other seat takes a deck from the builder, by a name that outlasts a reload. @type {Map<string, (id: string) => void>} */
  recipients = new Map();
  #deck = localStorage.getItem("deck");
  #terms;
  #remedy;
  #builder;

  /** @param {Socket} socket @param {() => Terms} terms @param {() => Remedy} remedy */
  constructor(socket, terms, remedy) {
    this.server = new RequestClient(socket);
    this.player = new Player(this.server);
    this.collection = new DeckCollection(this.server, this.player);
    this.#terms = terms;
    this.#remedy = remedy;
    this.#builder = new DeckBuilder(this.collection, terms, remedy, (id, recipient) =>
      recipient ? this.recipients.get(recipient)?.(id) : this.#choose(id),
    );
  }

  /** @returns {string | undefined} */
  get deck() {
    const { format } = this.#terms();
    if (!this.collection.loaded) return undefined;
    return this.#deck && this.collection.offers(this.#deck, format)
      ? this.#deck
      : this.collection.starters(format)[0].id;
  }

  get error() {
    return this.task.error || this.player.renaming.error;
  }

  /** @param {Terms} [terms] */
  ready(terms = this.#terms()) {
    return !this.task.busy && this.collection.playable(this.deck, terms);
  }

  /** With the chosen deck. @param {string} table @param {string} invitation @param {Terms} shown @param {number} [team] */
  takeSeat(table, invitation, shown, team) {
    const { deck = "" } = this;
    localStorage.setItem("deck", deck);
    return this.takeSeatWith(table, invitation, shown, this.collection.choice(deck, shown.format), team);
  }

  /**
   * @param {string} table @param {string} invitation @param {Terms} shown As the player chose or saw them.
   * @param {DeckChoice} [choice] None if the seat comes with its deck.
   * @param {number} [team]
   */
  async takeSeatWith(table, invitation, shown, choice, team) {
    const { player } = this;
    const assisted = Boolean(shown.settings.assisted);
    await player.keepName();
    const { name } = player;
    const reply = await this.server.ask({ type: "take_seat", table, invitation, name, deck: choice, assisted, team });
    if (reply.type === "seated") checkSeating(reply, choice, shown);
    takeUpSeat(reply);
  }

  /** Opens a new list, for the player or for one of `recipients`. @param {string} [recipient] */
  compose(recipient) {
    this.#builder.compose(recipient);
  }

  /** @param {Content} [settings] */
  draw(settings) {
    const saved = this.collection.saved.toReversed().map((deck) => {
      const edit = button("Edit", () => this.open(deck.id), { "aria-label": `Edit ${deck.title}` });
      return this.#choice({ ...deck, name: deck.title }, edit);
    });
    const own = h(
      "button.deck.new",
      { key: "new", type: "button", onclick: () => this.compose() },
      h("strong", {}, "Your own deck"),
      h("span.description", {}, "Import or build one"),
    );
    const starters = this.collection.starters(this.#terms().format).map((deck) => this.#choice(deck, deck.description));
    const [report, downloading] = [this.#report(), Boolean(followCardData(this.server)?.download)];
    return [
      h("div.deck-heading", { key: "deck-heading" }, h("h2", {}, "Choose a deck"), settings),
      h(
        "div.deck-choices",
        { key: "deck-choices", role: "radiogroup", "aria-label": "Deck" },
        h("div.decks", {}, starters),
        h("div.lists", {}, own, saved),
      ),
      this.#check(report),
      (downloading || Boolean(report?.unknown?.length)) && !this.#builder.isOpen && cardsOffer(this.server),
      this.#builder.draw(),
    ];
  }

  /** Opens a saved list in the builder. @param {string} id @param {string} [recipient] As for `compose`. */
  open(id, recipient) {
    this.task.run(() => this.#builder.open(id, recipient));
  }

  /** @param {string} id */
  #choose(id) {
    localStorage.setItem("deck", (this.#deck = id));
  }

  #report() {
    const [collection, deck, terms] = [this.collection, this.deck, this.#terms()];
    if (deck === undefined || !collection.needsCheck(deck, terms.format)) return undefined;
    return collection.report(collection.choice(deck, terms.format), terms);
  }

  /** @param {DeckChecked | undefined} report */
  #check(report) {
    const [collection, deck, terms] = [this.collection, this.deck, this.#terms()];
    if (deck === undefined || !collection.needsCheck(deck, terms.format)) return null;
    const faulty = report && !report.playable;
    return h(
      "div.check",
      { key: "check" },
      verdict(report, terms.format),
      faulty && (collection.isSaved(deck) ? button("Show me", () => this.open(deck)) : findings(report)),
      report && !this.#builder.isOpen && assistedOffer(report, this.#remedy()),
    );
  }

  /** @param {{id: string, name: string, colors: string}} deck @param {Content} description */
  #choice(deck, description) {
    const onchange = () => this.#choose(deck.id);
    return h(
      "label.deck",
      { key: deck.id, ...frameColors(deck) },
      h("input", { type: "radio", name: "deck", checked: deck.id === this.deck, onchange }),
      h("span.art", placeholderArt(deck.name), [...deck.colors].map(symbol)),
      h("strong", {}, deck.name),
      h("span.description", {}, description),
    );
  }
}
