/** @import {HistoryLine, Mention, Tally, View} from "../protocol.js" */
/** @import {Part} from "../dom.js" */
import { card } from "../cards/card.js";
import { withSymbols } from "../cards/mana.js";
import { previewed } from "../cards/preview.js";
import { h } from "../dom.js";

/** A line never changes, so a long history costs next to nothing to draw again. @type {WeakMap<HistoryLine, Part>} */
const described = new WeakMap();

/** @type {WeakMap<HistoryLine[], Part>} */
const panels = new WeakMap();

/** @param {HistoryLine[]} lines */
export function undoneLines(lines) {
  const covered = lines.flatMap(({ undoes = 0 }, at) => (undoes ? lines.slice(at - undoes, at) : []));
  return new Set(covered.filter((line) => !line.irrevocable));
}

/** @param {View} view @param {Mention} mention */
function named(view, { name, seat, face }) {
  if (seat !== undefined) return h("bdi.who", { "--seat": `var(--seat-${seat})` }, name);
  return face === undefined ? name : h("span.what", previewed(view.faces[face]), name);
}

/** @param {View} view @param {HistoryLine["words"]} sentence */
export const words = (view, sentence) =>
  sentence.map((word) => (typeof word === "string" ? withSymbols(word) : named(view, word)));

/** @param {View} view @param {HistoryLine[]} lines @param {(line: HistoryLine, index: number) => object} handlers */
export function historyPanel(view, lines, handlers) {
  const drawn = panels.get(lines);
  if (drawn?.props["data-lines"] === lines.length) return drawn;
  const undone = undoneLines(lines);
  const items = lines.map((line, index) => {
    const kept = described.get(line);
    if (kept && kept.props.class.includes("undone") === undone.has(line)) return kept;
    const props = { class: [`topic-${line.topic}`, undone.has(line) && "undone"], ...handlers(line, index) };
    const item = h("li", props, words(view, line.words));
    described.set(line, item);
    return item;
  });
  const props = { key: "history", "aria-label": "History", "data-lines": lines.length, tabindex: -1 };
  const panel = h("section.history", props, h("ol", { "aria-live": "polite" }, items));
  panels.set(lines, panel);
  return panel;
}

/** The cards that have been shown to this viewer since they last acted. @param {View} view @param {HistoryLine[]} lines */
export function revealedPanel(view, lines) {
  const mentions = lines.flatMap((line) => line.words).filter((word) => typeof word === "object");
  const faces = [...new Set(mentions.flatMap(({ face }) => view.faces[face ?? -1] ?? []))];
  const cards = faces.map((face) => card(face, { "aria-label": face.name, ...previewed(face) }));
  return (
    cards.length > 0 && h("section.revealed", { key: "revealed" }, h("h2", {}, "Shown to you"), h("div", {}, cards))
  );
}

/** @param {View} view */
export function thisTurn(view) {
  /** @param {string} label @param {Tally[]} [tallies] */
  const row = (label, tallies = []) => {
    const counts = tallies.map(({ of, count }) => h("span.tally", {}, named(view, of), ` ${count}`));
    return counts.length > 0 && [h("dt", {}, label), h("dd", {}, counts)];
  };
  const { life_lost, spells_cast, attacks } = view.this_turn;
  const rows = [row("Life lost", life_lost), row("Spells cast", spells_cast), row("Attacks", attacks)];
  return h(
    "section.this-turn",
    { key: "totals" },
    h("h2", {}, "This turn"),
    rows.some(Boolean) ? h("dl", {}, rows) : h("p.hint", {}, "No life lost, spells or attacks yet"),
  );
}
