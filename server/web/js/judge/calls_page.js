/** @import {QueuedCall, Reply} from "../generated/replies.js" */
/** @import {Socket} from "../socket.js" */
import { button, counted, h } from "../dom.js";
import { lobby } from "../lobby/page.js";
import { formatName } from "../formats.js";
import { formatClock } from "../match/time.js";
import { prefer, preferences } from "../preferences.js";
import { link } from "../seats.js";
import { notificationsCheckbox } from "../table/notifications.js";
import { TablePage } from "../table/page.js";
import { checkbox } from "../widgets/fields.js";
import { Queue } from "./queue.js";
import { judgeToken, keepToken } from "./token.js";

/** `#judge` lists the calls, and with `table` that table as a judge sees it. @param {Socket} socket @param {{table?: string}} fields */
export const judgePage = (socket, { table }) =>
  table && judgeToken() ? new TablePage(socket, table, null, judgeToken()) : new CallsPage(socket);

const tableLink = (/** @type {string} */ table) => link({ judge: "", table });

/** A form with one field. @param {object} field @param {string} label @param {string} verb @param {(text: string) => void} done */
function question(field, label, verb, done) {
  const onsubmit = (/** @type {any} */ event) => {
    event.preventDefault();
    done(event.target.elements.text.value.trim());
  };
  const input = h("input", { name: "text", required: true, autocomplete: "off", ...field });
  return h("form.share", { onsubmit }, h("label", {}, label, input), h("button", {}, verb));
}

/** @param {QueuedCall} call */
function queued({ table, format, players, seat, text, waited, judge, tournament }) {
  const about = [players.filter(Boolean).join(" vs "), formatName(format), tournament].filter(Boolean).join(" · ");
  return h(
    "li",
    { key: table, class: judge && "taken" },
    h("time", { title: "Since the call" }, formatClock(waited)),
    h(
      "div",
      {},
      h("p", {}, h("b", {}, h("bdi", {}, players[seat])), text ? [": ", h("bdi", {}, text)] : " calls a judge"),
      h("p.hint", {}, h("bdi", {}, about), judge && [" · taken by ", h("bdi", {}, judge)]),
    ),
    h("a.button", { href: tableLink(table), class: !judge && "primary" }, "Go to the table"),
  );
}

/** Where a judge signs in and waits for calls. */
class CallsPage {
  #socket;
  /** @type {Queue | undefined} */
  #queue;
  #error = "";

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket;
    if (judgeToken()) this.#queue = new Queue(socket, judgeToken());
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#queue?.receive(reply);
    if (this.#queue?.refusal) this.#signOut(this.#queue.refusal);
    const waiting = this.#queue?.waiting.length;
    document.title = waiting ? `● ${counted(waiting, "call")} · Tapedeck` : "Judge's desk · Tapedeck";
    // The link to a table was followed before signing in.
    if (this.#queue?.judge && location.hash.includes("table=")) dispatchEvent(new Event("hashchange"));
  }

  draw() {
    const queue = this.#queue;
    const tools = queue?.judge && [h("b", {}, `Judge ${queue.judge}`), button("Sign out", () => this.#signOut())];
    return lobby(
      { error: this.#error, tools, class: "narrow calls-page" },
      queue ? this.#calls(queue) : this.#signInForm(),
    );
  }

  #signInForm() {
    const field = { type: "password", maxlength: 64, autofocus: true };
    return h(
      "section.panel",
      { key: "sign-in" },
      h("h2", {}, "Judge's desk"),
      question(field, "Your token", "Sign in", (token) => {
        keepToken(token);
        this.#error = "";
        this.#queue = new Queue(this.#socket, token);
        this.#queue.ask();
      }),
      h("p.hint", {}, "The server's operator makes one with ", h("code", {}, "tapedeck judges issue NAME"), "."),
    );
  }

  /** @param {Queue} queue */
  #calls({ calls, judge }) {
    return [
      h(
        "section.panel",
        { key: "calls" },
        h("h2", {}, "Calls"),
        h("ol.calls", {}, calls.map(queued)),
        h("p.hint", { role: "status" }, judge ? waitingNow(calls) : "Signing in…"),
        checkbox("Play a sound when a player calls", preferences.sound, (sound) => prefer("sound", sound)),
        notificationsCheckbox("Show a notification"),
      ),
      h(
        "section.panel",
        { key: "visit" },
        h("h2", {}, "Go to a table without a call"),
        question({}, "Its link, or the id of the table or of a game", "Go", (text) => this.#visit(text)),
        h("p.hint", {}, "You see every card there, and its players are told that you have come."),
      ),
    ];
  }

  /** @param {string} text */
  #visit(text) {
    const table = text.toLowerCase().match(/\b[0-9a-f]{16}\b/)?.[0];
    if (table) location.assign(tableLink(table));
    else this.#error = "That holds no table's id, which is 16 digits and letters from a to f.";
  }

  #signOut(why = "") {
    keepToken("");
    this.#queue = undefined;
    this.#error = why;
  }
}

/** @param {QueuedCall[]} calls */
function waitingNow(calls) {
  const waiting = calls.filter(({ judge }) => !judge).length;
  return waiting ? `${counted(waiting, "call")} waiting.` : "Nobody is waiting. Keep this page open to be alerted.";
}
