import { playerKey } from "./socket.js";

/** Offers a file for saving. @param {string} name @param {Blob} content */
export function save(name, content) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The same, for a file that came over the socket. @param {string} name @param {string} base64 */
export const saveSent = (name, base64) => save(name, new Blob([bytesOf(base64)]));

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

/** Saves a game's archive. Throws with the server's reason. @param {string} path @param {string} [token] */
export async function downloadTape(path, token) {
  const get = (/** @type {string | null} */ secret) =>
    fetch(`.${path}`, { headers: { Authorization: `Bearer ${secret}` } });
  let response = await get(token ?? playerKey());
  // A token ends when its player signs out any device.
  if (response.status === 401 && token) response = await get(playerKey());
  if (!response.ok) throw new Error(await response.text());
  save(path.replace(/.*\//, ""), await response.blob());
}
