/** All that is added to a live table, in order of precedence. */

/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {Tabletop} from "./tabletop.js" */
import { button, h } from "../dom.js";
import { byHand } from "../by_hand/addon.js";
import { images } from "../cards/images.js";
import { calling } from "../judge/calling.js";
import { judging } from "../judge/judging.js";
import { chat } from "../match/chat.js";
import { ending } from "../match/ending.js";
import { motions } from "../match/motions.js";
import { standing } from "../match/standing.js";
import { advice } from "./advice.js";
import { passing } from "./passing.js";
import { signals } from "./signals.js";
import { naming } from "../prompts/naming.js";
import { playing } from "./playing.js";
import { Replay } from "./replay.js";

/** @param {Game} game @returns {Addon} */
function lookingBack(game) {
  const replay = new Replay(game.socket);
  const now = () => game.live?.moment ?? 1;
  const back = () => (game.live?.view.status.winners ? "Back to the end" : "Back to the game");
  return {
    receive: (reply) => reply.type === "moment" && replay.receive(reply),
    sight: () => replay.shown && { ...replay.shown, you: game.you, past: true },
    topPanel: () => replay.draw(now(), Boolean(game.table?.games?.at(-1)?.archive)),
    clickLine: (line) => replay.seek(line.moment),
    notice: () =>
      replay.shown &&
      h(
        "section.prompt",
        { key: "prompt" },
        h("h2", {}, `Replay: ${replay.shown.moment} of ${replay.shown.moments}`),
        button(back(), () => replay.goLive(), { class: "primary" }),
      ),
    keys: () => [
      { key: "ArrowLeft", label: "Step back", run: () => replay.step(-1, now()) },
      { key: "ArrowRight", label: "Step forward", run: () => replay.step(1, now()) },
      replay.shown && { key: "Escape", label: back(), run: () => replay.goLive() },
    ],
  };
}

/** @type {((game: Game, top: Tabletop) => Addon)[]} */
export const ADDONS = [
  standing,
  advice,
  judging,
  calling,
  lookingBack,
  passing,
  naming,
  motions,
  ending,
  chat,
  byHand,
  playing,
  signals,
  images,
];
