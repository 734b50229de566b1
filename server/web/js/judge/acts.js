/** The forms of what a judge can do. */

/** @import {HistoryLine, TableStatus} from "../generated/replies.js" */
/** @import {Form} from "./form.js" */
import { counted, listed } from "../dom.js";
import { definition } from "../formats.js";
import { teams } from "../teams.js";
import { checked, textOf } from "../protocol.js";
import { undoneLines } from "../table/history.js";

const MINUTES = [1, 2, 3, 5, 10, 15, 30];
const LINES_OFFERED = 300;

/** @param {TableStatus} table */
const players = ({ seats }) => seats.flatMap(({ name }, seat) => (name ? [[`${seat}`, name]] : []));

/** @param {HistoryLine} line */
const dated = (line) => (line.topic === "turn" || !line.turn ? textOf(line) : `Turn ${line.turn}: ${textOf(line)}`);

/** The latest first, and the one that was picked however old it is. @param {HistoryLine[]} history @param {string} [picked] */
function lineChoice(history, picked) {
  const undone = undoneLines(history);
  const inPlay = (/** @type {HistoryLine} */ line) => !undone.has(line) && !line.irrevocable && line.topic !== "totals";
  const offered = history.flatMap((line, index) => (inPlay(line) ? index + 1 : [])).slice(-LINES_OFFERED);
  const options = [...new Set([...offered, Number(picked)])]
    .filter((number) => history[number - 1])
    .sort((a, b) => b - a)
    .map((number) => [`${number}`, dated(history[number - 1])]);
  return { name: "line", label: "Line of history", options };
}

/** @param {TableStatus} table @returns {Form} */
export const speaking = (table) => ({
  title: "Speak to the table",
  hint: "If you speak to one player, the others are told that you did, but not what you said.",
  verb: "Say it",
  acts: ["spoke"],
  choices: [{ name: "seat", label: "To", options: [["", "Everybody"], ...players(table)] }],
  remark: { label: "What you say" },
  request: ({ seat, text }) => checked({ type: "address", seat: seat ? Number(seat) : null, text }),
});

/** @param {TableStatus} table @returns {Form} */
export const warning = (table) => ({
  title: "Warn a player",
  hint: "Everybody at the table reads the warning, and it stays on record.",
  verb: "Give the warning",
  acts: ["warned"],
  choices: [{ name: "seat", label: "Player", options: players(table) }],
  remark: { label: "What for" },
  request: ({ seat, text }) => checked({ type: "warn", seat: Number(seat), text }),
});

/** @param {HistoryLine[]} history @param {string} [picked] @returns {Form} */
export const annotating = (history, picked) => ({
  title: "Annotate a line",
  hint: "Everybody reads your note, so name no hidden card in it. The line is quoted as a spectator saw it.",
  verb: "Add the note",
  acts: ["annotated"],
  get choices() {
    return [lineChoice(history, picked)];
  },
  remark: { label: "Note" },
  request: ({ line, text }) => checked({ type: "annotate", line: Number(line), text }),
});

/** @param {HistoryLine[]} history @param {string} [picked] @returns {Form} */
export const rewinding = (history, picked) => ({
  title: "Rewind the game",
  hint: "Play goes back to the last time before this line that a player was asked about priority. Libraries are not shuffled, and the players will remember what they have seen.",
  verb: "Rewind",
  acts: ["rewound"],
  get choices() {
    return [lineChoice(history, picked)];
  },
  request: ({ line }) => checked({ type: "rewind", line: Number(line) }),
});

/** @param {TableStatus} table @returns {Form} */
export const addingTime = (table) => ({
  title: "Add time",
  hint: "It is added to that player's clock for the rest of the match.",
  verb: "Add the time",
  acts: ["added_time"],
  choices: [
    { name: "seat", label: "Player", options: players(table).filter(([seat]) => !table.seats[Number(seat)].bot) },
    { name: "minutes", label: "Time", options: MINUTES.map((minutes) => [`${minutes}`, counted(minutes, "minute")]) },
  ],
  request: ({ seat, minutes }) => checked({ type: "add_time", seat: Number(seat), seconds: 60 * Number(minutes) }),
});

/** @param {TableStatus} table @returns {Form} */
export function deciding(table) {
  const sides = teams(table.seats.length, definition(table.format).team_size).filter((seats) =>
    seats.every((seat) => table.seats[seat].name),
  );
  const outcomes = (/** @type {string} */ what) => [
    ...sides.map((seats) => {
      const names = listed(seats.map((seat) => table.seats[seat].name ?? ""));
      return [`${what} ${seats.join(" ")}`, `${names} ${seats.length > 1 ? "win" : "wins"} the ${what}`];
    }),
    [what, `The ${what} is a draw`],
  ];
  const ofGame = table.stage === "playing" && table.settings.best_of > 1 ? outcomes("game") : [];
  const options = [
    ...ofGame,
    ...outcomes("match"),
    ["losses", `${table.seats.length > 2 ? "All" : "Both"} players lose the match`],
    ["void", "The match has no result"],
  ];
  return {
    title: table.result ? "Amend the result" : "Award a result",
    hint: table.result ? "The earlier result stays on record." : "What you decide ends at once, and cannot go on.",
    verb: "Decide",
    acts: ["awarded_game", "awarded_match", "voided_match", "all_lost"],
    choices: [{ name: "outcome", label: "Result", options }],
    remark: { label: "Why, for everybody to read", optional: true },
    request({ outcome, text }) {
      const [what, ...winners] = outcome.split(" ");
      if (what === "void" || what === "losses")
        return checked({ type: "void_match", text, all_lose: what === "losses" });
      return checked({ type: "award", winners: winners.map(Number), match: what === "match", text });
    },
  };
}

/** @param {TableStatus} table @returns {Form} */
export const downloading = ({ games = [] }) => ({
  title: "Download an archive",
  hint: "It shows every card, and the players are told. Until the match is over it lacks the secret that a full audit needs.",
  verb: "Download",
  acts: ["downloaded"],
  choices: [{ name: "game", label: "Game", options: games.map(({ game }, at) => [game, `Game ${at + 1}`]).reverse() }],
  request: ({ game }) => checked({ type: "get_archive", game }),
});

/** @returns {Form} */
export const ruling = () => ({
  title: "Give your ruling",
  hint: "Everybody reads it. It closes the call, and the clocks run again.",
  verb: "Rule",
  acts: ["ruled"],
  remark: { label: "Ruling" },
  request: ({ text }) => checked({ type: "rule", text }),
});
