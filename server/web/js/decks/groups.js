/** A deck's cards in groups, by type, cost or color. */

/** @import {Row} from "./cards.js" */
import { colorsOf, hasType, isLand, isSpell, manaValue } from "./cards.js";

/** Spells of this mana value and above count as one group. */
export const TOP_COST = 7;

/** @typedef {"type" | "cost" | "color"} Grouping */
/** @typedef {[title: string, holds: (row: Row) => boolean]} Group */

/** @param {string} title @param {string} type @returns {Group} */
const spells = (title, type) => [title, (row) => isSpell(row) && hasType(row, type)];

/** @param {string} title @param {string} colors @returns {Group} */
const ofColors = (title, colors) => [title, (row) => isSpell(row) && colorsOf(row) === colors];

/** @param {number} cost */
export const costLabel = (cost) => (cost === TOP_COST ? `${cost}+` : `${cost}`);

/** @param {Row} row @param {number} cost */
export const costs = (row, cost) => isSpell(row) && Math.min(manaValue(row), TOP_COST) === cost;

export const COSTS = Array.from({ length: TOP_COST + 1 }, (_, cost) => cost);

/** A card goes in the first group that holds it. @type {Record<Grouping, Group[]>} */
const GROUPS = {
  type: [
    spells("Creatures", "Creature"),
    spells("Planeswalkers", "Planeswalker"),
    spells("Instants", "Instant"),
    spells("Sorceries", "Sorcery"),
    spells("Artifacts", "Artifact"),
    spells("Enchantments", "Enchantment"),
    spells("Battles", "Battle"),
  ],
  cost: COSTS.map((cost) => [`${costLabel(cost)} mana`, (row) => costs(row, cost)]),
  color: [
    ofColors("White", "W"),
    ofColors("Blue", "U"),
    ofColors("Black", "B"),
    ofColors("Red", "R"),
    ofColors("Green", "G"),
    ["Multicolored", (row) => colorsOf(row).length > 1],
    ofColors("Colorless", ""),
  ],
};

/**
 * The groups that have cards, each in the order of cost and then of name.
 * @template {Row} R @param {R[]} rows @param {Grouping} by @returns {{title: string, rows: R[]}[]}
 */
export function grouped(rows, by) {
  /** @type {Group[]} */
  const groups = [...GROUPS[by], ["Lands", isLand], ["Other", () => true]];
  const filled = groups.map(([title]) => ({ title, rows: /** @type {R[]} */ ([]) }));
  for (const row of rows.toSorted((a, b) => manaValue(a) - manaValue(b) || a.name.localeCompare(b.name))) {
    filled[groups.findIndex(([, holds]) => holds(row))].rows.push(row);
  }
  return filled.filter((group) => group.rows.length > 0);
}
