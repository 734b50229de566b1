/** The whole game from left to right: its turns, each player's life, and its key moments. */

/** @import {Part} from "../dom.js" */
/** @import {Playback} from "./playback.js" */
/** @import {Stop} from "../generated/replies.js" */
import { h } from "../dom.js";
import { textOf } from "../protocol.js";
import { stepName } from "../table/phases.js";
import { legend, seatLine } from "./seat_lines.js";

const MOST_LABELS = { wide: 40, narrow: 8 };
const MOST_KEYS = 200;

/** @type {WeakMap<Stop[], Part>} */
const charts = new WeakMap();

/** @param {Stop[]} stops @param {number} seat @param {number} most */
function lifeLine(stops, seat, most) {
  // Equal totals are set slightly apart, or one line would hide the other.
  const height = (/** @type {Stop} */ stop) => 92 - (82 * Math.max(stop.life[seat], 0)) / most + seat * 1.5;
  const changes = stops.flatMap((stop, at) => (at && stop.life[seat] !== stops[at - 1].life[seat] ? at : []));
  const steps = changes.map((at) => `H${at}V${height(stops[at])}`);
  return seatLine(seat, `M0 ${height(stops[0])}${steps.join("")}H${stops.length - 1}`);
}

/** @param {Playback} playback */
function chart(playback) {
  const { stops, history } = playback;
  const last = Math.max(stops.length - 1, 1);
  const share = (/** @type {number} */ at) => `${(100 * at) / last}%`;
  const starts = stops.flatMap((stop, at) => (stop.turn === stops[at - 1]?.turn ? [] : at));
  const labels = (/** @type {number} */ turn) =>
    Object.entries(MOST_LABELS).map(
      ([width, most]) => turn > 0 && turn % Math.ceil(starts.length / most) === 0 && h("span", { class: width }, turn),
    );
  const turns = starts.map((at, nth) => {
    const { turn, earlier_turns = 0 } = stops[at];
    const props = { "--from": share(at), "--to": share(starts[nth + 1] ?? last), class: turn % 2 === 1 && "odd" };
    return h("li", props, labels(turn - earlier_turns));
  });
  const keys = stops.flatMap(({ key }, at) => (key ? { key, at } : []));
  const marks = keys.flatMap(({ key, at }, nth) => {
    const title = textOf(history[key - 1]);
    const onclick = () => playback.seek(at + 1);
    const props = { "--from": share(at), title, onclick };
    return (keys.length - 1 - nth) % Math.ceil(keys.length / MOST_KEYS) ? [] : h("span", props);
  });
  const most = stops.reduce((highest, { life }) => Math.max(highest, ...life), 1);
  const drawing = { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none", role: "img", "aria-label": "Life totals" };
  return h(
    "div.chart",
    { key: "chart" },
    h("ol.turns", { "aria-hidden": "true" }, turns),
    h(
      "svg",
      drawing,
      stops[0].life.map((_, seat) => lifeLine(stops, seat, most)),
    ),
    // The keyboard and screen readers have these in the history, under "Key moments".
    h("div.keys", { "aria-hidden": "true" }, marks),
  );
}

/** @param {Stop} stop */
export function turnAndStep({ turn, step, earlier_turns = 0 }) {
  const game = earlier_turns ? " of the new game" : "";
  if (turn === earlier_turns) return `Before the first turn${game}`;
  return `Turn ${turn - earlier_turns}${game}${step ? `, ${stepName(step)}` : ""}`;
}

/** @param {Playback} playback */
export function timeline(playback) {
  const { stops, position, outline } = playback;
  if (!charts.has(stops)) charts.set(stops, chart(playback));
  const stop = stops[position - 1];
  const oninput = (/** @type {any} */ event) => playback.seek(event.target.valueAsNumber);
  // The keys that step through the game would otherwise go to the slider after a drag.
  const onpointerup = (/** @type {any} */ event) => event.target.blur();
  const slider = { type: "range", min: 1, max: stops.length, value: `${position}`, oninput, onpointerup };
  return h(
    "div.timeline",
    {},
    legend("Life", outline?.players ?? [], (seat) => stop.life[seat]),
    h(
      "div.track",
      {},
      charts.get(stops),
      h("input", { ...slider, "aria-label": "Timeline", "aria-valuetext": turnAndStep(stop) }),
    ),
  );
}
