/**
 * The cards of a deck, as every module of this folder takes them. None of them knows where the cards come from, so they
 * serve a saved list, a sideboard and a pool alike.
 */

/** @import {CardType, Characteristics, FaceFacts} from "../generated/replies.js" */
import { definition } from "../formats.js";

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {number} count
 * @property {string} [mana_cost]
 * @property {string} [type_line] Of the front face. A card whose name is unknown has none.
 * @property {string} [makes] The types of mana that it is a source of.
 */

/** @typedef {Row & {faces?: FaceFacts[]}} PrintedRow */

/** @param {Row[]} rows */
export const size = (rows) => rows.reduce((sum, row) => sum + row.count, 0);

/** @param {Row} row @param {string} type */
export const hasType = ({ type_line = "" }, type) => type_line.split(" ").includes(type);

/** @param {Row} row */
export const isLand = (row) => hasType(row, "Land");

/** @param {Row} row */
export const isSpell = (row) => Boolean(row.type_line) && !isLand(row);

/** Such as `["2", "G/W"]`. @param {Row} row @returns {string[]} */
export const symbolsOf = ({ mana_cost = "" }) => mana_cost.match(/[^{}]+/g) ?? [];

/** Those of its cost, in the order WUBRG. @param {Row} row */
export const colorsOf = ({ mana_cost = "" }) => [..."WUBRG"].filter((color) => mana_cost.includes(color)).join("");

/** CR 202.3. @param {Row} row */
export function manaValue(row) {
  const values = symbolsOf(row).map((symbol) => (/^\d/.test(symbol) ? parseInt(symbol) : Number(symbol !== "X")));
  return values.reduce((sum, value) => sum + value, 0);
}

/** Its faces, as a card frame is drawn from them. @param {PrintedRow} row @returns {Characteristics[]} */
export function printedFaces({ name, faces }) {
  const framed = faces?.map(({ type_line, text = "", power, toughness, loyalty, defense, ...face }) => {
    const [types, subtypes] = type_line.split(" — ").map((words) => words.split(" "));
    // A frame only prints its numbers, so they may be stars.
    const numbers = /** @type {Characteristics} */ ({ power, toughness, loyalty, defense });
    const abilities = text.split("\n").filter(Boolean);
    return { ...numbers, ...face, types: /** @type {CardType[]} */ (types), subtypes, abilities };
  });
  return framed ?? [{ name }];
}

/** Among a list's commanders. @param {Row} card @param {string} format */
export const isSignatureSpell = (card, format) =>
  Boolean(definition(format).commanders?.signature_spells) && (hasType(card, "Instant") || hasType(card, "Sorcery"));
