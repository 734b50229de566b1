/** The colored mana that a deck's spells need, against the cards that make it. */

/** @import {Row} from "./cards.js" */
import { symbol } from "../cards/mana.js";
import { counted, h } from "../dom.js";
import { isLand, isSpell, manaValue, size, symbolsOf } from "./cards.js";

const OPENING_HAND = 7;
/** Below this chance, a color is marked as short. */
const RELIABLE = 0.75;

/** @param {number} from @param {number} count */
function ways(from, count) {
  let result = Number(count >= 0 && count <= from);
  for (let at = 0; at < count && result; at++) result = (result * (from - at)) / (at + 1);
  return result;
}

/**
 * The chance of drawing so many sources by a turn, on the play and with no mulligan, among the games that have a land
 * for each turn until then.
 * @param {{cards: number, lands: number, sources: number}} deck The sources are among the lands.
 * @param {number} needed @param {number} turn
 */
export function chance({ cards, lands, sources }, needed, turn) {
  const seen = Math.min(cards, OPENING_HAND + turn - 1);
  let [good, all] = [0, 0];
  for (let drawn = Math.min(turn, lands, seen); drawn <= Math.min(seen, lands); drawn++) {
    const rest = ways(cards - lands, seen - drawn);
    all += rest * ways(lands, drawn);
    for (let own = needed; own <= drawn; own++) good += rest * ways(sources, own) * ways(lands - sources, drawn - own);
  }
  return good / all;
}

/**
 * For each type of mana that some spell cannot be cast without. A hybrid or Phyrexian symbol needs none.
 * @param {Row[]} library @param {Row[]} [outside] Spells that are cast without being drawn, such as commanders.
 */
export function sources(library, outside = []) {
  const lands = library.filter(isLand);
  return [..."WUBRGC"].flatMap((mana) => {
    const makers = library.filter((row) => row.makes?.includes(mana));
    const deck = { cards: size(library), lands: size(lands), sources: size(makers.filter(isLand)) };
    const needs = [...library, ...outside].filter(isSpell).flatMap((row) => {
      const symbols = symbolsOf(row).filter((each) => each === mana).length;
      const turn = manaValue(row);
      return symbols ? [{ row, symbols, turn, chance: chance(deck, symbols, turn) }] : [];
    });
    if (!needs.length) return [];
    return {
      mana,
      symbols: needs.reduce((sum, need) => sum + need.symbols * need.row.count, 0),
      lands: deck.sources,
      others: size(makers) - deck.sources,
      hardest: needs.reduce((worst, need) => (need.chance < worst.chance ? need : worst)),
    };
  });
}

/** @param {Row[]} library @param {Row[]} [outside] */
export function sourcesChart(library, outside) {
  const colors = sources(library, outside);
  const allSymbols = colors.reduce((sum, color) => sum + color.symbols, 0);
  const allLands = size(library.filter(isLand));
  /** @param {number} part @param {number} whole */
  const meter = (part, whole) => h("span.meter", { "--share": `${(100 * part) / (whole || 1)}%` });
  const items = colors.map(({ mana, symbols, lands, others, hardest }) => {
    const short = hardest.chance < RELIABLE;
    const cost = Array.from({ length: hardest.symbols }, () => symbol(mana));
    return h(
      "li",
      { key: mana, "--color": `var(--mana-${mana})` },
      symbol(mana),
      meter(symbols, allSymbols),
      h("span", {}, counted(symbols, "symbol"), " in costs"),
      meter(lands, allLands),
      h("span", {}, counted(lands, "land"), others > 0 && ` + ${others} other`),
      h(
        "p.hint",
        { class: short && "short" },
        h("b", {}, short && "Short: ", `${Math.floor(100 * hardest.chance + 1e-9)}%`),
        [" to have ", cost, ` on turn ${hardest.turn}, for ${hardest.row.name}`],
      ),
    );
  });
  return (
    items.length > 0 &&
    h(
      "section.sources",
      { key: "sources" },
      h("h3.caption", {}, "Colors: needs and sources"),
      h("ul", {}, items),
      h("p.hint", {}, "Chances count lands only, in games on the play with no mulligan and no missed land."),
    )
  );
}
