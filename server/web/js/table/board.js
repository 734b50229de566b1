/** The table itself: opponents above, the phases across the middle, and the viewer's side or team and hand below. */

/** @import {ObjectView, PlayerView} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {Scene} from "./scene.js" */
import { briefCard, heldCard } from "../cards/card.js";
import { button, capitalized, h } from "../dom.js";
import { tray } from "../prompts/panel.js";
import { ownedIn } from "../protocol.js";
import { isActive, teamOf } from "../teams.js";
import { onPhone } from "../widgets/screen.js";
import { sideZones, zoneLabel } from "./side_zones.js";
import { Battlefield } from "./battlefield.js";
import { phaseBar } from "./phases.js";
import { playerPanel, withTeamTotals } from "./player_panel.js";
import { sideTabs } from "./side_tabs.js";

/** @typedef {{seat: number, zone: string}} Pile A zone that has been opened to look through. */

/** An upright phone has room for so many cards of a hand side by side, in each of two lines. */
const ONE_LINE = 4;

/** @param {Scene} scene @param {Content} banners */
export function board(scene, banners) {
  const { ui, view, near, pod, inTeams, team, opponents } = scene;
  // Where the room beside the battlefield is short, these zones are a line of the player panel.
  const zonesBeside = !pod && !onPhone();
  const battlefield = new Battlefield(scene);
  const side = (/** @type {PlayerView} */ player) =>
    h(
      "section.side",
      {
        key: player.seat,
        class: [
          player.lost && "lost",
          ui.enlarged === player.seat && "enlarged",
          isActive(view, player.seat) && "active",
        ],
        "--seat": `var(--seat-${player.seat})`,
      },
      playerPanel(scene, player, !zonesBeside && sideZones(scene, player.seat)),
      battlefield.draw(player.seat),
      zonesBeside && sideZones(scene, player.seat),
    );
  const { playing = [], out = [] } = Object.groupBy(opponents, (player) => (scene.hasSide(player) ? "playing" : "out"));
  /** Those at one end of the table. @param {PlayerView[]} players @param {Parameters<typeof sideTabs>[2]} choice */
  function sides(players, choice) {
    const shown = players.filter(({ seat }) => scene.isDrawn(seat));
    const tabbed = shown.length < players.length;
    const enlarged = shown.length > 1 && shown.some(({ seat }) => seat === ui.enlarged);
    return [
      tabbed && sideTabs(scene, players, choice),
      h(
        "div.sides",
        { class: enlarged && "one-enlarged", "data-sides": shown.length, "--others": shown.length - 1 },
        tabbed ? shown.map(side) : withTeamTotals(scene, shown, shown.map(side)),
      ),
    ];
  }
  return h(
    "main.board",
    { class: [pod && "pod", inTeams && "teams"] },
    h("h1.for-screen-readers", {}, "The table"),
    banners,
    h(
      "div.far",
      {},
      out.length > 0 &&
        h(
          "ul.players-out",
          { key: "out" },
          out.map((player) => playerOut(scene, player)),
        ),
      sides(playing, ui.shownOpponent),
    ),
    !onPhone() && phaseBar(scene),
    h("div.near", {}, inTeams ? sides(team, ui.shownTeammate) : side(view.players[near])),
    hands(scene, scene.builder?.prompt.acting_for ?? scene.shownTeammate ?? near),
    !scene.past && announcement(scene),
    ui.pile ? pileTray(scene, ui.pile) : scene.builder && tray(scene.builder, ui),
  );
}

/** @param {Scene} scene @param {PlayerView} player */
const playerOut = (scene, { seat, name }) =>
  h(
    "li",
    { key: seat, "--seat": `var(--seat-${seat})` },
    h("span", scene.handle(seat), h("bdi.who", {}, name), " is out"),
  );

/** Words that cross the table for a moment, when the viewer's turn begins or the game ends. @param {Scene} scene */
function announcement({ view, you }) {
  if (you === null) return null;
  const { status } = view;
  const outcome =
    status.winners && (status.winners.includes(you) ? "Victory" : status.winners.length ? "Defeat" : "Game over");
  const words = outcome ?? (status.turn > 0 && isActive(view, you) && "Your turn");
  return words && h("div.announcement", { key: `${words} ${status.turn}`, "data-words": words, "aria-hidden": "true" });
}

/** @param {string} [text] */
const ribbon = (text) => text && h("span.ribbon", {}, capitalized(text));

/** Where there is room, a teammate's hand lies open beside it. @param {Scene} scene @param {number} seat */
function hands(scene, seat) {
  const { view } = scene;
  const own = hand(scene, seat);
  if (!own || !scene.inTeams || onPhone()) return own;
  const others = teamOf(view, seat).filter((other) => other !== seat);
  const beside = others.map((other) => {
    const title = `${view.players[other].name}'s hand`;
    const cards = ownedIn(view, "hand", other).map((object) => briefCard(view, object, scene.handle(object.id)));
    const props = { key: other, "aria-label": title, "--seat": `var(--seat-${other})` };
    return h("section.teammates-hand", props, h("h2", {}, title), h("div", { tabindex: 0 }, cards));
  });
  return h("div.hands", {}, own, beside);
}

/** The hand, and after it whatever can be played from elsewhere. @param {Scene} scene @param {number} seat */
function hand(scene, seat) {
  const { view, marks, builder } = scene;
  const held = ownedIn(view, "hand", seat);
  const elsewhere = [...(builder?.prompt.kind === "choose_action" ? marks.keys() : [])]
    .map((id) => view.objects[id])
    .filter((object) => object && !["hand", "battlefield", "stack"].includes(object.zone));
  if (scene.you === null && !held.length) return null;
  const draw = (/** @type {ObjectView} */ object) =>
    h(
      "div.held",
      { key: object.id },
      (onPhone() ? briefCard : heldCard)(
        view,
        object,
        scene.handle(object.id),
        object.zone !== "hand" && ribbon(zoneLabel(view, object) ?? object.zone),
      ),
    );
  const cards = [...held, ...elsewhere];
  const columns = Math.max(Math.min(cards.length, ONE_LINE), Math.ceil(cards.length / 2), 1);
  const label = seat === scene.near ? "Hand" : `${view.players[seat].name}'s hand`;
  const opening = view.status.turn === (view.status.earlier_turns ?? 0) && held.length > 0;
  const kinds = [opening && "opening", seat !== scene.near && seat === scene.shownTeammate && "of-teammate"];
  const props = { class: kinds, "aria-label": label, "--columns": columns, "--seat": `var(--seat-${seat})` };
  return h("section.hand", props, cards.map(draw));
}

/** @param {Scene} scene @param {Pile} pile */
function pileTray(scene, pile) {
  const cards = ownedIn(scene.view, pile.zone, pile.seat).map((object) =>
    heldCard(scene.view, object, scene.handle(object.id), ribbon(zoneLabel(scene.view, object))),
  );
  const title = h("h2", {}, `${scene.view.players[pile.seat].name}'s ${pile.zone}`);
  const shut = button("Close", () => (scene.ui.pile = undefined));
  return h("section.tray", { key: "pile" }, h("header", {}, title, shut), cards.reverse());
}
