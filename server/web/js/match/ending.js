/** Leaving a game, and what is said when it is over. */

/** @import {TableStatus} from "../generated/replies.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {TableUi} from "../table/table_ui.js" */
import { button, h, listed } from "../dom.js";
import { tournamentLink } from "../lobby/page.js";
import { alert, banner } from "../widgets/banner.js";
import { dialog } from "../widgets/dialogs.js";
import { cause, overrules, verdict } from "./result.js";

const WITHHELD =
  "The tapes show both decks, so they are held back for now. Keep your receipts, to audit yours once it is released.";

/** @param {Game} game @param {TableUi} ui @returns {Addon} */
export function ending(game, ui) {
  let staying = false;
  const severalGames = () => (game.table?.settings.best_of ?? 1) > 1;
  const names = () => game.table?.seats.map(({ name }) => name ?? "") ?? [];

  /** @param {TableStatus} table @param {number[]} winners Of the game on the table. */
  function resultDetails({ result, seats }, winners) {
    if (!result) return `The match stands at ${seats.map(({ name, wins = 0 }) => `${name} ${wins}`).join(", ")}.`;
    const score = seats.map(({ wins = 0 }) => wins).sort((a, b) => b - a);
    const how = cause(result);
    if (severalGames() && result.winners.length)
      return `${verdict(result, names(), game.you)} the match, ${how ?? score.join("–")}.`;
    if (severalGames()) return `The match ends at ${score.join("–")}${how ? `, ${how}` : ""}.`;
    const played = listed(winners.map((seat) => names()[seat]));
    return played && overrules(result, winners)
      ? [how, `The game had gone to ${played}.`].filter(Boolean).join(". ")
      : how;
  }

  /** @param {() => void} close */
  function conceding(close) {
    const concede = (/** @type {string} */ label, /** @type {"concede" | "concede_match"} */ type) =>
      button(label, () => (close(), game.send({ type })), { class: "danger" });
    const pod = Object.values(game.live?.view.players ?? {}).filter(({ lost }) => !lost).length > 2;
    const consequence = game.live?.view.status.team_size
      ? "You and your teammate both lose at once."
      : pod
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
      const { winners } = view.status;
      if (!table || !winners || builder) return null;
      const archive = table.games?.at(-1)?.archive;
      const ended = table.result && game.you !== null;
      return h(
        "section.prompt.result",
        { key: "prompt" },
        // The match's result, once there is one, stands above the last game's: a judge may have amended it.
        h("h2", { "aria-live": "polite" }, verdict(table.result ?? { winners }, names(), game.you)),
        h("p.hint", {}, resultDetails(table, winners)),
        ended && !archive && h("p.hint", {}, WITHHELD),
        h(
          "div.buttons",
          {},
          ui.addons.map((addon) => addon.ending?.()),
          archive && button("Download tape", () => game.downloadTape()),
          ended && game.evidence && button("Receipts", () => game.downloadReceipts()),
        ),
        table.stage === "sideboarding" &&
          game.you !== null &&
          button("Sideboard", () => game.betweenGames.open(), { class: "primary" }),
        table.stage === "over" &&
          h(
            "div.buttons",
            {},
            table.round
              ? tournamentLink(table.round.tournament, true)
              : h("a.button.primary", { href: "#" }, "New game"),
          ),
      );
    },

    banner({ view, past }) {
      if (staying || past || view.status.winners || !view.players[game.you ?? -1]?.lost) return null;
      return banner(
        "out",
        alert(h("b", {}, "You are out of the game."), " The others play on, whether you stay or not."),
        button("Keep watching", () => (staying = true)),
        game.table?.round
          ? tournamentLink(game.table.round.tournament, false)
          : h("a.button", { href: "#" }, "Leave the table"),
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
