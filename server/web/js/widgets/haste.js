/**
 * Ignores a click, tap or key at the table that was meant for whatever was there a moment ago.
 *
 * A press that moves on to another place or key is taken to be deliberate, unless the question is one that the player
 * could not have expected. So a double click answers one question, and quick play is not held up.
 */

import { afterDrawing } from "../dom.js";

/** How long it takes to notice that the question has changed. */
const SEEING_MS = 350;
/** Presses that are closer together belong to one run, as the two of a double click do. */
const RUN_GAP_MS = 500;
/** How far a hand strays while it presses the same place again. */
const STRAY_PX = 16;
/** A screen reader clicks with no press of its own, so a key that went down this long ago is not the cause. */
const STALE_MS = 2000;
const ANSWERING = ".prompt, .banner, .tray, [data-mark]";
const CONTROLS = "button, a, label, [role=button], [data-id]";

/**
 * @typedef {{key?: string, x?: number, y?: number, label?: string}} Aim `label` is that of what is under the pointer.
 * @typedef {Aim & {at: number, again?: boolean, runBegan: number, astray?: boolean}} Press It is `again` on the last
 *   one's place or key, and `astray` if that one has put something else there, or has yet to show its effect.
 */

/** @type {Press | undefined} */
let press;
let shown = { at: -Infinity, expected: true };
let undrawn = false;

/** @param {Aim} aim @param {number} at */
function begin(aim, at) {
  const last = press;
  const strayed = Math.hypot((aim.x ?? 0) - (last?.x ?? 0), (aim.y ?? 0) - (last?.y ?? 0)) > STRAY_PX;
  const again = last && last.key === aim.key && !strayed;
  if (!again || at - last.at >= RUN_GAP_MS) press = { ...aim, at, again, runBegan: at };
  else
    press = { ...aim, at, again, runBegan: last.runBegan, astray: !aim.key && (undrawn || aim.label !== last.label) };
}

/** Call it when the player is asked something new. @param {{expected: boolean}} question */
export function noteQuestion({ expected }) {
  const noted = (shown = { at: Infinity, expected });
  afterDrawing(() => (noted.at = performance.now()));
}

function isTooSoon() {
  if (!press) return false;
  if (shown.expected) return press.at < shown.at + (press.again ? SEEING_MS : 0);
  // Somebody who is hammering on Pass must stop before they answer anything else.
  return press.at < shown.at + SEEING_MS || press.runBegan <= shown.at;
}

function flashQuestion() {
  const glow = (/** @type {string} */ color) => ({ boxShadow: `inset 0 0 0 3px ${color}` });
  document.querySelector(".asking")?.animate([glow("var(--gold)"), glow("transparent")], RUN_GAP_MS);
}

/** For what a key does, if that answers something. Clicks need no such care. @param {() => unknown} run */
export const unlessHasty = (run) => () => (isTooSoon() ? flashQuestion() : run());

/** @param {MouseEvent} event */
function screenClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (!press || !target.closest(".table")) return;
  if (!event.detail && event.timeStamp - press.at > STALE_MS) return;
  const early = target.closest(ANSWERING) && isTooSoon();
  if (early) flashQuestion();
  if (early || press.astray) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    undrawn = true;
    requestAnimationFrame(() => (undrawn = false));
  }
}

/** @param {PointerEvent} event */
function notePointer({ target, clientX: x, clientY: y, timeStamp }) {
  const control = /** @type {Element} */ (target).closest(CONTROLS);
  begin({ x, y, label: control?.getAttribute("aria-label") ?? control?.textContent ?? "" }, timeStamp);
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
  // A browser clicks the focused button over and over while Enter is held.
  if (event.repeat && event.key === "Enter" && /** @type {Element} */ (event.target).matches(".table button")) {
    event.preventDefault();
  }
  begin({ key: event.key }, event.timeStamp);
}

addEventListener("pointerdown", notePointer, { capture: true });
addEventListener("keydown", noteKey, { capture: true });
addEventListener("click", screenClick, { capture: true });
