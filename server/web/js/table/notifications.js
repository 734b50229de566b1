/** Tells a player who is in another tab that the table waits for them. */

/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
import { preferences } from "../preferences.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Notification | undefined} */
let notification;
addEventListener("focus", () => notification?.close());
addEventListener("hashchange", () => setIcon("icon.svg"));

/** @param {string} file */
function setIcon(file) {
  const link = document.querySelector("link[rel=icon]");
  if (link?.getAttribute("href") !== file) link?.setAttribute("href", file);
}

function chime() {
  const context = (audio ??= new AudioContext());
  NOTES_HZ.forEach((frequency, at) => {
    const start = context.currentTime + at * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_SECONDS);
  });
}

/** @param {string} reason */
export function notify(reason) {
  // Browsers allow no sound until the page has been used.
  if (preferences.sound && navigator.userActivation.hasBeenActive) chime();
  if (preferences.notifications && window.Notification?.permission === "granted") {
    notification = new Notification(reason, { body: "Tapedeck", tag: "tapedeck", icon: "icon.svg" });
    notification.onclick = () => window.focus();
  }
}

/** A hidden page is not drawn, so this acts as frames arrive. @param {Game} game @returns {Addon} */
export function notifications(game) {
  /** @type {unknown} */
  let signalled;

  /** What is wanted of this player, and something that tells one such occasion from the next. @returns {[string?, unknown?]} */
  function wanted() {
    const { table, you, builder } = game;
    if (table?.motion?.awaiting.includes(you ?? -1)) return ["Your vote", table.motion.number];
    if (table?.stage === "sideboarding" && you !== null && !table.seats[you].ready) return ["Sideboard", table.game];
    return builder && !game.paused ? ["Your move", builder] : [];
  }

  return {
    receive() {
      const [reason, occasion] = wanted();
      document.title = reason ? `● ${reason} · Tapedeck` : "Tapedeck";
      setIcon(reason ? "icon-waiting.svg" : "icon.svg");
      if (reason && occasion !== signalled && !document.hasFocus()) notify(reason);
      signalled = occasion;
    },
  };
}
