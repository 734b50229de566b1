/** "Choose a card name": any name can be typed, besides those that the question lists. */

/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h } from "../dom.js";
import { ChooseBuilder, LONGEST_NAME } from "./choose.js";

const TYPING_MS = 250;

/** @param {Game} game @returns {Addon} */
export function cardNameField(game) {
  /** @type {string[]} */
  let suggestions = [];
  let timer = 0;

  /** @param {string} typed */
  function suggest(typed) {
    const words = typed.trim().toWellFormed();
    clearTimeout(timer);
    if (words) timer = setTimeout(() => game.send({ type: "search_cards", query: { words } }), TYPING_MS);
  }

  return {
    receive(reply) {
      if (reply.type !== "cards") return;
      suggestions = reply.cards.flatMap((card) => card.name.split(" // "));
    },

    tools({ builder }) {
      if (!(builder instanceof ChooseBuilder) || !builder.prompt.write_in) return null;
      const oninput = (/** @type {any} */ event) => suggest((builder.written = event.target.value));
      const onsubmit = (/** @type {any} */ event) => {
        event.preventDefault();
        builder.written = builder.written.trim();
        if (builder.written) builder.answer(builder.draft() ?? []);
      };
      const label = "Any card's name";
      const field = { list: "names", required: true, maxlength: LONGEST_NAME, autocomplete: "off", oninput };
      return h(
        "form.write-in",
        { key: builder.prompt.number, onsubmit },
        h("input", { ...field, value: builder.written, placeholder: label, "aria-label": label }),
        h(
          "datalist",
          { id: "names" },
          suggestions.map((name) => h("option", {}, name)),
        ),
        h("button", {}, "Name it"),
      );
    },
  };
}
