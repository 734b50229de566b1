/** Links to a replay. Viewers count positions differently, so a link names a turn and a step, which they share. */

/** @import {Outline, Stop} from "../generated/replies.js" */
/** @import {Source} from "../generated/requests.js" */
import { keptSeat, link } from "../seats.js";

const SEATS = [0, 1, 2, 3, 4, 5];

/** @typedef {Outline["as"]} Viewpoint */
/** @typedef {{turn?: string, step?: string, nth?: string}} Place */

/** @param {{game: string, as?: Viewpoint | null, judge?: boolean} & Place} fields `game` may be a table's id. */
export function replayLink({ game, as, judge, ...place }) {
  return link({ replay: game, ...(as != null && { as: `${as}` }), ...place, ...(judge && { judge: "" }) });
}

/** @param {Stop[]} stops @param {number} position @returns {Place} */
export function placeOf(stops, position) {
  const { turn, step } = stops[position - 1];
  const alike = stops.slice(0, position).filter((stop) => stop.turn === turn && stop.step === step);
  return { turn: `${turn}`, ...(step && { step }), nth: `${alike.length}` };
}

/** As near as this viewer has. @param {Stop[]} stops @param {Place} place */
export function positionAt(stops, { turn, step, nth = "1" }) {
  if (turn === undefined) return 1;
  const inTurn = [...stops.keys()].filter((at) => stops[at].turn === Number(turn));
  const inStep = inTurn.filter((at) => (stops[at].step ?? undefined) === step);
  return (inStep[Math.min(Number(nth), inStep.length) - 1] ?? inTurn[0] ?? stops.length - 1) + 1;
}

/** @param {string | undefined} text @returns {Viewpoint | undefined} */
export const viewpointNamed = (text) =>
  text === "spectator" || text === "everything" ? text : SEATS.find((seat) => `${seat}` === text);

/** With the token of a seat that was taken in this browser, if one was. @param {string} game @param {Viewpoint} [as] @returns {Source} */
export function sourceOf(game, as) {
  const seats = [as ?? "", ...SEATS].map((seat) => keptSeat(game.split("-")[0], seat));
  return { game, as, token: seats.find((kept) => kept?.token)?.token };
}
