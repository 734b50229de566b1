/** The lines at one decision, of which any two can be played out and compared. */

/** @import {Compared, Comparison, Lines} from "../generated/replies.js" */
/** @import {Guide} from "./panel.js" */
import { button, h } from "../dom.js";
import { AsyncTask } from "../request_client.js";
import { failure } from "../widgets/fields.js";
import { Polling } from "./polling.js";
import { player } from "./report.js";
import { interval, percent, sentence, signed, when } from "./words.js";

const LETTERS = ["A", "B"];

export class WhatIf {
  #guide;
  #loading = new AsyncTask();
  /** @type {Lines | undefined} */
  #decision;
  /** The numbers of up to two lines. @type {number[]} */
  #chosen = [];
  /** @type {Polling<Compared> | undefined} */
  #comparing;

  /** @param {Guide} guide @param {number} event The decision there, or else the next. @param {number} [rival] */
  constructor(guide, event, rival) {
    this.#guide = guide;
    this.#load(event, rival);
  }

  stop() {
    this.#comparing?.stop();
    this.#comparing = undefined;
  }

  /** @param {string[]} players */
  draw(players) {
    const [decision, { busy, error }] = [this.#decision, this.#loading];
    if (!decision) return failure(error) || h("p.hint", { role: "status" }, "Looking for lines…");
    /** @param {string} label @param {string} sign @param {number | null | undefined} event */
    const stepper = (label, sign, event) =>
      button(sign, () => this.#load(event ?? 0), { "aria-label": label, disabled: !event });
    const ready = this.#chosen.length === 2 && !this.#comparing;
    return [
      h(
        "div.decision",
        { "aria-busy": `${busy}` },
        stepper("Previous decision", "‹", decision.previous),
        h("h3", { "aria-live": "polite" }, player({ players }, decision.seat), " · ", when(decision)),
        stepper("Next decision", "›", decision.next),
      ),
      failure(error || this.#comparing?.error),
      !decision.lines.length && h("p", {}, "No line could be played to the end of this turn."),
      h(
        "div.comparison",
        {},
        this.#comparing?.error === ""
          ? this.#results()
          : [
              h("p.hint", {}, "Pick two lines. Bots play each to the end, with the hidden cards dealt anew each time."),
              button("Play both out", () => this.#compare(decision), { class: "primary", disabled: !ready }),
            ],
      ),
      h(
        "ul.moments.lines",
        { key: decision.event },
        decision.lines.map((_, number) => this.#line(decision, number)),
      ),
    ];
  }

  /** @param {number} event */
  #load(event, rival = 1) {
    this.#loading.run(async () => {
      const { ask, source } = this.#guide.game();
      const decision = await ask({ type: "list_lines", source, event });
      this.stop();
      [this.#decision, this.#chosen] = [decision, [0, rival].filter((number) => decision.lines[number])];
      await this.#guide.follow(decision.event, decision.seat);
    });
  }

  /** @param {Lines} decision @param {number} number */
  #line({ event, seat, lines }, number) {
    const letter = LETTERS[this.#chosen.indexOf(number)];
    const onchange = () => {
      const others = this.#chosen.filter((each) => each !== number);
      this.#chosen = letter ? others : [...others.slice(0, 1), number];
      this.stop();
    };
    const [answer, ...rest] = lines[number];
    return h(
      "li",
      {},
      h(
        "label",
        {},
        h("input", { type: "checkbox", checked: Boolean(letter), onchange }),
        h(
          "span",
          {},
          letter && h("b", {}, `${letter}: `),
          sentence([answer]),
          number === 0 && " (as played)",
          rest.length > 0 && h("small.hint", {}, `Then ${rest.join("; ")}`),
        ),
      ),
      button("Step through", () => this.#guide.stepThrough({ event, number }, seat, lines[number])),
    );
  }

  /** @param {Lines} decision */
  #compare({ event }) {
    const [{ ask, source }, [first, second]] = [this.#guide.game(), this.#chosen];
    this.#comparing = new Polling(() => ask({ type: "compare_lines", source, event, lines: [first, second] }));
  }

  #results() {
    const comparison = this.#comparing?.latest?.comparison;
    if (!comparison) return h("p.hint", { role: "status" }, "Waiting for the server's turn…");
    const { games, planned, wins } = comparison;
    const bars = wins.map((estimate, at) =>
      h(
        "p.odds",
        {},
        h("b", {}, `${LETTERS[at]} wins ${percent(estimate.mean)}`),
        h("span", { "--low": percent(estimate.low), "--high": percent(estimate.high), "--at": percent(estimate.mean) }),
        h("small.hint", {}, interval(estimate, percent)),
      ),
    );
    const working = h(
      "label.working",
      {},
      `${games} of ${planned} games each`,
      h("progress", { max: planned, value: games }),
    );
    return [bars, this.#comparing?.busy ? working : h("p", { role: "status" }, verdict(comparison))];
  }
}

/** @param {Comparison} comparison */
function verdict({ gain, games }) {
  const call = gain.low > 0 ? "B is better" : gain.high < 0 ? "A is better" : "Too close to call";
  return `${call}. B over A: ${signed(gain.mean)} points (${interval(gain, signed)}). ${games} games each, 95% intervals.`;
}
