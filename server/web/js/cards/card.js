/** Cards as text frames. Everything in a frame is sized from its width. */

/** @import {Face} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
import { h } from "../dom.js";
import { rulesText, symbol, withSymbols } from "./mana.js";

/** @type {Record<string, string>} */
const LAND_COLORS = { Plains: "W", Island: "U", Swamp: "B", Mountain: "R", Forest: "G" };

/** @param {Face} face @param {string} type */
export const is = (face, type) => face.types?.includes(type) ?? false;

/** The colors that tint a frame: for a land, those that its text shows. @param {Face} face */
function tints(face) {
  if (face.colors || !is(face, "Land")) return [...(face.colors ?? "")];
  const written = (face.abilities ?? []).join().match(/(?<=Add [^.]*\{)[WUBRG](?=\})/g) ?? [];
  return [...new Set([...(face.subtypes ?? []).flatMap((type) => LAND_COLORS[type] ?? []), ...written])];
}

/** @param {Face} face */
export function frameColors(face) {
  const colors = tints(face);
  const [left, right = left] = colors.length > 2 ? ["M"] : colors.length ? colors : ["C"];
  return { "--left": `var(--frame-${left})`, "--right": `var(--frame-${right})` };
}

/** @param {Face} face */
function typeLine({ supertypes = [], types = [], subtypes = [] }) {
  return [...supertypes, ...types, ...(subtypes.length ? ["—", ...subtypes] : [])].join(" ");
}

/** @param {Face} face */
function emblem(face) {
  const colors = tints(face);
  return h("div.art", {}, (colors.length && colors.length < 3 ? colors : ["C"]).map(symbol));
}

/** @param {Face} face */
function stats(face) {
  return is(face, "Creature") ? `${face.power ?? 0}/${face.toughness ?? 0}` : (face.loyalty ?? face.defense);
}

/** A whole card. @param {Face} face @param {Record<string, any>} [props] @param {...Content} extras */
export function card(face, props = {}, ...extras) {
  const abilities = face.abilities ?? [];
  const length = abilities.reduce((sum, text) => sum + text.length + 15, 0);
  const wordiness = length > 300 ? "very-wordy" : length > 150 && "wordy";
  return h(
    "div.card",
    { ...frameColors(face), ...props },
    h(
      "div.frame",
      { class: wordiness },
      h("div.title", {}, h("span.name", {}, face.name), h("span.cost", {}, withSymbols(face.mana_cost ?? ""))),
      emblem(face),
      h("div.type", {}, typeLine(face)),
      abilities.length > 0 &&
        h(
          "div.text",
          {},
          abilities.flatMap((text) => text.split(/ (?=•)/)).map((text) => h("p", {}, rulesText(text, face.name))),
        ),
      stats(face) !== undefined && h("div.stats", {}, stats(face)),
    ),
    ...extras,
  );
}

/**
 * A permanent: its name, as much of its text as fits, keywords first, and whatever `extras` show of its state.
 * @param {Face} face @param {Record<string, any>} props @param {...Content} extras
 */
export function tile(face, props, ...extras) {
  const land = is(face, "Land") && !is(face, "Creature");
  const abilities = land ? [] : (face.abilities ?? []);
  const keywords = abilities.filter((text) => !/[.:]/.test(text));
  const sentences = abilities.filter((text) => !keywords.includes(text));
  return h(
    "div.tile",
    { ...frameColors(face), ...props },
    h(
      "div.frame",
      { class: land && "land" },
      h("div.title", {}, h("span.name", {}, face.name)),
      emblem(face),
      h(
        "div.gist",
        {},
        keywords.length > 0 && h("p.keywords", {}, rulesText(keywords.join(", "))),
        sentences.length > 0 && h("p.sentences", {}, rulesText(sentences.join(" "), face.name?.split(",")[0])),
      ),
    ),
    ...extras,
  );
}
