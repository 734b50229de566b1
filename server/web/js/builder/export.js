/** @import {ListedCard} from "../generated/replies.js" */
import { FORMS } from "../decks/forms.js";
import { button, h, redraw } from "../dom.js";
import { save } from "../downloads.js";
import { copy, select } from "../widgets/fields.js";

const AS_WRITTEN = "As it is written here";

/** Shows the deck in a chosen form, to be copied or saved as a file. */
export class DeckExport {
  #form = FORMS[0].name;
  #copied = "";

  /** @param {ListedCard[] | undefined} cards Undefined if some line was not read. @param {string} title @param {string} own */
  draw(cards, title, own) {
    const forms = [
      ...FORMS.filter((form) => cards && (form.fits?.(cards) ?? true)),
      { name: AS_WRITTEN, extension: "txt", write: () => own },
    ];
    const form = forms.find(({ name }) => name === this.#form) ?? forms[0];
    const text = form.write(cards ?? [], title);
    const options = forms.map(({ name, extension }) => [name, `${name} (.${extension})`]);
    const oncopy = async (/** @type {any} */ event) => {
      if (await copy(event.target.closest(".export").querySelector("textarea"))) this.#copied = text;
      redraw();
    };
    const leftOut = form.name !== AS_WRITTEN && cards?.some((card) => card.section === "aside");
    return h(
      "div.export",
      { key: "export" },
      h(
        "div.buttons",
        {},
        select("Form", options, form.name, (name) => (this.#form = name)),
        button(this.#copied === text ? "Copied" : "Copy", oncopy),
        button("Download", () => save(`${title}.${form.extension}`, new Blob([text]))),
      ),
      leftOut && h("p.hint", {}, "This form leaves out the maybeboard."),
      h("textarea", { value: text, readonly: true, wrap: "off", "aria-label": "Exported deck" }),
    );
  }
}
