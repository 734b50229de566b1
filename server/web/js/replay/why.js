/** The drawer that answers "why?". It is not a dialog, so the table and the history stay in reach. */

/** @import {Account, Characteristics, Explanation, Reason, TableView} from "../generated/replies.js" */
/** @import {AskEffects, AskWhy} from "../generated/requests.js" */
/** @import {Words} from "../protocol.js" */
/** @import {Playback} from "./playback.js" */
import { typeLine } from "../cards/card.js";
import { rulesText, withSymbols } from "../cards/mana.js";
import { afterDrawing, button, h, redraw } from "../dom.js";
import { words } from "../table/history.js";
import { failure } from "../widgets/fields.js";
import { onPhone } from "../widgets/screen.js";

/** @typedef {Omit<AskWhy, "source"> | Omit<AskEffects, "source">} Question */

/** @param {Characteristics} face */
function cardText(face) {
  const { name = "", mana_cost = "", abilities = [] } = face;
  return h(
    "blockquote",
    {},
    h("p", {}, h("b", {}, name), " ", withSymbols(mana_cost), h("small", {}, typeLine(face)), sizeOf(face)),
    abilities.map((ability) => h("p", {}, rulesText(ability, name))),
  );
}

/** @param {Characteristics} face */
const sizeOf = ({ power, toughness }) => power !== undefined && h("small", {}, `${power}/${toughness}`);

/** @param {number | undefined} count */
const more = (count) => Boolean(count) && h("li.hint", {}, `and ${count} more`);

export class Why {
  /** Each question that led to this one, and then this one. @type {Question[]} */
  #trail = [];
  /** @type {Explanation | undefined} */
  #answer;
  #error = "";
  #playback;
  #show;
  /** @type {HTMLElement | undefined} */
  #cameFrom;

  /** @param {() => Playback} playback @param {(line: number) => void} show Puts the table of that line on show. */
  constructor(playback, show) {
    this.#playback = playback;
    this.#show = show;
  }

  get open() {
    return this.#trail.length > 0;
  }

  /** The line that is being explained, if one is. */
  get line() {
    const question = this.#trail.at(-1);
    return question?.type === "why" ? question.line : undefined;
  }

  /** @param {number} line */
  ofLine(line) {
    this.#begin({ type: "why", line });
  }

  /** For an object's menu. @param {TableView} view @param {number} object @param {number} [position] */
  entry(view, object, position) {
    const run = () => this.#begin({ type: "effects", object, position });
    return view.objects[object]?.face !== undefined && { label: "Effects on it", run };
  }

  shortcut() {
    return this.open && { key: "Escape", label: "Close the explanation", run: () => this.close() };
  }

  close() {
    if (document.activeElement?.closest(".why")) this.#cameFrom?.focus();
    this.#trail = [];
    this.#answer = undefined;
  }

  draw() {
    const { line } = this;
    const answer = this.#answer;
    const chains = answer?.chains.map(({ reasons, cut }) =>
      h(
        "ol.chain",
        {},
        reasons.map((reason, depth) => this.#reason(reason, depth, answer)),
        cut && h("li.hint", {}, "The chain goes on: ask why of its last line."),
      ),
    );
    return (
      this.open &&
      h(
        "section.why",
        { key: "why", "aria-label": "Why", tabindex: -1 },
        h(
          "header",
          {},
          h("h2", {}, line ? "Why?" : "Effects, by layer"),
          this.#trail.length > 1 && button("Back", () => this.#ask(this.#trail.slice(0, -1))),
          Boolean(line) && button("Show the table", () => this.#showTable(line ?? 1)),
          button("Close", () => this.close()),
        ),
        h(
          "div",
          { key: JSON.stringify(this.#trail.at(-1)), "aria-live": "polite" },
          failure(this.#error) || chains || h("p.hint", {}, "Reading the log…"),
          h("ul", {}, more(answer?.more)),
        ),
      )
    );
  }

  /** On a phone the explanation lies over it. @param {number} line */
  #showTable(line) {
    this.#show(line);
    if (onPhone()) this.close();
  }

  /** @param {Question} question */
  #begin(question) {
    const from = /** @type {HTMLElement} */ (document.activeElement);
    if (from.matches(":focus-visible") && !from.closest(".why")) {
      this.#cameFrom = from;
      this.#takeFocus();
    }
    this.#ask([question]);
  }

  #takeFocus() {
    afterDrawing(() => /** @type {HTMLElement | null} */ (document.querySelector(".why"))?.focus());
  }

  /** @param {Question[]} trail */
  async #ask(trail) {
    if (document.activeElement?.closest(".why")) this.#takeFocus();
    [this.#trail, this.#answer, this.#error] = [trail, undefined, ""];
    try {
      const { ask, source } = this.#playback();
      const { explanation } = await ask({ ...trail[trail.length - 1], source });
      if (this.#trail === trail) this.#answer = explanation;
    } catch (error) {
      if (this.#trail === trail) this.#error = Object(error).message;
    }
    redraw();
  }

  /** A sentence, which leads on to its own explanation if it has one. @param {Words} sentence @param {Explanation} answer @param {number} [line] */
  #told(sentence, { faces }, line) {
    const content = words({ faces }, sentence);
    if (!line || line === this.line) return h("span", {}, content);
    const onclick = () => this.#ask([...this.#trail, { type: "why", line }]);
    return h("span", {}, content, h("button", { type: "button", onclick, title: `Why line ${line}?` }, `#${line}`));
  }

  /** @param {Reason} reason @param {number} depth @param {Explanation} answer */
  #reason({ words: sentence, rule, gist, card, accounts = [], line, event }, depth, answer) {
    const cited = [rule && `CR ${rule}${gist ? `: ${gist}` : ""}`, event && `event ${event}`].filter(Boolean);
    return h(
      "li",
      {},
      h("p", {}, depth > 0 && h("i", {}, "because "), this.#told(sentence, answer, line)),
      cited.length > 0 && h("p.hint", {}, cited.join(" · ")),
      card !== undefined && cardText(answer.faces[card]),
      accounts.map((account) => this.#account(account, answer)),
    );
  }

  /** @param {Account} account @param {Explanation} answer */
  #account(account, answer) {
    const entries = account.entries.map(({ words: sentence, rule, events = [], ...entry }) => {
      const counted = events.map(({ words: told, line, times = 1 }) =>
        h("li", {}, times > 1 && `${times} × `, this.#told(told, answer, line)),
      );
      const cited = rule && h("small.hint", {}, ` CR ${rule}`);
      return h("li", {}, this.#told(sentence, answer), cited, h("ul", {}, counted, more(entry.more)));
    });
    return h(
      "div.calculation",
      {},
      h("h3", {}, this.#told(account.words, answer)),
      h("ul", {}, entries, more(account.more)),
    );
  }
}
