/** @import {Content} from "../dom.js" */
/** @import {Game} from "../table/game.js" */
/** @import {Call, JudgeLogLine, Reply} from "../generated/replies.js" */
import { h } from "../dom.js";
import { Forms } from "./form.js";

/** @param {JudgeLogLine} line */
export const sentence = ({ told, text }) => [h("bdi", {}, told), text && [": ", h("bdi.said", {}, text)]].flat();

/** What a player's page and a judge's both hold: the table's call, what has been done, and their forms. */
export class CallLog {
  /** @type {Call | undefined} */
  call;
  /** @type {JudgeLogLine[]} */
  lines = [];
  forms;
  #game;

  /** @param {Game} game @param {ConstructorParameters<typeof Forms>[1]} forms */
  constructor(game, forms) {
    this.#game = game;
    this.forms = new Forms(game, forms);
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "docket") {
      this.call = reply.call;
      this.lines = [...(reply.earlier ? [] : this.lines), ...reply.lines];
    }
    this.forms.receive(reply, this.lines);
  }

  /** The table's shortcuts must not act behind it. @param {Content} [instead] Of the open form. */
  dialog(instead) {
    const onkeydown = (/** @type {Event} */ event) => event.stopPropagation();
    const dialog = instead || this.forms.dialog();
    return dialog && h("div", { key: "form", onkeydown }, dialog);
  }

  get caller() {
    return this.#game.table?.seats[this.call?.seat ?? -1]?.name ?? "";
  }

  /** At a table it lies across the board, which leaves the sidebar to the history. @param {Content} controls @param {Content} [tools] */
  panel(controls, tools) {
    const props = { key: "call-log", class: this.call && "open" };
    return h("section.call-log", props, h("div.call-controls", {}, controls), this.log(), tools);
  }

  log() {
    const item = (/** @type {JudgeLogLine} */ line) =>
      h(
        "li",
        { title: new Date(line.at).toLocaleTimeString(), class: line.private && "private" },
        sentence(line),
        line.private && line.act === "called" && h("small", {}, "private"),
      );
    const props = { role: "log", "aria-label": "Calls and rulings", tabindex: 0 };
    return this.lines.length > 0 && h("div.lines", props, h("ol", {}, this.lines.map(item)));
  }
}
