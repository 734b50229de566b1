/** A result in words, the same on every page. */

/** @import {MatchResult} from "../generated/replies.js" */
import { listed } from "../dom.js";

/** @type {Record<string, string>} */
const WITHOUT_A_WINNER = { no_result: "No result", all_lost: "Every player loses", no_show: "Every player loses" };
/** @type {Record<string, string>} */
const CAUSES = {
  conceded: "by concession",
  time: "on time",
  removed: "because an absent or silent player was removed",
  judge: "by the judge's decision",
  all_lost: "by the judge's decision",
  no_show: "by a no-show",
  round_over: "as the round's time ran out",
};

/** Such as "You win" or "A draw". @param {Partial<MatchResult>} result @param {string[]} names By seat. @param {number | null} [you] */
export function verdict({ winners = [], ending }, names, you) {
  if (!winners.length) return WITHOUT_A_WINNER[ending ?? ""] ?? "A draw";
  if (winners.includes(you ?? -1)) return "You win";
  return `${listed(winners.map((seat) => names[seat]))} ${winners.length > 1 ? "win" : "wins"}`;
}

/** Nothing if the games decided it. @param {MatchResult} result @returns {string | undefined} */
export const cause = ({ ending }) => CAUSES[ending];

/** Whether the match has another result than this game of it would suggest. @param {MatchResult} result @param {number[]} winners */
export const overrules = (result, winners) => `${result.winners}` !== `${winners}`;
