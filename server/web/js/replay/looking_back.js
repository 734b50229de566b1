/** At a live table: why a line happened, the effects on a card, and stepping back while the game goes on. */

/** @import {HistoryLine} from "../generated/replies.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {TableUi} from "../table/table_ui.js" */
import { button, h, redraw } from "../dom.js";
import { Socket } from "../socket.js";
import { failure } from "../widgets/fields.js";
import { RetryingClient } from "./retrying_client.js";
import { viewDialog } from "./dialogs.js";
import { placeOf, replayLink, sourceOf } from "./link.js";
import { Playback } from "./playback.js";
import { turnAndStep } from "./timeline.js";
import { Why } from "./why.js";

/** A socket of its own, so that no answer to the game ever waits behind a replay. */
function openClient() {
  const socket = new Socket((reply) => client.receive(reply));
  const client = new RetryingClient(socket);
  addEventListener("hashchange", () => socket.close(), { once: true });
  return client;
}

/** @param {Game} game @param {TableUi} ui @returns {Addon} */
export function lookingBack(game, ui) {
  /** @type {RetryingClient | undefined} */
  let client;
  /** @type {Playback | undefined} */
  let current;
  /** Where the slider has been dragged to, until that position is known. */
  let dragged = 0;
  /** @type {HistoryLine[]} */
  let told = [];
  const why = new Why(playback, (line) => go((replay) => replay.positionOf(line)));
  const now = () => game.live?.moment ?? 1;
  const back = () => (game.live?.view.status.winners ? "Back to the end" : "Back to the game");
  /** Between games the table still shows the one that has ended. */
  let shownGame = "";

  function playback() {
    const as = game.judge ? "everything" : (game.you ?? "spectator");
    const source = { ...sourceOf(shownGame, as), judge: game.judge || undefined };
    return (current ??= new Playback((request) => (client ??= openClient()).ask(request), source));
  }

  /** @param {(replay: Playback) => number | undefined} choose A position, or none for the live game. */
  async function go(choose) {
    const replay = playback();
    try {
      if (replay.stops.at(-1)?.moment !== now()) await replay.load();
      const position = choose(replay);
      if (position && position < replay.stops.length) await replay.seek(position);
      else replay.leave();
    } catch (error) {
      replay.error = Object(error).message;
    }
    dragged = 0;
    redraw();
  }

  const step = (/** @type {number} */ by) =>
    go((replay) => replay.next("event", by, replay.position || replay.stops.length) ?? (by < 0 ? 1 : undefined));

  function address() {
    const place = current?.position ? placeOf(current.stops, current.position) : {};
    return replayLink({ game: shownGame, judge: Boolean(game.judge), ...place });
  }

  function strip() {
    const at = dragged || (current?.position && current.stops[current.position - 1].moment) || now();
    const oninput = (/** @type {any} */ event) => {
      const moment = (dragged = event.target.valueAsNumber);
      go(({ stops }) => (moment < now() ? stops.findLastIndex((stop) => stop.moment === moment) + 1 : undefined));
    };
    return h(
      "section.look-back",
      { key: "look-back", "data-position": current?.shown?.position },
      button("‹", () => step(-1), { "aria-label": "Step back", disabled: current?.position === 1 }),
      h("input", { type: "range", min: 1, max: now(), value: `${at}`, oninput, "aria-label": "Look back" }),
      button("›", () => step(1), { "aria-label": "Step forward", disabled: !current?.position }),
      h("a.button", { href: address(), target: "_blank", title: "The full replay, in a new tab" }, "Replay"),
    );
  }

  return {
    receive(reply) {
      if (reply.type === "update" && reply.accepted && current) current.error = "";
      if (reply.type !== "snapshot" || shownGame === game.table?.game) return;
      [shownGame, current] = [game.table?.game ?? game.id, undefined];
      why.close();
    },
    display() {
      if (!current?.shown) return undefined;
      if (told.length !== current.stop.lines || told[0] !== current.history[0])
        told = current.history.slice(0, current.stop.lines);
      return { view: current.shown.view, history: told, you: game.you, past: true };
    },
    topPanel: strip,
    panel: () => [failure(current?.error), why.draw()],
    notice: () =>
      current?.shown &&
      h(
        "section.prompt",
        { key: "prompt" },
        h("h2", {}, turnAndStep(current.stop)),
        h("p.hint", {}, game.builder ? "You are looking back, and it is your move." : "You are looking back."),
        h(
          "div.buttons",
          {},
          button(back(), () => current?.leave(), { class: "primary" }),
        ),
      ),
    ending: () => [
      h("a.button", { href: address() }, "Watch the replay"),
      game.table?.stage === "over" &&
        game.you !== null &&
        !game.table.tournament &&
        h("a.button", { href: replayLink({ game: shownGame, as: "everything", review: "" }) }, "Review the game"),
    ],
    clickLine: (_, index) => why.ofLine(index + 1),
    lineEntries: (_, index) => [
      { label: "Why?", run: () => why.ofLine(index + 1) },
      { label: "Show the table then", run: () => go((replay) => replay.positionOf(index + 1)) },
    ],
    entries: (id, { view }) => [why.entry(view, id, current?.shown?.position)],
    menu: () => [{ label: "Save my view of the game", run: () => ui.open(viewDialog(playback())) }],
    keys: () => [
      why.shortcut(),
      current?.shown && { key: "Escape", label: back(), run: () => current?.leave() },
      { key: "ArrowLeft", label: "Step back", run: () => step(-1) },
      { key: "ArrowRight", label: "Step forward", run: () => current?.position && step(1) },
    ],
  };
}
