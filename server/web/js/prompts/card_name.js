/** "Choose a card name": any name can be typed, besides those that the question lists. */

/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h } from "../dom.js";

const TYPING_MS = 250;

/** @param {Game} game @returns {Addon} */
export function cardNameField(game) {
  /** @type {string[]} */
  let suggestions = [];
  let timer = 0;

  /** @param {any} event */
  function oninput(event) {
    const words = event.target.value.trim().toWellFormed();
    clearTimeout(timer);
    if (words) timer = setTimeout(() => game.send({ type: "search_cards", query: { words } }), TYPING_MS);
  }

  return {
    receive(reply) {
      if (reply.type !== "cards") return;
      suggestions = reply.cards.flatMap((card) => card.name.split(" // "));
    },

    tools({ builder }) {
      const prompt = builder?.prompt;
      if (prompt?.kind !== "choose" || !prompt.write_in) return null;
      const onsubmit = (/** @type {any} */ event) => {
        event.preventDefault();
        const letters = [...event.target.elements.card.value.trim()];
        builder?.answer([prompt.options.length, ...letters.map((letter) => letter.codePointAt(0))]);
      };
      const label = "Any card's name";
      const field = { name: "card", list: "names", required: true, maxlength: 200, autocomplete: "off", oninput };
      return h(
        "form.write-in",
        { key: prompt.number, onsubmit },
        h("input", { ...field, placeholder: label, "aria-label": label }),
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
