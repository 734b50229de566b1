/** @import {Action, ChooseAction, View} from "../protocol.js" */
/** @import {Mark} from "./draft.js" */
import { rulesText, withSymbols } from "../cards/mana.js";
import { h } from "../dom.js";
import { nameOf, printedFaces } from "../protocol.js";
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

  /** An ability, one half of a card or an unusual way to cast it is always read before it is used. @param {number} id */
  click(id) {
    const actions = this.prompt.actions.filter((action) => action.object === id);
    const [{ kind = "", text = "" } = {}] = actions;
    const { zone, layout = "transform" } = this.view.objects[id];
    const surprising = (zone === "hand" && text) || !["transform", "flip"].includes(layout);
    const plain = kind === "mana" ? /^(\{T\}:|[^:]*$)/.test(text) : kind !== "activate" && !surprising;
    if (!actions.length) return;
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
        ? h("button.option", { type: "button", onclick: () => this.answer([index]) }, describe(this.view, action))
        : [],
    );
    return [
      this.#paying && h("p.hint", {}, "Pay uses the dashed cards. To pay with other mana, tap its sources first."),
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

/** @param {View} view @param {Action} action */
function describe(view, { kind, name, text, object }) {
  if (kind === "play_land") return [`Play ${name}`];
  if (kind !== "cast") return rulesText(text ?? name, name || undefined);
  const subject = view.objects[object ?? -1];
  const faces = subject ? [view.faces[subject.face ?? -1], ...printedFaces(view, subject)] : [];
  const cost = faces.find((face) => face?.name === name)?.mana_cost ?? "";
  return withSymbols(`Cast ${name} ${text ? `(${text})` : cost}`);
}
