/** A whole game's history, to search and filter. Lines that are still to come are dimmed. */

/** @import {Part} from "../dom.js" */
/** @import {HistoryLine, TableView} from "../generated/replies.js" */
/** @import {Playback} from "./playback.js" */
import { afterDrawing, button, h } from "../dom.js";
import { textOf } from "../protocol.js";
import { undoneLines, words } from "../table/history.js";
import { select } from "../widgets/fields.js";
import { pressable } from "../widgets/gestures.js";

/** A long game has tens of thousands of lines, so three pages of them are drawn at a time. */
const PAGE = 120;
/** @type {Record<string, [string, string[]]>} */
const FILTERS = {
  all: ["Every line", []],
  key: ["Key moments", []],
  stack: ["Spells, abilities", ["stack"]],
  combat: ["Combat", ["combat"]],
  life: ["Damage, life", ["life"]],
  cards: ["Cards", ["cards", "reveal"]],
  mana: ["Mana", ["mana"]],
  turns: ["Turns", ["turn", "totals"]],
  table: ["Clocks, votes", ["table"]],
  judge: ["Judges", ["judge"]],
  by_hand: ["By hand", ["by_hand"]],
};

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

export class HistorySearch {
  #search = "";
  #filter = "all";
  /** Pages that have been turned by hand since the position last changed. */
  #turned = 0;
  #followed = "";
  /** @type {{of: unknown[], lines: number[], undone: Set<HistoryLine>} | undefined} */
  #found;
  /** @type {WeakMap<HistoryLine, Part>} */
  #described = new WeakMap();
  #choose;

  /** @param {(line: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /** @param {Playback} playback */
  tools(playback) {
    const oninput = (/** @type {any} */ event) => (this.#search = event.target.value);
    const onkeydown = (/** @type {KeyboardEvent} */ { key, shiftKey }) => {
      const [{ lines }, told] = [this.#find(playback), playback.stop.lines];
      const earlier = playback.stops[playback.position - 2]?.lines ?? 0;
      const next = shiftKey ? lines.findLast((line) => line <= earlier) : lines.find((line) => line > told);
      const line = next ?? lines.at(shiftKey ? -1 : 0);
      if (key === "Enter" && line) playback.seek(playback.positionOf(line));
    };
    const options = Object.entries(FILTERS).map(([name, [label]]) => [name, label]);
    const field = { id: "replay-search", type: "search", placeholder: "Search", "aria-label": "Search the history" };
    return h(
      "div.history-filters",
      {},
      h("input", { ...field, value: this.#search, oninput, onkeydown }),
      select("Lines to show", options, this.#filter, (name) => (this.#filter = name)),
    );
  }

  /** @param {Playback} playback @param {TableView} view @param {number | undefined} explained @param {boolean} inSight */
  draw(playback, view, explained, inSight) {
    const { lines, undone } = this.#find(playback);
    const told = playback.stop.lines;
    const before = playback.stops.findLast((stop) => stop.lines < told)?.lines ?? 0;
    this.#follow(`${told} ${this.#search} ${this.#filter} ${inSight}`);
    const latest = lines.findLastIndex((line) => line <= told);
    const here = Math.floor(Math.max(latest, 0) / PAGE) + this.#turned;
    const [from, to] = [Math.max(here - 1, 0) * PAGE, (here + 2) * PAGE];
    const narrowed = lines.length < playback.history.length;
    const items = lines.slice(from, to).map((number) => {
      const line = playback.history[number - 1];
      const now = number > before && number <= told;
      const kinds = [`topic-${line.topic}`, undone.has(line) && "undone", number > told && "to-come"];
      const props = {
        key: number,
        class: [...kinds, number === explained && "explained"],
        "aria-current": now && "step",
      };
      const turn = narrowed && line.topic !== "turn" && h("small", { title: `Turn ${line.turn}` }, `T${line.turn}`);
      return h("li", { ...props, ...pressable(() => this.#choose(number)) }, turn, this.#words(line, view));
    });
    return h(
      "section.history.whole",
      { key: "history", "aria-label": "History", tabindex: 0 },
      narrowed && h("p.hint", { role: "status" }, `${lines.length} of ${playback.history.length} lines`),
      from > 0 && button("Earlier lines", () => this.#turned--, { key: "earlier" }),
      h("ol", {}, items),
      to < lines.length && button("Later lines", () => this.#turned++, { key: "later" }),
    );
  }

  /** @param {HistoryLine} line @param {TableView} view */
  #words(line, view) {
    if (!this.#described.has(line)) this.#described.set(line, h("span", {}, words(view, line.words)));
    return this.#described.get(line);
  }

  /** @param {string} place */
  #follow(place) {
    if (place === this.#followed) return;
    [this.#followed, this.#turned] = [place, 0];
    afterDrawing(() => {
      const list = /** @type {HTMLElement} */ (document.querySelector(".history.whole"));
      const line = /** @type {HTMLElement | undefined} */ ([...list.querySelectorAll("li:not(.to-come)")].at(-1));
      // A line that was clicked must stay under the pointer.
      if (line && list.matches(":hover")) line.scrollIntoView({ block: "nearest" });
      else list.scrollTop = line ? line.offsetTop - list.clientHeight * 0.6 : 0;
    });
  }

  /** @param {Playback} playback */
  #find({ history, stops }) {
    const of = [history, this.#search, this.#filter];
    if (this.#found?.of.every((part, at) => part === of[at])) return this.#found;
    const [terms, [, topics]] = [plain(this.#search).split(/\s+/).filter(Boolean), FILTERS[this.#filter]];
    const numbers = this.#filter === "key" ? stops.flatMap(({ key }) => key ?? []) : history.map((_, at) => at + 1);
    const lines = numbers.filter((number) => {
      const line = history[number - 1];
      const wanted = !topics.length || topics.includes(line.topic) || (line.by_judge && topics.includes("judge"));
      return wanted && terms.every((term) => plain(textOf(line)).includes(term));
    });
    return (this.#found = { of, lines, undone: undoneLines(history) });
  }
}
