/** @import {Choose, Option} from "../generated/replies.js" */
/** @import {Mark, TrayCard} from "./answer_builder.js" */
import { rulesText } from "../cards/mana.js";
import { h } from "../dom.js";
import { faceOf, nameOf } from "../protocol.js";
import { isActive, teamName } from "../teams.js";
import { AnswerBuilder, onTable } from "./answer_builder.js";

export const LONGEST_NAME = 150;
/** @param {number} number */
const isCodePoint = (number) => number <= 0x10ffff;

/** Some of a list: on the table if they are there, as cards in a tray if not, else as buttons. @extends {AnswerBuilder<Choose>} */
export class ChooseBuilder extends AnswerBuilder {
  /** @type {number[]} */
  #picks = [];
  /** The card's name that is being typed, if the question takes one. */
  written = "";
  #places = this.prompt.options.map((option) => this.#place(option));

  marks() {
    const placed = this.prompt.options.map(({ id }, index) => ({ id: id ?? -1, index }));
    return new Map(
      placed.filter(({ index }) => this.#places[index] === "table").map(({ id, index }) => [id, this.#mark(index)]),
    );
  }

  /** @param {number} id */
  click(id) {
    this.#toggle(this.prompt.options.findIndex((option) => option.id === id));
  }

  get takesSeveral() {
    return this.prompt.most > 1;
  }

  draft() {
    const letters = [...this.written].map((letter) => letter.codePointAt(0) ?? 0);
    if (letters.length) return [this.prompt.options.length, ...letters];
    return this.takesSeveral || this.prompt.write_in ? this.#picks : undefined;
  }

  /** @param {number[]} picks */
  resume(picks) {
    const { options, most, write_in } = this.prompt;
    if (write_in) this.written = String.fromCodePoint(...picks.slice(1, LONGEST_NAME + 1).filter(isCodePoint));
    else this.#picks = [...new Set(picks)].filter((pick) => pick < options.length).slice(-most);
  }

  question() {
    return this.#ordersAll ? "Choose an order" : "Choose";
  }

  controls() {
    const { options, least, most, source } = this.prompt;
    if (!options.length && !this.prompt.write_in)
      return h("p.hint", {}, "You have nothing to choose, but the others cannot tell.");
    const buttons = options.flatMap((option, index) => {
      const player = option.id !== undefined && option.id in this.view.players;
      if (this.#places[index] !== "list" && !player) return [];
      const name = nameOf(this.view, option.id ?? source ?? -1);
      const label = player ? option.label : rulesText(option.label || name, name);
      const whose = this.prompt.purpose === "trigger_order" && name && h("b", {}, `${name}: `);
      const props = { type: "button", class: this.#mark(index), onclick: () => this.#toggle(index) };
      return h("button.option", props, this.#badge(index) && h("b.order", {}, this.#badge(index)), whose, label);
    });
    const wanted = least === most ? least : least ? `${least} to ${most}` : `up to ${most}`;
    return [
      this.prompt.purpose === "mulligan" && h("p.hint", {}, this.#starter()),
      this.#ordersAll && h("p.hint", {}, "Pick them in order."),
      !this.#ordersAll && most > 1 && h("p.hint", {}, `Pick ${wanted}: ${this.#picks.length} picked.`),
      most === 1 && buttons.length < options.length && h("p.hint", {}, this.#where(buttons.length > 0)),
      buttons.length > 0 && h("div.options", {}, buttons),
    ];
  }

  /** A library's many Forests are shown as one, which gives up a copy at each click. */
  tray() {
    /** @type {Map<unknown, TrayCard>} */
    const cards = new Map();
    this.prompt.options.forEach(({ id, card, label }, index) => {
      if (this.#places[index] !== "tray") return;
      const key = card && !this.#picks.includes(index) ? label : index;
      const face = card ?? faceOf(this.view, this.view.objects[id ?? -1]);
      const pick = () => this.#toggle(index);
      const copies = (cards.get(key)?.copies ?? 0) + 1;
      cards.set(key, { face, copies, mark: this.#mark(index), badge: this.#badge(index), pick });
    });
    return [...cards.values()];
  }

  confirmation() {
    const { options, least } = this.prompt;
    if (this.#single) return null;
    if (!options.length) return { label: "Continue", picks: [] };
    if (this.#ordersAll) {
      const rest = [...options.keys()].filter((index) => !this.#picks.includes(index));
      return { label: this.#picks.length ? "Done" : "Keep this order", picks: [...this.#picks, ...rest] };
    }
    if (!this.#picks.length && !least) return { label: "Choose none", picks: [], declines: true };
    return { label: "Done", picks: this.#picks.length >= least ? this.#picks : null };
  }

  /** The question is often a card's text, which does not say what to click. @param {boolean} listed */
  #where(listed) {
    const { options, purpose } = this.prompt;
    const inHand = options.every(({ id = -1 }) => this.view.objects[id]?.zone === "hand");
    const card = this.#places.includes("tray")
      ? "a card laid over the table"
      : inHand
        ? "a glowing card in your hand"
        : "a glowing card";
    return `${purpose === "targets" ? "Target" : "Pick"} ${card}${listed ? ", or one of these" : ""}.`;
  }

  #starter() {
    const { view } = this;
    const { active, waiting, team_size } = view.status;
    if (isActive(view, waiting)) return team_size ? "Your team goes first." : "You go first.";
    return `${teamName(view, active)} ${team_size ? "go" : "goes"} first.`;
  }

  get #ordersAll() {
    return this.prompt.ordered && this.prompt.least === this.prompt.options.length;
  }

  get #single() {
    return this.prompt.least === 1 && this.prompt.most === 1;
  }

  /** @param {Option} option */
  #place({ id, label, card }) {
    if (card) return "tray";
    // An option that names an object by some other label, such as one of its triggers, needs that label shown.
    const alone = this.prompt.options.filter((other) => other.id === id).length === 1;
    if (id === undefined || !alone || (label && label !== nameOf(this.view, id))) return "list";
    return id in this.view.players || (onTable(this.view, id) && !this.#ordersAll) ? "table" : "tray";
  }

  /** @param {number} index */
  #toggle(index) {
    if (this.prompt.most === 1) this.answer([index]);
    else if (this.#picks.includes(index)) this.#picks = this.#picks.filter((pick) => pick !== index);
    else this.#picks = [...this.#picks, index].slice(-this.prompt.most);
  }

  /** @param {number} index @returns {Mark} */
  #mark(index) {
    return this.#picks.includes(index) ? "picked" : "offered";
  }

  /** @param {number} index */
  #badge(index) {
    return this.prompt.ordered && this.#picks.includes(index) ? `${this.#picks.indexOf(index) + 1}` : undefined;
  }
}
