/** Each player's chance to win, turn by turn, with a mark for each turning point and each mistake. */

/** @import {Point, Review} from "../generated/replies.js" */
import { h } from "../dom.js";
import { legend, seatLine } from "../replay/seat_lines.js";
import { percent } from "./words.js";

const MOST_LABELS = 10;

/** From 0 to 100 across the chart. An event between two points lies between them. @param {Point[]} points @param {number} event */
function across(points, event) {
  const after = points.findIndex((point) => point.event >= event);
  if (after <= 0) return after ? 100 : 0;
  const [from, to] = [points[after - 1].event, points[after].event];
  return (100 * (after - 1 + (event - from) / (to - from))) / (points.length - 1);
}

/** @param {Review} review @param {number} now The event on show. @param {(event: number) => void} show */
export function curve({ chances, players, mistakes, turning_points }, now, show) {
  const last = Math.max(chances.length - 1, 1);
  const place = (/** @type {number} */ event) => `${across(chances, event)}%`;
  const path = (/** @type {number} */ seat) =>
    chances.map(({ win }, at) => `${at ? "L" : "M"}${at} ${100 - 100 * win[seat]}`).join("");
  const current = chances.findLast(({ event }) => event <= now) ?? chances[0];
  const every = Math.ceil(chances.length / MOST_LABELS);
  const labelled = chances.filter(({ turn }, at) => at % every === 0 && turn !== chances[at - 1]?.turn);
  const onclick = (/** @type {any} */ { clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    show((chances[Math.round(((clientX - left) / width) * last)] ?? chances[0]).event);
  };
  const described = chances.map(({ turn, win }) => `turn ${turn}: ${win.map(percent).join(", ")}`).join("; ");
  const mark =
    (/** @type {string} */ kind) =>
    (/** @type {{event: number, seat: number}} */ { event, seat }) =>
      h("i", { class: kind, "--at": place(event), "--seat": `var(--seat-${seat})` });
  return h(
    "figure.chances",
    {},
    legend(`Chances to win in turn ${current.turn}`, players, (seat) => percent(current.win[seat])),
    h(
      "div",
      { role: "img", "aria-label": `Chances to win. ${described}`, onclick },
      h(
        "svg",
        { viewBox: `0 0 ${last} 100`, preserveAspectRatio: "none" },
        players.map((_, seat) => seatLine(seat, path(seat))),
      ),
      turning_points.map(mark("turning")),
      mistakes.map(mark("mistake")),
      h("i.now", { "--at": place(now) }),
      labelled.map(({ event, turn }) => h("small", { "--at": place(event) }, turn)),
    ),
    h("figcaption.hint", {}, "Chances to win by turn, if bots played on. ◆ turning point, ▲ mistake."),
  );
}
