/** Tells a player who is in another tab that the table waits for them. */

/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
import { h, redraw } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { checkbox } from "../widgets/fields.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;

/** @type {AudioContext | undefined} */
let audio;
/** Started by the first notification. @type {Promise<ServiceWorkerRegistration> | undefined} */
let worker;
let refused = false;
addEventListener("focus", withdraw);
addEventListener("hashchange", () => {
  setIcon("icon.svg");
  withdraw();
});

const offered = () => "serviceWorker" in navigator && "Notification" in window;
const enabled = () => preferences.notifications && offered() && Notification.permission === "granted";

/** @param {boolean} wanted */
async function allow(wanted) {
  refused = wanted && !(offered() && (await Notification.requestPermission()) === "granted");
  prefer("notifications", wanted && !refused);
  redraw();
}

/** @param {string} label */
export function notificationsCheckbox(label) {
  const cause = isSecureContext
    ? "This browser does not allow notifications from this site."
    : "Notifications need HTTPS.";
  return [checkbox(label, enabled(), allow), refused && h("p.hint", { key: "refused", role: "alert" }, cause)];
}

function withdraw() {
  worker?.then(({ active }) => active?.postMessage(null));
}

/** @param {string} title */
function show(title) {
  const { serviceWorker } = navigator;
  const address = location.href;
  worker ??= serviceWorker.register("notification_worker.js").then(() => serviceWorker.ready);
  worker.then(
    ({ active }) => active?.postMessage({ title, address }),
    () => (worker = undefined),
  );
}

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
  if (enabled()) show(reason);
}

/** A hidden page is not drawn, so this acts as frames arrive. @param {Game} game @returns {Addon} */
export function notifications(game) {
  let signalled = "";

  /**
   * What is wanted of this player, and its number in the game, which a reconnection leaves as it was.
   * @returns {[string?, number?]}
   */
  function wanted() {
    const { table, you, builder } = game;
    if (table?.motion?.awaiting.includes(you ?? -1)) return ["Your vote", table.motion.number];
    if (table?.stage === "sideboarding" && you !== null && !table.seats[you].ready) return ["Sideboard"];
    return builder && !game.paused ? ["Your move", builder.prompt.number] : [];
  }

  return {
    receive() {
      const [reason, number] = wanted();
      const occasion = reason ? `${game.table?.game} ${reason} ${number}` : "";
      document.title = reason ? `● ${reason} · Tapedeck` : "Tapedeck";
      setIcon(reason ? "icon-waiting.svg" : "icon.svg");
      if (occasion === signalled) return;
      signalled = occasion;
      if (reason && !document.hasFocus()) notify(reason);
      else withdraw();
    },
  };
}
