/** What the pages about players share. */

/** @import {Content} from "../dom.js" */
import { button, h } from "../dom.js";
import { dialog } from "../widgets/dialogs.js";

/** @param {number} at */
export const day = (at) => new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" });

/** @param {number} at */
export const moment = (at) => new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} title @param {...Content} content */
export const section = (title, ...content) => h("section.panel", { key: title }, h("h2", {}, title), ...content);

/** An item of a list, with its buttons. @param {string} key @param {Content} title @param {Content} about @param {...Content} buttons */
export const row = (key, title, about, ...buttons) =>
  h("li", { key }, h("div", {}, h("b", {}, title), about && h("p.hint", {}, about)), h("span.buttons", {}, ...buttons));

/** A form's `onsubmit`. @param {(fields: Record<string, string>) => void} done */
export const submitted = (done) => (/** @type {any} */ event) => {
  event.preventDefault();
  done(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(event.target))));
};

/** @param {string} label @param {string} name @param {Record<string, any>} [props] */
export const field = (label, name, props = {}) =>
  h("label.stacked", {}, label, h("input", { name, required: true, autocomplete: "off", maxlength: 500, ...props }));

/**
 * A dialog that asks before something is done.
 * @param {{title: string, verb: string, danger?: boolean}} words @param {() => void} close
 * @param {(fields: Record<string, string>) => void} done @param {...Content} content
 */
export const formDialog = ({ title, verb, danger }, close, done, ...content) =>
  dialog(
    title,
    close,
    h(
      "form",
      { onsubmit: submitted(done) },
      ...content,
      h("div.buttons", {}, button("Cancel", close), h("button", { class: danger ? "danger" : "primary" }, verb)),
    ),
  );
