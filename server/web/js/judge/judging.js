/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {SeatDeck, TableStatus} from "../generated/replies.js" */
/** @import {TableUi} from "../table/table_ui.js" */
import { handTools } from "../by_hand/tools.js";
import { button, counted, h } from "../dom.js";
import { saveSent } from "../downloads.js";
import { Socket } from "../socket.js";
import { onPhone } from "../widgets/screen.js";
import * as acts from "./acts.js";
import { decksDialog } from "./decks.js";
import { CallLog } from "./call_log.js";
import { Queue } from "./queue.js";

/** A judge's tools at a table. @param {Game} game @param {TableUi} ui @returns {Addon} */
export function judging(game, ui) {
  if (!game.judge) return {};
  const playing = () => game.table?.stage === "playing";
  const table = () => /** @type {TableStatus} */ (game.table);
  const callLog = new CallLog(game, {
    speak: () => acts.speaking(table()),
    warn: () => table().seats.some(({ name }) => name) && acts.warning(table()),
    annotate: ({ line }) => game.live && acts.annotating(game.live.history, line),
    rewind: ({ line }) => playing() && game.live && acts.rewinding(game.live.history, line),
    time: () => playing() && game.clocks && acts.addingTime(table()),
    result: () => acts.deciding(table()),
    archive: () => Boolean(table().games?.length) && acts.downloading(table()),
    rule: acts.ruling,
  });
  const { forms } = callLog;
  /** @type {SeatDeck[] | undefined} */
  let decks;
  const dialog = () => callLog.dialog("Judge's tools", section, decks && decksDialog(decks, () => (decks = undefined)));
  const socket = new Socket((reply) => queue.receive(reply));
  const queue = new Queue(socket, game.judge);
  addEventListener("hashchange", () => socket.close(), { once: true });
  const corrections = handTools({
    ui,
    gameId: () => game.table?.game,
    judge: true,
    send: (step, objects, seat) => game.send({ type: "correct", seat, step, objects }),
    seat: () => (playing() ? game.live?.view.status.active : undefined),
  });

  /** @param {string} label @param {string} form */
  const tool = (label, form) => button(label, () => forms.open(form), { disabled: !forms.offers(form) });

  function summary() {
    const { call, caller } = callLog;
    if (!call) return "No call is open at this table.";
    return [h("b", {}, h("bdi", {}, caller)), call.text ? [": ", h("bdi", {}, call.text)] : " has called."];
  }

  function takeButton() {
    const { call } = callLog;
    const take = () => game.send({ type: "take_call" });
    const label = call?.judge ? `Take over from ${call.judge}` : "Take the call";
    return call && call.judge !== queue.judge && button(label, take, { class: "primary" });
  }

  const theCall = () => [h("p", { class: callLog.call ? "call" : "hint" }, summary()), takeButton()];

  function tools() {
    const [hold, mine] = [!table().pause?.judge, callLog.call?.judge === queue.judge];
    const correct = corrections.menu?.()[0];
    const holdClocks = () => game.send({ type: "hold_clocks", hold });
    return h(
      "div.tools",
      { onclick: () => (callLog.unfolded = false) },
      tool("Speak…", "speak"),
      tool("Warn…", "warn"),
      tool("Annotate…", "annotate"),
      tool("Rewind…", "rewind"),
      button("Correct…", () => correct && correct.run(), { disabled: !correct }),
      tool("Add time…", "time"),
      button(hold ? "Stop clocks" : "Start clocks", holdClocks, { disabled: !playing() }),
      tool("Result…", "result"),
      tool("Archive…", "archive"),
      button("Decks…", () => game.send({ type: "read_decks" })),
      button("Rule…", () => forms.open("rule"), { class: ["rule", mine && "primary"] }),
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
      if (reply.type === "seat_decks") decks = reply.decks;
      if (reply.type === "archive") saveSent(`${reply.game}.tape`, reply.tape);
    },
    banner: () => callLog.banner(section, summary(), "Tools", takeButton()),
    panel: (scene) => [corrections.panel?.(scene), dialog()],
    between: () => [section(), dialog()],
    lineEntries(line, index) {
      const live = game.live?.history[index] === line;
      return [
        live && { label: "Annotate…", run: () => forms.open("annotate", `${index + 1}`) },
        live && playing() && { label: "Rewind to before this…", run: () => forms.open("rewind", `${index + 1}`) },
      ];
    },
    keys: () => [
      ...(corrections.keys?.() ?? []),
      { key: "j", label: "Go to the judge's tools", run: () => (onPhone() ? (callLog.unfolded = true) : focusTools()) },
    ],
  };
}

const focusTools = () =>
  /** @type {HTMLElement | null} */ (document.querySelector(".call-log button:enabled"))?.focus();
