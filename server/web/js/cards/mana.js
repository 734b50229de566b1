import { capitalized, h } from "../dom.js";

/** From this marker on, a line of an assisted card is carried out by its controller. */
export const BY_HAND = /\[(By hand[^\]]*)\] /;
const DRAWN = /^[WUBRGCT]$/;

/** One symbol, such as `R`, `2` or `W/U`. @param {string} code */
export function symbol(code) {
  const label = { role: "img", "aria-label": `{${code}}` };
  if (DRAWN.test(code)) return h(`i.mana.glyph.mana-${code}`, label);
  const [first, second] = code.split("/").map((half) => (/^[WUBRG]$/.test(half) ? half : "C"));
  const halves = second && { "--first": `var(--mana-${first})`, "--second": `var(--mana-${second})` };
  return h("i.mana", { ...label, ...halves, class: second && "split" }, code.replaceAll("/", ""));
}

/** Rules text with its symbols drawn. Never give it what a user typed. @param {string} text */
export const withSymbols = (text) =>
  text.split(/\{([^{}]{1,7})\}/).map((piece, at) => (at % 2 ? symbol(piece) : piece));

/** An ability's text, with its object's name for `~`. @param {string} text @param {string} [name] */
export function rulesText(text, name) {
  const [automatic, label, ...manual] = capitalized(text)
    .replaceAll(/[«»]/g, "")
    .replaceAll("~", () => name ?? "this")
    .split(BY_HAND);
  return [withSymbols(automatic), label && h("span.manual", {}, h("b", {}, label), " ", withSymbols(manual.join(" ")))];
}
