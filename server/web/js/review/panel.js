/** The review of the game on a replay page. Like "why?", it is not a dialog, so the table stays in reach. */

/** @import {Reviewed} from "../generated/replies.js" */
/** @import {LineAt, Source} from "../generated/requests.js" */
/** @import {Ask} from "../protocol.js" */
/** @import {Playback} from "../replay/playback.js" */
import { afterDrawing, button, h } from "../dom.js";
import { banner } from "../widgets/banner.js";
import { failure } from "../widgets/fields.js";
import { onPhone } from "../widgets/screen.js";
import { curve } from "./curve.js";
import { Polling } from "./polling.js";
import { report } from "./report.js";
import { WhatIf } from "./what_if.js";
import { sentence } from "./words.js";

/**
 * @typedef {object} Stage What the review needs of its page.
 * @property {() => Playback} playback
 * @property {(event?: number, seat?: number, line?: LineAt) => Promise<void>} go Shows everything: at that event of the
 *   game or of a line, or else where it is, and with that seat at the near side.
 * @property {(line: number) => void} explain
 * @property {(seat: number) => void} offerFork
 *
 * @typedef {object} Guide Where the parts of the review can lead.
 * @property {() => {ask: Ask, source: Source}} game
 * @property {(event: number, seat?: number) => Promise<void>} follow Shows the table, but not in place of the review.
 * @property {(event: number, seat?: number) => void} show
 * @property {(event: number, line: number) => void} explain
 * @property {(line: LineAt, seat: number, steps: string[]) => void} stepThrough
 * @property {(event: number, seat: number) => void} playOn
 * @property {(event: number, rival?: number) => void} whatIf
 * @property {boolean} [forkable]
 * @property {number | null} [you]
 */

export class ReviewPanel {
  open = false;
  #stage;
  /** @type {Guide | undefined} */
  #guide;
  /** @type {Polling<Reviewed> | undefined} */
  #reviewing;
  /** @type {WhatIf | undefined} */
  #whatIf;
  /** Those of the line that was last stepped through. @type {string[]} */
  #steps = [];
  /** A phone has put it away to show the table. */
  #putAway = false;
  /** @type {HTMLElement | undefined} */
  #cameFrom;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  begin() {
    const { outline, source } = this.#stage.playback();
    if (!outline?.reviewable) return;
    this.#cameFrom = /** @type {HTMLElement} */ (document.activeElement);
    [this.open, this.#putAway] = [true, false];
    this.#takeFocus();
    if (source.as !== "everything") this.#stage.go();
    const { ask, source: game } = (this.#guide ??= this.#newGuide()).game();
    if (this.#reviewing?.error !== "") this.#reviewing = new Polling(() => ask({ type: "review", source: game }));
  }

  close() {
    if (document.activeElement?.closest(".review")) this.#cameFrom?.focus();
    this.open = this.#putAway = false;
  }

  /** Its game is no longer on show. */
  forget() {
    this.close();
    this.#reviewing?.stop();
    this.#whatIf?.stop();
    this.#guide = this.#reviewing = this.#whatIf = undefined;
  }

  shortcuts() {
    return [
      this.open && { key: "Escape", label: "Close the review", run: () => this.close() },
      this.#stage.playback().outline?.reviewable && { key: "r", label: "Review the game", run: () => this.begin() },
    ];
  }

  banner() {
    const { line } = this.#stage.playback().source;
    const back = this.#putAway && button(onPhone() && line ? "Review" : "Back to the review", () => this.begin());
    if (!line) return back && h("section.banner.put-away", { key: "put-away" }, back);
    const leave = button(onPhone() ? "Real game" : "Back to the real game", () => this.#stage.go(line.event));
    return banner("unplayed", [h("b", {}, "What if: "), sentence(this.#steps)], back, leave);
  }

  draw() {
    const [guide, whatIf, { source, stop }] = [this.#guide, this.#whatIf, this.#stage.playback()];
    if (!this.open || !guide) return null;
    const { review, done = false } = this.#reviewing?.latest ?? {};
    const now = source.line?.event ?? stop?.event ?? 0;
    const content = review
      ? (whatIf?.draw(review.players) ?? [curve(review, now, guide.follow), report(review, done, guide)])
      : !this.#reviewing?.error && h("p.hint", { role: "status" }, "Waiting for the server to read the game…");
    return h(
      "section.review",
      { key: "review", "aria-label": "Review", tabindex: -1 },
      h(
        "header",
        {},
        h("h2", {}, whatIf ? "What if?" : "Review"),
        whatIf ? button("Back", () => this.#turnTo(undefined)) : button("What if?", () => guide.whatIf(now)),
        button("Close", () => this.close()),
      ),
      h("div", { key: whatIf ? "what-if" : "report" }, failure(this.#reviewing?.error), content),
    );
  }

  /** @param {WhatIf | undefined} whatIf */
  #turnTo(whatIf) {
    this.#whatIf?.stop();
    this.#whatIf = whatIf;
    this.#takeFocus();
  }

  #takeFocus() {
    afterDrawing(() => /** @type {HTMLElement | null} */ (document.querySelector(".review"))?.focus());
  }

  /** On a phone the review lies over the table. */
  #makeWay() {
    if (onPhone()) [this.open, this.#putAway] = [false, true];
  }

  /** @returns {Guide} */
  #newGuide() {
    const [stage, { ask, source, outline }] = [this.#stage, this.#stage.playback()];
    /** @type {Guide} */
    const guide = {
      game: () => ({ ask, source: { ...source, as: "everything" } }),
      follow: (event, seat) => stage.go(event, seat),
      show: (event, seat) => (this.#makeWay(), stage.go(event, seat)),
      explain: (event, line) => stage.go(event).then(() => stage.explain(line)),
      stepThrough: (line, seat, steps) => {
        this.#makeWay();
        stage.go(line.event, seat, line).then(() => (this.#steps = steps));
      },
      playOn: (event, seat) => stage.go(event, seat).then(() => stage.offerFork(seat)),
      whatIf: (event, rival) => this.#turnTo(new WhatIf(guide, event, rival)),
      forkable: outline?.forkable,
      you: outline?.you,
    };
    return guide;
  }
}
