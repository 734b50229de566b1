/** @import {Content} from "../dom.js" */
/** @import {Act, JudgeLogLine, Reply} from "../generated/replies.js" */
/** @import {Request} from "../generated/requests.js" */
/** @import {Game} from "../table/game.js" */
import { button, h } from "../dom.js";
import { Stored } from "../stored.js";
import { dialog } from "../widgets/dialogs.js";
import { failure, select } from "../widgets/fields.js";

const LONGEST_REMARK = 500;
const UNSENT = "The connection was lost before this was recorded. Send it again.";

/** @typedef {Record<string, string>} Values A form's choices by name, and its remark as `text`. */

/**
 * What makes one request.
 * @typedef {object} Form
 * @property {string} title
 * @property {string} hint
 * @property {string} verb
 * @property {{name: string, label: string, options: string[][]}[]} [choices] Values and their names.
 * @property {{label: string, optional?: boolean}} [remark]
 * @property {(values: Values) => Request} request
 * @property {Act[]} acts One of these comes on the table's record once the request has been carried out.
 */

/**
 * @typedef {object} Drafts
 * @property {Record<string, Values>} values Of each form, by its name.
 * @property {string} [open] The form whose dialog is open.
 * @property {string} [game] Whose history a chosen `line` is in.
 * @property {{name: string, acts: Act[], after: number}} [sent] `after` is how long the record was then.
 */

/** A viewer's forms at one table. What is typed is kept, through reloads too, until it is on the table's record. */
export class Forms {
  #game;
  #makers;
  /** @type {Stored<Drafts> | undefined} */
  #stored;
  /** @type {Drafts} */
  #drafts = { values: {} };
  #recorded = 0;
  #awaiting = false;
  #refusal = "";

  /** @param {Game} game @param {Record<string, (values: Values) => Form | false | undefined>} makers Each gives its form, if that can be used now. */
  constructor(game, makers) {
    this.#game = game;
    this.#makers = makers;
  }

  /** @param {string} name */
  offers(name) {
    return Boolean(this.#game.table && this.#makers[name]({}));
  }

  /** @param {string} name @param {string} [line] */
  open(name, line = "") {
    this.#refusal = "";
    this.#change({ open: name, sent: undefined }, name, { line });
  }

  /** @param {Reply} reply @param {JudgeLogLine[]} record With what this reply has added. */
  receive(reply, record) {
    this.#recorded = record.length;
    if (reply.type === "table") this.#follow(reply.game);
    const { sent, values, open } = this.#drafts;
    if (!sent) return;
    const said = Boolean(values[sent.name]?.text?.trim());
    if (record.slice(sent.after).some(({ act, text }) => sent.acts.includes(act) && Boolean(text) === said)) {
      [this.#awaiting, this.#refusal] = [false, ""];
      delete values[sent.name];
      this.#change({ sent: undefined, open: open === sent.name ? undefined : open });
    } else if (reply.type === "welcome") [this.#awaiting, this.#refusal] = [false, UNSENT];
    else if (reply.type === "error" && this.#awaiting) {
      [this.#awaiting, this.#refusal, this.#game.error] = [false, reply.message, ""];
      this.#change({ sent: undefined });
    }
  }

  /** Not the table's own dialog, because it is needed between games too. */
  dialog() {
    const name = this.#drafts.open ?? "";
    const form = this.#form(name);
    if (!form) return null;
    const { title, hint, verb, choices = [], remark } = form;
    const close = () => this.#change({ open: undefined });
    const choice = (/** @type {typeof choices[0]} */ { name: field, label, options }) => {
      const choose = (/** @type {string} */ value) => this.#change({}, name, { [field]: value });
      // New lines of history come first in their list, and must not move a choice that the judge has read.
      if (!options.some(([value]) => value === this.#drafts.values[name]?.[field])) choose(options[0][0]);
      return h("label", {}, label, select(label, options, this.#drafts.values[name][field], choose));
    };
    /** A remark is one paragraph, so Enter sends it. @param {any} event */
    function onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      event.target.form.requestSubmit();
    }
    return dialog(
      title,
      close,
      h("p", {}, hint),
      h(
        "form.act",
        { onsubmit: this.#submitting(name, form) },
        choices.map(choice),
        remark && h("label", {}, remark.label, h("textarea", { ...this.#field(name, form), rows: 3, onkeydown })),
        failure(this.#refusal),
        h("div.buttons", {}, button("Cancel", close), h("button.primary", {}, this.#awaiting ? "Sending…" : verb)),
      ),
    );
  }

  /** A form that is only its remark, on one line. @param {string} name @returns {Content} */
  inline(name) {
    const form = this.#form(name);
    if (!form) return null;
    const field = {
      ...this.#field(name, form),
      autocomplete: "off",
      placeholder: form.title,
      "aria-label": form.title,
    };
    return [
      h("form.inline", { onsubmit: this.#submitting(name, form) }, h("input", field), h("button", {}, form.verb)),
      !this.#drafts.open && failure(this.#refusal),
    ];
  }

  /** @param {string} name */
  #form(name) {
    return this.#game.table && this.#makers[name]?.(this.#drafts.values[name] ?? {});
  }

  /** @param {string} name @param {Form} form */
  #field(name, { remark }) {
    const oninput = (/** @type {any} */ event) => this.#change({}, name, { text: event.target.value });
    const value = this.#drafts.values[name]?.text ?? "";
    return { name: "text", maxlength: LONGEST_REMARK, required: !remark?.optional, value, oninput };
  }

  /** @param {string} name @param {Form} form */
  #submitting(name, { request, acts }) {
    return (/** @type {Event} */ event) => {
      event.preventDefault();
      if (this.#awaiting) return;
      this.#awaiting = this.#game.send(request({ text: "", ...this.#drafts.values[name] }));
      this.#refusal = this.#awaiting ? "" : UNSENT;
      if (this.#awaiting) this.#change({ sent: { name, acts, after: this.#recorded } });
    };
  }

  /** The drafts are read once the viewer's seat is known. @param {string | undefined} game */
  #follow(game) {
    if (!this.#stored) {
      this.#stored = new Stored(`forms/${this.#game.id}/${this.#game.judge ? "judge" : this.#game.you}`);
      this.#drafts = this.#stored.read() ?? { values: {}, game };
      if (this.#drafts.sent) this.#refusal = UNSENT;
    }
    if (game === this.#drafts.game) return;
    const { values, open = "" } = this.#drafts;
    const aboutALine = Boolean(values[open]?.line);
    for (const each of Object.values(values)) each.line = "";
    this.#change({ game, ...(aboutALine && { open: undefined }) });
  }

  /** @param {Partial<Drafts>} change @param {string} [name] @param {Values} [values] */
  #change(change, name, values) {
    const drafts = Object.assign(this.#drafts, change);
    if (name) drafts.values[name] = { ...drafts.values[name], ...values };
    const begun = drafts.open || Object.values(drafts.values).some(({ text }) => text);
    this.#stored?.write(begun ? drafts : undefined);
  }
}
