/** All that is added to a live table, in order of precedence. */

/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {TableUi} from "./table_ui.js" */
import { byHand } from "../by_hand/addon.js";
import { images } from "../cards/images.js";
import { ratingChange } from "../finding/elsewhere.js";
import { judgeCalls } from "../judge/call_judge.js";
import { judging } from "../judge/judging.js";
import { chat } from "../match/chat.js";
import { ending } from "../match/ending.js";
import { motions } from "../match/motions.js";
import { nextGame } from "../match/next_game.js";
import { rematch } from "../match/rematch.js";
import { seatStatus } from "../match/seat_status.js";
import { otherPeople } from "../people/at_table.js";
import { cardNameField } from "../prompts/card_name.js";
import { drafts } from "../prompts/drafts.js";
import { lookingBack } from "../replay/looking_back.js";
import { tournamentRound } from "../tournaments/addon.js";
import { unreadChat } from "./drawer.js";
import { playHints } from "./play_hints.js";
import { passing } from "./passing.js";
import { playing } from "./playing.js";
import { notifications } from "./notifications.js";

/** @type {((game: Game, ui: TableUi) => Addon)[]} */
export const ADDONS = [
  seatStatus,
  playHints,
  judging,
  judgeCalls,
  lookingBack,
  passing,
  cardNameField,
  drafts,
  motions,
  ending,
  nextGame,
  rematch,
  ratingChange,
  tournamentRound,
  chat,
  unreadChat,
  otherPeople,
  byHand,
  playing,
  notifications,
  images,
];
