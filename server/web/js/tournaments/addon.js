/** A table's round: its clock, its last turns, and the way on to the next table. */

/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { counted, h } from "../dom.js";
import { countdown } from "../match/time.js";
import { link } from "../seats.js";
import { Socket } from "../socket.js";
import { alert, banner } from "../widgets/banner.js";
import { Follower } from "./follower.js";

/** A player who stays at a finished table is still brought to their next. @param {string} tournament @param {string} table */
function awaitNextTable(tournament, table) {
  const follower = new Follower();
  const socket = new Socket((reply) => {
    if (reply.type === "welcome") socket.send({ type: "join_tournament", tournament });
    if (reply.type === "error" && reply.code === "unavailable") socket.restart();
    follower.receive(reply);
    if (follower.newTable && follower.newTable !== table) location.assign(link({ tournament }));
    else if (follower.status?.stage === "over") socket.close();
  });
  addEventListener("hashchange", () => socket.close(), { once: true });
}

/** @param {Game} game @returns {Addon} */
export function tournamentRound(game) {
  let waiting = false;
  return {
    receive(reply) {
      if (reply.type !== "table" || !reply.round || !reply.result || reply.you == null || waiting) return;
      waiting = true;
      awaitNextTable(reply.round.tournament, reply.table);
    },

    tools() {
      const { table } = game;
      if (table?.round?.ends_in == null) return null;
      const text = `Round ${table.round.round}: ${countdown(table.round.ends_in, table)}`;
      return h("span.round-clock", { key: "round", role: "timer", title: "Time left in the round" }, text);
    },

    banner({ view, past }) {
      const last = game.table?.round?.last_turn;
      if (last == null || past || view.status.winners) return null;
      const left = last - view.status.turn;
      const when = left > 0 ? `after this turn and ${counted(left, "more turn")}` : "after this turn";
      return banner("time", alert(h("b", {}, "Time in the round."), ` This game is the last, and is a draw ${when}.`));
    },
  };
}
