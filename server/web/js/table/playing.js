/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Tabletop} from "./tabletop.js" */
import { button, h } from "../dom.js";
import { confirm, promptPanel } from "../prompts/panel.js";
import { concedeDialog, optionsDialog } from "./dialogs.js";
import { revealedPanel } from "./history.js";

/** Answering the game's questions. @param {Game} game @param {Tabletop} top @returns {Addon} */
export function playing(game, top) {
  /** @param {Scene} scene */
  function notice({ draft, view: { status, players } }) {
    if (draft) return promptPanel(draft, () => game.cancel());
    if (!status.winners) {
      const waiting = `Waiting for ${players[status.waiting ?? -1]?.name}…`;
      return h("section.prompt", { key: "prompt" }, h("p.waiting", {}, waiting));
    }
    const names = status.winners.map((seat) => players[seat].name).join(" and ");
    const result = status.winners.includes(game.you ?? -1) ? "You win" : names ? `${names} wins` : "A draw";
    const downloads = [
      button("Download tape", () => game.downloadTape()),
      button("Receipts", () => game.downloadReceipts()),
    ];
    const more = top.addons.map((addon) => addon.ending?.());
    return h(
      "section.prompt.result",
      { key: "prompt" },
      h("h2", {}, result),
      h("div.buttons", {}, game.table?.games?.at(-1)?.archive && downloads, more),
      h("div.buttons", {}, h("a.button.primary", { href: "#" }, "New game")),
    );
  }

  return {
    notice,
    panel({ view, past }) {
      const warning = game.error || game.evidence?.doubt;
      return [!past && revealedPanel(view, game.reveals), warning && h("p.error", { role: "alert" }, warning)];
    },
    plate(seat) {
      const status = game.table?.seats[seat];
      return status && !status.bot && !status.connected && h("small", {}, "away");
    },
    stops: () => game.stops && { stops: game.stops, set: (stops) => game.setStops(stops) },
    menu: () => [
      { label: "Options", run: () => top.open((close) => optionsDialog(game, close)) },
      game.stops && { label: "Concede", danger: true, run: () => top.open((close) => concedeDialog(game, close)) },
    ],
    keys: () => [
      { key: " ", label: "The main button", run: () => top.scene?.draft && confirm(top.scene.draft) },
      { key: "Escape", label: "Cancel", run: () => game.cancel() },
    ],
  };
}
