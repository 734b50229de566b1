/** Playing and stepping, by button and by key. */

/** @import {Shortcut} from "../table/addon.js" */
/** @import {Projector, Unit} from "./projector.js" */
import { button, capitalized, h } from "../dom.js";
import { select } from "../widgets/fields.js";
import { SPEEDS } from "./projector.js";
import { whereabouts } from "./timeline.js";

/** Each with its keys for back and forward. @type {[Unit, string, string][]} */
const UNITS = [
  ["event", "ArrowLeft", "ArrowRight"],
  ["move", ",", "."],
  ["turn", "[", "]"],
  ["key moment", "j", "k"],
];

/** @param {Projector} projector */
const toggle = (projector) => (projector.playing ? projector.pause() : projector.play());

/** @param {Projector} projector */
export function controls(projector) {
  const { position, stops, playing, outline } = projector;
  const stop = stops[position - 1];
  const steppers = UNITS.slice(0, 3).map(([unit]) =>
    h(
      "div.by",
      {},
      button("‹", () => projector.step(unit, -1), { "aria-label": `Previous ${unit}`, disabled: position === 1 }),
      capitalized(unit),
      button("›", () => projector.step(unit, 1), { "aria-label": `Next ${unit}`, disabled: position === stops.length }),
    ),
  );
  const speeds = SPEEDS.map((speed) => [`${speed}`, `${speed}×`]);
  const time = stop.at && new Date(stop.at).toLocaleTimeString();
  const counts = [
    `${position} of ${stops.length}${outline?.live ? " so far" : ""}`,
    stop.event && `event ${stop.event}`,
  ];
  return h(
    "div.controls",
    {},
    button(playing ? "Pause" : "Play", () => toggle(projector), { class: "primary" }),
    select("Speed", speeds, `${projector.speed}`, (speed) => (projector.speed = Number(speed))),
    steppers,
    h("p", {}, h("b", {}, whereabouts(stop)), h("span.hint", {}, [...counts, time].filter(Boolean).join(" · "))),
  );
}

/** @param {Projector} projector @returns {Shortcut[]} */
export function controlKeys(projector) {
  const faster = (/** @type {number} */ by) => () =>
    (projector.speed = SPEEDS[SPEEDS.indexOf(projector.speed) + by] ?? projector.speed);
  return [
    { key: " ", label: "Play or pause", run: () => toggle(projector) },
    ...UNITS.flatMap(([unit, back, forward]) => [
      { key: back, label: `Previous ${unit}`, run: () => projector.step(unit, -1) },
      { key: forward, label: `Next ${unit}`, run: () => projector.step(unit, 1) },
    ]),
    { key: "Home", label: "To the start", run: () => projector.seek(1) },
    { key: "End", label: "To the end", run: () => projector.seek(Infinity) },
    { key: "-", label: "Slower", run: faster(-1) },
    { key: "+", label: "Faster", run: faster(1) },
    { key: "=", label: "", run: faster(1) },
  ];
}
