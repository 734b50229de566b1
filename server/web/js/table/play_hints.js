/** What the server says of a card before it is played: what it would tap, or why it cannot be. */

/** @import {WhyNot} from "../generated/replies.js" */
/** @import {Addon} from "./addon.js" */
/** @import {Game} from "./game.js" */
/** @import {TableUi} from "./table_ui.js" */
import { rulesText } from "../cards/mana.js";
import { capitalized, h } from "../dom.js";
import { ActionBuilder } from "../prompts/action.js";
import { nameOf } from "../protocol.js";
import { Stored } from "../stored.js";
import { closeButton, dialog } from "../widgets/dialogs.js";

/** @param {Game} game @param {TableUi} ui @returns {Addon} */
export function playHints(game, ui) {
  /** For the open question, by action. @type {{prompt?: number, taps: Map<number, number[]>}} */
  let previews = { taps: new Map() };
  /** Whether `confirm_payment` is on only for the card that is being played. @returns {Stored<true>} */
  const payingByHand = () => new Stored(`paying/${game.id}/${game.you}`);

  function endPayingByHand() {
    if (!payingByHand().read() || (game.builder?.prompt.purpose ?? "priority") !== "priority") return;
    payingByHand().write(undefined);
    if (game.stops?.confirm_payment) game.changeStops({ confirm_payment: false });
  }

  /** @param {number} id @param {WhyNot["reasons"]} reasons */
  function explain(id, reasons) {
    const view = game.live?.view;
    if (!view) return;
    const name = nameOf(view, id);
    const items = reasons.map(({ attempt, what, why, rule, text, by }) =>
      h(
        "li",
        {},
        h("b", {}, capitalized(attempt), what && [": ", rulesText(what, name)]),
        h("p", {}, rulesText(why, name), rule && h("span.hint", {}, ` (rule ${rule})`)),
        text && h("blockquote", {}, rulesText(text, nameOf(view, by ?? id))),
      ),
    );
    const answer = items.length ? h("ul.reasons", {}, items) : h("p", {}, "Nothing stops you.");
    ui.open((close) => dialog(`${name}: why can't I?`, close, answer, closeButton(close)));
  }

  return {
    receive(reply) {
      if (reply.type === "why_not") explain(reply.object, reply.reasons);
      if (reply.type === "preview" && reply.prompt === previews.prompt)
        previews.taps.set(reply.action, reply.taps ?? []);
      if (reply.type === "snapshot" || (reply.type === "update" && reply.accepted)) endPayingByHand();
    },

    wouldTap(builder) {
      const action = builder instanceof ActionBuilder ? builder.considered(ui.pointed) : undefined;
      if (action === undefined) return [];
      const prompt = builder.prompt.number;
      if (previews.prompt !== prompt) previews = { prompt, taps: new Map() };
      if (!previews.taps.has(action) && game.send({ type: "preview", prompt, action })) previews.taps.set(action, []);
      return previews.taps.get(action) ?? [];
    },

    entries(id, { view, builder, past }) {
      if (past || !game.playing || !view.objects[id] || view.objects[id].zone === "stack") return [];
      const plays = builder instanceof ActionBuilder ? builder.playsOf(id) : [];
      const byHand = (/** @type {number} */ index) => {
        if (!game.stops?.confirm_payment) payingByHand().write(true);
        game.answer({
          // The payment can still be cancelled.
          careful: false,
          prompt: builder?.prompt.number,
          picks: [index],
          stops: { ...game.stops, confirm_payment: true },
        });
      };
      return [
        ...plays.flatMap(({ index, label, costs }) => [
          { label, run: () => builder?.answer([index]) },
          costs && { label: "… paying by hand", run: () => byHand(index) },
        ]),
        { label: "Why can't I?", run: () => game.send({ type: "why_not", object: id }) },
      ];
    },
  };
}
