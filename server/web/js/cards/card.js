/** Cards as text frames. Everything in a frame is sized from its width. */

/** @import {CardType, Characteristics, ObjectView, TableView} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
import { capitalized, h } from "../dom.js";
import { faceOf, printedFaces } from "../protocol.js";
import { onPhone } from "../widgets/screen.js";
import { artImage, credit, hasImage, image } from "./images.js";
import { BY_HAND, rulesText, symbol, withSymbols } from "./mana.js";
import { paragraphs } from "./levels.js";

const HALVED = ["split", "aftermath", "room", "adventure"];
/** @type {Record<string, string>} */
const LAND_COLORS = { Plains: "W", Island: "U", Swamp: "B", Mountain: "R", Forest: "G" };

/** @param {Characteristics} face @param {CardType} type */
export const is = (face, type) => face.types?.includes(type) ?? false;

/** The colors that tint a frame: for a land, those that its text shows. @param {Characteristics} face */
function tints(face) {
  if (face.colors || !is(face, "Land")) return [...(face.colors ?? "")];
  const written = (face.abilities ?? []).join().match(/(?<=Add [^.]*\{)[WUBRG](?=\})/g) ?? [];
  return [...new Set([...(face.subtypes ?? []).flatMap((type) => LAND_COLORS[type] ?? []), ...written])];
}

/** @param {Characteristics} face */
export function frameColors(face) {
  const colors = tints(face);
  const [left, right = left] = colors.length > 2 ? ["M"] : colors.length ? colors : ["C"];
  return { "--left": `var(--frame-${left})`, "--right": `var(--frame-${right})` };
}

/** @param {Characteristics} face */
export function typeLine({ supertypes = [], types = [], subtypes = [] }) {
  return [...supertypes, ...types, ...(subtypes.length ? ["—", ...subtypes] : [])].join(" ");
}

/** Each name has a sky and a skyline of its own, so that cards can be told apart at a glance. */
export function placeholderArt(name = "") {
  const hash = [...name].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5);
  const share = (/** @type {number} */ byte) => ((hash >>> (8 * byte)) & 255) / 255;
  const percent = (/** @type {number} */ byte) => `${Math.round(100 * share(byte))}%`;
  return { "--sky": Math.round(360 * share(3)), "--sun": percent(2), "--peak": percent(1), "--hill": percent(0) };
}

/** @param {Characteristics} face @param {boolean} illustrated With its art, if there is any. */
function artBox(face, illustrated) {
  const colors = tints(face);
  return h(
    "div.art",
    placeholderArt(face.name),
    (colors.length && colors.length < 3 ? colors : ["C"]).map(symbol),
    illustrated && artImage(face),
  );
}

/** @param {...Characteristics} faces */
const assisted = (...faces) =>
  faces.some((face) => face.abilities?.some((text) => BY_HAND.test(text))) &&
  h("span.assisted", { title: "Part of this card is played by hand" }, "By hand");

/** @param {Characteristics} face */
function stats(face) {
  return is(face, "Creature") ? `${face.power ?? 0}/${face.toughness ?? 0}` : (face.loyalty ?? face.defense);
}

/** @param {Characteristics} face @param {ObjectView} [permanent] */
export function textBox(face, permanent) {
  const lines = paragraphs(face, permanent).map(({ text, stage, reached }, at, all) =>
    h(
      "p",
      { class: !reached && "unreached" },
      stage && stage !== all[at - 1]?.stage && h("b.stage", {}, stage),
      rulesText(text, face.name),
    ),
  );
  return lines.length > 0 && h("div.text", {}, lines);
}

/** @param {Characteristics[]} faces */
function wordiness(faces) {
  const length = faces.flatMap((face) => paragraphs(face)).reduce((sum, { text }) => sum + text.length + 15, 0);
  const crowding = length + 90 * (faces.length - 1);
  return crowding > 300 ? "very-wordy" : crowding > 150 && "wordy";
}

/** @param {Characteristics} face @param {Record<string, any>} props @param {boolean} illustrated @param {ObjectView} [permanent] */
function frame(face, props, illustrated, permanent) {
  return h(
    "div.frame",
    { ...frameColors(face), ...props },
    h("div.title", {}, h("span.name", {}, face.name), h("span.cost", {}, withSymbols(face.mana_cost ?? ""))),
    artBox(face, illustrated),
    illustrated && credit(face),
    (face.types || face.subtypes) && h("div.type", {}, typeLine(face)),
    textBox(face, permanent),
    stats(face) !== undefined && h("div.stats", {}, stats(face)),
  );
}

/** A card's image is too small to read on a phone. @param {Characteristics} face */
export const showsImage = (face) => hasImage(face) && !onPhone();

/** One face as a whole card: its image, if it has one. @param {Characteristics} face @param {Record<string, any>} [props] @param {...Content} extras */
export function card(face, props = {}, ...extras) {
  const whole = showsImage(face);
  return h(
    "div.card",
    props,
    frame(face, { class: wordiness([face]) }, !whole),
    assisted(face),
    whole && image(face),
    ...extras,
  );
}

/**
 * The same as text, with the levels that this permanent has not reached shown as such.
 * @param {Characteristics} face @param {ObjectView} [permanent]
 */
export const permanentCard = (face, permanent) =>
  h("div.card", {}, frame(face, { class: wordiness([face]) }, true, permanent), assisted(face));

/**
 * A card in a hand or a pile. One that can be cast as either half shows both; one with a back names it.
 * @param {TableView} view @param {ObjectView} object @param {Record<string, any>} props @param {...Content} extras
 */
export function heldCard(view, object, props, ...extras) {
  const [face, faces] = [faceOf(view, object), printedFaces(view, object)];
  if (object.face === undefined) return card(face, { ...props, class: "back" }, ...extras);
  if (faces.length < 2) return card(face, props, ...extras);
  if (HALVED.includes(object.layout ?? "")) {
    const halves = faces.map((half) => frame(half, { class: wordiness(faces) }, false));
    return h("div.card.halves", props, halves, assisted(...faces), ...extras);
  }
  const [, back] = faces;
  const label = [
    object.layout === "modal_dfc" ? "or " : "↻ ",
    h("b", {}, back.name),
    withSymbols(back.mana_cost ?? ""),
  ];
  const reverse = h("div.reverse", frameColors(back), label);
  return card(face, { ...props, class: "two-faced" }, reverse, ...extras);
}

/** A face with no text, for where there is no room for any. @param {Characteristics} face @param {Record<string, any>} [props] @param {...Content} extras */
export function briefFace(face, props = {}, ...extras) {
  return h(
    "div.tile.brief",
    { ...frameColors(face), ...props },
    h(
      "div.frame",
      {},
      artBox(face, true),
      h("div.title", {}, h("span.name", {}, face.name)),
      h(
        "div.foot",
        {},
        h("span.cost", {}, withSymbols(face.mana_cost ?? "")),
        is(face, "Land") ? h("i", {}, "Land") : stats(face) !== undefined && h("b", {}, stats(face)),
      ),
    ),
    assisted(face),
    ...extras,
  );
}

/** @param {TableView} view @param {ObjectView} object @param {Record<string, any>} props @param {...Content} extras */
export const briefCard = (view, object, props, ...extras) =>
  briefFace(faceOf(view, object), { ...props, class: object.face === undefined && "back" }, ...extras);

/** A tile has room for few words, and its name is just above them. @param {string} text */
const unnamed = (text) => capitalized(text.replaceAll("~'s", "its").replaceAll("~", "this"));

/**
 * A permanent: its name, as much of its text as fits, keywords first, and whatever `extras` show of its state.
 * @param {Characteristics} face @param {ObjectView} permanent @param {number} count How many alike it stands for.
 * @param {Record<string, any>} props @param {...Content} extras
 */
export function tile(face, permanent, count, props, ...extras) {
  const land = is(face, "Land") && !is(face, "Creature");
  const abilities = (land ? [] : paragraphs(face, permanent))
    .filter(({ text, reached }) => reached && !/^\d+\/\d+$/.test(text))
    .map(({ text, stage }) => (stage && face.subtypes?.includes("Saga") ? `${stage}: ${text}` : text));
  const keywords = [...new Set(abilities.filter((text) => !/[.:]|—$/.test(text)))];
  const sentences = abilities.filter((text) => !keywords.includes(text));
  const pile = count > 1 && h("span.count", {}, `×${count}`);
  // The corner is for power and toughness, or loyalty, where there are any.
  const inCorner = stats(face) === undefined;
  return h(
    "div.tile",
    { ...frameColors(face), ...props },
    h(
      "div.frame",
      {},
      artBox(face, !permanent.face_down),
      h("div.title", {}, h("span.name", {}, !inCorner && pile, face.name)),
      land && !permanent.tapped && h("div.produces", { "aria-hidden": "true" }, tints(face).map(symbol)),
      !land &&
        h(
          "div.short-text",
          {},
          keywords.length > 0 && h("p.keywords", {}, rulesText(keywords.join(", "))),
          sentences.length > 0 && h("p.sentences", {}, rulesText(sentences.map(unnamed).join(" "))),
        ),
    ),
    inCorner && pile,
    assisted(face),
    ...extras,
  );
}
