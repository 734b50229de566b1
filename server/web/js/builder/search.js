/** @import {RequestClient} from "../request_client.js" */
/** @import {Change} from "./listing.js" */
/** @import {CardsFound, DeckFormat, FaceFacts, FoundCard, Section} from "../generated/replies.js" */
import { frameColors } from "../cards/card.js";
import { rulesText, symbol, withSymbols } from "../cards/mana.js";
import { button, h } from "../dom.js";
import { checked } from "../protocol.js";
import { checkbox, failure } from "../widgets/fields.js";
import { starterPoolNotice } from "../lobby/host.js";

/** Finds cards for a deck. */
export class CardSearch {
  #server;
  #query = { words: "", colors: "", supported: false };
  /** Where each page after the first began. @type {number[]} */
  #turned = [];
  /** It stays on show while a newer one is on its way. @type {CardsFound | undefined} */
  #found;

  /** @param {RequestClient} server */
  constructor(server) {
    this.#server = server;
  }

  /** @param {DeckFormat} format @param {((change: Change) => void) | undefined} add Absent while the list cannot take cards. */
  draw(format, add) {
    const [query, turned] = [this.#query, this.#turned];
    const words = query.words.trim().toWellFormed();
    const request = checked({ type: "search_cards", query: { ...query, words, format }, start: turned.at(-1) });
    const asking = Boolean(words || query.colors);
    /** @type {CardsFound | undefined} */
    const fresh = asking ? this.#server.cached(request) : undefined;
    const found = (this.#found = asking ? (fresh ?? this.#found) : undefined);
    const oninput = (/** @type {any} */ event) => this.#narrow({ words: event.target.value });
    const colors = [..."WUBRG"].map((color) => {
      const on = query.colors.includes(color);
      const onclick = () => this.#narrow({ colors: on ? query.colors.replace(color, "") : query.colors + color });
      return h(
        "button",
        { type: "button", onclick, "aria-pressed": `${on}`, title: "Only cards within the chosen colors" },
        symbol(color),
      );
    });
    const label = "Search cards by name, type or text";
    const next = fresh?.next;
    return h(
      "div.search",
      {},
      h("input", {
        type: "search",
        value: query.words,
        oninput,
        maxlength: 200,
        placeholder: label,
        "aria-label": label,
      }),
      h(
        "div.filters",
        {},
        colors,
        checkbox("Supported only", query.supported, (supported) => this.#narrow({ supported })),
      ),
      starterPoolNotice(),
      failure(this.#server.refusal(request)),
      h(
        "ul.found",
        { key: `found ${turned.length}`, "aria-busy": `${asking && !fresh}` },
        found?.cards.map((card) => foundCard(card, add)),
      ),
      asking &&
        h(
          "div.pages",
          { key: "pages" },
          button("Back", () => turned.pop(), { disabled: !turned.length }),
          h("span", { role: "status" }, found ? tally(found.matches) : "Searching…"),
          button("More", () => next && turned.at(-1) !== next && turned.push(next), { disabled: !next }),
        ),
    );
  }

  /** @param {{words?: string, colors?: string, supported?: boolean}} part */
  #narrow(part) {
    Object.assign(this.#query, part);
    this.#turned = [];
  }
}

/** @param {number} matches */
const tally = (matches) => (matches === 1 ? "1 card matches" : `${matches.toLocaleString("en")} cards match`);

/** @param {FoundCard} card @param {((change: Change) => void) | undefined} add */
function foundCard({ name, faces, not_understood }, add) {
  const { mana_cost, type_line } = faces[0];
  /** @param {string} label @param {Section} section @param {string} place */
  const adder = (label, section, place) =>
    button(label, () => add?.([{ name, section, mana_cost, type_line }, 1]), {
      disabled: !add,
      "aria-label": `Add ${name} to the ${place}`,
    });
  const support =
    not_understood === undefined
      ? h("small.supported", {}, "✓ Supported")
      : h("small.unsupported", { title: `Not understood: ${not_understood}` }, "✗ Not fully supported");
  return h(
    "li",
    { key: name, ...frameColors({ colors: faces[0].colors }) },
    faces.map(printed),
    h("div.adding", {}, support, adder("+ Deck", "main", "deck"), adder("+ Sideboard", "sideboard", "sideboard")),
  );
}

/** @param {FaceFacts} face */
function printed({ name, mana_cost = "", type_line, text = "", power, toughness, loyalty, defense }) {
  const numbers = power ? `${power}/${toughness}` : (loyalty ?? defense);
  return [
    h("div.heading", {}, h("b", {}, name), h("span.card-cost", {}, withSymbols(mana_cost))),
    h("div.heading.hint", {}, h("span", {}, type_line), numbers),
    text && h("p", {}, rulesText(text, name)),
  ];
}
