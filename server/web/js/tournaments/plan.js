/** A tournament's plan: choosing it, and saying what it is. */

/** @import {Plan} from "../generated/replies.js" */
import { counted, h } from "../dom.js";
import { definition, formatName, FORMATS, USUAL_FORMAT } from "../formats.js";
import { suited } from "../lobby/house_rules.js";
import { labels, settingsForm, USUAL } from "../lobby/settings.js";
import { checkbox, select } from "../widgets/fields.js";

const STRUCTURES = {
  swiss: "Swiss",
  round_robin: "Round robin",
  pods: "Pods of four",
  elimination: "Single elimination",
};
export const STAGES = { registration: "Registration", check_in: "Check-in", playing: "Under way", over: "Over" };
const DAY = 24 * 60;

/** @returns {Plan} */
export const usualPlan = () => ({
  format: USUAL_FORMAT,
  settings: { ...USUAL, best_of: 3, takebacks: 0 },
  structure: "swiss",
  rounds: null,
  cut: 0,
  round_minutes: 50,
  arrival_minutes: 10,
  break_seconds: null,
  late_entries: true,
  most_players: 256,
});

const span = (/** @type {number} */ minutes) => (minutes % DAY ? `${minutes} min` : counted(minutes / DAY, "day"));
const byPoints = (/** @type {Plan} */ plan) => plan.structure === "swiss" || plan.structure === "pods";
/** @param {Plan} plan */
const cuts = ({ structure }) => (structure === "elimination" ? [] : structure === "pods" ? [4, 16] : [2, 4, 8, 16, 32]);

/** Without the choices that no longer fit the others. @param {Plan} plan @returns {Plan} */
export const fitted = (plan) => ({
  ...plan,
  settings: suited(plan.structure === "pods" ? { ...plan.settings, best_of: 1 } : plan.settings, plan.format),
  rounds: byPoints(plan) ? plan.rounds : null,
  cut: cuts(plan).includes(plan.cut) ? plan.cut : 0,
  arrival_minutes: Math.min(plan.arrival_minutes, plan.round_minutes ?? Infinity),
});

/** Changes `plan` in place. @param {Plan} plan */
export function planForm(plan) {
  const shown = fitted(plan);
  /**
   * @template {keyof Plan} K @param {string} label @param {K} key @param {any[]} values
   * @param {(value: any) => string} name @param {boolean} [fits] @param {(value: any) => void} [then]
   */
  const field = (label, key, values, name, fits = true, then) => {
    const options = values.map((value) => [JSON.stringify(value), name(value)]);
    const set = (/** @type {string} */ value) => {
      plan[key] = JSON.parse(value);
      then?.(plan[key]);
    };
    return h("label", {}, label, select(label, options, JSON.stringify(shown[key]), set, { disabled: !fits }));
  };
  const formats = FORMATS.filter((format) => definition(format).team_size === 1);
  const suit = (/** @type {string} */ format) => {
    if (definition(format).seats.usual > 2) Object.assign(plan, { structure: "pods", round_minutes: 90 });
    else if (plan.structure === "pods") plan.structure = "swiss";
  };
  const [rounds, lengths] = [Array.from({ length: 12 }, (_, at) => at + 1), [10, 25, 30, 40, 50, 60, 75, 90, 120]];
  const waits = [2, 5, 10, 25, 60, DAY, 7 * DAY].filter((each) => each <= (plan.round_minutes ?? Infinity));
  const after = (/** @type {number | null} */ seconds) =>
    seconds === null ? "When I say" : `After ${span(seconds / 60)}`;
  return [
    h(
      "div.settings",
      {},
      field("Format", "format", formats, formatName, true, suit),
      field("Structure", "structure", Object.keys(STRUCTURES), (each) => Object(STRUCTURES)[each]),
      field("Rounds", "rounds", [null, ...rounds], (each) => `${each ?? "By players"}`, byPoints(plan)),
      field("Cut", "cut", [0, ...cuts(plan)], (each) => (each ? `Top ${each}` : "None"), cuts(plan).length > 0),
      field("Round length", "round_minutes", [...lengths, DAY, 7 * DAY, null], (each) =>
        each ? span(each) : "No limit",
      ),
      field("No-show after", "arrival_minutes", [...new Set([...waits, shown.arrival_minutes])], span),
      field("Next round", "break_seconds", [null, 60, 120, 300, 600], after),
      field("Most players", "most_players", [4, 8, 16, 32, 64, 128, 256, 1024, 2048], String),
    ),
    byPoints(plan) && checkbox("Allow late entries", plan.late_entries, (on) => (plan.late_entries = on)),
    h("h3.caption", {}, "At each table"),
    settingsForm(plan.settings, plan.format, plan.structure !== "pods"),
  ];
}

/** @param {Plan} plan @param {boolean} [whole] */
export function planLabels(plan, whole = false) {
  const { structure, rounds, cut, round_minutes: minutes } = plan;
  const own = [
    STRUCTURES[structure],
    rounds ? counted(rounds, "round") : "",
    cut ? `Top ${cut}` : "",
    whole && minutes && structure !== "elimination" ? `${span(minutes)} a round` : "",
    whole ? `No-show after ${span(plan.arrival_minutes)}` : "",
  ];
  const list = labels(plan);
  return h(
    "ul.labels",
    {},
    own.map((text) => text && h("li", {}, text)),
    list.children,
  );
}
