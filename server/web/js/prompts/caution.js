/** @import {Choose, TableView} from "../generated/replies.js" */
import { AnswerBuilder } from "./answer_builder.js";

/** The server has held back an answer that looks like a slip, and says why. @extends {AnswerBuilder<Choose>} */
export class CautionBuilder extends AnswerBuilder {
  #label;

  /** @param {string} text @param {TableView} view @param {string} label @param {() => void} insist */
  constructor(text, view, label, insist) {
    super(
      { kind: "choose", purpose: "yes_or_no", number: 0, text, options: [], least: 0, most: 0, cancellable: true },
      view,
      insist,
    );
    this.#label = label;
  }

  confirmation() {
    return { label: this.#label, picks: [], declines: true };
  }
}
