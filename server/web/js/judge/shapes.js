/**
 * The frames of server/protocol/judging.py.
 *
 * @typedef {{at: number, seat: number, text: string, judge?: string}} Call
 * @typedef {{at: number, act: string, told: string, text?: string, private?: boolean}} DocketLine
 * @typedef {{name: string, main: string[], sideboard: string[], library: string[]}} SeatDeck
 *
 * @typedef {object} QueuedCall
 * @property {string} table
 * @property {string} format
 * @property {string[]} players
 * @property {number} seat
 * @property {string} text
 * @property {number} waited
 * @property {string} [judge]
 * @property {string} [tournament]
 */

export {};
