/** @import {HistoryLine, Prompt, Reply, Request, Snapshot, Stops, TableStatus, Update} from "../protocol.js" */
/** @import {Draft} from "../prompts/draft.js" */
/** @import {KeptSeat} from "../seats.js" */
/** @import {Socket} from "../socket.js" */
import { redraw, save } from "../dom.js";
import { Evidence } from "../evidence.js";
import { draftFor } from "../prompts/panel.js";
import { applyPatch } from "../protocol.js";
import { keep } from "../seats.js";

/** What the server has said of one table, and what a viewer can say back. */
export class Game {
  /** @type {TableStatus | undefined} */
  table;
  /** @type {Pick<Snapshot, "moment" | "view" | "history"> | undefined} */
  live;
  /** @type {Draft | undefined} */
  draft;
  /** An answer is on its way. */
  answered = false;
  /** The lines that have shown cards this turn, since this viewer last acted. @type {HistoryLine[]} */
  reveals = [];
  error = "";
  evidence;
  socket;
  /** The table's. */
  id;
  #kept;
  /** On this connection. */
  #nonceSent = false;

  /** @param {Socket} socket @param {string} id @param {KeptSeat | null} kept */
  constructor(socket, id, kept) {
    this.socket = socket;
    this.id = id;
    this.#kept = kept;
    this.evidence = kept && new Evidence(kept);
  }

  /** This viewer's seat, or null for an onlooker. */
  get you() {
    return this.table?.you ?? null;
  }

  /** Says whether it could be sent. A refusal comes back as an `error`, which the table shows. @param {Request} request */
  send(request) {
    return this.socket.send(request);
  }

  /** Only while this viewer plays. */
  get stops() {
    const you = this.live?.view.players[this.table?.you ?? -1];
    return you?.lost || this.live?.view.status.winners ? undefined : you?.stops;
  }

  /** @param {Reply} reply */
  receive(reply) {
    switch (reply.type) {
      case "welcome":
        this.#nonceSent = false;
        return this.socket.send({ type: "join", table: this.id, token: this.#kept?.token });
      case "table":
        return this.#seat(reply);
      case "snapshot":
      case "update":
        return this.#advance(reply);
      case "error":
        this.answered = false;
        this.error = reply.message;
        if (reply.code === "unavailable") this.socket.restart();
    }
  }

  cancel() {
    if (this.draft?.prompt.cancellable)
      this.#answer({ type: "answer", prompt: this.draft.prompt.number, cancel: true });
  }

  /** @param {Stops} stops */
  setStops(stops) {
    this.socket.send({ type: "set_stops", stops });
  }

  concede() {
    this.socket.send({ type: "concede" });
  }

  async downloadTape() {
    try {
      const headers = { Authorization: `Bearer ${this.#kept?.token}` };
      const response = await fetch(this.table?.games?.at(-1)?.archive ?? "", { headers });
      if (!response.ok) throw new Error(await response.text());
      save(`${this.table?.game}.tape`, await response.blob());
    } catch (error) {
      this.error = `The tape could not be downloaded. ${error}`;
      redraw();
    }
  }

  downloadReceipts() {
    if (this.evidence) save(`${this.table?.game}.receipts.jsonl`, this.evidence.file());
  }

  /** @param {TableStatus} table */
  #seat(table) {
    this.table = table;
    if (!this.#kept) return;
    const title = table.seats.map((seat) => seat.name ?? "…").join(" vs ");
    keep(Object.assign(this.#kept, { title, over: table.stage === "over" }));
    const nonce = this.evidence?.nonceFor(table);
    if (nonce && !this.#nonceSent) this.#nonceSent = this.socket.send({ type: "nonce", nonce });
  }

  /** @param {Snapshot | Update} reply */
  #advance(reply) {
    if (reply.type === "snapshot") {
      this.live = reply;
      this.draft = undefined;
    } else if (this.live) {
      applyPatch(this.live.view, reply.patch);
      this.live.history = this.live.history.concat(reply.history ?? []);
      this.live.moment = reply.moment;
      const standing = reply.accepted ? [] : this.reveals.filter(({ turn }) => turn === this.live?.view.status.turn);
      this.reveals = [...standing, ...(reply.history ?? []).filter(({ topic }) => topic === "reveal")];
    }
    this.evidence?.witness(reply);
    this.#ask(reply.prompt);
  }

  /** @param {Prompt | undefined} prompt */
  #ask(prompt) {
    document.title = prompt ? "● Your move · Tapedeck" : "Tapedeck";
    if (!this.live || (prompt && prompt.number === this.draft?.prompt.number)) return;
    const answer = (/** @type {number[]} */ picks) => this.#answer({ type: "answer", prompt: prompt?.number, picks });
    this.draft = prompt && draftFor(prompt, this.live.view, answer);
    this.answered = false;
    this.error = "";
  }

  /** @param {Request} answer */
  #answer(answer) {
    // A second click can land on the old question before the page has been drawn again.
    if (this.answered || answer.prompt !== this.draft?.prompt.number) return;
    this.answered = this.socket.send(answer);
    this.evidence?.sent(answer);
  }
}
