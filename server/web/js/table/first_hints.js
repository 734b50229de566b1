/** A few hints for a first game. Each is shown with the first question that it fits, and never again in this browser. */

/** @import {AnswerBuilder} from "../prompts/answer_builder.js" */
import { h } from "../dom.js";
import { Stored } from "../stored.js";

/** @typedef {{name: string, fits: (builder: AnswerBuilder) => boolean | undefined, mouse: string, touch?: string}} Hint */

/** @param {AnswerBuilder} builder */
const hasPriority = ({ prompt }) => prompt.purpose === "priority";

/** @type {Hint[]} */
const HINTS = [
  {
    name: "reading",
    fits: ({ prompt }) => prompt.purpose === "mulligan",
    mouse: "Point at a card to read it. A right click opens its menu.",
    touch: "Hold a card to read it and see its menu.",
  },
  {
    name: "playing",
    fits: (builder) => hasPriority(builder) && [...builder.marks().values()].includes("offered"),
    mouse: "Click a glowing card to play it. Your lands are tapped for you.",
    touch: "Tap a glowing card twice to play it. Your lands are tapped for you.",
  },
  {
    name: "responding",
    fits: (builder) => hasPriority(builder) && builder.view.stack.length > 0,
    mouse: "Nothing resolves until you let it. Play a glowing card to respond.",
  },
  {
    name: "stops",
    fits: (builder) => hasPriority(builder) && builder.view.status.turn > 1,
    mouse: "The game passes for you, except at the stops that are marked on the bar of steps.",
  },
  {
    name: "keys",
    fits: (builder) => hasPriority(builder) && builder.view.status.turn > 3,
    mouse: "Space presses the main button, and ? lists all the keys.",
    touch: "Menu has your options, and takebacks where the table allows them.",
  },
];

/** @type {Stored<string[]>} */
const seen = new Stored("hints");
/** @type {WeakMap<AnswerBuilder, Hint | undefined>} */
const given = new WeakMap();

/** @param {AnswerBuilder} builder */
export function firstHint(builder) {
  if (!given.has(builder)) {
    const names = seen.read() ?? [];
    const due = HINTS.find(({ name, fits }) => !names.includes(name) && fits(builder));
    given.set(builder, due);
    if (due) seen.write([...names, due.name]);
  }
  const hint = given.get(builder);
  const words = (matchMedia("(hover: none)").matches && hint?.touch) || hint?.mouse;
  return words && h("p.hint", { key: "first-hint", role: "note" }, h("b", {}, "Tip: "), words);
}
