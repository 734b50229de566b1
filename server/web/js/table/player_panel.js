/** A player: their life, their zones, and all else that is theirs and not a permanent. */

/** @import {PlayerView} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {Scene} from "./scene.js" */
import { symbol } from "../cards/mana.js";
import { button, capitalized, h } from "../dom.js";
import { ownedIn } from "../protocol.js";
import { focusSoon } from "./focus.js";

/** @type {Record<string, string>} */
const SHORT = { hand: "Hand", library: "Lib", graveyard: "Grave", exile: "Exile" };

/** Past 2^53 a number has been rounded on its way here. @param {number} amount */
function figure(amount) {
  if (Number.isSafeInteger(amount)) return amount;
  return Number.isFinite(amount) ? `≈${amount.toExponential(2)}` : ">1e+308";
}

/** @param {Scene} scene @param {PlayerView} player @param {Content} more */
export function playerPanel(scene, player, more) {
  const [{ seat }, { ui, view }] = [player, scene];
  const pool = [..."WUBRGC"].map((type) => {
    const amount = (player.pool ?? "").split(type).length - 1 + (new Map(player.more_mana).get(type) ?? 0);
    return amount > 0 && h("span", {}, symbol(type), amount > 1 && `×${figure(amount)}`);
  });
  return h(
    "div.player-panel",
    {},
    h(
      "div.player",
      {
        ...scene.handle(seat),
        class: view.status.waiting === seat && "thinking",
        "aria-description": `${player.life} life`,
      },
      h("span.name", { title: player.name }, player.name),
      h("span.life", { key: player.life, title: "Life" }, player.life),
    ),
    h(
      "div.zones",
      {},
      zone(scene, seat, "hand", player.hand),
      zone(scene, seat, "library", player.library),
      zone(scene, seat, "graveyard"),
      zone(scene, seat, "exile"),
      view.players[2] && seat !== (scene.you ?? 0) && enlarger(scene, player),
    ),
    h(
      "div.player-details",
      {},
      h(
        "div.seat-status",
        {},
        player.lost && h("span.away", {}, "Out"),
        ui.addons.map((addon) => addon.playerPanel?.(seat, scene)),
      ),
      h(
        "div.pool",
        {},
        pool,
        player.controlled_by !== undefined &&
          h("span.counter.tag", {}, `Controlled by ${view.players[player.controlled_by].name}`),
        (player.titles ?? []).map(([title, level]) =>
          h("span.counter.tag", {}, capitalized(title === "speed" ? `speed ${level}` : title)),
        ),
        (player.counters ?? []).map(([kind, n]) => h("span.counter", { "data-kind": kind }, `${n} ${kind}`)),
        commanderDamage(scene, seat),
      ),
      more,
    ),
  );
}

/** @param {Scene} scene @param {number} seat @param {string} zone @param {number} [size] */
function zone({ view, ui }, seat, zone, size) {
  const seen = ownedIn(view, zone, seat).length;
  const onclick = (/** @type {MouseEvent} */ event) => {
    ui.pile = { seat, zone };
    if (!event.detail) focusSoon(".tray .card");
  };
  return h(
    "button.zone",
    { type: "button", disabled: !seen, onclick },
    h("span", { "data-short": SHORT[zone] }, capitalized(zone)),
    h("b", {}, size ?? seen),
  );
}

/** @param {Scene} scene @param {PlayerView} player */
function enlarger({ ui }, { seat, name }) {
  const enlarged = ui.enlarged === seat;
  const title = enlarged ? "Show all opponents" : `Enlarge ${name}'s side`;
  const toggle = () => (ui.enlarged = enlarged ? undefined : seat);
  return button(enlarged ? "−" : "+", toggle, { class: "enlarge", title, "aria-label": title });
}

/** @param {Scene} scene @param {number} seat */
function commanderDamage({ view }, seat) {
  const { commanders = [], players } = view;
  return commanders.flatMap(({ owner, card, damage = [] }) => {
    const count = damage.find((tally) => tally.of.seat === seat)?.count;
    if (!count) return [];
    const shared = commanders.some((other) => ![owner, seat].includes(other.owner) && other.card.name === card.name);
    const title = `${count} of 21 combat damage from ${players[owner].name}'s ${card.name}`;
    const from = h("span", {}, shared ? players[owner].name : card.name.split(/,| the /)[0]);
    return h("span.counter.commander-damage", { title, "--seat": `var(--seat-${owner})` }, from, ` ${count}/21`);
  });
}
