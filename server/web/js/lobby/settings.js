/** A table's settings: choosing them, and saying what they are. */

/** @import {Settings} from "../generated/replies.js" */
import { counted, h } from "../dom.js";
import { formatName } from "../formats.js";
import { checkbox, select } from "../widgets/fields.js";
import { houseRulesForm, houseRulesLabel } from "./house_rules.js";

/** @type {Readonly<Settings>} */
export const USUAL = {
  best_of: 1,
  clock: null,
  listed: false,
  spectators: true,
  delay: 0,
  assisted: false,
  takebacks: 3,
};

const span = (/** @type {number} */ seconds) => (seconds % 60 ? `${seconds} s` : `${seconds / 60} min`);
const clockName = (/** @type {NonNullable<Settings["clock"]>} */ { time, increment }) =>
  span(time) + (increment ? ` + ${increment} s` : "");
const clocks = [
  [5, 10],
  [10, 10],
  [15, 20],
  [25, 0],
  [25, 30],
  [45, 30],
].map(([minutes, increment]) => ({ time: minutes * 60, increment }));

/** Each choice, with the settings that it stands for. @type {Record<string, [string, Partial<Settings>][]>} */
const CHOICES = {
  Match: [
    ["One game", { best_of: 1 }],
    ["Best of three", { best_of: 3 }],
  ],
  "Who can join": [
    ["Only by invitation", { listed: false }],
    ["Anybody (listed)", { listed: true }],
  ],
  Clock: [
    ["None", { clock: null }],
    ...clocks.map((clock) => /** @type {[string, Partial<Settings>]} */ ([clockName(clock), { clock }])),
  ],
  Spectators: [
    ["Allowed", { spectators: true, delay: 0 }],
    ["2 min behind", { spectators: true, delay: 120 }],
    ["10 min behind", { spectators: true, delay: 600 }],
    ["Barred", { spectators: false, delay: 0 }],
  ],
  Takebacks: [
    ["None", { takebacks: 0 }],
    ["1 a game", { takebacks: 1 }],
    ["3 a game", { takebacks: 3 }],
    ["10 a game", { takebacks: 10 }],
  ],
};

/** @type {Record<string, string>} */
const HINTS = {
  Match: "Best of three is for duels without commanders, and has sideboarding.",
  Clock: "Each player's time for the whole match, and what each of their turns adds.",
  Takebacks: "How many each player may ask for. All must agree.",
};

/** Changes `settings` in place. @param {Settings} settings @param {string} format @param {boolean} duel */
export function settingsForm(settings, format, duel) {
  const shown = JSON.stringify(duel ? settings : { ...settings, best_of: 1 });
  const fields = Object.entries(CHOICES).map(([label, choices]) => {
    const at = choices.findIndex(([, part]) => JSON.stringify({ ...JSON.parse(shown), ...part }) === shown);
    const options = choices.map(([name]) => [name, name]);
    const set = (/** @type {string} */ name) => Object.assign(settings, Object.fromEntries(choices)[name]);
    const field = select(label, options, choices[at]?.[0], set, { disabled: label === "Match" && !duel });
    return h("label", { title: HINTS[label] }, label, field);
  });
  const assisted = checkbox("Allow assisted cards", settings.assisted, (on) => (settings.assisted = on));
  const title = "Cards that are not fully supported may be played. Their controller does the rest by hand.";
  return h("div.settings", {}, fields, h("div", { title }, assisted), houseRulesForm(settings, format));
}

/**
 * What sets a table apart, as a row of labels.
 * @param {{format: string, settings: Settings, rated?: boolean, assisted?: boolean, forked?: boolean,
 *   tournament?: unknown}} table
 * @param {boolean} [whole] Also what is as usual.
 */
export function labels({ format, settings, rated, assisted, forked, tournament }, whole = false) {
  const { best_of, clock, listed, spectators, delay, takebacks } = settings;
  const plain = [
    formatName(format),
    rated && "Rated",
    best_of > 1 ? "Best of three" : whole && "One game",
    clock ? `Clock ${clockName(clock)}` : whole && "No clock",
    whole && (listed ? "Listed" : "By invitation"),
    !spectators ? "No spectators" : delay > 0 && `Spectators ${span(delay)} behind`,
    takebacks ? whole && counted(takebacks, "takeback") : "No takebacks",
  ];
  const marked = [(assisted || settings.assisted) && "Assisted", forked && "Forked", !!tournament && "Tournament"];
  return h(
    "ul.labels",
    {},
    plain.map((text) => text && h("li", {}, text)),
    marked.map((text) => text && h("li.marked", {}, text)),
    houseRulesLabel(settings.house_rules),
  );
}
