/** @import {Content} from "../dom.js" */
/** @import {Game} from "../table/game.js" */
/** @import {Form} from "./form.js" */
/** @import {Call, JudgeLogLine, Reply} from "../generated/replies.js" */
/** @import {Request} from "../generated/requests.js" */
import { h } from "../dom.js";
import { formDialog } from "./form.js";

/** @param {JudgeLogLine} line */
export const sentence = ({ told, text }) => [h("bdi", {}, told), text && [": ", h("bdi.said", {}, text)]].flat();

/** What a player's page and a judge's both hold: the table's call, what has been done, and one open form. */
export class CallLog {
  /** @type {Call | undefined} */
  call;
  /** @type {JudgeLogLine[]} */
  lines = [];
  /** @type {(() => Content) | undefined} */
  form;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type !== "docket") return;
    this.call = reply.call;
    this.lines = [...(reply.earlier ? [] : this.lines), ...reply.lines];
  }

  /** Not the table's own dialog, because it is needed between games too. @param {Form} form */
  open(form) {
    const send = (/** @type {Request} */ request) => ((this.#game.error = ""), this.#game.send(request));
    this.form = formDialog(form, send, () => (this.form = undefined));
  }

  /** The table's shortcuts must not act behind it. */
  dialog() {
    const onkeydown = (/** @type {Event} */ event) => event.stopPropagation();
    return this.form && h("div", { key: "form", onkeydown }, this.form());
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
    const props = { role: "log", "aria-label": "Docket", tabindex: 0 };
    return this.lines.length > 0 && h("div.lines", props, h("ol", {}, this.lines.map(item)));
  }
}
