/** @import {Content} from "../dom.js" */
/** @import {Request} from "../generated/requests.js" */
import { button, h } from "../dom.js";
import { dialog } from "../widgets/dialogs.js";
import { select } from "../widgets/fields.js";

export const LONGEST_REMARK = 500;

/**
 * A dialog that makes one request.
 * @typedef {object} Form
 * @property {string} title
 * @property {string} hint
 * @property {string} verb
 * @property {{name: string, label: string, options: string[][], value?: string}[]} [choices] Values and their names.
 * @property {{label: string, optional?: boolean}} [remark]
 * @property {(values: Record<string, string>) => Request} request The remark is `text`.
 */

/** Keeps what is typed until it has been sent. @param {Form} form @param {(request: Request) => boolean} send @param {() => void} close */
export function formDialog({ title, hint, verb, choices = [], remark, request }, send, close) {
  const values = Object.fromEntries(choices.map(({ name, options, value }) => [name, value ?? options[0][0]]));
  /** @param {any} event */
  function onsubmit(event) {
    event.preventDefault();
    if (send(request({ ...values, text: event.target.elements.text?.value ?? "" }))) close();
  }
  /** A remark is one paragraph, so Enter sends it. @param {any} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  }
  const field = { name: "text", rows: 3, maxlength: LONGEST_REMARK, required: !remark?.optional, onkeydown };
  /** @returns {Content} */
  return () =>
    dialog(
      title,
      close,
      h("p", {}, hint),
      h(
        "form.act",
        { onsubmit },
        choices.map(({ name, label, options }) =>
          h(
            "label",
            {},
            label,
            select(label, options, values[name], (value) => (values[name] = value)),
          ),
        ),
        remark && h("label", {}, remark.label, h("textarea", field)),
        h("div.buttons", {}, button("Cancel", close), h("button.primary", {}, verb)),
      ),
    );
}
