/** @import {Preference} from "../preferences.js" */
/** @import {Game} from "./game.js" */
import { button, h } from "../dom.js";
import { Evidence } from "../evidence.js";
import { shareable } from "../lobby/host.js";
import { prefer, preferences } from "../preferences.js";
import { link } from "../seats.js";
import { dialog } from "../widgets/dialogs.js";
import { checkbox } from "../widgets/fields.js";
import { notificationsCheckbox } from "./notifications.js";

/** @typedef {"confirm_payment" | "confirm_choices" | "order_graveyard" | "rare_choices"} Asking */
/** @type {["pass_when_idle" | "hold_priority" | "spare_colors" | Asking, string][]} */
const STOPS = [
  ["pass_when_idle", "Pass whenever I can do nothing (opponents can tell from the speed)"],
  ["hold_priority", "Hold priority after my own spells and abilities"],
  ["confirm_payment", "Ask before every payment of mana, so that I can pay by hand"],
  ["spare_colors", "When tapping for me, keep open the colours that my hand needs"],
  ["confirm_choices", "Ask about targets and modes even when there is only one choice"],
  ["order_graveyard", "Always ask for the order of cards that go to my graveyard together"],
  ["rare_choices", "Ask about miracles, splicing and casting from my library, whatever my deck holds"],
];

/** @type {[Preference, string][]} */
const PREFERENCES = [
  ["images", "Show card images from Scryfall, where the server's card data has them"],
  ["paced", "Show quick moves half a second apart"],
  ["muted", "Hide the chat"],
  ["sound", "Chime when it is my move and I am elsewhere"],
];

/** @param {Game} game @param {() => void} close */
export function optionsDialog(game, close) {
  const { stops, evidence, table } = game;
  const checked = Evidence.checks ? "checked and kept" : "kept, but not checked: that needs HTTPS";
  return dialog(
    "Options",
    close,
    stops &&
      h(
        "fieldset",
        {},
        h("legend", {}, "In this game"),
        STOPS.map(([name, label]) => checkbox(label, stops[name], () => game.changeStops({ [name]: !stops[name] }))),
      ),
    h(
      "fieldset",
      {},
      h("legend", {}, "In this browser"),
      PREFERENCES.map(([name, label]) => checkbox(label, preferences[name], (value) => prefer(name, value))),
      notificationsCheckbox("Show a notification then too"),
    ),
    table?.settings.spectators && shareable("Link for spectators", link({ table: table.table })),
    h("p.hint", {}, `Game ${table?.game}. `, evidence && (evidence.doubt || `Receipts ${checked}: ${evidence.count}`)),
    h(
      "div.buttons",
      {},
      evidence && button("Download receipts", () => game.downloadReceipts()),
      button("Close", close, { class: "primary" }),
    ),
  );
}
