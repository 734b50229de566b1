/** A round's tables and results. */

/** @import {ShownPairing} from "../generated/replies.js" */
/** @import {Status, TournamentPage} from "./page.js" */
import { button, capitalized, counted, h } from "../dom.js";
import { cause } from "../match/result.js";
import { checked } from "../protocol.js";
import { replayLink } from "../replay/link.js";
import { link } from "../seats.js";
import { select } from "../widgets/fields.js";
import { roundName } from "./follower.js";
import { longList } from "./long_list.js";
import { editResult } from "./organiser.js";

const FRESH_MS = 2000;

/** @param {TournamentPage} page @param {Status} status */
export function pairingsPanel(page, status) {
  const latest = status.round;
  if (!latest) return null;
  const number = page.shownRound ?? latest.number;
  const round =
    number === latest.number ? latest : page.server.cached(checked({ type: "read_round", round: number }), FRESH_MS);
  const rounds = Array.from({ length: latest.number }, (_, at) => [`${at + 1}`, roundName(status, at + 1)]);
  const { shown, more } = longList(page, round?.pairings ?? [], (pairing) => pairing.players);
  return h(
    "section.panel",
    { key: "pairings" },
    h(
      "div.top",
      {},
      h("h2", {}, "Pairings"),
      select("Round", rounds, `${number}`, (each) => (page.shownRound = Number(each))),
    ),
    h(
      "ul.rows.pairings",
      {},
      shown.map((pairing) => row(page, status, pairing)),
    ),
    more,
  );
}

/** @param {TournamentPage} page @param {Status} status @param {ShownPairing} pairing */
function row(page, status, pairing) {
  const { number, players, table, result, games = [] } = pairing;
  const own = players.includes(page.own.entrant ?? -1);
  const seats = players.map((entrant, seat) =>
    h(
      "p",
      { class: result?.outcomes[seat] },
      h("bdi", {}, status.players[entrant].name),
      table &&
        result &&
        h(
          "span",
          { "aria-label": `${result.outcomes[seat]}, ${counted(result.wins[seat], "game")}`, role: "img" },
          result.wins[seat],
        ),
    ),
  );
  const named = (/** @type {string} */ verb) => ({ "aria-label": `${verb} at table ${number}` });
  const mayLook = table && (own || status.plan.settings.spectators);
  const verb = result ? "Correct" : "Set result";
  return h(
    "li",
    { key: number, class: own && "own" },
    h("b.number", {}, table && [h("span.for-screen-readers", {}, "Table "), number]),
    h("div.seats", {}, seats, h("small", {}, remark(pairing))),
    h(
      "div.actions",
      {},
      mayLook && !result && !own && h("a.button", { href: link({ table }), ...named("Watch") }, "Watch"),
      mayLook && games.length > 0 && h("a.button", { href: replayLink({ game: table }), ...named("Replay") }, "Replay"),
      table && page.own.organiser && button(verb, () => editResult(page, status, pairing), named(verb)),
    ),
  );
}

/** @param {ShownPairing} pairing */
function remark({ table, result, ending, corrected }) {
  if (!table) return "Bye";
  if (!result || !ending) return "Playing";
  const { outcomes, draws } = result;
  const undecided = outcomes.includes("win") ? "" : outcomes.includes("draw") ? "a draw" : "all lose";
  const how = corrected ? "corrected" : cause({ ending, winners: [] });
  return capitalized([undecided, draws && `${counted(draws, "game")} drawn`, how].filter(Boolean).join(", "));
}
