/** Playing and stepping, by button and by key. */

/** @import {Shortcut} from "../table/addon.js" */
/** @import {Playback, Unit} from "./playback.js" */
import { button, capitalized, h } from "../dom.js";
import { select } from "../widgets/fields.js";
import { onPhone } from "../widgets/screen.js";
import { SPEEDS } from "./playback.js";
import { turnAndStep } from "./timeline.js";

/** Each with its keys for back and forward. @type {[Unit, string, string][]} */
const UNITS = [
  ["event", "ArrowLeft", "ArrowRight"],
  ["move", ",", "."],
  ["turn", "[", "]"],
  ["key moment", "j", "k"],
];

/** @param {Playback} playback */
const toggle = (playback) => (playback.playing ? playback.pause() : playback.play());

/** @param {Playback} playback @param {Unit} unit @param {number} by @param {string} sign */
function stepper(playback, unit, by, sign) {
  const disabled = playback.position === (by < 0 ? 1 : playback.stops.length);
  const label = `${by < 0 ? "Previous" : "Next"} ${unit}`;
  return button(sign, () => playback.step(unit, by), { "aria-label": label, disabled });
}

/** @param {Playback} playback */
export function controls(playback) {
  const { position, stops, playing, outline } = playback;
  const speeds = SPEEDS.map((speed) => [`${speed}`, `${speed}×`]);
  const speed = select("Speed", speeds, `${playback.speed}`, (speed) => (playback.speed = Number(speed)));
  const play = button(playing ? "Pause" : "Play", () => toggle(playback), { class: "primary" });
  if (onPhone()) {
    const back = [stepper(playback, "turn", -1, "«"), stepper(playback, "event", -1, "‹")];
    const forward = [stepper(playback, "event", 1, "›"), stepper(playback, "turn", 1, "»")];
    return h("div.controls", {}, back, play, forward, speed);
  }
  const stop = stops[position - 1];
  const steppers = UNITS.slice(0, 3).map(([unit]) =>
    h("div.by", {}, stepper(playback, unit, -1, "‹"), capitalized(unit), stepper(playback, unit, 1, "›")),
  );
  const time = stop.at && new Date(stop.at).toLocaleTimeString();
  const counts = [
    `${position} of ${stops.length}${outline?.live ? " so far" : ""}`,
    stop.event && `event ${stop.event}`,
  ];
  return h(
    "div.controls",
    {},
    play,
    speed,
    steppers,
    h("p", {}, h("b", {}, turnAndStep(stop)), h("span.hint", {}, [...counts, time].filter(Boolean).join(" · "))),
  );
}

/** @param {Playback} playback @returns {Shortcut[]} */
export function controlKeys(playback) {
  const faster = (/** @type {number} */ by) => () =>
    (playback.speed = SPEEDS[SPEEDS.indexOf(playback.speed) + by] ?? playback.speed);
  return [
    { key: " ", label: "Play or pause", run: () => toggle(playback) },
    ...UNITS.flatMap(([unit, back, forward]) => [
      { key: back, label: `Previous ${unit}`, run: () => playback.step(unit, -1) },
      { key: forward, label: `Next ${unit}`, run: () => playback.step(unit, 1) },
    ]),
    { key: "Home", label: "To the start", run: () => playback.seek(1) },
    { key: "End", label: "To the end", run: () => playback.seek(Infinity) },
    { key: "-", label: "Slower", run: faster(-1) },
    { key: "+", label: "Faster", run: faster(1) },
    { key: "=", label: "", run: faster(1) },
  ];
}
