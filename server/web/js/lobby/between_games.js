/** @import {Content} from "../dom.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
/** @import {Reply, TableStatus} from "../generated/replies.js" */
/** @import {Request} from "../generated/requests.js" */
import { forgetSeat, seatingIn, seatRecord } from "../seats.js";
import { Sideboarding } from "./sideboarding.js";
import { waitingRoom } from "./waiting.js";

/** What a table's page shows when no game is being played: the waiting room, and sideboarding. */
export class BetweenGames {
  #socket;
  #send;
  /** @type {(TableStatus & Arrival) | undefined} */
  #table;
  /** @type {Sideboarding | undefined} */
  #sideboarding;
  /** The viewer is looking at the game that has just ended. */
  #aside = false;
  #leaving = false;

  /** @param {Socket} socket @param {(request: Request) => boolean} send Also notes it in the seat's evidence. */
  constructor(socket, send) {
    this.#send = send;
    this.#socket = socket;
  }

  /** @param {Reply & Arrival} reply */
  receive(reply) {
    if (reply.type === "table") {
      const between = reply.stage === "sideboarding" && reply.you != null;
      if (this.#table?.stage === "playing") this.#aside = between;
      if (!between || reply.game !== this.#sideboarding?.after) this.#sideboarding = undefined;
      if (this.#leaving && (reply.you == null || reply.stage === "over")) {
        forgetSeat(reply.table, this.#table?.you ?? -1);
        location.assign("#");
      }
      // The seat was taken away, so its token would only be refused.
      if (reply.you == null && this.#table?.you != null) forgetSeat(reply.table, this.#table.you);
      this.#table = reply;
      if (between) this.#sideboarding ??= new Sideboarding(this.#send, reply.game, () => (this.#aside = true));
    }
    if (reply.type === "error") this.#leaving = false;
    this.#sideboarding?.receive(reply);
  }

  /** Whether to draw this, and not the game. */
  covers() {
    const stage = this.#table?.stage;
    return this.#sideboarding ? !this.#aside : !stage || stage === "seating" || stage === "shuffling";
  }

  /** Brings back the sideboarding screen. */
  open() {
    this.#aside = false;
  }

  /** @param {string} error @param {Content} chat */
  draw(error, chat) {
    const table = this.#table;
    if (table && this.#sideboarding) return this.#sideboarding.draw(table, error, chat);
    const leave = () => (this.#leaving = this.#socket.send({ type: "leave_seat" }));
    const seating = table?.assisted_asked && seatingIn(seatRecord(table.table, table.you ?? -1).receipts);
    const allow = seating ? () => this.#send({ type: "allow_assisted", seating }) : undefined;
    const remove = (/** @type {number} */ seat) => this.#send({ type: "remove_player", seat });
    return waitingRoom(table, error, chat, (table?.games?.length ?? 0) > 1 ? undefined : leave, allow, remove);
  }
}
