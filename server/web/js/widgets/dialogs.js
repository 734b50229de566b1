/** @import {Content} from "../dom.js" */
import { button, h } from "../dom.js";

/** @param {string} title @param {() => void} onclose @param {...Content} content */
export const dialog = (title, onclose, ...content) =>
  h("dialog.panel", { key: title, "aria-label": title, onclose }, h("h2", {}, title), ...content);

/** The button of a dialog that asks nothing. @param {() => void} close */
export const closeButton = (close) => button("Close", close, { key: "close", class: "close-button" });

/**
 * Asks for a number from 1 up.
 * @param {string} title @param {string} verb @param {number} most @param {(count: number) => void} done @param {Content} [more]
 * @returns {(close: () => void) => Content}
 */
export const numberDialog = (title, verb, most, done, more) => (close) => {
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    close();
    done(event.target.elements.count.valueAsNumber);
  };
  const field = { name: "count", type: "number", min: 1, max: most, required: true, autofocus: true };
  return dialog(
    title,
    close,
    h(
      "form",
      { onsubmit },
      more,
      h("label.setting", {}, `From 1 to ${most}`, h("input", field)),
      h("div.buttons", {}, button("Cancel", close), h("button.primary", {}, verb)),
    ),
  );
};
