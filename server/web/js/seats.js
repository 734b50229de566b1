/** What this browser keeps of the seats that it has taken. */

/** @import {Signed} from "./generated/replies.js" */
/** @import {ReplyTo} from "./protocol.js" */

/**
 * @typedef {object} KeptSeat
 * @property {string} table
 * @property {number} seat
 * @property {string} [token]
 * @property {number} taken When, in milliseconds.
 * @property {boolean} [over]
 * @property {boolean} [allowedAssisted] Its player changed the table's rules so.
 * @property {Signed[]} receipts
 */

const PREFIX = "seat/";

/** @param {string} table @param {number | string} seat @returns {KeptSeat | null} */
export const keptSeat = (table, seat) => JSON.parse(localStorage.getItem(`${PREFIX}${table}/${seat}`) ?? "null");

/** Newest first. @returns {KeptSeat[]} */
const keptSeats = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => JSON.parse(localStorage[key]))
    .sort((a, b) => b.taken - a.taken);

/** When the browser's storage is full, the oldest finished games make room. @param {KeptSeat} kept */
export function keep(kept) {
  try {
    localStorage.setItem(`${PREFIX}${kept.table}/${kept.seat}`, JSON.stringify(kept));
  } catch (error) {
    const oldest = keptSeats().findLast((other) => other.over);
    if (!oldest) throw error;
    localStorage.removeItem(`${PREFIX}${oldest.table}/${oldest.seat}`);
    keep(kept);
  }
}

/** A link to a table. It never holds a token. @param {Record<string, string>} fields */
export const link = (fields) => new URL(`#${new URLSearchParams(fields)}`, location.href).href;

/** A seat that was taken on another device has no token here. @param {string} table @param {number} seat @returns {KeptSeat} */
export const seatRecord = (table, seat) => keptSeat(table, seat) ?? { table, seat, taken: Date.now(), receipts: [] };

/** @param {string} table @param {number} seat */
export const forgetSeat = (table, seat) => localStorage.removeItem(`${PREFIX}${table}/${seat}`);

/** @param {KeptSeat | null} kept */
export const lastReceipt = (kept) => kept?.receipts.findLast(({ text }) => JSON.parse(text).type === "receipt");

/** @param {Signed[]} receipts */
export const seatingIn = (receipts) => receipts.find(({ text }) => JSON.parse(text).type === "seating");

/** Whoever already sits at the table is only brought back. @param {ReplyTo<"take_seat">} reply */
export const takeUpSeat = (reply) =>
  sitDown(reply.type === "seated" ? reply : { table: reply.table, seat: reply.you ?? 0 });

/** @param {{table: string, seat: number, token?: string, seating?: Signed}} seated */
export function sitDown({ table, seat, token, seating }) {
  if (token) keep({ table, seat, token, taken: Date.now(), receipts: seating ? [seating] : [] });
  const address = link({ table, seat: `${seat}` });
  // Going back to an invitation would only lead here again.
  if (location.hash.includes("invitation=")) location.replace(address);
  else location.assign(address);
}
