/** How a module adds to a table. Every hook is optional, and those that draw are asked afresh at each drawing. */

/** @import {HistoryLine, Reply, Stops, TableView} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {AnswerBuilder} from "../prompts/answer_builder.js" */
/** @import {Scene} from "./scene.js" */

/**
 * @typedef {object} Display What is on the table.
 * @property {TableView} view
 * @property {HistoryLine[]} history
 * @property {number | null} you The seat at the near side, or null for an onlooker.
 * @property {boolean} [past] It is not the game as it stands, and the table is tinted to say so.
 *
 * @typedef {{label: Content, key?: string, run: () => void, disabled?: boolean, danger?: boolean}} Entry A line of a menu.
 * @typedef {{key: string, label: string, run: () => void}} Shortcut `key` is as in `KeyboardEvent.key`. One with no
 *   label is left off the help sheet.
 */

/**
 * @typedef {object} Addon
 * @property {(reply: Reply) => void} [receive] Each frame, once the game has taken it in.
 * @property {() => Display | undefined} [display] Something to show in place of the live game.
 * @property {(scene: Scene) => Content} [topPanel] A `section` of the sidebar, above the history.
 * @property {(scene: Scene) => Content} [history] In place of the history. The first one counts.
 * @property {(scene: Scene) => Content} [panel] A `section` below the history.
 * @property {(scene: Scene) => Content} [banner] A `section.banner` across the board, for what nobody may miss.
 * @property {(scene: Scene) => Content} [notice] A `section.prompt` in place of the question. The first one counts.
 * @property {() => AnswerBuilder | undefined} [builder] Takes over the marks on the table, their clicks and the question.
 * @property {(seat: number, scene: Scene) => Content} [playerPanel] Shown under a player's life.
 * @property {() => {stops: Stops, set: (stops: Stops) => void} | undefined} [stops] For the phase bar to show and change.
 * @property {(scene: Scene) => Content} [tools] Small buttons above the question.
 * @property {(builder: AnswerBuilder) => number[]} [wouldTap] What would be tapped for the card that is being considered.
 * @property {() => Content} [between] Shown beside the waiting room and the sideboarding screen.
 * @property {() => Content} [chat] A `section.chat` within them.
 * @property {() => Content} [ending] Buttons and links beside the result of a game.
 * @property {() => (Entry | false | null | undefined)[]} [menu] For the table's menu.
 * @property {(id: number, scene: Scene) => (Entry | false | null | undefined)[]} [entries] For a card's or a player's menu.
 * @property {(line: HistoryLine, index: number) => void} [clickLine]
 * @property {(line: HistoryLine, index: number) => (Entry | false | null | undefined)[]} [lineEntries] For a line's menu.
 * @property {() => (Shortcut | false | null | undefined)[]} [keys] The help sheet lists them. The first for a key counts.
 */
