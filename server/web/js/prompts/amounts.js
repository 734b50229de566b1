/** @import {ChooseNumber, Divide} from "../generated/replies.js" */
/** @import {Mark} from "./answer_builder.js" */
import { button, h } from "../dom.js";
import { nameOf } from "../protocol.js";
import { AnswerBuilder, onTable } from "./answer_builder.js";

/** @param {string} text @param {number} least @param {number} most */
const within = (text, least, most) => /^\d+$/.test(text) && least <= Number(text) && Number(text) <= most;

/** A half-typed number as a draft has it. @param {string} text */
const drafted = (text) => (within(text, 0, 2 ** 31 - 1) ? Number(text) : 0);

/**
 * A field for a number. It holds text, so that what is half typed is left alone.
 * @param {string} label @param {string} text @param {number} least @param {number} most @param {(text: string) => void} set
 */
function stepper(label, text, least, most, set) {
  const step = (/** @type {number} */ by) => () => set(`${Math.max(least, Math.min(most, Math.round(+text) + by))}`);
  const oninput = (/** @type {any} */ event) => set(event.target.value);
  return h(
    "div.stepper",
    {},
    h("span", {}, label),
    button("−", step(-1), { "aria-label": `Less: ${label}` }),
    h("input", { type: "number", min: least, max: most, value: text, oninput, "aria-label": label }),
    button("+", step(1), { "aria-label": `More: ${label}` }),
  );
}

/** @extends {AnswerBuilder<ChooseNumber>} */
export class NumberBuilder extends AnswerBuilder {
  #text = `${this.prompt.default?.[0] ?? this.prompt.least}`;

  draft() {
    return [drafted(this.#text)];
  }

  /** @param {number[]} picks */
  resume(picks) {
    this.#text = `${picks[0] ?? this.#text}`;
  }

  question() {
    return "Choose a number";
  }

  controls() {
    const { least, most } = this.prompt;
    return stepper(`From ${least} to ${most}`, this.#text, least, most, (text) => (this.#text = text));
  }

  confirmation() {
    const legal = within(this.#text, this.prompt.least, this.prompt.most);
    return { label: "Done", picks: legal ? [Number(this.#text)] : null };
  }
}

/** @extends {AnswerBuilder<Divide>} */
export class DivideBuilder extends AnswerBuilder {
  #least = this.prompt.least ?? 0;
  #shares = this.prompt.options.map((_, index) => `${this.prompt.default?.[index] ?? this.#least}`);

  /** @returns {Map<number, Mark>} */
  marks() {
    return new Map(this.prompt.options.flatMap(({ id = -1 }) => (onTable(this.view, id) ? [[id, "offered"]] : [])));
  }

  /** One more for this one, taken from the last other that can spare it. @param {number} id */
  click(id) {
    const to = this.prompt.options.findIndex((option) => option.id === id);
    const from = this.#shares.findLastIndex((share, index) => index !== to && +share > this.#least);
    if (this.#left <= 0) {
      if (from < 0) return;
      this.#shares[from] = `${+this.#shares[from] - 1}`;
    }
    this.#shares[to] = `${+this.#shares[to] + 1}`;
  }

  draft() {
    return this.#shares.map(drafted);
  }

  /** @param {number[]} picks */
  resume(picks) {
    this.#shares = this.#shares.map((share, index) => `${picks[index] ?? share}`);
  }

  question() {
    return `Divide ${this.prompt.total}`;
  }

  controls() {
    const { options, total, lethal = [] } = this.prompt;
    const rows = options.map((option, index) => {
      const label = option.label || nameOf(this.view, option.id ?? -1);
      const title = index < lethal.length ? `${label} (lethal: ${lethal[index]})` : label;
      return stepper(title, this.#shares[index], this.#least, total, (text) => (this.#shares[index] = text));
    });
    const left = this.#left;
    const balance = left > 0 ? `${left} left to assign.` : left < 0 ? `${-left} too many.` : `All ${total} assigned.`;
    return [h("div.options", {}, rows), h("p.hint", {}, balance)];
  }

  confirmation() {
    const legal = this.#left === 0 && this.#shares.every((share) => within(share, this.#least, this.prompt.total));
    return { label: "Done", picks: legal ? this.#shares.map(Number) : null };
  }

  get #left() {
    return this.#shares.reduce((left, share) => left - Number(share), this.prompt.total);
  }
}
