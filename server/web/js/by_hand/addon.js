/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {Tabletop} from "../table/tabletop.js" */
import { handTools } from "./tools.js";

/** A player's manual steps, while they have priority or are carrying something out. @param {Game} game @param {Tabletop} top @returns {Addon} */
export function byHand(game, top) {
  const asked = () => ["priority", "by_hand"].includes(game.draft?.prompt.purpose ?? "");
  return handTools({
    top,
    send: (step, objects) => game.send({ type: "by_hand", step, objects }),
    seat: () => (game.table?.assisted && asked() && !game.paused ? (game.you ?? undefined) : undefined),
  });
}
