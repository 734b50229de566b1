/** @import {Characteristics, HistoryLine, Mention, TableView, Tally} from "../generated/replies.js" */
/** @import {Words} from "../protocol.js" */
/** @import {Content, Part} from "../dom.js" */
import { card } from "../cards/card.js";
import { withSymbols } from "../cards/mana.js";
import { previewed } from "../cards/preview.js";
import { button, h } from "../dom.js";

/** Lines leave the top so many at a time, which keeps the cost of a move the same in a long game. */
const PAGE = 150;

/** @param {HistoryLine[]} lines */
export function undoneLines(lines) {
  const covered = lines.flatMap(({ undoes = 0 }, at) => (undoes ? lines.slice(at - undoes, at) : []));
  return new Set(covered.filter((line) => !line.irrevocable));
}

/** @typedef {{faces: Record<number, Characteristics>}} WithFaces A view, or an explanation. */

/** @param {WithFaces} view @param {Mention} mention */
function named(view, { name, seat, face }) {
  if (seat !== undefined) return h("bdi.who", { "--seat": `var(--seat-${seat})` }, name);
  return face === undefined ? name : h("span.what", previewed(view.faces[face]), name);
}

/** @param {WithFaces} view @param {Words} sentence */
export const words = (view, sentence) =>
  sentence.map((word) => (typeof word === "string" ? withSymbols(word) : named(view, word)));

/** The end of the history, and as much before it as has been asked for. */
export class HistoryPanel {
  #pages = 2;
  #handlers;
  /** @type {WeakMap<HistoryLine, Part>} */
  #described = new WeakMap();
  /** @type {{lines: HistoryLine[], from: number, panel: Part} | undefined} */
  #last;

  /** @param {(line: HistoryLine, index: number) => object} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /** @param {TableView} view @param {HistoryLine[]} lines */
  draw(view, lines) {
    const from = Math.max(0, Math.ceil(lines.length / PAGE) - this.#pages) * PAGE;
    if (this.#last?.lines === lines && this.#last.from === from) return this.#last.panel;
    const undone = undoneLines(lines);
    const items = lines.slice(from).map((line, at) => this.#item(view, line, from + at, undone.has(line)));
    const panel = h(
      "section.history",
      { key: "history", "aria-label": "History", tabindex: 0 },
      h("ol", { "aria-live": "polite" }, items),
      from > 0 && button("Earlier lines", () => (this.#pages *= 2)),
    );
    this.#last = { lines, from, panel };
    return panel;
  }

  /** @param {TableView} view @param {HistoryLine} line @param {number} index @param {boolean} undone */
  #item(view, line, index, undone) {
    const kept = this.#described.get(line);
    if (kept?.props.class.includes("undone") === undone) return kept;
    const props = { key: index, class: [`topic-${line.topic}`, undone && "undone"], ...this.#handlers(line, index) };
    const item = h("li", props, words(view, line.words));
    this.#described.set(line, item);
    return item;
  }
}

/** The cards that have been shown to this viewer since they last acted. @param {TableView} view @param {HistoryLine[]} lines */
export function revealedPanel(view, lines) {
  const mentions = lines.flatMap((line) => line.words).filter((word) => typeof word === "object");
  const faces = [...new Set(mentions.flatMap(({ face }) => view.faces[face ?? -1] ?? []))];
  const cards = faces.map((face) => card(face, { "aria-label": face.name, ...previewed(face) }));
  return (
    cards.length > 0 &&
    h("section.revealed", { key: "revealed" }, h("h2.caption", {}, "Shown to you"), h("div", {}, cards))
  );
}

/** Namesakes that attacked as often are counted together: "Goblin ×12, Moraug twice". @param {TableView} view @param {Tally[]} attacks */
function attackers(view, attacks) {
  const alike = Map.groupBy(attacks, ({ of, count }) => `${count} ${of.name}`);
  return [...alike.values()].map(([{ of, count }, ...others]) => [
    named(view, { ...of, name: of.name.split(",")[0] }),
    others.length > 0 && `\u00a0×${others.length + 1}`,
    count > 1 && (count === 2 ? " twice" : ` ${count}\u00a0times`),
  ]);
}

/** @param {TableView} view */
export function thisTurn(view) {
  /** @param {string} label @param {Content[]} counts */
  const row = (label, counts) =>
    counts.length > 0 && [
      h("dt", {}, label),
      h(
        "dd",
        {},
        counts.map((count) => h("span.tally", {}, count)),
      ),
    ];
  const byPlayer = (/** @type {Tally} */ { of, count }) => [named(view, of), `:\u00a0${count}`];
  const { life_lost = [], spells_cast = [], attacks = [] } = view.this_turn;
  const rows = [
    row("Life lost", life_lost.map(byPlayer)),
    row("Spells cast", spells_cast.map(byPlayer)),
    row("Attacked", attackers(view, attacks)),
  ];
  return h(
    "section.this-turn",
    { key: "totals" },
    h("h2.caption", {}, "This turn"),
    rows.some(Boolean) ? h("dl", {}, rows) : h("p.hint", {}, "No life lost, spells or attacks yet"),
  );
}
