/** What the player chooses for a bot. */

/** @import {SeatForm} from "./seat_form.js" */
/** @import {Terms} from "./deck_collection.js" */
/** @import {SeatPlan} from "../generated/requests.js" */
import { button, h } from "../dom.js";
import { definition, formatName } from "../formats.js";
import { select } from "../widgets/fields.js";

const NEW_LIST = "new";

/** @typedef {{deck: string}} BotChoice With no deck, a bot takes the usual one. */

/** What it was given, if that is still on offer. @param {SeatForm} seatForm @param {BotChoice} bot @param {Terms} terms */
const givenDeck = ({ collection }, { deck }, { format }) => (collection.offers(deck, format) ? deck : undefined);

/** @param {SeatForm} seatForm @param {BotChoice} bot @param {Terms} terms */
export function botIsReady(seatForm, bot, terms) {
  const deck = givenDeck(seatForm, bot, terms);
  return !deck || seatForm.collection.playable(deck, terms);
}

/** @param {SeatForm} seatForm @param {BotChoice} bot @param {Terms} terms @returns {SeatPlan} */
export function botPlan(seatForm, bot, terms) {
  // Where a starter deck may not be legal, a bot takes the player's own.
  const deck = givenDeck(seatForm, bot, terms) ?? (definition(terms.format).starters ? undefined : seatForm.deck);
  return { bot: true, deck: deck && seatForm.collection.choice(deck, terms.format) };
}

/**
 * A row of fields, which change `bot` in place.
 * @param {SeatForm} seatForm @param {BotChoice} bot @param {Terms} terms @param {string} label That of its deck.
 */
export function botFields(seatForm, bot, terms, label) {
  const { collection } = seatForm;
  const options = [
    ["", definition(terms.format).starters ? "Any starter deck" : "The same as mine"],
    ...collection.starters(terms.format).map((deck) => [deck.id, deck.name]),
    ...collection.saved.map((deck) => [deck.id, deck.title]),
    [NEW_LIST, "Paste a list, or open a file…"],
  ];
  const give = (/** @type {string} */ id) => (bot.deck = id);
  seatForm.recipients.set(label, give);
  const choose = (/** @type {string} */ id) => (id === NEW_LIST ? seatForm.compose(label) : give(id));
  const deck = givenDeck(seatForm, bot, terms) ?? "";
  const faulty = !botIsReady(seatForm, bot, terms) && collection.report(collection.choice(deck, terms.format), terms);
  return h(
    "div.bot-fields",
    { key: label },
    h("label", {}, label, select(label, options, deck, choose)),
    faulty &&
      h(
        "p.fault",
        { role: "status" },
        `Not ready for ${formatName(terms.format)}`,
        collection.isSaved(deck) && button("See why", () => seatForm.open(deck, label)),
      ),
  );
}
