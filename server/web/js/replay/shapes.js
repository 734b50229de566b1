/** The frames about replays. A field at its default is absent. */

/** @import {Face, HistoryLine, View} from "../protocol.js" */

/**
 * @typedef {HistoryLine["words"]} Words
 * @typedef {number | "spectator" | "everything"} Viewpoint
 * @typedef {{game?: string, token?: string, judge?: string, as?: Viewpoint}} Source
 * @typedef {{moment: number, turn: number, step: string | null, lines: number, life: number[], at?: number,
 *   event?: number, key?: number}} Stop
 * @typedef {{game: string, as: Viewpoint, viewpoints: Viewpoint[], players: string[], positions: number, after: number,
 *   stops: Stop[], history: HistoryLine[], faces: Face[], games?: string[], live?: boolean, withheld?: string,
 *   forkable?: boolean, you?: number, assisted?: boolean, forked_from?: string}} Outline
 * @typedef {{position: number, view: View, effects?: Words[], libraries?: Record<number, number[]>}} Position
 *
 * @typedef {{words: Words, line?: number, times?: number}} Cited
 * @typedef {{words: Words, rule?: string, events?: Cited[], more?: number}} AccountEntry
 * @typedef {{words: Words, entries: AccountEntry[], more?: number}} Account
 * @typedef {{words: Words, rule?: string, gist?: string, card?: number, accounts?: Account[], line?: number,
 *   event?: number}} Reason
 * @typedef {{chains: {reasons: Reason[], cut?: boolean}[], faces: Record<number, Face>, more?: number}} Explanation
 */

export {};
