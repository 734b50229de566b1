/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {Scene} from "./scene.js" */
/** @import {TableUi} from "./table_ui.js" */
import { afterDrawing, button, h } from "../dom.js";
import { mainKeys, promptPanel } from "../prompts/panel.js";
import { byTouch } from "../widgets/gestures.js";
import { unlessHasty } from "../widgets/haste.js";
import { focusOnAnswer } from "./focus.js";
import { firstHint } from "./first_hints.js";
import { revealedPanel } from "./history.js";
import { optionsDialog } from "./options.js";

/** @param {string} selector */
const click = (selector, at = 0) =>
  /** @type {HTMLElement | undefined} */ (document.querySelectorAll(selector)[at])?.click();

/** Unless the player is typing elsewhere. */
function selectField() {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector(".prompt input"));
  if (document.activeElement?.matches("input, textarea")) return;
  field?.focus();
  field?.select();
}

/** Answering the game's questions. @param {Game} game @param {TableUi} ui @returns {Addon} */
export function playing(game, ui) {
  /** @param {Scene} scene */
  function notice(scene) {
    const { status, players } = scene.view;
    const tools = h(
      "div.buttons.tools",
      { key: "tools" },
      ui.addons.map((addon) => addon.tools?.(scene)),
    );
    const { builder } = scene;
    if (builder) return promptPanel(builder, () => game.cancel(), game.answered, [firstHint(builder), tools]);
    const waiting = game.paused ? "The game is paused." : `Waiting for ${players[status.waiting ?? -1]?.name}…`;
    return h("section.prompt", { key: "prompt" }, h("p.waiting", {}, waiting), tools);
  }

  const options = [..."123456789"].map((key, at) => ({
    key,
    label: at ? "" : "A numbered choice in the question, up to 9",
    run: () => click(".prompt .option", at),
  }));

  return {
    notice,
    receive(reply) {
      if (
        (reply.type === "snapshot" || reply.type === "update") &&
        reply.prompt?.kind === "choose_number" &&
        !byTouch()
      )
        afterDrawing(selectField);
    },
    panel({ view, past, builder }) {
      const dismiss = button("×", () => (game.error = game.notice = ""), { "aria-label": "Dismiss" });
      const passing = game.error || game.notice;
      const warning = passing || game.evidence?.doubt;
      return [
        !past && !builder?.tray().length && revealedPanel(view, game.reveals),
        warning &&
          h("div.error-bar", { key: "error-bar" }, h("p.error", { role: "alert" }, warning), passing && dismiss),
      ];
    },
    stops: () => game.stops && { stops: game.stops, set: (stops) => game.changeStops(stops) },
    menu: () => [{ label: "Options", run: () => ui.open((close) => optionsDialog(game, close)) }],
    keys: () =>
      game.playing
        ? [
            ...mainKeys(() => ui.scene?.builder),
            {
              key: "Escape",
              label: "Cancel what you are casting",
              run: unlessHasty(() => ui.scene?.builder?.back() || game.cancel()),
            },
            { key: "a", label: "Attack with all", run: () => click(".prompt [aria-keyshortcuts=A]") },
            {
              key: "q",
              label: "Go to the question",
              run: () => focusOnAnswer(),
            },
            ...options,
          ]
        : [],
  };
}
