/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {Scene} from "./scene.js" */
/** @import {TableUi} from "./table_ui.js" */
import { afterDrawing, button, h } from "../dom.js";
import { confirm, promptPanel } from "../prompts/panel.js";
import { byTouch } from "../widgets/gestures.js";
import { focusOn } from "./focus.js";
import { revealedPanel } from "./history.js";
import { optionsDialog } from "./options.js";

/** A player who is tapping the key to pass must not skip a question that they have had no time to see. */
const MIN_READING_MS = 700;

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
    if (scene.builder) return promptPanel(scene.builder, () => game.cancel(), game.answered, tools);
    const waiting = game.paused ? "The game is paused." : `Waiting for ${players[status.waiting ?? -1]?.name}…`;
    return h("section.prompt", { key: "prompt" }, h("p.waiting", {}, waiting), tools);
  }

  function confirmByKey() {
    const builder = ui.scene?.builder;
    const skips = builder?.prompt.purpose !== "priority" && builder?.confirmation()?.picks?.length === 0;
    const hasty = skips && performance.now() - builder.askedAt < MIN_READING_MS;
    if (builder && !hasty) confirm(builder);
  }

  const options = [..."123456789"].map((key, at) => ({
    key,
    label: at ? "" : "A numbered choice in the question, up to 9",
    run: () => click(".prompt .option", at),
  }));

  return {
    notice,
    receive(reply) {
      if ((reply.type === "snapshot" || reply.type === "update") && reply.prompt?.kind === "choose_number" && !byTouch)
        afterDrawing(selectField);
    },
    panel({ view, past, builder }) {
      const dismiss = button("×", () => (game.error = ""), { "aria-label": "Dismiss" });
      const warning = game.error || game.evidence?.doubt;
      return [
        !past && !builder?.tray().length && revealedPanel(view, game.reveals),
        warning &&
          h("div.error-bar", { key: "error-bar" }, h("p.error", { role: "alert" }, warning), game.error && dismiss),
      ];
    },
    stops: () => game.stops && { stops: game.stops, set: (stops) => game.changeStops(stops) },
    menu: () => [{ label: "Options", run: () => ui.open((close) => optionsDialog(game, close)) }],
    keys: () =>
      game.playing
        ? [
            {
              key: " ",
              label: "The main button: pass, pay, confirm",
              run: () => confirmByKey(),
            },
            {
              key: "Escape",
              label: "Cancel what you are casting",
              run: () => ui.scene?.builder?.back() || game.cancel(),
            },
            { key: "a", label: "Attack with all", run: () => click(".prompt [aria-keyshortcuts=A]") },
            {
              key: "q",
              label: "Go to the question",
              run: () => focusOn(".prompt input", ".prompt .option", ".prompt button"),
            },
            ...options,
          ]
        : [],
  };
}
