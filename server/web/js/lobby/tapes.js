import { save } from "../dom.js";
import { playerKey } from "../socket.js";

/** Saves a game's archive. Throws with the server's reason. @param {string} path @param {string} [token] */
export async function downloadTape(path, token) {
  const response = await fetch(`.${path}`, { headers: { Authorization: `Bearer ${token ?? playerKey()}` } });
  if (!response.ok) throw new Error(await response.text());
  save(path.replace(/.*\//, ""), await response.blob());
}
