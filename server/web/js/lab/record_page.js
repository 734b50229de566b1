/** @import {PlayerRecord, Reply} from "../generated/replies.js" */
/** @import {Opponents, RecordRows} from "../generated/requests.js" */
/** @import {Socket} from "../socket.js" */
import { button, counted, h } from "../dom.js";
import { save } from "../downloads.js";
import { homeLink, lobby } from "../lobby/page.js";
import { checked } from "../protocol.js";
import { AsyncTask, RequestClient } from "../request_client.js";
import { select } from "../widgets/fields.js";
import { summaryOf } from "./summary.js";

const FRESH_MS = 30_000;
const RETRY_MS = 1000;
const OPPONENTS = Object.entries({ all: "Everybody", people: "People", bots: "Bots" });
const FILES =
  "For a spreadsheet or pandas: a row for each of your games, or for each event with its cards. " +
  "Events show every card, so they come only from matches whose tapes you may download.";

/** The player's own results. */
export class RecordPage {
  #server;
  #against = /** @type {Opponents} */ ("all");
  #deck = "";
  #download = new AsyncTask();
  /** It stays on show while another is on its way. @type {PlayerRecord | undefined} */
  #record;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#server = new RequestClient(socket);
    document.title = "Your record · Tapedeck";
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#server.receive(reply);
  }

  draw() {
    const request = checked({ type: "read_record", against: this.#against, deck: this.#deck || undefined });
    const whole = this.#record && !this.#record.unread;
    const record = (this.#record = this.#server.cached(request, whole ? FRESH_MS : RETRY_MS) ?? this.#record);
    const played = Boolean(record?.decks.length);
    return lobby(
      { error: this.#download.error || this.#server.refusal(request), tools: homeLink(), class: "record" },
      h(
        "section.panel",
        { key: "record", "aria-busy": `${!record}` },
        h("div.title", {}, h("h2", {}, "Your record"), record && played && this.#filters(record)),
        !record && h("p.hint", {}, "Reading your games…"),
        Boolean(record?.unread) && h("p.note", { role: "status" }, `${counted(record?.unread ?? 0, "table")} to go…`),
        record && summaryOf(record.summary, "h3"),
        played && this.#files(),
      ),
    );
  }

  /** @param {PlayerRecord} record */
  #filters({ decks }) {
    const own = [["", "Every deck"], ...decks.map((deck) => [deck, deck])];
    const setDeck = (/** @type {string} */ deck) => (this.#deck = deck);
    const setAgainst = (/** @type {any} */ against) => (this.#against = against);
    return [
      h("label", {}, "With", select("With", own, this.#deck, setDeck)),
      h("label", {}, "Against", select("Against", OPPONENTS, this.#against, setAgainst)),
    ];
  }

  #files() {
    const { busy } = this.#download;
    const offer = (/** @type {RecordRows} */ rows) =>
      button(`Save ${rows} as CSV`, () => this.#download.run(() => this.#save(rows)), { "aria-disabled": `${busy}` });
    return h(
      "div.files",
      { key: "files" },
      h("p.hint", { role: "status" }, busy ? "Fetching the file…" : FILES),
      h("div.buttons", {}, offer("games"), offer("events")),
    );
  }

  /** @param {RecordRows} rows */
  async #save(rows) {
    const parts = [];
    /** @type {string | undefined} */
    let after;
    do {
      const { content, next } = await this.#part(rows, after);
      const zipped = new Blob([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))]);
      parts.push(await new Response(zipped.stream().pipeThrough(new DecompressionStream("gzip"))).blob());
      after = next;
    } while (after);
    save(`${rows}.csv`, new Blob(parts, { type: "text/csv" }));
  }

  /** A long record takes more than a client may ask for at once. @param {RecordRows} rows @param {string} [after] */
  async #part(rows, after) {
    for (;;) {
      try {
        return await this.#server.ask({ type: "export_record", rows, after });
      } catch (error) {
        if (Object(error).code !== "rate_limited") throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }
}
