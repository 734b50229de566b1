/** @import {Choose, TableView} from "../generated/replies.js" */
/** @import {Mark} from "../prompts/answer_builder.js" */
import { rulesText } from "../cards/mana.js";
import { h } from "../dom.js";
import { AnswerBuilder } from "../prompts/answer_builder.js";

/** The game waits while its controller carries out part of a card. @extends {AnswerBuilder<Choose>} */
export class CarryOutBuilder extends AnswerBuilder {
  controls() {
    const offers = this.prompt.options.map(({ label }, index) =>
      h("button.option", { type: "button", onclick: () => this.answer([index]) }, rulesText(label)),
    );
    const hint = offers.length ? "Carry this out by hand. These parts take one click:" : "Carry this out by hand.";
    return [h("p.hint", {}, hint), offers.length > 0 && h("div.options", {}, offers)];
  }

  confirmation() {
    return { label: "Done", picks: [] };
  }
}

/** Picks the players and objects for a manual step. Its picks are their ids. @extends {AnswerBuilder<Choose>} */
export class PickBuilder extends AnswerBuilder {
  /** @type {number[]} */
  #picked = [];
  #fits;

  /**
   * @param {string} text @param {TableView} view @param {(id: number) => boolean} fits @param {boolean | undefined} single
   * @param {(ids: number[]) => void} done
   */
  constructor(text, view, fits, single, done) {
    const most = single ? 1 : Infinity;
    super(
      { kind: "choose", purpose: "objects", number: 0, text, options: [], least: 1, most, cancellable: true },
      view,
      done,
    );
    this.#fits = fits;
  }

  marks() {
    const ids = Object.keys({ ...this.view.players, ...this.view.objects }).map(Number);
    /** @param {number} id @returns {[number, Mark]} */
    const marked = (id) => [id, this.#picked.includes(id) ? "picked" : "offered"];
    return new Map(ids.filter(this.#fits).map(marked));
  }

  /** @param {number} id */
  click(id) {
    if (!this.takesSeveral) this.answer([id]);
    else this.#picked = this.#picked.includes(id) ? this.#picked.filter((one) => one !== id) : [...this.#picked, id];
  }

  get takesSeveral() {
    return this.prompt.most > 1;
  }

  controls() {
    const hint = this.marks().size ? "Pick on the table, or open a graveyard or exile." : "There is nothing that fits.";
    return h("p.hint", {}, hint);
  }

  confirmation() {
    const { length } = this.#picked;
    return this.takesSeveral
      ? { label: length > 1 ? `Do it to ${length}` : "Do it", picks: length ? this.#picked : null }
      : null;
  }
}
