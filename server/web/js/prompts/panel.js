/** @import {TableView} from "../generated/replies.js" */
/** @import {Prompt} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
/** @import {Shortcut} from "../table/addon.js" */
/** @import {TableUi} from "../table/table_ui.js" */
/** @import {AnswerBuilder} from "./answer_builder.js" */
import { CarryOutBuilder } from "../by_hand/answer_builders.js";
import { card, permanentCard } from "../cards/card.js";
import { rulesText } from "../cards/mana.js";
import { facesWithNotes, previewed } from "../cards/preview.js";
import { button, h } from "../dom.js";
import { nameOf } from "../protocol.js";
import { pressable } from "../widgets/gestures.js";
import { unlessHasty } from "../widgets/haste.js";
import { ActionBuilder } from "./action.js";
import { DivideBuilder, NumberBuilder } from "./amounts.js";
import { ChooseBuilder } from "./choose.js";
import { AttackBuilder, BlockBuilder } from "./declare.js";

/** @param {Prompt} prompt @param {TableView} view @param {(picks: number[]) => void} answer @returns {AnswerBuilder} */
export function builderFor(prompt, view, answer) {
  switch (prompt.kind) {
    case "choose_action":
      return new ActionBuilder(prompt, view, answer);
    case "choose":
      return new (prompt.purpose === "by_hand" ? CarryOutBuilder : ChooseBuilder)(prompt, view, answer);
    case "choose_number":
      return new NumberBuilder(prompt, view, answer);
    case "divide":
      return new DivideBuilder(prompt, view, answer);
    case "declare":
      return new (prompt.purpose === "attackers" ? AttackBuilder : BlockBuilder)(prompt, view, answer);
  }
}

/** @param {AnswerBuilder} builder */
function confirm(builder) {
  const picks = builder.confirmation()?.picks;
  if (picks) builder.answer(picks);
}

/** The keys that press the main button. @param {() => AnswerBuilder | undefined} asked @returns {Shortcut[]} */
export function mainKeys(asked) {
  const run = unlessHasty(() => {
    const builder = asked();
    if (builder) confirm(builder);
  });
  return [
    { key: " ", label: "The card or button that has the focus, or else the main button", run },
    { key: "p", label: "The main button, wherever the focus is: pass, pay, confirm", run },
  ];
}

/** @param {AnswerBuilder} builder @param {() => void} cancel @param {boolean} [busy] @param {Content} [tools] */
export function promptPanel(builder, cancel, busy = false, tools) {
  const { number, kind, purpose, text, source, cancellable, acting_for } = builder.prompt;
  const asker = source === undefined ? undefined : nameOf(builder.view, source);
  const main = builder.confirmation();
  return h(
    "section.prompt.asking",
    { key: "prompt", "data-number": number, "data-kind": kind, "data-purpose": purpose, "aria-busy": `${busy}` },
    acting_for !== undefined && h("p.hint.acting-for", {}, `You decide for ${nameOf(builder.view, acting_for)}.`),
    asker && h("small", {}, asker),
    h(
      "h2",
      { "aria-live": "polite", class: text && text.length > 45 && "long" },
      text ? rulesText(text, asker) : builder.question(),
    ),
    builder.controls(),
    tools,
    (main || cancellable) &&
      h(
        "div.buttons",
        { key: "main" },
        cancellable && button("Cancel", cancel, { key: "cancel", "aria-keyshortcuts": "Escape" }),
        main &&
          button(main.label, () => confirm(builder), {
            class: ["main", !main.declines && "primary"],
            disabled: !main.picks,
            "aria-keyshortcuts": "Space P",
          }),
      ),
  );
}

/** @param {AnswerBuilder} builder @param {TableUi} ui */
export function tray(builder, ui) {
  const cards = builder.tray().map(({ face, copies, mark, badge, pick }) => {
    const entry = { label: mark === "picked" ? "Take it back" : "Choose it", run: pick };
    const read = (/** @type {Element} */ element) =>
      ui.openMenu(face.name ?? "Card", [entry], element, facesWithNotes(permanentCard(face)));
    const props = {
      "data-mark": mark,
      "aria-label": face.name,
      ...pressable(pick, read),
      role: "button",
      tabindex: 0,
      ...previewed(face),
    };
    return card(face, props, badge && h("b.order", {}, badge), copies > 1 && h("span.ribbon", {}, `${copies} copies`));
  });
  const title = "Cards to choose from";
  const fold = button(builder.folded ? "Show them" : "See the table", () => (builder.folded = !builder.folded));
  const header = h("header", {}, h("h2", {}, title), fold);
  return cards.length > 0 && h("section.tray", { key: "tray", "aria-label": title }, header, !builder.folded && cards);
}
