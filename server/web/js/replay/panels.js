/** What a replay's sidebar shows beyond a live table's. */

/** @import {MatchResult, TableView} from "../generated/replies.js" */
/** @import {Words} from "../protocol.js" */
/** @import {Playback} from "./playback.js" */
/** @import {Scene} from "../table/scene.js" */
import { button, h, listed } from "../dom.js";
import { overrules, verdict } from "../match/result.js";
import { faceOf, inZone } from "../protocol.js";
import { words } from "../table/history.js";

const JUDGES_ENDINGS = new Set(["judge", "no_result", "all_lost"]);

/** @param {string} title @param {TableView} view @param {Words[]} sentences */
function panel(title, view, sentences) {
  const items = sentences.map((sentence) => h("li", {}, words(view, sentence)));
  return items.length > 0 && h("section.sidebar-list", { key: title }, h("h2.caption", {}, title), h("ul", {}, items));
}

/** Those that can be seen, besides the one on the table. @param {Scene} scene */
export function otherHands({ view, you }) {
  const hands = Object.values(view.players).flatMap(({ seat, name }) => {
    const held = inZone(view, "hand").filter(({ owner }) => owner === seat && seat !== you);
    const cards = held.flatMap((card, at) => [
      at ? " · " : ": ",
      { name: faceOf(view, card).name ?? "", face: card.face },
    ]);
    return held.length ? [[{ name, seat }, ...cards]] : [];
  });
  return panel("Hands", view, hands);
}

/** @param {TableView} view @param {Words[]} [effects] */
export const inForce = (view, effects = []) => panel("In force", view, effects);

/** What has just happened, for a phone, where the history is put away. @param {Playback} playback @param {TableView} view @param {(line: number) => void} explain */
export function caption({ history, stop }, view, explain) {
  const line = history[stop.lines - 1];
  return h(
    "section.replay-caption",
    { key: "caption" },
    h("p", { "aria-live": "polite" }, line && words(view, line.words)),
    button("Why?", () => explain(stop.lines), { disabled: !line }),
  );
}

/** How this game ended and, where a judge has decided otherwise, its match. @param {TableView} view @param {MatchResult} [result] */
export function outcome({ status: { winners }, players }, result) {
  if (!winners) return null;
  const names = Object.values(players).map(({ name }) => name);
  const won = listed(winners.map((seat) => names[seat]));
  const amended = result && JUDGES_ENDINGS.has(result.ending) && (overrules(result, winners) || !won);
  return h(
    "section.outcome",
    { key: "outcome" },
    h("h2", {}, amended ? `The match: ${verdict(result, names)}` : won ? `Won by ${won}` : "No winner"),
    amended && won && h("p.hint", {}, `It was decided apart from this game, which had gone to ${won}.`),
  );
}
