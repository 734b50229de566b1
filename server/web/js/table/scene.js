/** @import {PlayerView} from "../generated/replies.js" */
/** @import {AnswerBuilder} from "../prompts/answer_builder.js" */
/** @import {Display} from "./addon.js" */
/** @import {TableUi} from "./table_ui.js" */
import { withPreview } from "../cards/preview.js";
import { inZone, nameOf } from "../protocol.js";
import { teamOf } from "../teams.js";
import { pressable } from "../widgets/gestures.js";
import { onPhone } from "../widgets/screen.js";
import { cardDetails } from "./card_details.js";

const MOST_ARROWS = 8;

/** One drawing of the table: a view, whose side it is seen from, and the answer being made on it. */
export class Scene {
  /** @param {Display} display @param {TableUi} ui @param {AnswerBuilder} [builder] */
  constructor({ view, you, past }, ui, builder) {
    this.ui = ui;
    this.past = past;
    this.view = view;
    this.you = you;
    this.builder = builder;
    this.marks = builder?.marks() ?? new Map();
    /** What would be tapped to pay for the card that is pointed at. */
    this.wouldTap = new Set(builder && ui.addons.flatMap((addon) => addon.wouldTap?.(builder) ?? []));
    /** What attacks, blocks or targets what. @type {Map<number, number[]>} */
    this.links = new Map();
    for (const [from, to] of builder?.links() ?? []) this.links.set(from, [...(this.links.get(from) ?? []), to]);
    for (const { id, attacking, blocking = [], targets = [] } of Object.values(view.objects)) {
      const ends = [...blocking, ...targets, ...(attacking === undefined ? [] : [attacking])];
      if (ends.length) this.links.set(id, ends);
    }
    /** For each permanent in a pile, the one that is drawn. @type {Map<number, number>} */
    this.piledUnder = new Map();
    const players = Object.values(view.players);
    /** The seat at the near side. */
    this.near = you ?? 0;
    this.pod = players.length > 2;
    const inOrder = [...players.slice(this.near), ...players.slice(0, this.near)];
    const team = teamOf(view, this.near);
    this.inTeams = team.length > 1;
    /** The near player first. */
    this.team = inOrder.filter(({ seat }) => team.includes(seat));
    /** In the order of their turns. */
    this.opponents = inOrder.filter(({ seat }) => !team.includes(seat));
    const seats = this.opponents.filter((player) => this.hasSide(player)).map(({ seat }) => seat);
    /** The only opponent whose side is drawn, where there is no room for all. @type {number | undefined} */
    this.shownOpponent = onPhone() && seats.length > 1 ? ui.shownOpponent.among(this, seats) : undefined;
    const own = this.team.map(({ seat }) => seat);
    /** The same for the near team. @type {number | undefined} */
    this.shownTeammate = onPhone() && this.inTeams ? ui.shownTeammate.among(this, own) : undefined;
  }

  /** Which of the players at that seat's end of the table is drawn, if only one is. @param {number} seat */
  shownFor(seat) {
    return this.team.some((player) => player.seat === seat) ? this.shownTeammate : this.shownOpponent;
  }

  /** @param {number} seat */
  isDrawn(seat) {
    return (this.shownFor(seat) ?? seat) === seat;
  }

  /** Whoever has left a pod has taken their cards along (CR 800.4a), and needs no room. @param {PlayerView} player */
  hasSide({ seat, lost }) {
    return (
      !(this.pod && lost && !this.inTeams) ||
      inZone(this.view, "battlefield").some(({ controller }) => controller === seat)
    );
  }

  /** A permanent on a side that is not drawn is pointed at through its controller. @param {number} id */
  #inSight(id) {
    const { zone, controller } = this.view.objects[id] ?? {};
    return zone === "battlefield" && !this.isDrawn(controller) ? controller : id;
  }

  /** The ids that its arrows point at. In a duel, only a small attack on a large screen needs any to the player. @param {number} id */
  arrows(id) {
    const { objects, players } = this.view;
    const needless = (/** @type {number} */ to) =>
      objects[id].zone === "battlefield" &&
      to in players &&
      !players[2] &&
      (objects[id].blocked || onPhone() || this.links.size > MOST_ARROWS);
    return (
      this.links
        .get(id)
        ?.filter((to) => !needless(to))
        .map((to) => this.#inSight(to))
        .join(" ") || undefined
    );
  }

  /** Props for the element that stands for a player or an object, or for a pile of its like. @param {number} id */
  handle(id, pile = [id]) {
    const { view } = this;
    const mark = this.marks.get(id);
    return {
      ...handlers(this.ui, pile),
      key: id,
      "data-id": id,
      "data-mark": mark,
      "data-points-at": this.arrows(id),
      "aria-label": nameOf(view, id),
      "aria-pressed": mark === "picked" && "true",
      role: mark ? "button" : "group",
      tabindex: mark && mark !== "usable" ? 0 : -1,
    };
  }
}

/** They hold no scene, because an element that has not changed keeps them. @param {TableUi} ui @param {number[]} pile */
function handlers(ui, pile) {
  const [id] = pile;
  return {
    ...withPreview(
      () => ui.scene && cardDetails(ui.scene.view, id),
      (on) => ui.point(on ? id : undefined),
    ),
    ...pressable(
      (event) => ui.click(pile, event),
      (element) => ui.openMenuOf(pile, element),
    ),
  };
}
