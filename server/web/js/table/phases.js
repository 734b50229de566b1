/** @import {Step, Stops, TableView} from "../generated/replies.js" */
import { h } from "../dom.js";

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

/**
 * Where the turn is. For a player, each step has a stop on opponents' turns above it and one on their own below.
 * @param {TableView} view @param {Stops | undefined} stops @param {(stops: Stops) => void} setStops
 */
export function phaseBar({ status, players }, stops, setStops) {
  /** @param {"own_turn" | "other_turns"} turns @param {Step} step @param {string} name */
  const stop = (turns, step, name) => {
    if (!stops) return null;
    const on = stops[turns].includes(step);
    const steps = on ? stops[turns].filter((other) => other !== step) : [...stops[turns], step];
    const title = `Stop at ${turns === "own_turn" ? "your" : "an opponent's"} ${name}`;
    const onclick = () => setStops({ ...stops, [turns]: steps });
    return h("button.stop", { type: "button", title, "aria-label": title, "aria-pressed": `${on}`, onclick });
  };
  const now = status.step === "cleanup" ? "end" : status.step;
  const steps = STEPS.map(([step, short, name]) =>
    h(
      "li",
      { "aria-current": step === now && "step" },
      stop("other_turns", step, name),
      h("span", { "data-short": initials(short) }, short),
      stop("own_turn", step, name),
    ),
  );
  const time = status.night ? "night" : "day";
  const light =
    status.night !== undefined && h("span.counter.day-night", { class: time }, status.night ? "Night" : "Day");
  const turn = status.turn ? [h("b", {}, `Turn ${status.turn}`), ` ${players[status.active].name}`] : "Mulligans";
  return h(
    "nav.phases",
    { "aria-label": "Steps of the turn", "--seat": `var(--seat-${status.active})` },
    h("p", {}, turn),
    light,
    h("ol", {}, steps),
  );
}
