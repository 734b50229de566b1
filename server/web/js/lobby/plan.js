/** @import {SeatForm} from "./seat_form.js" */
/** @import {DeckFormat, Settings} from "../generated/replies.js" */
/** @import {SeatPlan} from "../generated/requests.js" */
import { button, capitalized, h } from "../dom.js";
import { checked } from "../protocol.js";
import { select } from "../widgets/fields.js";
import { settingsForm, USUAL } from "./settings.js";
import { startersFit } from "./deck_collection.js";

/** @type {DeckFormat[]} */
const FORMATS = ["casual", "commander", "standard", "pioneer", "modern", "legacy", "vintage", "pauper"];
const MAX_PLAYERS = 6;
const MAX_REQUEST = 2 ** 20;
const NEW_LIST = "new";

/** @typedef {{bot: boolean, deck: string}} OtherSeat With no deck, a bot takes the usual one. */

/** The table that the player is about to make. Its format and settings are those of last time, but for `assisted`. */
export class TablePlan {
  format = /** @type {DeckFormat} */ (localStorage.getItem("format") ?? FORMATS[0]);
  /** @type {Settings} */
  chosen = { ...USUAL, ...JSON.parse(localStorage.getItem("settings") ?? "{}"), assisted: false };
  /** The other seats. @type {OtherSeat[]} */
  #seats = [{ bot: false, deck: "" }];

  get #duel() {
    return this.#seats.length === 1 && this.format !== "commander";
  }

  /** @returns {Settings} */
  get settings() {
    return this.#duel ? this.chosen : { ...this.chosen, best_of: 1 };
  }

  formatField() {
    const formats = FORMATS.map((format) => [format, capitalized(format)]);
    const choose = (/** @type {string} */ format) =>
      localStorage.setItem("format", (this.format = /** @type {DeckFormat} */ (format)));
    return h("label", {}, "Format", select("Format", formats, this.format, choose));
  }

  /** @param {SeatForm} seatForm */
  playNow(seatForm) {
    const settings = { ...USUAL, assisted: this.chosen.assisted };
    const play = () => this.#create(seatForm, [{ bot: true, deck: "" }], settings);
    const opponent = startersFit(this.format) ? "one of the starter decks" : "the same deck as yours";
    return h(
      "section.panel.play-now",
      {},
      h("div", {}, h("h2", {}, "Play now"), h("p.hint", {}, `A duel against a bot with ${opponent}.`)),
      button("Play a bot", play, { class: "primary", disabled: !seatForm.ready({ format: this.format, settings }) }),
    );
  }

  /** @param {SeatForm} seatForm */
  draw(seatForm) {
    const seats = this.#seats;
    const toggle = (/** @type {OtherSeat} */ seat) =>
      button(seat.bot ? "Bot" : "Friend", () => (seat.bot = !seat.bot), { title: "Switch between a friend and a bot" });
    const botDecks = seats.map((seat, at) => seat.bot && this.#botDeck(seatForm, seat, at + 2));
    const create = () => {
      localStorage.setItem("settings", JSON.stringify(this.chosen));
      this.#create(seatForm, seats, this.settings);
    };
    return h(
      "section.panel.new-table",
      {},
      h(
        "div.seat-plan",
        {},
        h("h2", {}, `A table for ${seats.length + 1}`),
        button("−", () => seats.pop(), { key: "-", "aria-label": "Remove a seat", disabled: seats.length < 2 }),
        button("+", () => seats.push({ bot: false, deck: "" }), {
          key: "+",
          "aria-label": "Add a seat",
          disabled: seats.length + 1 >= MAX_PLAYERS,
        }),
        h("div", {}, h("span", {}, "You"), seats.map(toggle)),
      ),
      botDecks.some(Boolean) && h("div.bot-decks", { key: "bots" }, botDecks),
      settingsForm(this.chosen, this.#duel),
      button("Create table", create, {
        disabled: !seatForm.ready() || seats.some((seat) => this.#unready(seatForm, seat)),
      }),
    );
  }

  /** @param {SeatForm} seatForm @param {OtherSeat[]} others @param {Settings} settings */
  #create(seatForm, others, settings) {
    const { format } = this;
    // Where a starter deck may not be legal, a bot takes the player's own.
    const usual = startersFit(format) ? undefined : seatForm.deck;
    const plans = others.map(
      /** @returns {SeatPlan} */ (seat) => {
        const deck = seat.bot && (this.#deckOf(seatForm, seat) ?? usual);
        return { bot: seat.bot, deck: deck ? seatForm.collection.choice(deck, format) : undefined };
      },
    );
    const request = checked({ type: "create_table", seats: [{}, ...plans], format, settings });
    seatForm.task.run(async () => {
      if (new Blob([JSON.stringify(request)]).size > MAX_REQUEST)
        throw new Error("The bots' lists are too long to send together.");
      await seatForm.player.keepName();
      const { table, invitation } = await seatForm.server.ask(request);
      await seatForm.takeSeat(table, invitation, { format, settings });
    });
  }

  /** What a bot was given, if that is still on offer. @param {SeatForm} seatForm @param {OtherSeat} seat */
  #deckOf({ collection }, { bot, deck }) {
    return bot && collection.offers(deck, this.format) ? deck : undefined;
  }

  /** @param {SeatForm} seatForm @param {OtherSeat} seat */
  #unready(seatForm, seat) {
    const deck = this.#deckOf(seatForm, seat);
    return Boolean(deck && !seatForm.collection.playable(deck, this));
  }

  /** @param {SeatForm} seatForm @param {OtherSeat} seat @param {number} number */
  #botDeck(seatForm, seat, number) {
    const { collection } = seatForm;
    const options = [
      ["", startersFit(this.format) ? "Any starter deck" : "The same as mine"],
      ...collection.starters(this.format).map((deck) => [deck.id, deck.name]),
      ...collection.saved.map((deck) => [deck.id, deck.title]),
      [NEW_LIST, "Paste a list, or open a file…"],
    ];
    const give = (/** @type {string} */ id) => (seat.deck = id);
    const choose = (/** @type {string} */ id) => (id === NEW_LIST ? seatForm.compose(give) : give(id));
    const deck = this.#deckOf(seatForm, seat);
    const faulty =
      deck && this.#unready(seatForm, seat) && collection.report(collection.choice(deck, this.format), this);
    return h(
      "label.bot-deck",
      { key: number },
      `Seat ${number}`,
      select(`Deck for seat ${number}`, options, deck ?? "", choose),
      faulty && h("small", {}, `Not ready for ${capitalized(this.format)}`),
    );
  }
}
