/** @import {Prompt, View} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
/** @import {Draft} from "./draft.js" */
import { CarryOutDraft } from "../by_hand/drafts.js";
import { card } from "../cards/card.js";
import { rulesText } from "../cards/mana.js";
import { previewed } from "../cards/preview.js";
import { button, h } from "../dom.js";
import { nameOf } from "../protocol.js";
import { pressable } from "../widgets/gestures.js";
import { ActionDraft } from "./action.js";
import { DivideDraft, NumberDraft } from "./amounts.js";
import { ChooseDraft } from "./choose.js";
import { AttackDraft, BlockDraft } from "./declare.js";

/** @param {Prompt} prompt @param {View} view @param {(picks: number[]) => void} answer @returns {Draft} */
export function draftFor(prompt, view, answer) {
  switch (prompt.kind) {
    case "choose_action":
      return new ActionDraft(prompt, view, answer);
    case "choose":
      return new (prompt.purpose === "by_hand" ? CarryOutDraft : ChooseDraft)(prompt, view, answer);
    case "choose_number":
      return new NumberDraft(prompt, view, answer);
    case "divide":
      return new DivideDraft(prompt, view, answer);
    case "declare":
      return new (prompt.purpose === "attackers" ? AttackDraft : BlockDraft)(prompt, view, answer);
  }
}

/** @param {Draft} draft */
export function confirm(draft) {
  const picks = draft.confirmation()?.picks;
  if (picks) draft.answer(picks);
}

/** @param {Draft} draft @param {() => void} cancel @param {boolean} [busy] @param {Content} [tools] */
export function promptPanel(draft, cancel, busy = false, tools) {
  const { number, kind, purpose, text, source, cancellable } = draft.prompt;
  const asker = source === undefined ? undefined : nameOf(draft.view, source);
  const main = draft.confirmation();
  return h(
    "section.prompt.asking",
    { key: "prompt", "data-number": number, "data-kind": kind, "data-purpose": purpose, "aria-busy": `${busy}` },
    asker && h("small", {}, asker),
    h(
      "h2",
      { "aria-live": "polite", class: text && text.length > 45 && "long" },
      text ? rulesText(text, asker) : draft.question(),
    ),
    draft.controls(),
    tools,
    (main || cancellable) &&
      h(
        "div.buttons",
        { key: "main" },
        cancellable && button("Cancel", cancel, { key: "cancel", "aria-keyshortcuts": "Escape" }),
        main &&
          button(main.label, () => confirm(draft), {
            class: ["main", !main.declines && "primary"],
            disabled: !main.picks,
            "aria-keyshortcuts": "Space",
          }),
      ),
  );
}

/** @param {Draft} draft */
export function tray(draft) {
  const cards = draft.tray().map(({ face, copies, mark, badge, pick }) => {
    const props = {
      "data-mark": mark,
      "aria-label": face.name,
      ...pressable(pick),
      role: "button",
      tabindex: 0,
      ...previewed(face),
    };
    return card(face, props, badge && h("b.order", {}, badge), copies > 1 && h("span.ribbon", {}, `${copies} copies`));
  });
  const title = "Cards to choose from";
  const fold = button(draft.folded ? "Show them" : "See the table", () => (draft.folded = !draft.folded));
  const header = h("header", {}, h("h2", {}, title), fold);
  return cards.length > 0 && h("section.tray", { key: "tray", "aria-label": title }, header, !draft.folded && cards);
}
