/** Whose chat this browser hides at a table. The server is not told. */

/** @import {ChatLine} from "../generated/replies.js" */
import { Stored } from "../stored.js";

/** @typedef {Pick<ChatLine, "name" | "seat">} Speaker */

const MOST = 200;
/** @type {Stored<string[]>} */
const stored = new Stored("muted");
let muted = stored.read() ?? [];

/** @param {string} table @param {Speaker} speaker */
const keyOf = (table, { name, seat }) => `${table}/${seat ?? ""}/${name}`;

/** @param {string} table @param {Speaker} speaker */
export const isMuted = (table, speaker) => muted.includes(keyOf(table, speaker));

/** @param {string} table @param {Speaker} speaker @param {boolean} mute */
export function setMuted(table, speaker, mute) {
  const key = keyOf(table, speaker);
  muted = [...(stored.read() ?? []).filter((each) => each !== key), ...(mute ? [key] : [])].slice(-MOST);
  stored.write(muted);
}
