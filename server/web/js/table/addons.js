/** All that is added to a live table, in order of precedence. */

/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {Tabletop} from "./tabletop.js" */
import { byHand } from "../by_hand/addon.js";
import { images } from "../cards/images.js";
import { calling } from "../judge/calling.js";
import { judging } from "../judge/judging.js";
import { chat } from "../match/chat.js";
import { ending } from "../match/ending.js";
import { motions } from "../match/motions.js";
import { standing } from "../match/standing.js";
import { naming } from "../prompts/naming.js";
import { lookingBack } from "../replay/looking_back.js";
import { advice } from "./advice.js";
import { passing } from "./passing.js";
import { playing } from "./playing.js";
import { signals } from "./signals.js";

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
