/** A phone has room for one side at each end of the table. The others there are tabs beside it. */

/** @import {PlayerView} from "../generated/replies.js" */
/** @import {Scene} from "./scene.js" */
import { h } from "../dom.js";
import { inZone } from "../protocol.js";
import { playerBadge, withTeamTotals } from "./player_panel.js";

/** The seats with a permanent, or a card in hand, that the open question is about. @param {Scene} scene */
const askedAbout = ({ view, marks }) =>
  [...marks.keys()].flatMap((id) =>
    ["battlefield", "hand"].includes(view.objects[id]?.zone) ? view.objects[id].controller : [],
  );

/** The seat at which attackers are being sent, whose blockers are the ones to look at. @param {Scene} scene */
function aimedAt({ view, marks, builder }) {
  const focused = builder?.prompt.purpose === "attackers" ? [...marks].filter(([, mark]) => mark === "focused") : [];
  return focused.map(([id]) => view.objects[id]?.controller ?? id);
}

/** Follows the play. The viewer's own choice lasts until the next turn, attack or question. */
export class ShownOpponent {
  /** @type {number | undefined} */
  #seat;
  #occasion = "";

  /** @param {number} seat */
  choose(seat) {
    this.#seat = seat;
  }

  /** @param {Scene} scene @param {number[]} seats Those that could be shown. */
  among(scene, seats) {
    const { view, builder } = scene;
    const attacked = inZone(view, "battlefield").flatMap(({ attacking }) =>
      attacking === undefined ? [] : (view.objects[attacking]?.controller ?? attacking),
    );
    const question = builder?.prompt.kind === "choose_action" ? undefined : builder?.prompt.number;
    const aimed = aimedAt(scene);
    const occasion = `${view.status.turn} ${attacked.length > 0} ${question} ${aimed}`;
    const shown = this.#seat ?? -1;
    if (occasion !== this.#occasion || !seats.includes(shown)) {
      const staying = (/** @type {number[]} */ some) => (some.includes(shown) ? [shown] : some);
      const likeliest = [
        ...aimed,
        ...staying(askedAbout(scene)),
        view.status.active,
        ...staying(attacked),
        shown,
        ...seats,
      ];
      this.#seat = likeliest.find((seat) => seats.includes(seat));
    }
    this.#occasion = occasion;
    return this.#seat;
  }
}

/** The viewer's own side, until they choose a teammate's. Each question brings back the side that it is about. */
export class ShownTeammate {
  #seat = -1;
  /** The number of the latest. @type {number | undefined} */
  #question;

  /** @param {number} seat */
  choose(seat) {
    this.#seat = seat;
  }

  /** @param {Scene} scene @param {number[]} seats The viewer's first. */
  among(scene, seats) {
    const question = scene.builder?.prompt.number ?? this.#question;
    if (question !== this.#question || !seats.includes(this.#seat)) {
      const asked = askedAbout(scene);
      this.#seat = seats.find((seat) => asked.includes(seat)) ?? seats[0];
    }
    this.#question = question;
    return this.#seat;
  }
}

/** @param {Scene} scene @param {PlayerView[]} players @param {ShownOpponent | ShownTeammate} choice */
export function sideTabs(scene, players, choice) {
  const [permanents, asked] = [inZone(scene.view, "battlefield"), askedAbout(scene)];
  const tabs = players.map((player) => {
    const { seat, name, hand } = player;
    const shown = scene.isDrawn(seat);
    const show = h(
      "button.show-side",
      {
        type: "button",
        class: !shown && asked.includes(seat) && "asked-about",
        "aria-pressed": `${shown}`,
        onclick: () => choice.choose(seat),
      },
      h("span.for-screen-readers", {}, `Show ${name}'s side: `),
      h("span", {}, "Field ", h("b", {}, permanents.filter(({ controller }) => controller === seat).length)),
      " ",
      h("span", {}, "Hand ", h("b", {}, hand)),
    );
    const props = { key: seat, class: shown && "shown", "--seat": `var(--seat-${seat})` };
    return h("div.opponent-tab", props, playerBadge(scene, player), show);
  });
  return h("div.opponent-tabs", { key: "tabs" }, withTeamTotals(scene, players, tabs));
}
