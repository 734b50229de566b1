/** Leaving a game, and what is said when it is over. */

/** @import {TableStatus, TableView} from "../generated/replies.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {TableUi} from "../table/table_ui.js" */
import { button, h, listed } from "../dom.js";
import { alert, banner } from "../widgets/banner.js";
import { dialog } from "../widgets/dialogs.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  conceded: "by concession",
  time: "on time",
  removed: "because an absent player was removed",
  judge: "by the judge's decision",
};

/** @param {Game} game @param {TableUi} ui @returns {Addon} */
export function ending(game, ui) {
  let staying = false;
  const severalGames = () => (game.table?.settings.best_of ?? 1) > 1;

  /** @param {number[]} winners @param {TableView} view */
  function verdict(winners, { players }) {
    if (game.table?.result?.ending === "no_result") return "No result";
    if (winners.includes(game.you ?? -1)) return "You win";
    const names = listed(winners.map((seat) => players[seat].name));
    return names ? `${names} ${winners.length > 1 ? "win" : "wins"}` : "A draw";
  }

  /** @param {TableStatus} table @param {TableView} view */
  function resultDetails({ result, seats }, view) {
    const score = seats.map(({ wins = 0 }) => wins).sort((a, b) => b - a);
    const how = ENDINGS[result?.ending ?? ""];
    if (!severalGames()) return result?.winners.length ? how : undefined;
    if (!result) return `The match stands at ${seats.map(({ name, wins = 0 }) => `${name} ${wins}`).join(", ")}.`;
    if (!result.winners.length) return `The match ends at ${score.join("–")}.`;
    return `${verdict(result.winners, view)} the match, ${how ?? score.join("–")}.`;
  }

  /** @param {() => void} close */
  function conceding(close) {
    const concede = (/** @type {string} */ label, /** @type {"concede" | "concede_match"} */ type) =>
      button(label, () => (close(), game.send({ type })), { class: "danger" });
    const pod = Object.values(game.live?.view.players ?? {}).filter(({ lost }) => !lost).length > 2;
    const consequence = pod
      ? "You lose at once, and your cards leave the table. The others play on, and you may watch."
      : severalGames()
        ? "Concede this game and go on to the next, or give up the whole match."
        : "You lose this game at once.";
    return dialog(
      "Concede?",
      close,
      h("p", {}, consequence),
      h(
        "div.buttons",
        {},
        button("Keep playing", close),
        game.playing && concede("Concede the game", "concede"),
        severalGames() && concede("Concede the match", "concede_match"),
      ),
    );
  }

  return {
    notice({ view, builder }) {
      const { table } = game;
      // A judge may amend the result of a game that is over.
      const winners = (!severalGames() && table?.result?.winners) || view.status.winners;
      if (!table || !winners || builder) return null;
      const archive = table.games?.at(-1)?.archive;
      return h(
        "section.prompt.result",
        { key: "prompt" },
        h("h2", { "aria-live": "polite" }, verdict(winners, view)),
        h("p.hint", {}, resultDetails(table, view)),
        h(
          "div.buttons",
          {},
          archive && button("Download tape", () => game.downloadTape()),
          archive && game.evidence && button("Receipts", () => game.downloadReceipts()),
          ui.addons.map((addon) => addon.ending?.()),
        ),
        table.stage === "sideboarding" &&
          game.you !== null &&
          button("Sideboard", () => game.betweenGames.open(), { class: "primary" }),
        table.stage === "over" && h("div.buttons", {}, h("a.button.primary", { href: "#" }, "New game")),
      );
    },

    banner({ view, past }) {
      if (staying || past || view.status.winners || !view.players[game.you ?? -1]?.lost) return null;
      return banner(
        "out",
        alert(h("b", {}, "You are out of the game."), " The others play on, whether you stay or not."),
        button("Keep watching", () => (staying = true)),
        h("a.button", { href: "#" }, "Leave the table"),
      );
    },

    menu: () => [
      (game.playing || (game.you !== null && severalGames() && !game.table?.result)) && {
        label: "Concede…",
        danger: true,
        run: () => ui.open(conceding),
      },
    ],
  };
}
