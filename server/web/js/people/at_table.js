/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {Request} from "../generated/requests.js" */
import { button, h } from "../dom.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { failure } from "../widgets/fields.js";
import { isMuted, setMuted } from "./muting.js";
import { field, formDialog, row } from "./parts.js";

/** @typedef {{name: string, seat?: number, line?: number, claimed?: boolean}} Person */

const MOST_SPECTATORS = 20;

/** Muting, blocking and reporting the others at a table. @param {Game} game @returns {Addon} */
export function otherPeople(game) {
  let open = false;
  /** @type {Person | undefined} */
  let reporting;
  /** The one whom a request is on its way about. @type {Person | undefined} */
  let awaited;
  let [done, error] = ["", ""];
  /** The spectators who have spoken, each with their latest line. @type {Map<string, number>} */
  const spoken = new Map();

  /** @returns {Person[]} */
  const people = () => [
    ...(game.table?.seats ?? []).flatMap(({ name, bot, claimed }, seat) =>
      name && !bot && seat !== game.you ? { name, seat, claimed } : [],
    ),
    ...[...spoken].slice(-MOST_SPECTATORS).map(([name, line]) => ({ name, line })),
  ];
  const offered = () => !game.judge && people().length > 0;
  /** At other times the corner is the judge's button's. */
  const gathering = () => game.table?.stage === "seating" && !game.table.tournament;
  const show = () => ([open, reporting, done, error] = [true, undefined, "", ""]);

  /** @param {Person} person @param {Request} request */
  function ask(person, request) {
    if (awaited) return;
    [done, error] = ["", ""];
    if (game.send(request)) awaited = person;
    else error = "The server cannot be reached just now.";
  }

  /** @param {Person} person */
  function entry(person) {
    const { name, seat, line, claimed } = person;
    const muted = isMuted(game.id, person);
    const act = (/** @type {string} */ verb, /** @type {() => void} */ run) =>
      button(verb, run, { "aria-label": `${verb} ${name}` });
    return row(
      `${seat}/${name}`,
      h("bdi", { class: claimed && "claimed" }, name),
      seat === undefined ? "Spectator" : claimed ? "A claimed name" : "A guest's name",
      act(muted ? "Unmute" : "Mute", () => setMuted(game.id, person, !muted)),
      act("Block", () => ask(person, { type: "block", seat, line })),
      act("Report", () => ([reporting, done, error] = [person, "", ""])),
    );
  }

  /** @param {Person} person */
  const reportForm = (person) =>
    formDialog(
      { title: `Report ${person.name}`, verb: "Send the report" },
      () => (reporting = undefined),
      ({ reason }) => ask(person, { type: "report", seat: person.seat, line: person.line, reason }),
      h("p", {}, "The moderators get this table's chat and games with it. The player is not told."),
      field("What happened?", "reason", { autofocus: true }),
      failure(error),
    );

  function draw() {
    if (!open) return null;
    if (reporting) return reportForm(reporting);
    const close = () => (open = Boolean(reporting));
    return dialog(
      "Players",
      close,
      h("ul.item-list", {}, people().map(entry)),
      h(
        "p.hint",
        {},
        "Mute hides their chat at this table. Block hides it everywhere, and keeps them from your tables.",
      ),
      done && h("p.confirmation", { key: "done", role: "status" }, done),
      failure(error),
      closeButton(close),
    );
  }

  return {
    receive(reply) {
      if (reply.type === "chat") {
        for (const { name, seat, at } of reply.lines)
          if (seat === undefined) (spoken.delete(name), spoken.set(name, at));
      }
      if (reply.type === "welcome") awaited = undefined;
      if (!awaited) return;
      if (reply.type === "blocked") {
        setMuted(game.id, awaited, true);
        done = `${reply.name} is blocked. You can undo that on your Account page.`;
      } else if (reply.type === "reported")
        [reporting, done] = [undefined, `Your report about ${reply.name} was sent.`];
      else if (reply.type === "error") [error, game.error] = [reply.message, ""];
      else return;
      awaited = undefined;
    },
    panel: draw,
    between: () => [offered() && gathering() && button("Players", show, { key: "players" }), draw()],
    menu: () => [offered() && { label: "Players: mute, block or report…", run: show }],
  };
}
