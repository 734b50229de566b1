/** A table's house rules: choosing them, and saying what they are. */

/** @import {Definition} from "../format_data.js" */
/** @import {DeckRule, HouseRules, Settings} from "../generated/replies.js" */
import { counted, h } from "../dom.js";
import { definition } from "../formats.js";
import { checkbox, select } from "../widgets/fields.js";

const [MOST_LIFE, MOST_FREE_MULLIGANS, MOST_ALLOWED] = [999, 7, 20];

/** What waiving each rule means, and whether a format has it. @type {Record<DeckRule, [string, (format: Definition) => unknown]>} */
const WAIVERS = {
  size: ["Any deck size", () => true],
  copies: ["Any number of copies", (format) => format.copies],
  bans: ["No bans", (format) => format.legality],
  card_pool: ["Cards from outside the format", (format) => format.legality],
  color_identity: ["Any colors", (format) => format.commanders],
  commander: ["Any card as commander", (format) => format.commanders],
};
const DECK_RULES = /** @type {DeckRule[]} */ (Object.keys(WAIVERS));

/** A phrase for each. Two tables with the same phrases have the same house rules. @param {HouseRules} [house] */
export const described = ({ life, free_mulligans: free, waived = [], allowed = [] } = {}) => [
  ...(life ? [`${life} life`] : []),
  ...(free == null ? [] : [free ? counted(free, "free mulligan") : "No free mulligan"]),
  ...waived.map((rule) => WAIVERS[rule][0]),
  ...allowed.map((name) => `${name} is allowed`),
];

/** Without the house rules that mean nothing in the format. @param {Settings} settings @param {string} format @returns {Settings} */
export function suited(settings, format) {
  const [{ waived = [], allowed = [], ...rest }, own] = [settings.house_rules ?? {}, definition(format)];
  const house = {
    ...rest,
    waived: waived.filter((rule) => WAIVERS[rule][1](own)),
    allowed: own.legality ? allowed : [],
  };
  return { ...settings, house_rules: described(house).length ? house : undefined };
}

/** One of a row of labels. @param {HouseRules} [house] */
export function houseRulesLabel(house) {
  const rules = described(house);
  return rules.length > 0 && h("li.marked.house", {}, "House rules: ", h("span", {}, rules.join(" · ")));
}

/** Changes `settings` in place. @param {Settings} settings @param {string} format */
export function houseRulesForm(settings, format) {
  const [house, own] = [settings.house_rules ?? {}, definition(format)];
  const { life, free_mulligans: free, waived = [], allowed = [] } = house;
  const set = (/** @type {HouseRules} */ part) => (settings.house_rules = { ...settings.house_rules, ...part });
  const setLife = (/** @type {any} */ { target: { value } }) =>
    set({ life: value === "" ? undefined : Math.max(1, Math.min(MOST_LIFE, Math.trunc(value))) });
  const setAllowed = (/** @type {any} */ { target: { value } }) =>
    set({
      allowed: [
        ...new Set(
          `${value}`
            .toWellFormed()
            .split("\n")
            .map((name) => name.trim()),
        ),
      ].filter(Boolean),
    });
  const counts = Array.from({ length: MOST_FREE_MULLIGANS + 1 }, (_, count) => [`${count}`, `${count}`]);
  const mulligans = select("Free mulligans", [["", "As usual"], ...counts], `${free ?? ""}`, (count) =>
    set({ free_mulligans: count ? Number(count) : undefined }),
  );
  const waivers = DECK_RULES.filter((rule) => WAIVERS[rule][1](own)).map((rule) =>
    checkbox(WAIVERS[rule][0], waived.includes(rule), (on) =>
      set({ waived: DECK_RULES.filter((each) => (each === rule ? on : waived.includes(each))) }),
    ),
  );
  const lifeField = { type: "number", min: 1, max: MOST_LIFE, placeholder: "As usual", value: `${life ?? ""}` };
  const chosen = described(suited(settings, format).house_rules);
  return h(
    "details.house-rules",
    { key: "house-rules" },
    h("summary", {}, "House rules: ", h("span", { class: chosen.length > 0 && "set" }, chosen.join(" · ") || "none")),
    h(
      "div",
      {},
      h("label.labelled", {}, "Starting life", h("input", { ...lifeField, oninput: setLife })),
      h("label.labelled", {}, "Free mulligans", mulligans),
      waivers,
      own.legality &&
        h(
          "label.labelled.allowed",
          {},
          `Banned or illegal cards to allow, one on each line (up to ${MOST_ALLOWED})`,
          h("textarea", { rows: 2, spellcheck: "false", onchange: setAllowed }, allowed.join("\n")),
        ),
    ),
  );
}
