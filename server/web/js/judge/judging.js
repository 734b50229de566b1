/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {Form} from "./form.js" */
/** @import {TableUi} from "../table/table_ui.js" */
import { handTools } from "../by_hand/tools.js";
import { button, counted, h } from "../dom.js";
import { saveSent } from "../downloads.js";
import { Socket } from "../socket.js";
import * as acts from "./acts.js";
import { decksDialog } from "./decks.js";
import { CallLog } from "./call_log.js";
import { Queue } from "./queue.js";

/** A judge's tools at a table. @param {Game} game @param {TableUi} ui @returns {Addon} */
export function judging(game, ui) {
  if (!game.judge) return {};
  const callLog = new CallLog(game);
  const socket = new Socket((reply) => queue.receive(reply));
  const queue = new Queue(socket, game.judge);
  addEventListener("hashchange", () => socket.close(), { once: true });
  const playing = () => game.table?.stage === "playing";
  const corrections = handTools({
    ui,
    judge: true,
    send: (step, objects, seat) => game.send({ type: "correct", seat, step, objects }),
    seat: () => (playing() ? game.live?.view.status.active : undefined),
  });

  /** @param {string} label @param {unknown} possible @param {() => Form} form */
  const tool = (label, possible, form) => button(label, () => callLog.open(form()), { disabled: !possible });

  function theCall() {
    const { call, caller } = callLog;
    if (!call) return h("p.hint", {}, "No call is open at this table.");
    const take = call.judge ? `Take over from ${call.judge}` : "Take the call";
    return [
      h("p.call", {}, h("b", {}, h("bdi", {}, caller)), call.text ? [": ", h("bdi", {}, call.text)] : " has called."),
      call.judge !== queue.judge && button(take, () => game.send({ type: "take_call" }), { class: "primary" }),
    ];
  }

  function tools() {
    const { table, live } = game;
    if (!table) return null;
    const history = live?.history ?? [];
    const [hold, mine] = [!table.pause?.judge, callLog.call?.judge === queue.judge];
    const correct = corrections.menu?.()[0];
    const holdClocks = () => game.send({ type: "hold_clocks", hold });
    return h(
      "div.tools",
      {},
      tool("Speak…", true, () => acts.speaking(table)),
      tool(
        "Warn…",
        table.seats.some(({ name }) => name),
        () => acts.warning(table),
      ),
      tool("Annotate…", live, () => acts.annotating(history)),
      tool("Rewind…", playing(), () => acts.rewinding(history)),
      button("Correct…", () => correct && correct.run(), { disabled: !correct }),
      tool("Add time…", playing() && game.clocks, () => acts.addingTime(table)),
      button(hold ? "Stop clocks" : "Start clocks", holdClocks, { disabled: !playing() }),
      tool("Result…", true, () => acts.deciding(table)),
      tool("Archive…", table.games?.length, () => acts.downloading(table)),
      button("Decks…", () => game.send({ type: "read_decks" })),
      button("Rule…", () => callLog.open(acts.ruling()), { class: ["rule", mine && "primary"] }),
    );
  }

  function section() {
    const others = queue.waiting.filter(({ table }) => table !== game.id).length;
    const callsLink = h(
      "a",
      { href: "#judge", class: others && "waiting" },
      others ? `Desk: ${counted(others, "call")}` : "Desk",
    );
    const header = h("header", {}, h("h2", {}, `Judge ${queue.judge}`), callsLink);
    return queue.refusal || !game.table ? callLog.panel(header) : callLog.panel([header, theCall()], tools());
  }

  return {
    ...corrections,
    receive(reply) {
      callLog.receive(reply);
      // A form's lines of history were those of the game before.
      if (reply.type === "table" && reply.stage === "shuffling") callLog.form = undefined;
      if (reply.type === "seat_decks") callLog.form = () => decksDialog(reply.decks, () => (callLog.form = undefined));
      if (reply.type === "archive") saveSent(`${reply.game}.tape`, reply.tape);
    },
    banner: section,
    topPanel: () => callLog.dialog(),
    between: () => [section(), callLog.dialog()],
    lineEntries(line, index) {
      const history = game.live?.history ?? [];
      return [
        history[index] === line && { label: "Annotate…", run: () => callLog.open(acts.annotating(history, index)) },
        history[index] === line &&
          playing() && { label: "Rewind to before this…", run: () => callLog.open(acts.rewinding(history, index)) },
      ];
    },
    keys: () => [
      ...(corrections.keys?.() ?? []),
      { key: "j", label: "Go to the judge's tools", run: () => focusTools() },
    ],
  };
}

const focusTools = () =>
  /** @type {HTMLElement | null} */ (document.querySelector(".call-log button:enabled"))?.focus();
