/** @import {Content} from "../dom.js" */
/** @import {Game} from "./game.js" */
import { button, h } from "../dom.js";
import { Evidence } from "../evidence.js";
import { shareable } from "../lobby/waiting.js";
import { link } from "../seats.js";

/** @type {["pass_when_idle" | "hold_priority" | "confirm_payment", string][]} */
const SETTINGS = [
  ["pass_when_idle", "Pass whenever I can do nothing (opponents can tell from the speed)"],
  ["hold_priority", "Hold priority after my own spells and abilities"],
  ["confirm_payment", "Ask before every payment of mana"],
];

/** @param {string} title @param {() => void} onclose @param {...Content} content */
export const dialog = (title, onclose, ...content) =>
  h("dialog.panel", { key: title, "aria-label": title, onclose }, h("h2", {}, title), ...content);

/** @param {Game} game @param {() => void} close */
export function optionsDialog(game, close) {
  const { stops, evidence, table } = game;
  const settings =
    stops &&
    SETTINGS.map(([name, label]) => {
      const onchange = () => game.setStops({ ...stops, [name]: !stops[name] });
      return h("label.setting", {}, h("input", { type: "checkbox", checked: stops[name], onchange }), label);
    });
  const checked = Evidence.checks ? "checked and kept" : "kept, but not checked: that needs HTTPS";
  return dialog(
    "Options",
    close,
    settings,
    shareable("Link for spectators", link({ table: table?.table ?? "" })),
    h("p.hint", {}, `Game ${table?.game}`),
    evidence && h("p.hint", {}, evidence.doubt || `Receipts ${checked}: ${evidence.count}`),
    h(
      "div.buttons",
      {},
      evidence && button("Download receipts", () => game.downloadReceipts()),
      button("Close", close, { class: "primary" }),
    ),
  );
}

/** @param {Game} game @param {() => void} close */
export function concedeDialog(game, close) {
  const concede = () => {
    game.concede();
    close();
  };
  const buttons = [button("Keep playing", close), button("Concede the game", concede, { class: "danger" })];
  return dialog("Concede?", close, h("p", {}, "You lose this game at once."), h("div.buttons", {}, buttons));
}
