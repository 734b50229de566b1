/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {TableUi} from "../table/table_ui.js" */
import { handTools } from "./tools.js";

/** A player's manual steps, while they have priority or are carrying something out. @param {Game} game @param {TableUi} ui @returns {Addon} */
export function byHand(game, ui) {
  const asked = () => ["priority", "by_hand"].includes(game.builder?.prompt.purpose ?? "");
  return handTools({
    ui,
    gameId: () => game.table?.game,
    send: (step, objects) => game.send({ type: "by_hand", step, objects }),
    seat: () => (game.table?.assisted && asked() && !game.paused ? (game.you ?? undefined) : undefined),
  });
}
