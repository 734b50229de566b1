/** Times that the server states once, and the page counts down from. */

/** @import {Arrival} from "../protocol.js" */
import { redraw } from "../dom.js";

/** The drawing that is due when a time on the page next changes. */
let tick = { at: Infinity, timer: 0 };

/**
 * What is left now. While there is some, the page is drawn again as its next second passes.
 * @param {number} milliseconds @param {Arrival} frame The one that said so.
 */
export function remaining(milliseconds, { arrived }) {
  const now = performance.now();
  const left = Math.max(0, arrived + milliseconds - now);
  const wait = left % 1000;
  if (left && now + wait < tick.at) {
    clearTimeout(tick.timer);
    const ring = () => {
      tick.at = Infinity;
      redraw();
    };
    tick = { at: now + wait, timer: setTimeout(ring, wait + 1) };
  }
  return left;
}

/** Such as `4:07` or `1:00:00`. It is rounded up, so that only no time at all reads `0:00`. @param {number} milliseconds */
export function formatClock(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ number) => `${number}`.padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

/** @param {number} milliseconds @param {Arrival} frame */
export const countdown = (milliseconds, frame) => formatClock(remaining(milliseconds, frame));
