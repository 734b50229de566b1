/** @import {Action, ChooseAction} from "../protocol.js" */
/** @import {Mark} from "./draft.js" */
import { rulesText, withSymbols } from "../cards/mana.js";
import { h } from "../dom.js";
import { nameOf } from "../protocol.js";
import { Draft } from "./draft.js";

/** Priority, or paying a cost. @extends {Draft<ChooseAction>} */
export class ActionDraft extends Draft {
  /** The object whose actions are listed. @type {number | undefined} */
  #opened;

  marks() {
    /** @type {Map<number, Mark>} */
    const marks = new Map();
    for (const { object, kind } of this.prompt.actions) {
      if (object === undefined || marks.get(object) === "offered") continue;
      marks.set(object, kind === "mana" && !this.#paying ? "usable" : "offered");
    }
    for (const id of this.prompt.planned ?? []) marks.set(id, "planned");
    if (this.#opened !== undefined) marks.set(this.#opened, "focused");
    return marks;
  }

  /** An ability may cost more than a tap, so it is always read before it is used. @param {number} id */
  click(id) {
    const actions = this.prompt.actions.filter((action) => action.object === id);
    const [{ kind = "", text = "" } = {}] = actions;
    const plain = kind === "mana" ? /^(\{T\}:|[^:]*$)/.test(text) : kind !== "activate";
    if (actions.length === 1 && plain) this.answer([this.prompt.actions.indexOf(actions[0])]);
    else this.#opened = this.#opened === id ? undefined : id;
  }

  question() {
    const top = this.view.stack.at(-1);
    return top === undefined ? "You have priority" : `Respond to ${nameOf(this.view, top)}?`;
  }

  controls() {
    const listed = this.prompt.actions.flatMap((action, index) =>
      action.object === undefined || action.object === this.#opened
        ? h("button.option", { type: "button", onclick: () => this.answer([index]) }, describe(action))
        : [],
    );
    return [
      this.#paying && h("p.hint", {}, "Pay taps the dashed sources. Click others first to use them instead."),
      listed.length > 0 && h("div.options", {}, listed),
    ];
  }

  confirmation() {
    return { label: this.#paying ? "Pay" : this.view.stack.length ? "Let it resolve" : "Pass", picks: [] };
  }

  get #paying() {
    return this.prompt.purpose === "payment";
  }
}

/** @param {Action} action */
function describe({ kind, name, text }) {
  if (kind === "play_land") return [`Play ${name}`];
  return kind === "cast" ? withSymbols(`Cast ${name}${text ? ` (${text})` : ""}`) : rulesText(text ?? name, name);
}
