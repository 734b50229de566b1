/** @import {BotChoice} from "./bot.js" */
/** @import {SeatForm} from "./seat_form.js" */
/** @import {BotLevel, DeckFormat, Settings} from "../generated/replies.js" */
import { button, h } from "../dom.js";
import { definition, formatName, FORMATS, hasCommanders, USUAL_FORMAT } from "../formats.js";
import { checked } from "../protocol.js";
import { Stored } from "../stored.js";
import { select } from "../widgets/fields.js";
import { botFields, botIsReady, botPlan } from "./bot.js";
import { levelField } from "./bot_level.js";
import { suited } from "./house_rules.js";
import { settingsForm, USUAL } from "./settings.js";

const MAX_REQUEST = 2 ** 20;

/** @typedef {BotChoice & {bot: boolean, level?: BotLevel}} OtherSeat */

/** All that 0.1.0 kept of a plan. @type {Stored<Settings>} */
const last = new Stored("settings");
/** @type {Stored<{chosen: Settings, seats: OtherSeat[], opponent: OtherSeat}>} */
const draft = new Stored("table plan");

/** @returns {OtherSeat} */
const friend = () => ({ bot: false, deck: "" });

/** The table that the player is about to make. It starts as the last one, but for its seats, its house rules and `assisted`. */
export class TablePlan {
  format = FORMATS.find((format) => format === localStorage.getItem("format")) ?? USUAL_FORMAT;
  #plan = draft.read() ?? {
    chosen: { ...USUAL, ...last.read(), assisted: false, house_rules: undefined },
    seats: [friend()],
    opponent: { bot: true, deck: "" },
  };
  #kept = JSON.stringify(this.#plan);

  get chosen() {
    return this.#plan.chosen;
  }

  get #duel() {
    return this.#plan.seats.length === 1 && !hasCommanders(this.format);
  }

  /** @returns {Settings} */
  get settings() {
    return suited(this.#duel ? this.chosen : { ...this.chosen, best_of: 1 }, this.format);
  }

  formatField() {
    const formats = FORMATS.map((format) => [format, formatName(format)]);
    const choose = (/** @type {string} */ format) =>
      localStorage.setItem("format", (this.format = /** @type {DeckFormat} */ (format)));
    return h("label", {}, "Format", select("Format", formats, this.format, choose));
  }

  /** @param {SeatForm} seatForm */
  draw(seatForm) {
    const [{ seats }, { least, most }] = [this.#plan, definition(this.format).seats];
    seats.splice(most - 1);
    while (seats.length + 1 < least) seats.push(friend());
    // Only a change is written, so that an idle tab does not undo another's.
    const plan = JSON.stringify(this.#plan);
    if (plan !== this.#kept) draft.write(this.#plan);
    this.#kept = plan;
    return [this.#playNow(seatForm), this.#newTable(seatForm)];
  }

  /** @param {SeatForm} seatForm */
  #playNow(seatForm) {
    const { opponent } = this.#plan;
    const terms = { format: this.format, settings: { ...USUAL, assisted: this.chosen.assisted } };
    const disabled = !seatForm.ready(terms) || !botIsReady(seatForm, opponent, terms);
    const bots = Array(definition(this.format).seats.least - 1).fill(opponent);
    const [whose, label] = bots[1] ? ["The bots'", "Play bots"] : ["The bot's", "Play a bot"];
    return h(
      "section.panel.play-now",
      {},
      h("h2", {}, "Play now"),
      h(
        "div.bot-choice",
        {},
        botFields(seatForm, opponent, terms, `${whose} deck`),
        levelField(opponent, `${whose} level`),
      ),
      button(label, () => this.#create(seatForm, bots, terms.settings), { class: "primary", disabled }),
    );
  }

  /** @param {SeatForm} seatForm */
  #newTable(seatForm) {
    const [{ seats }, { least, most }] = [this.#plan, definition(this.format).seats];
    const teammates = definition(this.format).team_size - 1;
    const toggle = (/** @type {OtherSeat} */ seat) =>
      button(seat.bot ? "Bot" : "Friend", () => (seat.bot = !seat.bot), { title: "Switch between a friend and a bot" });
    const bots = seats.map(
      (seat, at) =>
        seat.bot &&
        h(
          "div.bot-choice",
          { key: String(at) },
          botFields(seatForm, seat, this, `Deck for seat ${at + 2}`),
          levelField(seat, `Level for seat ${at + 2}`),
        ),
    );
    return h(
      "section.panel.new-table",
      {},
      h(
        "div.seat-plan",
        {},
        h("h2", {}, `A table for ${seats.length + 1}`),
        button("−", () => seats.pop(), { key: "-", "aria-label": "Remove a seat", disabled: seats.length < least }),
        button("+", () => seats.push(friend()), {
          key: "+",
          "aria-label": "Add a seat",
          disabled: seats.length + 1 >= most,
        }),
        h(
          "div",
          {},
          h("span", {}, teammates ? "You and" : "You"),
          seats.slice(0, teammates).map(toggle),
          teammates > 0 && h("span", {}, "against"),
          seats.slice(teammates).map(toggle),
        ),
      ),
      bots.some(Boolean) && h("div.bot-decks", { key: "bots" }, bots),
      settingsForm(this.chosen, this.format, this.#duel),
      button("Create table", () => this.#create(seatForm, seats, this.settings), {
        disabled: !seatForm.ready() || seats.some((seat) => seat.bot && !botIsReady(seatForm, seat, this)),
      }),
    );
  }

  /** @param {SeatForm} seatForm @param {OtherSeat[]} others @param {Settings} settings */
  #create(seatForm, others, settings) {
    const { format } = this;
    const plans = others.map((seat) =>
      seat.bot ? { ...botPlan(seatForm, seat, { format, settings }), level: seat.level } : {},
    );
    const request = checked({ type: "create_table", seats: [{}, ...plans], format, settings });
    seatForm.task.run(async () => {
      if (new Blob([JSON.stringify(request)]).size > MAX_REQUEST)
        throw new Error("The bots' lists are too long to send together.");
      await seatForm.player.keepName();
      const { table, invitation } = await seatForm.server.ask(request);
      await seatForm.takeSeat(table, invitation, { format, settings });
      draft.write({
        ...this.#plan,
        chosen: { ...this.chosen, assisted: false, house_rules: undefined },
        seats: [friend()],
      });
    });
  }
}
