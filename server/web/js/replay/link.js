/**
 * Links to a replay. Viewers count positions differently, so a link names what they share: a turn, a step, and
 * how many public events it comes `after`. Only `nth`, which tells apart the positions that agree in all that, is their own. */

/** @import {Outline, Stop} from "../generated/replies.js" */
/** @import {Source} from "../generated/requests.js" */
import { keptSeat, link } from "../seats.js";

const SEATS = [0, 1, 2, 3, 4, 5];

/** @typedef {Outline["as"]} Viewpoint */
/** @typedef {{turn?: string, step?: string, after?: string, nth?: string, event?: number}} Place `event` is for a viewer who sees everything. */

/** @param {{game: string, as?: Viewpoint | null, judge?: boolean, review?: string} & Omit<Place, "event">} fields `game` may be a table's id. */
export function replayLink({ game, as, judge, ...place }) {
  return link({ replay: game, ...(as != null && { as: `${as}` }), ...place, ...(judge && { judge: "" }) });
}

/** @param {Stop[]} stops @param {number} position @returns {Place} */
export function placeOf(stops, position) {
  const { turn, step, public: after = 0 } = stops[position - 1];
  const place = { turn: `${turn}`, ...(step && { step }), after: `${after}` };
  return { ...place, nth: `${stops.slice(0, position).filter((stop) => isAt(stop, place)).length}` };
}

/** Links of version 0.1.0 have no `after`. @param {Stop} stop @param {Place} place */
const isAt = (stop, { turn, step, after }) =>
  `${stop.turn}` === turn && (stop.step ?? undefined) === step && [undefined, `${stop.public ?? 0}`].includes(after);

/** As near as this viewer has. @param {Stop[]} stops @param {Place} place */
export function positionAt(stops, place) {
  const { turn, after, nth = "1", event } = place;
  if (event !== undefined) return stops.findIndex((stop) => (stop.event ?? 0) >= event) + 1 || stops.length;
  if (turn === undefined) return 1;
  const alike = [...stops.keys()].filter((at) => isAt(stops[at], place));
  const reached = (/** @type {Stop} */ stop) => (after ? (stop.public ?? 0) >= Number(after) : `${stop.turn}` === turn);
  return (alike[Math.min(Number(nth), alike.length) - 1] ?? stops.findIndex(reached)) + 1 || stops.length;
}

/** @param {string | undefined} text @returns {Viewpoint | undefined} */
export const viewpointNamed = (text) =>
  text === "spectator" || text === "everything" ? text : SEATS.find((seat) => `${seat}` === text);

/** With the token of a seat that was taken in this browser, if one was. @param {string} game @param {Viewpoint} [as] @returns {Source} */
export function sourceOf(game, as) {
  const seats = [as ?? "", ...SEATS].map((seat) => keptSeat(game.split("-")[0], seat));
  return { game, as, token: seats.find((kept) => kept?.token)?.token };
}
