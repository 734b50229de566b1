/** The table itself: opponents above, the phases across the middle, and the viewer's side and hand below. */

/** @import {GameObject, Player} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
/** @import {Scene} from "./scene.js" */
import { heldCard } from "../cards/card.js";
import { symbol } from "../cards/mana.js";
import { button, capitalized, h } from "../dom.js";
import { tray } from "../prompts/panel.js";
import { inZone } from "../protocol.js";
import { aside, standing } from "./aside.js";
import { Battlefield } from "./battlefield.js";
import { phaseBar } from "./phases.js";

/** @typedef {{seat: number, zone: string}} Pile A zone that has been opened to look through. */

/** @param {Scene} scene @param {Content} banners */
export function board(scene, banners) {
  const { top } = scene;
  const open = (/** @type {Pile | undefined} */ pile) => (top.pile = pile);
  const stops = scene.past ? undefined : top.addons.map((addon) => addon.stops?.()).find(Boolean);
  const players = Object.values(scene.view.players);
  const near = scene.you ?? 0;
  const battlefield = new Battlefield(scene);
  const side = (/** @type {Player} */ player) =>
    h(
      "section.side",
      {
        key: player.seat,
        class: [
          player.lost && "lost",
          top.enlarged === player.seat && "enlarged",
          scene.view.status.active === player.seat && "active",
        ],
        "--seat": `var(--seat-${player.seat})`,
      },
      plate(scene, player, open),
      battlefield.draw(player.seat),
      aside(scene, player.seat),
    );
  const others = [...players.slice(near + 1), ...players.slice(0, near)];
  return h(
    "main.board",
    { "data-players": players.length },
    banners,
    h(
      "div.far",
      { class: others.some(({ seat }) => seat === top.enlarged) && "lopsided", "--others": others.length - 1 },
      others.map(side),
    ),
    phaseBar(scene.view, stops?.stops, (changed) => stops?.set(changed)),
    h("div.near", {}, side(players[near])),
    hand(scene, near),
    !scene.past && flourish(scene),
    top.pile ? pileTray(scene, top.pile, open) : scene.draft && tray(scene.draft),
  );
}

/** Words that cross the table for a moment, when the viewer's turn begins or the game ends. @param {Scene} scene */
function flourish({ view: { status }, you }) {
  if (you === null) return null;
  const outcome =
    status.winners && (status.winners.includes(you) ? "Victory" : status.winners.length ? "Defeat" : "Game over");
  const words = outcome ?? (status.turn > 0 && status.active === you && "Your turn");
  return words && h("div.flourish", { key: `${words} ${status.turn}`, "data-words": words, "aria-hidden": "true" });
}

/** @param {Scene} scene @param {Pile} pile */
const contents = ({ view }, { seat, zone }) => inZone(view, zone).filter((object) => object.owner === seat);

/** @param {Scene} scene @param {Player} player @param {(pile: Pile) => void} open */
function plate(scene, player, open) {
  const [{ seat }, { top }] = [player, scene];
  const enlarged = top.enlarged === seat;
  const enlarge = { class: "enlarge", title: enlarged ? "Show all opponents" : `Enlarge ${player.name}'s side` };
  /** @param {string} zone @param {string} label @param {number} [size] */
  const count = (zone, label, size) => {
    const seen = contents(scene, { seat, zone }).length;
    const props = { type: "button", disabled: !seen, onclick: () => open({ seat, zone }) };
    return h("button.zone", props, h("span", {}, label), h("b", {}, size ?? seen));
  };
  const pool = [..."WUBRGC"].map((type) => {
    const amount = (player.pool ?? "").split(type).length - 1;
    return amount > 0 && h("span", {}, symbol(type), amount > 1 && `×${amount}`);
  });
  return h(
    "div.plate",
    {},
    h(
      "div.player",
      { ...scene.handle(seat), class: scene.view.status.waiting === seat && "thinking" },
      h("span.name", {}, player.name),
      h("span.life", { key: player.life, title: "Life" }, player.life),
    ),
    h(
      "div.standing",
      {},
      player.lost && h("span.away", {}, "Out"),
      top.addons.map((addon) => addon.plate?.(seat, scene)),
    ),
    h(
      "div.zones",
      {},
      count("hand", "Hand", player.hand),
      count("library", "Library", player.library),
      count("graveyard", "Graveyard"),
      count("exile", "Exile"),
      scene.view.players[2] &&
        seat !== (scene.you ?? 0) &&
        button(enlarged ? "−" : "+", () => (top.enlarged = enlarged ? undefined : seat), {
          ...enlarge,
          "aria-label": enlarge.title,
        }),
    ),
    h(
      "div.pool",
      { "aria-label": "Mana pool and counters" },
      pool,
      (player.titles ?? []).map(([title, level]) =>
        h("span.counter.tag", {}, capitalized(title === "speed" ? `speed ${level}` : title)),
      ),
      (player.counters ?? []).map(([kind, n]) => h("span.counter", { "data-kind": kind }, `${n} ${kind}`)),
      commanderDamage(scene, seat),
    ),
  );
}

/** @param {Scene} scene @param {number} seat */
function commanderDamage({ view }, seat) {
  return (view.commanders ?? []).flatMap(({ owner, card, damage = [] }) => {
    const count = damage.find((tally) => tally.of.seat === seat)?.count;
    const title = `${count} of 21 combat damage from ${view.players[owner].name}'s ${card.name}`;
    const props = { title, "--seat": `var(--seat-${owner})` };
    return count ? h("span.counter.wound", props, h("span", {}, card.name.split(/,| the /)[0]), ` ${count}/21`) : [];
  });
}

/** @param {string} [text] */
const ribbon = (text) => text && h("span.ribbon", {}, capitalized(text));

/** The hand, and after it whatever can be played from elsewhere. @param {Scene} scene @param {number} seat */
function hand(scene, seat) {
  const { view, marks, draft } = scene;
  const held = contents(scene, { seat, zone: "hand" });
  const elsewhere = [...(draft?.prompt.kind === "choose_action" ? marks.keys() : [])]
    .map((id) => view.objects[id])
    .filter((object) => object && !["hand", "battlefield", "stack"].includes(object.zone));
  if (scene.you === null && !held.length) return null;
  const draw = (/** @type {GameObject} */ object) =>
    h(
      "div.held",
      { key: object.id },
      heldCard(
        view,
        object,
        scene.handle(object.id),
        object.zone !== "hand" && ribbon(standing(view, object) ?? object.zone),
      ),
    );
  return h("section.hand", { "aria-label": "Hand" }, [...held, ...elsewhere].map(draw));
}

/** @param {Scene} scene @param {Pile} pile @param {(pile: undefined) => void} close */
function pileTray(scene, pile, close) {
  const cards = contents(scene, pile).map((object) =>
    heldCard(scene.view, object, scene.handle(object.id), ribbon(standing(scene.view, object))),
  );
  const title = h("h2", {}, `${scene.view.players[pile.seat].name}'s ${pile.zone}`);
  const shut = h("button", { type: "button", onclick: () => close(undefined) }, "Close");
  return h("section.tray", { key: "pile" }, h("header", {}, title, shut), cards.reverse());
}
