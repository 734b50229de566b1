/** The shapes of the messages that the lobby reads, from docs/protocol.md. A field at its default is absent. */

/** @import {Face, Settings} from "../protocol.js" */

/**
 * @typedef {{type: "welcome", protocol: number, public_url?: string, cards?: number}} Welcome
 * @typedef {{id: string, revision: number, title: string, commanders: string[], colors: string}} DeckCover
 * @typedef {{name: string | null, decks: DeckCover[]}} Profile
 * @typedef {{id: string, name: string, description: string, colors: string, commanders: string[]}} StarterDeck
 * @typedef {{text: string, commanders?: string[], title?: string}} DeckText
 * @typedef {{name: string, line: number, suggestion: string | null}} UnknownName
 * @typedef {{name: string, line: number, text: string, assistable?: boolean}} UnsupportedCard
 * @typedef {"commander" | "companion" | "main" | "sideboard" | "aside"} Section
 * @typedef {{name: string, count: number, section: Section, mana_cost?: string, type_line?: string}} ListedCard
 */

/**
 * @typedef {object} DeckChecked
 * @property {boolean} playable
 * @property {number} main
 * @property {number} sideboard
 * @property {string} colors
 * @property {string[]} [commanders]
 * @property {string} [companion]
 * @property {string[]} [candidates]
 * @property {UnknownName[]} [unknown]
 * @property {UnsupportedCard[]} [unsupported]
 * @property {UnsupportedCard[]} [assisted]
 * @property {string[]} [problems]
 * @property {string[]} [notes]
 * @property {ListedCard[]} [listing]
 */

/**
 * @typedef {{name: string, type_line: string, mana_cost?: string, text?: string, colors?: string, power?: string,
 *   toughness?: string, loyalty?: string, defense?: string}} PrintedFace
 * @typedef {{name: string, faces: PrintedFace[], not_understood?: string}} FoundCard
 * @typedef {{cards: FoundCard[], matches: number, next?: number}} CardsFound
 */

/**
 * @typedef {{name: string | null, bot?: boolean, wins?: number, connected?: boolean, ready?: boolean,
 *   reserved?: string}} Seat
 * @typedef {{table: string, format: string, settings: Settings, stage: string, seats: Seat[], you?: number | null}} Table
 * @typedef {Table & {opened: number, games?: string[], winners?: number[], ending?: string, assisted?: boolean,
 *   forked?: boolean, tournament?: boolean}} ListedTable
 * @typedef {Table & {invitation?: string, games?: {game: string, winners?: number[]}[], ends_in?: number,
 *   tournament?: string, forked_from?: string}} TableStatus
 * @typedef {{tables: ListedTable[], next?: string}} Tables
 * @typedef {{format: string, settings: Settings, seats: (string | null)[], name?: string, deck_locked?: boolean,
 *   you?: number}} Invited
 * @typedef {{main: string[], sideboard: string[], cards: {name: string, faces: Face[]}[], companion?: string,
 *   least: number, most_sideboard: number | null}} OwnDeck
 */
