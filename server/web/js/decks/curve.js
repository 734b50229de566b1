/** How many spells a deck has at each mana value. */

/** @import {Row} from "./cards.js" */
import { counted, h } from "../dom.js";
import { hasType, isLand, isSpell, manaValue, size } from "./cards.js";
import { costLabel, COSTS, costs } from "./groups.js";

/** @param {Row[]} rows */
export function curve(rows) {
  const spells = rows.filter(isSpell);
  const steps = COSTS.map((cost) => {
    const own = spells.filter((row) => costs(row, cost));
    return { cost, spells: size(own), creatures: size(own.filter((row) => hasType(row, "Creature"))) };
  });
  const total = spells.reduce((sum, row) => sum + row.count * manaValue(row), 0);
  return { steps, average: total / (size(spells) || 1) };
}

/** @param {Row[]} rows */
export function curveChart(rows) {
  const { steps, average } = curve(rows);
  const tallest = Math.max(1, ...steps.map((step) => step.spells));
  const bars = steps.map(({ cost, spells, creatures }) =>
    h(
      "div.step",
      {
        role: "img",
        "aria-label": `${costLabel(cost)} mana: ${counted(spells, "spell")}, ${creatures} of them creatures`,
      },
      h("b", {}, spells || ""),
      h("div.bar", { "--height": spells / tallest, "--creatures": `${(100 * creatures) / (spells || 1)}%` }),
      h("span", {}, costLabel(cost)),
    ),
  );
  const creatures = steps.reduce((sum, step) => sum + step.creatures, 0);
  return h(
    "section.curve",
    { key: "curve" },
    h("h3.caption", {}, `Curve · ${average.toFixed(2)} mana on average`),
    h("div.steps", {}, bars),
    h(
      "p.hint.key",
      {},
      h("span.creatures", {}, counted(creatures, "creature")),
      h("span.others", {}, counted(size(rows.filter(isSpell)) - creatures, "other spell")),
      h("span", {}, counted(size(rows.filter(isLand)), "land")),
    ),
  );
}
