/** What a review found. Each finding leads to its moment. */

/** @import {Content} from "../dom.js" */
/** @import {ValuedDraw, Mistake, Review, TurningPoint} from "../generated/replies.js" */
/** @import {Guide} from "./panel.js" */
import { button, capitalized, h, list } from "../dom.js";
import { interval, percent, sentence, signed, when } from "./words.js";

/** @param {Pick<Review, "players">} review @param {number} seat */
export const player = ({ players }, seat) => h("bdi.who", { "--seat": `var(--seat-${seat})` }, players[seat]);

/** @param {string} title @param {...Content} content */
const part = (title, ...content) => h("section", { key: title }, h("h3", {}, title), content);

/** @param {Mistake} mistake */
function sureness({ sureness, cost, games }) {
  if (sureness === "proven") return "Proven: it wins this turn against every block and every reply that could be seen.";
  const range = interval(cost, (change) => `${Math.round(100 * change)}`);
  return `${capitalized(sureness)}: it cost ${range} points of chance, in ${games} guesses at the hidden cards.`;
}

/** @param {Review} review @param {Mistake} mistake @param {Guide} guide */
function mistakeCard(review, mistake, guide) {
  const { event, seat, line, played, better, cost } = mistake;
  const verdict = mistake.sureness === "proven" ? "Missed lethal" : `${signed(-cost.mean)} points`;
  return h(
    "li",
    { key: event },
    h("h4", {}, h("span", {}, player(review, seat), " · ", when(mistake)), h("b.loss", {}, verdict)),
    h(
      "dl",
      {},
      h("dt", {}, "Played"),
      h("dd", {}, sentence([played])),
      h("dt", {}, "Better"),
      h("dd.better", {}, sentence(better)),
    ),
    h("p.hint", {}, sureness(mistake)),
    h(
      "div.ways",
      {},
      button("Show", () => guide.show(event, seat)),
      button("Step through", () => guide.stepThrough({ event, number: line }, seat, better)),
      guide.forkable && button("Play on", () => guide.playOn(event, seat)),
      button("What if?", () => guide.whatIf(event, line)),
    ),
  );
}

/** @param {Review} review @param {TurningPoint} point @param {Guide} guide */
function turningCard(review, { event, line, turn, seat, before, after, text }, guide) {
  return h(
    "li",
    { key: event },
    h(
      "h4",
      {},
      h("span", {}, player(review, seat), ` · Turn ${turn}`),
      h("b", {}, `${percent(before)} → ${percent(after)}`),
    ),
    h("p", {}, text),
    h(
      "div.ways",
      {},
      button("Show", () => guide.show(event)),
      button("Why?", () => guide.explain(event, line)),
    ),
  );
}

/** @param {Review} review @param {Guide} guide */
function luck(review, guide) {
  /** @param {string} label @param {ValuedDraw | null} draw @param {number} seat */
  const drawn = (label, draw, seat) =>
    draw && button(`${label}: ${draw.card}, ${signed(draw.gain)}`, () => guide.show(draw.event, seat));
  const each = review.luck.map(({ text, best, worst }, seat) => [
    h("p", {}, player(review, seat), ": ", text),
    h("div.ways", {}, drawn("Best", best, seat), drawn("Worst", worst, seat)),
  ]);
  return [h("p", {}, review.result), list("ul.moments", each)];
}

/** One's own mistakes come first. @param {Review} review @param {boolean} done @param {Guide} guide */
export function report(review, done, guide) {
  const { mistakes, turning_points, decisions, judged, caveats } = review;
  const ordered = mistakes.toSorted((one, other) => +(other.seat === guide.you) - +(one.seat === guide.you));
  const cards = (/** @type {Content[]} */ items) => items.length > 0 && h("ul.moments", {}, items);
  const judging = h(
    "label.working",
    {},
    `Judging decision ${Math.min(judged + 1, decisions)} of ${decisions}`,
    h("progress", { max: decisions || 1, value: judged }),
  );
  return [
    part(
      "Mistakes",
      !done && judging,
      cards(ordered.map((mistake) => mistakeCard(review, mistake, guide))) ||
        (done && h("p.hint", {}, `None of ${decisions} decisions stands out from the noise.`)),
      caveats.map((caveat) => h("p.hint", {}, caveat)),
    ),
    part(
      "Turning points",
      cards(turning_points.map((point) => turningCard(review, point, guide))) ||
        h("p.hint", {}, "No one turn swung this game."),
    ),
    part("Luck", luck(review, guide)),
  ];
}
