/** The player's own tables, and those that anybody may join or watch. */

/** @import {Content} from "../dom.js" */
/** @import {RequestClient} from "../request_client.js" */
/** @import {ListedTable, TableGroup, Tables} from "../generated/replies.js" */
import { button, h } from "../dom.js";
import { downloadTape } from "../downloads.js";
import { checked } from "../protocol.js";
import { AsyncTask } from "../request_client.js";
import { filePicker } from "../replay/files.js";
import { replayLink } from "../replay/link.js";
import { definition } from "../formats.js";
import { keptSeat, link } from "../seats.js";
import { Stored } from "../stored.js";
import { failure } from "../widgets/fields.js";
import { labels } from "./settings.js";

const FRESH_MS = 3000;
/** @type {Stored<string>} */
const draft = new Stored("typed link");

/** @type {Record<string, {tab: string, none: string}>} */
const GROUPS = {
  open: {
    tab: "Open tables",
    none: "No table is open. Create one that anybody can join, or press Find a game to join a queue.",
  },
  live: { tab: "Watch", none: "No listed game is being played." },
  finished: { tab: "My games", none: "Your finished games will be here, to replay and to download." },
};

/** @type {Record<string, string>} */
const STAGES = { seating: "Waiting for players", sideboarding: "Sideboarding" };
/** @type {Record<string, string>} */
const ENDINGS = {
  conceded: " by concession",
  time: " on time",
  removed: " by absence",
  judge: " by a judge's decision",
  all_lost: " by a judge's decision",
  no_show: " by a no-show",
  round_over: " as the round's time ran out",
};

export class TableLists {
  #server;
  #group = /** @type {TableGroup} */ (sessionStorage.getItem("tables") ?? "open");
  /** For each group, where each page after the first began. @type {Record<string, string[]>} */
  #turned = { unfinished: [], open: [], live: [], finished: [] };
  #download = new AsyncTask();
  #typed = draft.read() ?? "";

  /** @param {RequestClient} server */
  constructor(server) {
    this.#server = server;
  }

  draw() {
    const group = this.#group;
    const [own, page] = [this.#page("unfinished"), this.#page(group)];
    const tabs = Object.entries(GROUPS).map(([each, { tab }]) => {
      const show = () => sessionStorage.setItem("tables", (this.#group = /** @type {TableGroup} */ (each)));
      return button(tab, show, { "aria-pressed": `${each === group}` });
    });
    const going = own?.tables.length || this.#turned.unfinished.length;
    return h(
      "div.column",
      {},
      own &&
        going > 0 &&
        h(
          "section.panel.tables.unfinished",
          { key: "own" },
          h("h2", {}, "Your games under way"),
          this.#list("unfinished", own),
        ),
      h(
        "section.panel.tables",
        { key: "others", class: group },
        h("div.tabs", {}, tabs, filePicker()),
        failure(this.#download.error || this.#server.refusal(this.#request(group))),
        page?.tables.length === 0 && h("p.none", {}, GROUPS[group].none),
        page && this.#list(group, page),
        group === "finished" && h("a.button.own-record", { key: "record", href: "#record" }, "Your record"),
        group === "live" && this.#byLink(),
      ),
    );
  }

  /** @param {TableGroup} group */
  #request(group) {
    return checked({ type: "list_tables", group, after: this.#turned[group].at(-1) });
  }

  /** @param {TableGroup} group @returns {Tables | undefined} */
  #page(group) {
    return this.#server.cached(this.#request(group), FRESH_MS);
  }

  /** @param {TableGroup} group @param {Tables} page */
  #list(group, { tables, next }) {
    const turned = this.#turned[group];
    const rows = tables.map((table) =>
      h(
        "li",
        { key: table.table },
        h(
          "div",
          {},
          h("strong", {}, players(table)),
          h("div.about", {}, h("span", {}, state(table)), labels(table)),
          group === "unfinished" && absence(table),
        ),
        h("div.actions", {}, this.#actions(group, table)),
      ),
    );
    const pages = [
      button("Newer", () => turned.pop(), { disabled: !turned.length }),
      h("span", {}, `Page ${turned.length + 1}`),
      button("Older", () => next && turned.at(-1) !== next && turned.push(next), { disabled: !next }),
    ];
    return [
      rows.length > 0 && h("ul", { key: `${group} ${turned.length}` }, rows),
      (next || turned.length > 0) && h("div.pages", { key: "pages" }, pages),
    ];
  }

  /** @param {TableGroup} group @param {ListedTable} listed @returns {Content} */
  #actions(group, { table, you, games = [] }) {
    const go = (/** @type {string} */ label, fields = {}) => h("a.button", { href: link({ table, ...fields }) }, label);
    if (group === "finished") {
      const tapes = games.map((game, at) => {
        const save = () =>
          this.#download.run(() => downloadTape(`/games/${game}.tape`, keptSeat(table, you ?? "")?.token));
        return button(games.length > 1 ? `Tape ${at + 1}` : "Tape", save, { title: "Download this game's tape" });
      });
      return games.length
        ? [tapes, h("a.button", { href: replayLink({ game: table }) }, "Replay")]
        : h("span.hint", {}, "No game was played");
    }
    if (you != null) return h("a.button.primary", { href: link({ table, seat: `${you}` }) }, "Go on");
    return group === "open" ? go("Join", { invitation: "" }) : go("Watch");
  }

  #byLink() {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const typed = this.#typed.trim();
      draft.write(undefined);
      location.assign(link({ table: new URLSearchParams(typed.split("#")[1]).get("table") ?? typed }));
    };
    const oninput = (/** @type {any} */ event) => draft.write((this.#typed = event.target.value));
    const input = h("input", { value: this.#typed, oninput, required: true });
    return h(
      "form.share",
      { onsubmit },
      h("label", {}, "A private table's link or id", input),
      h("button", {}, "Go there"),
    );
  }
}

/** @param {ListedTable} table */
function players({ seats, format }) {
  const names = seats.map(({ name }) => (name ? h("bdi", {}, name) : h("i", {}, "open seat")));
  const { team_size } = definition(format);
  const before = (/** @type {number} */ at) =>
    at % team_size ? " and " : seats.length > 2 * team_size ? ", " : " vs ";
  return names.flatMap((name, at) => (at ? [before(at), name] : name));
}

/** @param {ListedTable} table */
function state({ stage, seats, settings, you, winners = [], ending = "played", opened }) {
  const when = new Date(opened).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const wins = seats.map((seat) => seat.wins ?? 0);
  const scored = settings.best_of > 1 && stage !== "seating";
  const score = scored ? ` ${(stage === "over" && you === 1 ? wins.toReversed() : wins).join("–")}` : "";
  if (stage !== "over") return `${STAGES[stage] ?? "Playing"}${score} · ${when}`;
  const result = winners.includes(you ?? -1)
    ? "Won"
    : winners.length || ["all_lost", "no_show"].includes(ending)
      ? "Lost"
      : "Drawn";
  return `${ending === "no_result" ? "No result" : result}${score}${ENDINGS[ending] ?? ""} · ${when}`;
}

/** What it means that the player is not at a table of theirs that has yet to begin. @param {ListedTable} table */
function absence({ stage, seats, host_away }) {
  if (stage !== "seating") return null;
  if (seats.every((seat) => seat.name)) return h("p.absence", {}, "Every seat is taken. The game waits for you.");
  return host_away && h("p.absence", {}, "It is not among the open tables while you are away.");
}
