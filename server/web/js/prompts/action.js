/** @import {Action, ChooseAction, TableView} from "../generated/replies.js" */
/** @import {Mark} from "./answer_builder.js" */
import { rulesText, withSymbols } from "../cards/mana.js";
import { h, list, redraw } from "../dom.js";
import { nameOf, printedFaces } from "../protocol.js";
import { stepName } from "../table/phases.js";
import { byTouch } from "../widgets/gestures.js";
import { isActive, teamName } from "../teams.js";
import { AnswerBuilder } from "./answer_builder.js";

const ONLY_MANA = /^\{T\}: Add [^.]*\.?$/;

/** Priority, or paying a cost. @extends {AnswerBuilder<ChooseAction>} */
export class ActionBuilder extends AnswerBuilder {
  /** The object whose actions are listed. @type {number | undefined} */
  #opened;

  /** The listed action that is pointed at. @type {number | undefined} */
  #pointed;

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
    // A finger cannot hover, so its first tap only shows what would happen.
    const previewed = !byTouch() || kind === "mana" || this.#opened === id;
    if (actions.length === 1 && plain && previewed) this.answer([this.prompt.actions.indexOf(actions[0])]);
    else [this.#opened, this.#pointed] = [this.#opened === id ? undefined : id, undefined];
  }

  back() {
    const opened = this.#opened !== undefined;
    this.#opened = this.#pointed = undefined;
    return opened;
  }

  /** What can be done with an object. @param {number | undefined} id */
  playsOf(id) {
    return this.prompt.actions.flatMap((action, index) => {
      if (action.object !== id) return [];
      const costs = action.kind === "cast" || (action.kind === "activate" && /^[^:]*\{[^TQ]/.test(action.text ?? ""));
      return { index, label: describe(this.view, action), costs };
    });
  }

  /** The action whose payment is of interest now. @param {number | undefined} pointedAt */
  considered(pointedAt) {
    const id = pointedAt !== undefined && this.playsOf(pointedAt).some(({ costs }) => costs) ? pointedAt : this.#opened;
    return this.#pointed ?? (id === undefined ? undefined : this.playsOf(id).find(({ costs }) => costs)?.index);
  }

  question() {
    const top = this.view.stack.at(-1);
    return top === undefined ? this.#moment() : `Respond to ${nameOf(this.view, top)}?`;
  }

  controls() {
    const point = (/** @type {number | undefined} */ index) => () => {
      this.#pointed = index;
      redraw();
    };
    const listed = [...new Set([this.#opened, undefined])]
      .flatMap((id) => this.playsOf(id))
      .map(({ index, label }) => {
        const [on, off] = [point(index), point(undefined)];
        const pointing = { onpointerenter: on, onfocus: on, onpointerleave: off, onblur: off };
        return h("button.option", { type: "button", onclick: () => this.answer([index]), ...pointing }, label);
      });
    return [this.#paying ? this.#plan() : this.#unspent(), listed.length > 0 && h("div.options", {}, listed)];
  }

  confirmation() {
    return { label: this.#paying ? "Pay" : this.view.stack.length ? "Let it resolve" : "Pass", picks: [] };
  }

  /** Names what paying may cost besides a tap, since that is why the player is asked. */
  #plan() {
    const { actions, planned = [] } = this.prompt;
    const costly = actions.filter(({ object = -1, text }) => planned.includes(object) && text && !ONLY_MANA.test(text));
    const told = [
      ...new Map(costly.map(({ name, text = "" }) => [name + text, [h("b", {}, name), " ", rulesText(text, name)]])),
    ];
    const hint = planned.length
      ? "Pay uses the dashed cards. To pay with others, pick them first."
      : "Pay uses the mana in your pool.";
    return [
      told.length > 0 &&
        list(
          "ul.extra-costs",
          told.map(([, words]) => words),
        ),
      h("p.hint", {}, hint),
    ];
  }

  #unspent() {
    const { players, status } = this.view;
    const { pool = "", more_mana: more = [] } = players[this.prompt.acting_for ?? status.waiting ?? -1] ?? {};
    const amount = more.reduce((sum, [, count]) => sum + count, pool.length);
    return amount > 0 && h("p.hint", {}, `You have ${amount} unspent mana.`);
  }

  #moment() {
    const { view } = this;
    const { active, waiting, step } = view.status;
    return `${isActive(view, waiting) ? "Your" : `${teamName(view, active)}'s`} ${stepName(step)}`;
  }

  get #paying() {
    return this.prompt.purpose === "payment";
  }
}

/** @param {TableView} view @param {Action} action */
function describe(view, { kind, name, text, object, card }) {
  if (kind === "play_land") return [`Play ${name}`];
  if (kind !== "cast") return rulesText(text ?? name, name || undefined);
  const subject = view.objects[object ?? -1];
  const faces = subject ? [view.faces[subject.face ?? -1], ...printedFaces(view, subject)] : [card];
  const cost = faces.find((face) => face?.name === name)?.mana_cost ?? "";
  return withSymbols(`Cast ${name} ${text ? `(${text})` : cost}`);
}
