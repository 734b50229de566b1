/** @import {Content} from "../dom.js" */
/** @import {Game} from "../table/game.js" */
/** @import {Call, JudgeLogLine, Reply} from "../generated/replies.js" */
import { button, h } from "../dom.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { onPhone } from "../widgets/screen.js";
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
  /** A phone has no room for the panel at a table, and opens it in a dialog. */
  unfolded = false;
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

  /** The table's shortcuts must not act behind it. @param {string} title Of the panel. @param {() => Content} panel @param {Content} [instead] Of the open form. */
  dialog(title, panel, instead) {
    const onkeydown = (/** @type {Event} */ event) => event.stopPropagation();
    const fold = () => (this.unfolded = false);
    const unfolded = this.unfolded && onPhone() && panel();
    if (!unfolded) fold();
    const open = instead || this.forms.dialog() || (unfolded && dialog(title, fold, unfolded, closeButton(fold)));
    return open && h("div", { key: "form", onkeydown }, open);
  }

  /** The panel or, on a phone, one line that leads to it. @param {() => Content} panel @param {Content} summary @param {string} label @param {Content} [urgent] */
  banner(panel, summary, label, urgent) {
    if (!onPhone()) return panel();
    const unfold = button(label, () => (this.unfolded = true), { "aria-haspopup": "dialog" });
    return h(
      "section.banner.call-summary",
      { key: "call" },
      h("p", { "aria-live": "polite" }, summary),
      urgent,
      unfold,
    );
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
