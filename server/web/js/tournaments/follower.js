/** @import {OwnEntry, Reply, TournamentStatus} from "../generated/replies.js" */
/** @import {Arrival} from "../protocol.js" */
import { keptSeat } from "../seats.js";

const BROUGHT = "brought to";

/** What the server last said of a tournament. */
export class Follower {
  /** @type {(TournamentStatus & Arrival) | undefined} */
  status;
  /** @type {Omit<OwnEntry, "type">} */
  own = {};

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "tournament") this.status = { ...reply, arrived: performance.now() };
    if (reply.type === "own_entry") this.own = reply;
  }

  /** The player's table, until they have been brought to it once. After that they come and go as they like. */
  get newTable() {
    const { table, seat } = this.own;
    return table && !keptSeat(table, seat ?? 0) && sessionStorage.getItem(BROUGHT) !== table ? table : undefined;
  }

  noteBrought() {
    sessionStorage.setItem(BROUGHT, this.own.table ?? "");
  }
}

/** Such as "Round 2 of 4" or "Semi-finals". @param {TournamentStatus} status @param {number} number */
export function roundName({ scored_rounds: scored = 0, bracket_rounds: bracket = 0 }, number) {
  if (number <= scored) return `Round ${number} of ${scored}`;
  return ["Final", "Semi-finals", "Quarter-finals"][scored + bracket - number] ?? `Knockout round ${number - scored}`;
}
