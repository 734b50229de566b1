/** @import {Status, Step, TableView} from "../generated/replies.js" */
/** @import {Scene} from "./scene.js" */
/** @import {TableUi} from "./table_ui.js" */
import { capitalized, h } from "../dom.js";
import { teamName } from "../teams.js";
import { closeButton, dialog } from "../widgets/dialogs.js";

/** The steps in which players get priority, each with a short name and a full one. @type {[Step, string, string][]} */
const STEPS = [
  ["upkeep", "Upkeep", "upkeep"],
  ["draw", "Draw", "draw step"],
  ["precombat_main", "Main", "first main phase"],
  ["begin_combat", "Combat", "beginning of combat"],
  ["declare_attackers", "Attack", "declare attackers step"],
  ["declare_blockers", "Block", "declare blockers step"],
  ["first_strike_damage", "First strike", "first-strike damage step"],
  ["combat_damage", "Damage", "combat damage step"],
  ["end_combat", "End combat", "end of combat"],
  ["postcombat_main", "Main 2", "second main phase"],
  ["end", "End", "end step"],
];

/** "Main 2" is "M2", and "Draw" is "Dr". @param {string} name */
const initials = (name) => (name.includes(" ") ? name.replace(/(\S)\S* ?/g, "$1").toUpperCase() : name.slice(0, 2));

/** @param {string} [step] */
export const stepName = (step) => STEPS.find(([one]) => one === step)?.[2] ?? `${step} step`;

/** @param {TableUi} ui */
const stopsOf = (ui) => ui.addons.map((addon) => addon.stops?.()).find(Boolean);

/** @param {NonNullable<ReturnType<typeof stopsOf>>} setting @param {"own_turn" | "other_turns"} turns @param {Step} step */
function stopButton({ stops, set }, turns, step) {
  const on = stops[turns].includes(step);
  const steps = on ? stops[turns].filter((other) => other !== step) : [...stops[turns], step];
  const title = `Stop at ${turns === "own_turn" ? "your" : "an opponent's"} ${stepName(step)}`;
  const onclick = () => set({ ...stops, [turns]: steps });
  return h("button.stop", { type: "button", title, "aria-label": title, "aria-pressed": `${on}`, onclick });
}

/** @param {Status} status */
const shownStep = ({ step }) => (step === "cleanup" ? "end" : step);

/** @param {Status} status */
const daylight = ({ night }) =>
  night !== undefined && h("span.counter.day-night", { class: night ? "night" : "day" }, night ? "Night" : "Day");

/** @param {TableView} view */
function whoseTurn(view) {
  const { status } = view;
  const turn = status.turn - (status.earlier_turns ?? 0);
  return turn ? [h("b", {}, `Turn ${turn}`), ` ${teamName(view, status.active)}`] : "Mulligans";
}

/**
 * Where the turn is. For a player, each step has a stop on opponents' turns above it and one on their own below.
 * @param {Scene} scene
 */
export function phaseBar({ view, ui, past }) {
  const stops = !past && stopsOf(ui);
  const steps = STEPS.map(([step, short]) =>
    h(
      "li",
      { "aria-current": step === shownStep(view.status) && "step" },
      stops && stopButton(stops, "other_turns", step),
      h("span", { "data-short": initials(short) }, short),
      stops && stopButton(stops, "own_turn", step),
    ),
  );
  return h(
    "nav.phases",
    { "aria-label": "Steps of the turn", "--seat": `var(--seat-${view.status.active})` },
    h("p", {}, whoseTurn(view)),
    daylight(view.status),
    h("ol", {}, steps),
  );
}

/** The same for a phone, where a player's stops are behind it. @param {Scene} scene */
export function turnSummary({ view, ui, past }) {
  const now = STEPS.findIndex(([step]) => step === shownStep(view.status));
  const opens = !past &&
    stopsOf(ui) && {
      type: "button",
      "aria-haspopup": "dialog",
      onclick: () => ui.open((close) => stopsDialog(ui, close)),
    };
  return h(
    opens ? "button.turn-summary" : "div.turn-summary",
    { ...opens, "--seat": `var(--seat-${view.status.active})` },
    h("span.turn", {}, whoseTurn(view)),
    now >= 0 && h("span.step", {}, STEPS[now][1]),
    h(
      "span.progress",
      {},
      STEPS.map((_, at) => h("i", { class: at < now ? "done" : at === now && "now" })),
    ),
    daylight(view.status),
    opens && h("span.hint", {}, "Stops"),
  );
}

/** @param {TableUi} ui @param {() => void} close */
function stopsDialog(ui, close) {
  const stops = stopsOf(ui);
  const rows = STEPS.map(([step, , name]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, capitalized(name)),
      h("td", {}, stops && stopButton(stops, "own_turn", step)),
      h("td", {}, stops && stopButton(stops, "other_turns", step)),
    ),
  );
  const headings = ["Stop at", "Your turn", "Their turn"].map((heading) => h("th", { scope: "col" }, heading));
  const table = h("table.stops", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
  return dialog("Stops", close, table, closeButton(close));
}
