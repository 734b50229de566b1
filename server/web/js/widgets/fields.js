import { button, h, redraw } from "../dom.js";

let copied = "";

/** @param {string | undefined} error */
export const failure = (error) => error && h("p.error", { key: "error", role: "alert" }, error);

/** It stays for as long as its cause does. @param {string} key @param {string | false | undefined} words */
export const warning = (key, words) => words && h("p.error.lasting", { key, role: "status" }, words);

/**
 * @param {string} label @param {string[][]} options Values and names. @param {string} value
 * @param {(value: string) => void} set @param {Record<string, any>} [props]
 */
export function select(label, options, value, set, props = {}) {
  const onchange = (/** @type {any} */ event) => set(event.target.value);
  const items = options.map(([each, name]) => h("option", { key: each, value: each, selected: each === value }, name));
  return h("select", { "aria-label": label, onchange, ...props }, items);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export const checkbox = (label, checked, set) =>
  h("label.setting", { key: label }, h("input", { type: "checkbox", checked, onchange: () => set(!checked) }), label);

/** Says whether the field's text is now on the clipboard. @param {HTMLInputElement | HTMLTextAreaElement} field */
export async function copy(field) {
  field.select();
  // Browsers give the clipboard only to pages from HTTPS or localhost.
  if (!navigator.clipboard) return document.execCommand("copy");
  await navigator.clipboard.writeText(field.value);
  return true;
}

/** @param {string} label @param {string} text @param {boolean} [whole] It may be written down, so it is all shown. */
export function copyable(label, text, whole) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  const oncopy = async (/** @type {any} */ event) => {
    if (await copy(event.target.parentElement.querySelector("[readonly]"))) copied = text;
    redraw();
  };
  return h(
    "div.share",
    { key: label },
    h("label", {}, label, h(whole ? "textarea.secret" : "input", { readonly: true, value: text, onfocus })),
    button(copied === text ? "Copied" : "Copy", oncopy),
  );
}
