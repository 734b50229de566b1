/**
 * Keeps a half-made answer. This browser stores it for a reload, even across a restart of the server, and the server
 * passes it to the player's other devices. If its question closes first, the player is told.
 */

/** @import {Snapshot, Update} from "../generated/replies.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {AnswerBuilder} from "./answer_builder.js" */
import { Stored } from "../stored.js";
import { noteQuestion } from "../widgets/haste.js";

/**
 * @typedef {object} Draft
 * @property {string} question All of it but its number, since a change of stops has it asked again under another.
 * @property {number} prompt
 * @property {number[]} picks
 * @property {number} revision Of two drafts for one question, the one with the greater counts.
 * @property {boolean} sent It was given as the answer.
 */

const CLOSED = "The game has moved on, so what you had begun to choose here was not used.";

/** @param {Game} game @returns {Addon} */
export function drafts(game) {
  /** @returns {Stored<Draft>} */
  const stored = () => new Stored(`draft/${game.id}/${game.you}`);
  /** @param {AnswerBuilder} builder */
  const questionOf = ({ prompt }) => JSON.stringify([game.table?.game, { ...prompt, number: 0 }]);
  /** @type {Draft | undefined} */
  let draft;
  /** The open question's answer, with the picks that it had when it was last looked at. @type {{builder?: AnswerBuilder, picks?: string}} */
  let watched = {};

  const watch = () => (watched = { builder: game.builder, picks: `${game.builder?.draft()}` });
  const keep = (/** @type {Draft | undefined} */ next) => stored().write((draft = next));

  /** @param {AnswerBuilder} builder @param {number[]} picks @param {number} revision */
  function note(builder, picks, revision) {
    keep({ question: questionOf(builder), prompt: builder.prompt.number, picks, revision, sent: false });
    watch();
  }

  /** With no draft, this asks for another device's. @param {AnswerBuilder} builder */
  function share({ prompt }) {
    game.send({ type: "draft", prompt: prompt.number, picks: draft?.picks, revision: draft?.revision });
  }

  function noteChanges() {
    const { builder, picks } = watched;
    const now = builder?.draft();
    if (builder && now && `${now}` !== picks) {
      note(builder, now, (draft?.revision ?? 0) + 1);
      share(builder);
    }
    if (draft && draft.sent !== game.answered) keep({ ...draft, sent: game.answered });
  }

  /** @param {Snapshot | Update} reply */
  function follow(reply) {
    const { builder } = game;
    if (reply.type === "snapshot") draft ??= stored().read();
    else if (builder === watched.builder) return;
    const answered = reply.type === "update" && JSON.parse(reply.accepted ?? "{}").i === "answer";
    const open = builder?.prompt.number === draft?.prompt || (reply.type === "update" && !answered);
    if (draft && builder && open && draft.question === questionOf(builder)) {
      if (builder !== watched.builder) builder.resume(draft.picks);
      note(builder, builder.draft() ?? [], draft.revision);
    } else if (draft) {
      if (!draft.sent && game.lastAnswered !== draft.prompt && draft.picks.length && game.playing) game.notice = CLOSED;
      keep(undefined);
    }
    if (builder?.draft() && (draft || reply.type === "snapshot")) share(builder);
    watch();
  }

  return {
    receive(reply) {
      const { builder } = game;
      if (game.you === null) return;
      if (reply.type === "snapshot" || reply.type === "update") follow(reply);
      if (reply.type !== "draft" || reply.prompt !== builder?.prompt.number) return;
      if (reply.revision < (draft?.revision ?? 0)) return;
      builder.resume(reply.picks);
      note(builder, reply.picks, reply.revision);
      noteQuestion({ expected: false });
    },

    /** Every click and key is followed by a drawing. */
    panel: () => void noteChanges(),
  };
}
