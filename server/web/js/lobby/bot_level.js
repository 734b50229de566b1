/** How strong the player wants a bot to be. */

/** @import {BotLevel} from "../generated/replies.js" */
import { h } from "../dom.js";
import { select } from "../widgets/fields.js";

const LEVELS = [
  ["easy", "Easy"],
  ["smart", "Normal"],
  ["hard", "Hard"],
];
const HINT = "An easy bot makes a beginner's mistakes. A hard one thinks for longer.";

/** It changes `bot` in place. @param {{level?: BotLevel}} bot @param {string} label */
export function levelField(bot, label) {
  const choose = (/** @type {string} */ level) => (bot.level = /** @type {BotLevel} */ (level));
  return h("label.bot-level", {}, "Level", select(label, LEVELS, bot.level ?? "smart", choose, { title: HINT }));
}
