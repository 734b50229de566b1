/** The shapes of the server's messages, from docs/protocol.md. A field at its default is absent. */

/**
 * @typedef {object} Face
 * @property {string} [name]
 * @property {string} [mana_cost]
 * @property {string} [colors]
 * @property {string[]} [supertypes]
 * @property {string[]} [types]
 * @property {string[]} [subtypes]
 * @property {string[]} [abilities]
 * @property {number} [power]
 * @property {number} [toughness]
 * @property {number} [loyalty]
 * @property {number} [defense]
 */

/**
 * @typedef {object} GameObject
 * @property {number} id
 * @property {string} zone
 * @property {number} owner
 * @property {number} controller
 * @property {number} [face]
 * @property {number} [printed]
 * @property {string} [kind]
 * @property {boolean} [tapped]
 * @property {boolean} [summoning_sick]
 * @property {number} [damage]
 * @property {[string, number][]} [counters]
 * @property {number} [attached_to]
 * @property {number} [attacking]
 * @property {boolean} [blocked]
 * @property {number[]} [blocking]
 * @property {string[]} [chosen]
 * @property {number} [source]
 * @property {number[]} [targets]
 * @property {number[]} [modes]
 * @property {number} [x]
 * @property {boolean} [face_down]
 * @property {number[]} [card]
 * @property {string} [layout]
 * @property {[string, number][]} [designations]
 * @property {boolean} [commander]
 * @property {boolean} [phased_out]
 */

/**
 * @typedef {object} Stops
 * @property {string[]} own_turn
 * @property {string[]} other_turns
 * @property {boolean} hold_priority
 * @property {boolean} pass_when_idle
 * @property {boolean} confirm_payment
 * @property {boolean} confirm_choices
 * @property {boolean} spare_colors
 * @property {number} pass_turn
 * @property {string | null} pass_until
 * @property {string[]} yields
 */

/**
 * @typedef {object} Player
 * @property {number} seat
 * @property {string} name
 * @property {number} life
 * @property {number} library
 * @property {number} hand
 * @property {string} [pool]
 * @property {[string, number][]} [more_mana] What there is of a type beyond its letters in `pool`.
 * @property {[string, number][]} [counters]
 * @property {boolean} [lost]
 * @property {Stops} [stops]
 * @property {[string, number][]} [titles]
 * @property {number} [top] The face of the library's top card, while the viewer may see it.
 */

/**
 * @typedef {{turn: number, active: number, step?: string, waiting?: number, winners?: number[], night?: boolean}} Status
 * @typedef {{name: string, seat?: number, face?: number}} Mention
 * @typedef {{of: Mention, count: number}} Tally
 * @typedef {{owner: number, card: Mention, casts?: number, damage?: Tally[]}} Commander
 * @typedef {{life_lost?: Tally[], spells_cast?: Tally[], attacks?: Tally[]}} Totals
 * @typedef {{moment: number, turn: number, topic: string, words: (string | Mention)[], undoes?: number,
 *   irrevocable?: boolean}} HistoryLine
 */

/**
 * @typedef {object} View
 * @property {Status} status
 * @property {Record<number, Player>} players
 * @property {Record<number, GameObject>} objects
 * @property {number[]} stack
 * @property {Face[]} faces
 * @property {Totals} this_turn
 * @property {Commander[]} [commanders]
 */

/**
 * @typedef {object} Patch
 * @property {Status} [status]
 * @property {Player[]} [players]
 * @property {GameObject[]} [objects]
 * @property {number[]} [gone]
 * @property {number[]} [stack]
 * @property {Face[]} [faces]
 * @property {Totals} [this_turn]
 * @property {Commander[]} [commanders]
 */

/**
 * @typedef {{number: number, purpose: string, text?: string, source?: number, default?: number[],
 *   cancellable?: boolean}} Question
 * @typedef {{kind: string, name: string, object?: number, text?: string, card?: Face}} Action
 * @typedef {{label: string, id?: number, card?: Face}} Option
 * @typedef {Question & {kind: "choose_action", actions: Action[], cost?: string, planned?: number[]}} ChooseAction
 * @typedef {Question & {kind: "choose", options: Option[], least: number, most: number, ordered?: boolean,
 *   write_in?: boolean}} Choose
 * @typedef {Question & {kind: "choose_number", least: number, most: number}} ChooseNumber
 * @typedef {Question & {kind: "divide", options: Option[], total: number, least?: number, lethal?: number[]}} Divide
 * @typedef {Question & {kind: "declare", combatants: {creature: number, candidates: number}[], foes: number[][],
 *   crowds?: {attacker: number, least: number, most?: number, required?: boolean}[], required?: number[],
 *   not_alone?: number[]}} Declare
 * @typedef {ChooseAction | Choose | ChooseNumber | Divide | Declare} Prompt
 */

/**
 * @typedef {{best_of: number, clock: {time: number, increment: number} | null, listed: boolean, spectators: boolean,
 *   delay: number, assisted: boolean, takebacks: number}} Settings
 * @typedef {{name: string | null, bot: boolean, connected: boolean, nonce: string | null, wins?: number, ready?: boolean,
 *   removable_in?: number, takebacks?: number, reserved?: string, pledge_due?: boolean}} SeatStatus
 * @typedef {{number: number, motion: string, by: number, awaiting: number[], ends_in: number, seat?: number,
 *   minutes?: number, card?: string, turn?: number, back?: string, seen?: boolean}} OpenMotion
 * @typedef {{left: (number | null)[], running?: number, grace?: number}} ClockReading
 * @typedef {{name: string, text: string, at: number, seat?: number}} ChatLine
 */

/**
 * @typedef {object} TableStatus
 * @property {"table"} type
 * @property {number} arrived Not the server's: the page's own time, from which the frame's times count down.
 * @property {string} table
 * @property {string} format
 * @property {Settings} settings
 * @property {string} stage
 * @property {SeatStatus[]} seats
 * @property {number | null} you
 * @property {string} [invitation]
 * @property {string} [game]
 * @property {Signed} [commitment]
 * @property {Signed} [decklist]
 * @property {{game: string, winners?: number[], archive?: string}[]} [games]
 * @property {{winners: number[], ending: string}} [result]
 * @property {number} [ends_in]
 * @property {OpenMotion} [motion]
 * @property {{ends_in?: number, judge?: string}} [pause]
 * @property {boolean} [fault]
 * @property {boolean} [assisted]
 * @property {string} [forked_from]
 * @property {string} [tournament]
 * @property {boolean} [stalled]
 */

/**
 * @typedef {{text: string, key: string, signature: string}} Signed
 * @typedef {{type: "snapshot", moment: number, view: View, history: HistoryLine[], head: string, prompt?: Prompt,
 *   receipt?: Signed, clocks?: ClockReading, arrived: number}} Snapshot
 * @typedef {{type: "update", moment: number, patch: Patch, head: string, history?: HistoryLine[], prompt?: Prompt,
 *   accepted?: string, receipt?: Signed, clocks?: ClockReading, arrived: number}} Update
 * @typedef {TableStatus | Snapshot | Update
 *   | {type: "welcome", protocol: number, key: string}
 *   | {type: "error", code: string, message: string}} Reply
 * @typedef {{type: string} & Record<string, unknown>} Request
 */

export const PROTOCOL_VERSION = 1;

/** @param {View} view @param {Patch} patch */
export function applyPatch(view, patch) {
  view.status = patch.status ?? view.status;
  for (const player of patch.players ?? []) view.players[player.seat] = player;
  for (const object of patch.objects ?? []) view.objects[object.id] = object;
  for (const id of patch.gone ?? []) delete view.objects[id];
  view.stack = patch.stack ?? view.stack;
  view.faces.push(...(patch.faces ?? []));
  view.this_turn = patch.this_turn ?? view.this_turn;
  view.commanders = patch.commanders ?? view.commanders;
}

/**
 * What an object is now. One that has no name goes by its card's, if the viewer may know that, or else by its kind.
 * @param {View} view @param {GameObject} object @returns {Face}
 */
export function faceOf(view, object) {
  const face = view.faces[object.face ?? -1];
  if (face?.name) return face;
  const bearer = view.objects[object.source ?? -1] ?? object;
  const names = printedFaces(view, bearer).map((printed) => printed.name);
  const kind = bearer.face_down || !face ? "Face down" : bearer.kind === "emblem" ? "Emblem" : "Ability";
  return { ...face, name: names.join(" // ") || kind };
}

/** The card's own faces, where what it is now does not tell them all. @param {View} view @param {GameObject} object */
export const printedFaces = (view, object) => (object.card ?? []).map((face) => view.faces[face]);

/** The name of a player or an object. @param {View} view @param {number} id */
export const nameOf = (view, id) => view.players[id]?.name ?? (view.objects[id] && faceOf(view, view.objects[id]).name);

/** A line of history as plain text. @param {HistoryLine} line */
export const textOf = ({ words }) => words.map((word) => (typeof word === "string" ? word : word.name)).join("");

/** A zone's objects, oldest first: integer keys iterate in order. @param {View} view @param {string} zone */
export const inZone = (view, zone) => Object.values(view.objects).filter((object) => object.zone === zone);

/** @param {View} view @param {string} zone @param {number} seat */
export const ownedIn = (view, zone, seat) => inZone(view, zone).filter((object) => object.owner === seat);
