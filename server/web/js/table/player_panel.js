/** A player: their life, their zones, and all else that is theirs and not a permanent. */

/** @import {PlayerView} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {Scene} from "./scene.js" */
import { symbol } from "../cards/mana.js";
import { button, capitalized, h } from "../dom.js";
import { ownedIn } from "../protocol.js";
import { teamName } from "../teams.js";
import { onPhone } from "../widgets/screen.js";
import { commanderDamage } from "./commanders.js";
import { focusSoon } from "./focus.js";

/** @type {Record<string, string>} */
const SHORT = { hand: "Hand", library: "Lib", graveyard: "Grave", exile: "Exile" };

/** Past 2^53 a number has been rounded on its way here. @param {number} amount */
function figure(amount) {
  if (Number.isSafeInteger(amount)) return amount;
  return Number.isFinite(amount) ? `≈${amount.toExponential(2)}` : ">1e+308";
}

/** The name and the life, which stand for the player as a target. @param {Scene} scene @param {PlayerView} player */
export const playerBadge = (scene, { seat, name, life }) =>
  h(
    "div.player",
    {
      ...scene.handle(seat),
      class: scene.view.status.waiting === seat && "thinking",
      "aria-description": `${life} life`,
    },
    h("span.name", { title: name }, name),
    !scene.inTeams && lifeTotal(life),
  );

/** @param {number} life */
const lifeTotal = (life) => h("span.life", { key: life, title: "Life" }, life);

/** @param {[string, number]} counter */
const isShared = ([kind]) => kind === "poison";

/** @param {[string, number]} counter */
const counterTag = ([kind, count]) => h("span.counter", { "data-kind": kind }, `${count} ${kind}`);

/**
 * A team's life and poison go once, between what stands for its players.
 * @param {Scene} scene @param {PlayerView[]} players @param {Content[]} parts One for each.
 */
export function withTeamTotals({ view, inTeams }, [{ seat, life, counters = [] }], parts) {
  if (!inTeams) return parts;
  const props = { key: "totals", role: "group", "aria-label": `${teamName(view, seat)}: ${life} life` };
  return parts.toSpliced(1, 0, h("div.team-totals", props, lifeTotal(life), counters.filter(isShared).map(counterTag)));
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
    scene.shownFor(seat) === undefined && playerBadge(scene, player),
    onPhone() ? zoneSummary(scene, player) : zoneButtons(scene, player),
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
        (player.counters ?? []).filter((counter) => !(scene.inTeams && isShared(counter))).map(counterTag),
        commanderDamage(view, seat).map(({ owner, count, lethal, from, sentence: title }) =>
          h(
            "span.counter.commander-damage",
            { title, "--seat": `var(--seat-${owner})` },
            h("span", {}, from),
            ` ${count}/${lethal}`,
          ),
        ),
      ),
      more,
    ),
  );
}

/** @param {Scene} scene @param {PlayerView} player */
function zones({ view, ui }, { seat, hand, library }) {
  /** @type {Record<string, number | undefined>} */
  const sizes = { hand, library };
  return Object.keys(SHORT).map((zone) => {
    const seen = ownedIn(view, zone, seat).length;
    const open = () => {
      ui.pile = { seat, zone };
      if (document.querySelector(":focus-visible")) focusSoon(".tray .card");
    };
    return { zone, size: sizes[zone] ?? seen, disabled: !seen, open };
  });
}

/** @param {Scene} scene @param {PlayerView} player */
function zoneButtons(scene, player) {
  const buttons = zones(scene, player).map(({ zone, size, disabled, open }) =>
    h(
      "button.zone",
      { type: "button", disabled, onclick: open },
      h("span", { "data-short": SHORT[zone] }, capitalized(zone)),
      h("b", {}, size),
    ),
  );
  const crowded = !scene.inTeams && scene.opponents.filter((other) => scene.hasSide(other)).length > 1;
  return h("div.zones", {}, buttons, crowded && player.seat !== scene.near && enlarger(scene, player));
}

/** One target for all four, whose menu opens any of them. @param {Scene} scene @param {PlayerView} player */
function zoneSummary(scene, player) {
  const all = zones(scene, player);
  const entries = all.map(({ zone, size, disabled, open }) => ({
    label: `${capitalized(zone)} (${size})`,
    disabled,
    run: open,
  }));
  const onclick = (/** @type {any} */ event) =>
    scene.ui.openMenu(`${player.name}'s cards`, entries, event.currentTarget);
  return h(
    "button.zone-summary",
    { type: "button", "aria-haspopup": "menu", onclick },
    h("span.for-screen-readers", {}, `${player.name}'s cards: `),
    all.map(({ zone, size }) => [h("span", {}, `${SHORT[zone]} `, h("b", {}, size)), " "]),
  );
}

/** @param {Scene} scene @param {PlayerView} player */
function enlarger({ ui }, { seat, name }) {
  const enlarged = ui.enlarged === seat;
  const title = enlarged ? "Show all opponents" : `Enlarge ${name}'s side`;
  const toggle = () => (ui.enlarged = enlarged ? undefined : seat);
  return button(enlarged ? "−" : "+", toggle, { class: "enlarge", title, "aria-label": title });
}
