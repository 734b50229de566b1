/** Working with the server's messages. `npm run check` generates their types from docs/protocol.schema.json. */

/** @import {Characteristics, HistoryLine, ObjectView, Patch, Reply, Snapshot, TableView} from "./generated/replies.js" */
/** @import {Request} from "./generated/requests.js" */

/**
 * @typedef {NonNullable<Snapshot["prompt"]>} Prompt
 * @typedef {HistoryLine["words"]} Words
 * @typedef {{arrived: number}} Arrival The page's own time when a frame came, from which its times count down.
 */

/**
 * The types of reply that can answer each request that is awaited with `ask`.
 * @typedef {{
 *   read_profile: "profile", set_name: "profile", save_deck: "profile", delete_deck: "profile",
 *   read_deck: "saved_deck", list_decks: "decks", check_deck: "deck_checked", search_cards: "cards",
 *   find_images: "images", list_tables: "tables", create_table: "table_created", read_invitation: "invited",
 *   take_seat: "seated" | "table", open_replay: "outline", seek: "position", why: "explanation",
 *   effects: "explanation", export_position: "file", export_view: "file", fork: "table_created",
 *   send_file: "file_received", ask_assisted: "invited",
 *   read_card_data: "card_data", download_cards: "card_data", watchable: "watchable",
 *   review: "reviewed", list_lines: "lines", compare_lines: "compared",
 *   start_test: "deck_test", read_test: "deck_test", stop_test: "deck_test", export_test: "file",
 *   read_record: "record", export_record: "record_part",
 *   claim_name: "profile", read_account: "account", sign_out: "account", unblock: "account",
 *   accept_invitation: "account", add_device: "key_issued", recover: "key_issued", make_recovery_code: "recovery_code",
 *   list_reports: "reports", read_moderation: "moderation", ban: "moderation", lift_ban: "moderation",
 *   close_report: "moderation", close_table: "moderation", withdraw_invitation: "moderation",
 *   issue_invitation: "invitation_issued", download_data: "data_part", erase_player: "player_erased",
 *   create_tournament: "tournament_created", list_tournaments: "tournaments", read_round: "round",
 *   export_standings: "tournament_file", export_tournament: "tournament_file", join_tournament: "acknowledged",
 *   register: "acknowledged", check_in: "acknowledged", drop: "acknowledged", open_check_in: "acknowledged",
 *   pair_round: "acknowledged", extend_round: "acknowledged", set_result: "acknowledged",
 *   cancel_round: "acknowledged",
 *   set_playing: "acknowledged", end_tournament: "acknowledged",
 *   list_sets: "sets", open_draft: "draft_created",
 *   join_lobby: "acknowledged", enter_queue: "acknowledged", challenge: "acknowledged", withdraw: "acknowledged",
 *   answer_challenge: "acknowledged", say_in_lobby: "acknowledged", block_in_lobby: "blocked",
 *   report_in_lobby: "reported", read_challenges: "challenges", read_ratings: "ratings",
 * }} ReplyTypes
 * @typedef {keyof ReplyTypes} Awaitable
 */

/** @template {Request["type"]} T @typedef {Request & {type: T}} RequestOf */
/** @template {Awaitable} T @typedef {Extract<Reply, {type: ReplyTypes[T]}>} ReplyTo */
/** @typedef {<T extends Awaitable>(request: RequestOf<T>) => Promise<ReplyTo<T>>} Ask */

export const PROTOCOL_VERSION = 1;

/** The frames that always answer a request. @type {Record<Exclude<ReplyTypes[Awaitable], "table">, true>} */
export const ANSWERS = {
  profile: true,
  saved_deck: true,
  decks: true,
  deck_checked: true,
  cards: true,
  images: true,
  tables: true,
  table_created: true,
  invited: true,
  watchable: true,
  card_data: true,
  sets: true,
  draft_created: true,
  seated: true,
  outline: true,
  position: true,
  explanation: true,
  file: true,
  file_received: true,
  tournament_created: true,
  tournaments: true,
  tournament_file: true,
  round: true,
  acknowledged: true,
  account: true,
  key_issued: true,
  recovery_code: true,
  reports: true,
  moderation: true,
  invitation_issued: true,
  data_part: true,
  player_erased: true,
  deck_test: true,
  record: true,
  record_part: true,
  reviewed: true,
  lines: true,
  compared: true,
  blocked: true,
  reported: true,
  challenges: true,
  ratings: true,
};

/**
 * For a request that is built in one place and sent in another. `tsc` finds a misspelt optional field only in a
 * literal that is passed straight to a function.
 * @template {Request["type"]} T @param {RequestOf<T>} request
 */
export const checked = (request) => request;

/** @param {TableView} view @param {Patch} patch */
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
 * @param {TableView} view @param {ObjectView} object @returns {Characteristics}
 */
export function faceOf(view, object) {
  const face = view.faces[object.face ?? -1];
  if (face?.name) return face;
  const bearer = view.objects[object.source ?? -1] ?? object;
  const names = printedFaces(view, bearer).map((printed) => printed.name);
  const kind = bearer.face_down || !face ? "Face down" : bearer.kind === "emblem" ? "Emblem" : "Ability";
  return { ...face, name: names.join(" // ") || kind };
}

/** The card's own faces, where what it is now does not tell them all. @param {TableView} view @param {ObjectView} object */
export const printedFaces = (view, object) => (object.card ?? []).map((face) => view.faces[face]);

/** The name of a player or an object. @param {TableView} view @param {number} id */
export const nameOf = (view, id) => view.players[id]?.name ?? (view.objects[id] && faceOf(view, view.objects[id]).name);

/** A line of history as plain text. @param {HistoryLine} line */
export const textOf = ({ words }) => words.map((word) => (typeof word === "string" ? word : word.name)).join("");

/** A zone's objects, oldest first: integer keys iterate in order. @param {TableView} view @param {string} zone */
export const inZone = (view, zone) => Object.values(view.objects).filter((object) => object.zone === zone);

/** @param {TableView} view @param {string} zone @param {number} seat */
export const ownedIn = (view, zone, seat) => inZone(view, zone).filter((object) => object.owner === seat);
