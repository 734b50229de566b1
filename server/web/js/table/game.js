/** @import {ClockReading, HistoryLine, Reply, Snapshot, Stops, TableStatus, TableView, Update} from "../generated/replies.js" */
/** @import {AnswerPrompt, RepeatLoop, Request} from "../generated/requests.js" */
/** @import {Arrival, Prompt} from "../protocol.js" */
/** @import {AnswerBuilder} from "../prompts/answer_builder.js" */
/** @import {KeptSeat} from "../seats.js" */
/** @import {Socket} from "../socket.js" */
import { redraw } from "../dom.js";
import { downloadTape, save } from "../downloads.js";
import { Evidence } from "../evidence.js";
import { BetweenGames } from "../lobby/between_games.js";
import { CautionBuilder } from "../prompts/caution.js";
import { builderFor } from "../prompts/panel.js";
import { applyPatch } from "../protocol.js";
import { keep, lastReceipt, seatRecord } from "../seats.js";
import { noteQuestion } from "../widgets/haste.js";

const NOT_SENT = "Your answer was not sent, because the connection was down. Please give it again.";
const NOT_ARRIVED = "The connection was lost before your answer arrived. Please give it again.";

/** What the server has said of one table, and what a viewer can say back. */
export class Game {
  /** @type {(TableStatus & Arrival) | undefined} */
  table;
  /** @type {Pick<Snapshot, "moment" | "view" | "history"> | undefined} */
  live;
  /** @type {AnswerBuilder | undefined} */
  builder;
  /** Asked in place of the open question, until the player insists or goes back. @type {CautionBuilder | undefined} */
  caution;
  /** The number of the last question that was answered from this page. @type {number | undefined} */
  lastAnswered;
  /** The lines that have shown cards this turn, since this viewer last acted. @type {HistoryLine[]} */
  reveals = [];
  error = "";
  /** Unlike an error, it outlasts questions that are not answered from this page. */
  notice = "";
  /** @type {Evidence | undefined} */
  evidence;
  /** The token, if this viewer is here as a judge. */
  judge = "";
  betweenGames;
  socket;
  /** The table's. */
  id;
  #kept;
  /** @type {(ClockReading & Arrival) | undefined} */
  #clocks;
  /** The answer that is on its way. @type {AnswerPrompt | RepeatLoop | undefined} */
  #sending;
  /** As they were when this player was last asked. @type {{turn?: number, stack: number[]}} */
  #lastSeen = { stack: [] };

  /** @param {Socket} socket @param {string} id @param {KeptSeat | null} kept */
  constructor(socket, id, kept) {
    this.socket = socket;
    this.id = id;
    this.#kept = kept;
    this.betweenGames = new BetweenGames(socket, (request) => this.send(request));
  }

  /** This viewer's seat, or null for an onlooker. */
  get you() {
    return this.table?.you ?? null;
  }

  /** Says whether it could be sent. A refusal comes back as an `error`, which the table shows. @param {Request} request */
  send(request) {
    const sent = this.socket.send(request);
    if (sent) this.evidence?.sent(request);
    return sent;
  }

  /** Whether this viewer is in a game that goes on. */
  get playing() {
    const you = this.live?.view.players[this.you ?? -1];
    return Boolean(you && !you.lost && !this.live?.view.status.winners);
  }

  /** Nobody can answer meanwhile. */
  get paused() {
    return this.table?.pause?.ends_in !== undefined || Boolean(this.table?.stalled);
  }

  /** No clock is running, whatever the last reading said. */
  get frozen() {
    return this.paused || this.socket.lost;
  }

  /** While the connection is lost, they stand as they were last shown. */
  get clocks() {
    const [clocks, { lostAt }] = [this.#clocks, this.socket];
    if (!clocks || lostAt === undefined || this.paused) return clocks;
    const spent = Math.max(0, lostAt - clocks.arrived - (clocks.grace ?? 0));
    const left = clocks.left.map((time, seat) => (time && seat === clocks.running ? Math.max(0, time - spent) : time));
    return { ...clocks, left };
  }

  /** An answer is on its way. */
  get answered() {
    return Boolean(this.#sending);
  }

  /** Only while this viewer plays. */
  get stops() {
    return this.playing ? this.live?.view.players[this.you ?? -1].stops : undefined;
  }

  /** @param {Reply & Arrival} reply */
  receive(reply) {
    this.evidence?.witness(reply);
    switch (reply.type) {
      case "welcome":
        if (this.judge) return this.send({ type: "join_as_judge", table: this.id, token: this.judge });
        return this.send({ type: "join", table: this.id, token: this.#kept?.token, receipt: lastReceipt(this.#kept) });
      case "table":
        return this.#seat(reply);
      case "snapshot":
      case "update":
        return this.#advance(reply);
      case "error":
        if (reply.code === "caution") this.#askAgain(reply.message);
        else this.error = reply.message;
        this.#sending = this.lastAnswered = undefined;
        if (reply.code === "unavailable") this.socket.restart();
    }
  }

  /** Answers the open question, unless the fields name another. @param {Partial<Omit<AnswerPrompt, "type">>} fields */
  answer(fields) {
    if (this.builder) this.move({ type: "answer", prompt: this.builder.prompt.number, careful: true, ...fields });
  }

  /** Sends it only if the question that it names is still open. @param {AnswerPrompt | RepeatLoop} request */
  move(request) {
    // A second click can land on the old question before the page has been drawn again.
    if (this.answered || request.prompt !== this.builder?.prompt.number) return;
    if (this.send(request)) [this.#sending, this.lastAnswered] = [request, request.prompt];
    this.notice = this.#sending ? "" : NOT_SENT;
  }

  cancel() {
    if (this.caution) {
      this.caution = undefined;
      noteQuestion({ expected: true });
    } else if (this.builder?.prompt.cancellable) this.answer({ cancel: true });
  }

  /** @param {Partial<Stops>} change */
  changeStops(change) {
    this.send({ type: "set_stops", stops: { ...this.stops, ...change } });
  }

  async downloadTape() {
    try {
      await downloadTape(this.table?.games?.at(-1)?.archive ?? "", this.#kept?.token);
    } catch (error) {
      this.error = `The tape could not be downloaded. ${error}`;
      redraw();
    }
  }

  downloadReceipts() {
    if (this.evidence) save(`${this.id}.receipts.jsonl`, this.evidence.file());
  }

  /** @param {string} why The server gives for holding back the answer. */
  #askAgain(why) {
    const held = this.#sending;
    if (held?.type !== "answer" || !this.live) return;
    const label = held.picks?.length ? "Play it anyway" : "Pass anyway";
    this.caution = new CautionBuilder(why, this.live.view, label, () => this.move({ ...held, careful: false }));
    noteQuestion({ expected: false });
  }

  /** @param {TableStatus & Arrival} table */
  #seat(table) {
    if (table.game !== this.table?.game) this.live = this.builder = this.caution = this.#clocks = undefined;
    this.table = table;
    if (table.you === null && this.evidence) [this.#kept, this.evidence] = [null, undefined];
    if (table.you === null) return;
    this.#kept ??= seatRecord(table.table, table.you);
    this.evidence ??= new Evidence(this.#kept);
    const { receipts } = seatRecord(table.table, table.you); // Another tab may have added to them.
    keep({ ...Object.assign(this.#kept, { over: table.stage === "over" }), receipts });
    const due = this.evidence.follow(table);
    if (due) this.send(due);
  }

  /** @param {(Snapshot | Update) & Arrival} reply */
  #advance(reply) {
    if (reply.type === "snapshot") {
      this.live = reply;
      this.#reconnect(reply);
      this.reveals = [];
    } else if (this.live) {
      applyPatch(this.live.view, reply.patch);
      this.live.history = this.live.history.concat(reply.history ?? []);
      this.live.moment = reply.moment;
      const standing = reply.accepted ? [] : this.reveals.filter(({ turn }) => turn === this.live?.view.status.turn);
      this.reveals = [...standing, ...(reply.history ?? []).filter(({ topic }) => topic === "reveal")];
    }
    if (reply.clocks || reply.type === "snapshot")
      this.#clocks = reply.clocks && { ...reply.clocks, arrived: reply.arrived };
    this.#ask(reply.prompt);
  }

  /** The answer in the making goes on, if its question is still open. @param {Snapshot} snapshot */
  #reconnect({ prompt, view }) {
    this.caution = undefined;
    if (this.builder && JSON.stringify(prompt) === JSON.stringify(this.builder.prompt)) {
      this.builder.view = view;
      if (this.#sending) this.notice = NOT_ARRIVED;
      this.#sending = this.lastAnswered = undefined;
    } else this.builder = undefined;
  }

  /** @param {Prompt | undefined} prompt */
  #ask(prompt) {
    if (!this.live || (prompt && prompt.number === this.builder?.prompt.number)) return;
    const answer = (/** @type {number[]} */ picks) => this.answer({ prompt: prompt?.number, picks });
    this.error = "";
    this.builder = prompt && builderFor(prompt, this.live.view, answer);
    this.#sending = this.caution = undefined;
    if (prompt) noteQuestion({ expected: this.#isExpected(prompt, this.live.view) });
    // Only the tab that is in use does so, or two would both answer.
    if (prompt?.kind === "choose" && prompt.formality && !document.hidden) answer([0]);
  }

  /** A further step in what the player is casting, or priority again with nothing new to respond to. @param {Prompt} prompt @param {TableView} view */
  #isExpected({ purpose, cancellable }, { status: { turn }, stack, objects }) {
    const [before, top] = [this.#lastSeen, stack.at(-1)];
    this.#lastSeen = { turn, stack };
    const known = top === undefined || before.stack.includes(top) || objects[top].controller === this.you;
    return cancellable || (purpose === "priority" && turn === before.turn && known);
  }
}
