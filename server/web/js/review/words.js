/** @import {Estimate, Stop} from "../generated/replies.js" */
import { capitalized } from "../dom.js";
import { turnAndStep } from "../replay/timeline.js";

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/** A change in a chance, in points. @param {number} change */
export const signed = (change) => `${Math.round(100 * change) < 0 ? "−" : "+"}${Math.abs(Math.round(100 * change))}`;

/** @param {Estimate} estimate @param {(value: number) => string} written */
export const interval = ({ low, high }, written) => `${written(low)} to ${written(high)}`;

/** @param {string[]} steps */
export const sentence = (steps) => capitalized(steps.join("; "));

/** @param {Pick<Stop, "turn" | "step">} decision */
export const when = ({ turn, step }) => turnAndStep({ turn, step, moment: 0, lines: 0, life: [] });
