/** @import {Content} from "../dom.js" */
/** @import {ModerationStatus, Person, Reply, ShownReport} from "../generated/replies.js" */
/** @import {RequestOf} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { button, counted, h } from "../dom.js";
import { shareable } from "../lobby/host.js";
import { homeLink, lobby } from "../lobby/page.js";
import { checked } from "../protocol.js";
import { AsyncTask, RequestClient } from "../request_client.js";
import { link } from "../seats.js";
import { checkbox, failure } from "../widgets/fields.js";
import { field, formDialog, moment, row, section } from "./parts.js";

/** @typedef {RequestOf<"ban" | "lift_ban" | "close_report" | "close_table" | "withdraw_invitation">} Act */

const FRESH_MS = 5000;
const TABS = ["Reports", "Bans", "Invitations", "Record"];
const BAN_HOURS = { "1 day": 24, "1 hour": 1, "1 week": 168, "30 days": 720, "1 year": 8760, "10 years": 87_600 };

/** @param {string} label @param {string} name @param {Record<string, number>} options The first is the default. */
const choice = (label, name, options) =>
  h(
    "label.stacked",
    {},
    label,
    h(
      "select",
      { name },
      Object.entries(options).map(([text, value]) => h("option", { value: `${value}` }, text)),
    ),
  );

/** The moderators' page. */
export class ModeratingPage {
  #server;
  #task = new AsyncTask();
  #tab = TABS[0];
  #closed = false;
  /** Where each page after the first begins, up to the one on show. @type {(string | number)[]} */
  #pages = [];
  /** @type {(() => Content) | undefined} */
  #dialog;
  #invitation = "";

  /** @param {Socket} socket */
  constructor(socket) {
    this.#server = new RequestClient(socket);
    document.title = "Moderation · Tapedeck";
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#server.receive(reply);
  }

  draw() {
    const before = this.#tab === "Record" && this.#pages.length ? Number(this.#pages.at(-1)) : undefined;
    const request = checked({ type: "read_moderation", before });
    const [status, refusal] = [this.#server.cached(request, FRESH_MS), this.#server.refusal(request)];
    const top = { error: this.#dialog ? undefined : this.#task.error, tools: homeLink(), class: "narrow people" };
    if (refusal && !status) {
      const how = [
        "The server's operator appoints moderators with ",
        h("code", {}, "tapedeck moderators add NAME"),
        ".",
      ];
      return lobby(top, section("Moderation", failure(refusal), h("p.hint", {}, how)));
    }
    const tabs = TABS.map((tab) =>
      button(tab, () => ([this.#tab, this.#pages] = [tab, []]), { "aria-pressed": `${tab === this.#tab}` }),
    );
    return lobby(
      top,
      h("nav.tabs", { key: "tabs", "aria-label": "Moderation" }, tabs),
      this.#tab === "Reports" && this.#reports(),
      status && this.#tab === "Bans" && this.#bans(status),
      status && this.#tab === "Invitations" && this.#invitations(status),
      status && this.#tab === "Record" && this.#record(status),
      this.#dialog?.(),
    );
  }

  /** @param {() => Promise<unknown>} task */
  #run(task) {
    this.#task.run(async () => {
      await task();
      this.#dialog = undefined;
      this.#server.expire();
    });
  }

  /** @param {Act} request */
  #act(request) {
    this.#run(() => this.#server.ask(request));
  }

  /** @param {string} title @param {string} verb @param {(fields: Record<string, string>) => void} done @param {...Content} content */
  #ask(title, verb, done, ...content) {
    const close = () => ([this.#dialog, this.#task.error] = [undefined, ""]);
    this.#task.error = "";
    this.#dialog = () => formDialog({ title, verb }, close, done, ...content, failure(this.#task.error));
  }

  /** @param {string} title @param {string} [target] */
  #askBan(title, target) {
    this.#ask(
      title,
      "Ban",
      ({ typed, hours, reason }) => this.#act({ type: "ban", target: target ?? typed, hours: +hours, reason }),
      !target && field("A claimed name, a player's id or an address", "typed", { maxlength: 64 }),
      choice("For", "hours", BAN_HOURS),
      field("The reason, which they are told", "reason"),
    );
  }

  /** @param {string} [known] */
  #askCloseTable(known) {
    const idIn = (/** @type {string} */ text) => text.toLowerCase().match(/\b[0-9a-f]{16}\b/)?.[0] ?? text.slice(0, 64);
    this.#ask(
      "Close a table",
      "Close the table",
      ({ typed, reason }) => this.#act({ type: "close_table", table: known ?? idIn(typed), reason }),
      h("p", {}, "Its match ends at once, with no result."),
      !known && field("Its link or its id", "typed"),
      field("The reason, which everybody there is told", "reason"),
    );
  }

  /** @param {string | number | null | undefined} next */
  #paging(next) {
    return (
      (this.#pages.length > 0 || Boolean(next)) &&
      h(
        "div.pages",
        { key: "pages" },
        button("Newer", () => this.#pages.pop(), { disabled: !this.#pages.length }),
        button("Older", () => next && this.#pages.push(next), { disabled: !next }),
      )
    );
  }

  #reports() {
    const after = this.#pages.length ? `${this.#pages.at(-1)}` : undefined;
    const page = this.#server.cached({ type: "list_reports", closed: this.#closed, after }, FRESH_MS);
    return [
      h(
        "div.bottom-bar",
        { key: "tools" },
        checkbox("Show closed reports", this.#closed, (closed) => ([this.#closed, this.#pages] = [closed, []])),
        button("Close a table…", () => this.#askCloseTable()),
      ),
      page?.reports.map((report) => this.#report(report)),
      page && !page.reports.length && section(this.#closed ? "No report has been closed" : "No report is waiting"),
      this.#paging(page?.next),
    ];
  }

  /** @param {ShownReport} report */
  #report({ id, made: { at, by, about, address, reason, table, games, chat }, outcome }) {
    const isSubject = (/** @type {Person} */ { name, player }) => name === about.name && player === about.player;
    const lines = chat.map(({ at, speaker, text }) =>
      h(
        "li",
        { class: isSubject(speaker) && "subject" },
        h("time", {}, new Date(at).toLocaleTimeString(undefined, { timeStyle: "short" })),
        h("p", {}, h("b", {}, h("bdi", {}, speaker.name)), ": ", h("bdi", {}, text)),
      ),
    );
    const settle = () =>
      this.#ask(
        "Close the report",
        "Close it",
        ({ note }) => this.#act({ type: "close_report", report: id, note }),
        field("What was done, for the record", "note"),
      );
    const { player } = about;
    const scrolling = { tabindex: 0, role: "group", "aria-label": "Chat" };
    return h(
      "section.panel.report",
      { key: id },
      h("h2", {}, h("bdi", {}, about.name)),
      h("p.hint", {}, [player ?? "Not identified", address].filter(Boolean).join(" · ")),
      h("p", {}, h("b", {}, h("bdi", {}, by.name)), ` reported on ${moment(at)}: `, h("bdi", {}, reason)),
      lines.length
        ? h("div.evidence", scrolling, h("ol", {}, lines))
        : h("p.hint", {}, "Nothing was said in the chat."),
      h(
        "p.links",
        {},
        table ? h("a", { href: link({ table }), target: "_blank" }, "The table") : h("span.hint", {}, "In the lobby"),
        games.map((game, at) => h("a", { href: link({ replay: game }), target: "_blank" }, `Replay of game ${at + 1}`)),
      ),
      outcome && h("p.confirmation", {}, "Closed by ", h("bdi", {}, outcome)),
      h(
        "div.buttons",
        {},
        player && button("Ban the player…", () => this.#askBan(`Ban ${about.name}`, player)),
        address && button("Ban the address…", () => this.#askBan(`Ban ${address}`, address)),
        table && button("Close the table…", () => this.#askCloseTable(table)),
        !outcome && button("Close the report…", settle, { class: "primary" }),
      ),
    );
  }

  /** @param {ModerationStatus} status */
  #bans({ bans }) {
    const rows = bans.map(({ target, who, until, reason }) => {
      const lift = button("Lift", () => this.#act({ type: "lift_ban", target }), {
        "aria-label": `Lift the ban of ${who}`,
      });
      return row(target, h("bdi", {}, who), [`Until ${moment(until)}: `, h("bdi", {}, reason)], lift);
    });
    return section(
      "Bans in force",
      rows.length ? h("ul.item-list", {}, rows) : h("p.hint", {}, "Nobody is banned."),
      button("Ban somebody…", () => this.#askBan("Ban somebody"), { key: "ban" }),
    );
  }

  /** @param {ModerationStatus} status */
  #invitations({ invitation_only, invitations }) {
    const issue = (/** @type {Record<string, string>} */ { uses, days }) =>
      this.#run(async () => {
        this.#invitation = (await this.#server.ask({ type: "issue_invitation", uses: +uses, days: +days })).code;
      });
    const ask = () =>
      this.#ask(
        "New invitation",
        "Make it",
        issue,
        choice("It lets in", "uses", { "1 player": 1, "10 players": 10, "100 players": 100, "1,000 players": 1000 }),
        choice("It lasts", "days", { "1 week": 7, "1 day": 1, "30 days": 30, "1 year": 365 }),
      );
    const rows = invitations.map(({ id, uses_left, until }) => {
      const name = `Invitation ${id.slice(0, 8)}`;
      const withdraw = () => this.#act({ type: "withdraw_invitation", id });
      const about = `For ${counted(uses_left, "more player")}, until ${moment(until)}`;
      return row(id, name, about, button("Withdraw", withdraw, { "aria-label": `Withdraw ${name}` }));
    });
    return section(
      "Invitations to the server",
      h("p", {}, invitation_only ? "Only invited players are let in." : "The server is open, so nobody needs one now."),
      this.#invitation && shareable("The new invitation, shown only this once", link({ welcome: this.#invitation })),
      rows.length > 0 && h("ul.item-list", {}, rows),
      button("New invitation…", ask, { key: "new" }),
    );
  }

  /** @param {ModerationStatus} status */
  #record({ record, next }) {
    const lines = record.map(({ at, by, text }) =>
      h("li", {}, h("div", {}, h("b", {}, h("bdi", {}, by)), " ", h("bdi", {}, text), h("p.hint", {}, moment(at)))),
    );
    return section("All that moderators have done", h("ol.item-list", {}, lines), this.#paging(next));
  }
}
