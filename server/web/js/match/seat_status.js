/** Each seat's clock, score and connection, and what kind of table this is. */

/** @import {Content} from "../dom.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { counted, h } from "../dom.js";
import { formatName, USUAL_FORMAT } from "../formats.js";
import { houseRulesLabel } from "../lobby/house_rules.js";
import { alert, banner } from "../widgets/banner.js";
import { formatClock, remaining } from "./time.js";

const SHORT_OF_TIME_MS = 60_000;

/** @param {...Content} items */
export const facts = (...items) => items.some(Boolean) && h("ul.labels.facts", { key: "facts" }, items);

/** What sets a game apart from one that the rules ran from start to end. @param {{assisted?: boolean, forked_from?: string}} game */
export const provenance = ({ assisted, forked_from }) => [
  assisted && h("li.marked", { title: "Some cards in this game are played by hand" }, "Assisted game"),
  forked_from && h("li.marked", { title: `It began at a position in ${forked_from}` }, "Forked game"),
];

/** @param {Game} game @returns {Addon} */
export function seatStatus(game) {
  /** How much of its grace a disconnected seat has left while the game waits for it. @param {number} seat */
  function grace(seat) {
    const { clocks } = game;
    return clocks?.grace && clocks.running === seat && !game.frozen ? remaining(clocks.grace, clocks) : 0;
  }

  /** @param {number} seat */
  function clock(seat) {
    const { clocks } = game;
    const stated = clocks?.left[seat];
    if (!clocks || typeof stated !== "number") return null;
    const running = clocks.running === seat && !game.frozen && !grace(seat);
    const left = running ? remaining(stated + (clocks.grace ?? 0), clocks) : stated;
    const props = {
      role: "timer",
      "aria-label": "Clock",
      class: [running && "running", left < SHORT_OF_TIME_MS && "short"],
    };
    return h("span.clock", props, formatClock(left));
  }

  return {
    playerPanel(seat, { past, view }) {
      const status = game.table?.seats[seat];
      if (!status || past) return null;
      const away = !status.bot && !status.connected && !view.players[seat].lost && !view.status.winners;
      const wins = status.wins ?? 0;
      const score = {
        role: "img",
        title: `${counted(wins, "game")} won`,
        "aria-label": `${counted(wins, "game")} won`,
      };
      return [
        clock(seat),
        game.table?.settings.best_of === 3 && h("span.wins", score, "★".repeat(wins).padEnd(2, "☆")),
        away && h("span.away", {}, "Disconnected", grace(seat) > 0 && `: ${formatClock(grace(seat))} of grace`),
      ];
    },

    topPanel() {
      const { table, you } = game;
      if (!table) return null;
      const { best_of, delay } = table.settings;
      const score = table.seats.map((seat) => seat.wins ?? 0);
      if (you === 1) score.reverse();
      return facts(
        table.format !== USUAL_FORMAT && h("li", {}, formatName(table.format)),
        best_of > 1 && h("li.score", {}, `Best of ${best_of} · game ${table.games?.length} · ${score.join("–")}`),
        you === null &&
          !game.judge &&
          h("li", {}, delay ? `Watching, ${formatClock(delay * 1000)} behind` : "Watching"),
        table.rated && h("li", {}, "Rated"),
        ...provenance(table),
        houseRulesLabel(table.settings.house_rules),
      );
    },

    banner() {
      const stalled = "Play is paused because the server cannot store moves. Nothing is lost, and no clock is running.";
      return game.table?.stalled && banner("stalled", alert(stalled));
    },
  };
}
