/** How this browser's user likes the table. What changes when they are asked is in their stops, which the server holds. */

const KEY = "preferences";
const DEFAULTS = { images: true, sound: true, notifications: false, paced: true, muted: false };

/** @typedef {keyof typeof DEFAULTS} Preference */

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };

/** @param {Preference} name @param {boolean} value */
export function prefer(name, value) {
  preferences[name] = value;
  localStorage.setItem(KEY, JSON.stringify(preferences));
}
