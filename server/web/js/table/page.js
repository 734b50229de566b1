/** @import {Reply, View} from "../protocol.js" */
/** @import {KeptSeat} from "../seats.js" */
/** @import {Socket} from "../socket.js" */
/** @import {Pile} from "./board.js" */
import { button, h, redraw } from "../dom.js";
import { logo } from "../lobby/parts.js";
import { waitingRoom } from "../lobby/waiting.js";
import { confirm, promptPanel } from "../prompts/panel.js";
import { board } from "./board.js";
import { concedeDialog, optionsDialog } from "./dialogs.js";
import { Game } from "./game.js";
import { historyPanel, revealedPanel, thisTurn } from "./history.js";
import { Pacer } from "./pacer.js";
import { phaseBar } from "./phases.js";
import { Replay } from "./replay.js";
import { Scene } from "./scene.js";
import { stackPanel } from "./stack.js";

/** A table, for a player or a spectator. */
export class TablePage {
  #game;
  #replay;
  /** @type {Pile | undefined} */
  #pile;
  /** @type {typeof optionsDialog | undefined} */
  #dialog;
  #pacer = new Pacer((reply) => {
    const asked = this.#game.draft;
    this.#game.receive(reply);
    // An open pile would cover what a new question is about.
    if (this.#game.draft && this.#game.draft !== asked) this.#pile = undefined;
  });

  /** @param {Socket} socket @param {string} id @param {KeptSeat | null} kept */
  constructor(socket, id, kept) {
    this.#game = new Game(socket, id, kept);
    this.#replay = new Replay(socket);
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "moment") this.#replay.receive(reply);
    else this.#pacer.add(reply);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { draft, live } = this.#game;
    const target = /** @type {Element} */ (event.target);
    if (!live || this.#dialog || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === " " && !target.matches("[type=checkbox]")) {
      event.preventDefault();
      if (draft && !event.repeat && !this.#replay.shown) confirm(draft);
    } else if (event.key === "Escape") {
      if (this.#pile) this.#pile = undefined;
      else if (this.#replay.shown) this.#replay.goLive();
      else this.#game.cancel();
    } else if ((event.key === "ArrowLeft" || event.key === "ArrowRight") && !target.matches("input")) {
      this.#replay.step(event.key === "ArrowLeft" ? -1 : 1, live.moment);
    }
    redraw();
  }

  draw() {
    const game = this.#game;
    const { table, live, stops } = game;
    if (!table || !live) return waitingRoom(table, game.error);
    const past = this.#replay.shown;
    const { view, history } = past ?? live;
    const scene = new Scene(view, table.you, past ? undefined : game.draft);
    const phases = phaseBar(view, past ? undefined : stops, (changed) => game.setStops(changed));
    const warning = game.error || game.evidence?.doubt;
    return h(
      "div.table",
      { class: past && "past", "aria-busy": `${game.answered}` },
      board(scene, table.seats, phases, this.#pile, (pile) => (this.#pile = pile)),
      h(
        "aside.sidebar",
        {},
        h(
          "header",
          {},
          logo(),
          button("Options", () => (this.#dialog = optionsDialog)),
          stops && button("Concede", () => (this.#dialog = concedeDialog)),
        ),
        this.#replay.draw(live.moment, Boolean(table.games?.at(-1)?.archive)),
        historyPanel(view, history, (moment) => this.#replay.seek(moment)),
        thisTurn(view),
        !past && revealedPanel(view, game.reveals),
        stackPanel(scene),
        warning && h("p.error", { role: "alert" }, warning),
        scene.draft ? promptPanel(scene.draft, () => game.cancel()) : this.#notice(live.view),
      ),
      this.#dialog?.(game, () => (this.#dialog = undefined)),
    );
  }

  /** What stands in the prompt's place when there is nothing to answer. @param {View} view The live one. */
  #notice({ status: { winners, waiting }, players }) {
    const game = this.#game;
    const past = this.#replay.shown;
    if (past) {
      const title = `Replay: ${past.moment} of ${past.moments}${game.draft ? ". It is your move." : ""}`;
      const back = button(winners ? "Back to the end" : "Back to the game", () => this.#replay.goLive(), {
        class: "primary",
      });
      return h("section.prompt", { key: "prompt" }, h("h2", {}, title), h("div.buttons", {}, back));
    }
    if (!winners) {
      return h("section.prompt", { key: "prompt" }, h("p.waiting", {}, `Waiting for ${players[waiting ?? -1]?.name}…`));
    }
    const names = winners.map((seat) => players[seat].name).join(" and ");
    const result = winners.includes(game.table?.you ?? -1) ? "You win" : names ? `${names} wins` : "A draw";
    const downloads = [
      button("Download tape", () => game.downloadTape()),
      button("Receipts", () => game.downloadReceipts()),
    ];
    return h(
      "section.prompt.result",
      { key: "prompt" },
      h("h2", {}, result),
      game.table?.games?.at(-1)?.archive && h("div.buttons", {}, downloads),
      h("div.buttons", {}, h("a.button.primary", { href: "#" }, "New game")),
    );
  }
}
