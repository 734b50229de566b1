/** @import {Content} from "../dom.js" */
/** @import {RequestClient} from "../request_client.js" */
/** @import {Change} from "./listing.js" */
/** @import {CardsFound, DeckFormat, FoundCard, ListedCard, Section} from "../generated/replies.js" */
/** @import {PointedCard} from "./pointed.js" */
import { frameColors } from "../cards/card.js";
import { symbol } from "../cards/mana.js";
import { button, h } from "../dom.js";
import { definition, withArticle } from "../formats.js";
import { checked } from "../protocol.js";
import { checkbox } from "../widgets/fields.js";
import { printed } from "./printed.js";

const MOST_CHARACTERS = 500;
/** While the server is still finding out which cards are supported. */
const ASK_AGAIN_MS = 500;
const EXAMPLES = [
  ["t:creature mv<=2", "Type and mana value"],
  ['o:"draw a card" c:u', "Rules text and color"],
  ["id:gruul is:commander", "Within a color identity"],
  ["pow>=5 tou<pow", "Power and toughness"],
  ["(t:elf or t:goblin) -c:g", "Either, and not"],
  ["t:land produces:wu f:modern", "Mana made, and format"],
];

/** Finds cards for a deck. */
export class CardSearch {
  #server;
  #change;
  #pointed;
  #query = { words: "", colors: "", supported: false };
  /** Where each page after the first began. @type {number[]} */
  #turned = [];
  /** It stays on show while a newer one is on its way. @type {CardsFound | undefined} */
  #found;
  /** The request that it answers. Other cards come in a new list, which is scrolled to its top. */
  #answered = "";

  /** @param {RequestClient} server @param {(change: Change) => void} change @param {PointedCard} pointed */
  constructor(server, change, pointed) {
    this.#pointed = pointed;
    this.#server = server;
    this.#change = change;
  }

  /** @param {DeckFormat} format @param {ListedCard[] | undefined} deck Undefined while the list cannot take cards. @param {Content} notice */
  draw(format, deck, notice) {
    const [query, turned] = [this.#query, this.#turned];
    const words = query.words.trim().toWellFormed();
    const start = turned.at(-1);
    const request = checked({ type: "search_cards", query: { ...query, words, format }, start, wait: false });
    const asking = Boolean(words || query.colors || query.supported);
    const fresh = asking ? this.#server.cached(request) : undefined;
    if (fresh?.unchecked && fresh !== this.#found) this.#server.learn(request, fresh, ASK_AGAIN_MS);
    if (fresh) this.#answered = JSON.stringify(request);
    const found = (this.#found = asking ? (fresh ?? this.#found) : undefined);
    const refusal = asking ? this.#server.refusal(request) : undefined;
    const next = fresh?.cards.length ? fresh.next : undefined;
    const status = refusal ?? (found ? tally(found, query.supported) : asking && "Searching…");
    return h(
      "section.search",
      { "aria-label": "Search" },
      this.#field(Boolean(refusal)),
      this.#filters(),
      notice,
      h("p.tally", { key: "tally", id: "tally", role: "status", class: refusal && "error" }, status),
      !asking && this.#examples(format),
      asking &&
        h(
          "div.found",
          { key: this.#answered, "aria-busy": `${!fresh && !refusal}` },
          h("ul", {}, !refusal && found?.cards.map((card) => this.#card(card, deck))),
          Boolean(next || start) &&
            h(
              "div.pages",
              {},
              button("Back", () => turned.pop(), { disabled: !turned.length }),
              `Page ${turned.length + 1}`,
              button("More", () => next && turned.at(-1) !== next && turned.push(next), { disabled: !next }),
            ),
        ),
    );
  }

  /** @param {boolean} refused */
  #field(refused) {
    const label = "Search cards by name, type or text";
    return h("input", {
      type: "search",
      value: this.#query.words,
      oninput: (/** @type {any} */ event) => this.#narrow({ words: event.target.value }),
      maxlength: MOST_CHARACTERS,
      placeholder: label,
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
      "aria-label": label,
      "aria-describedby": "tally",
      "aria-invalid": `${refused}`,
    });
  }

  #filters() {
    const { colors, supported } = this.#query;
    const buttons = [..."WUBRG"].map((color) => {
      const on = colors.includes(color);
      const onclick = () => this.#narrow({ colors: on ? colors.replace(color, "") : colors + color });
      const title = "Only cards within the chosen colors";
      return h("button", { type: "button", onclick, "aria-pressed": `${on}`, title }, symbol(color));
    });
    const only = checkbox("Supported only", supported, (supported) => this.#narrow({ supported }));
    return h("div.filters", {}, buttons, only);
  }

  /** @param {DeckFormat} format */
  #examples(format) {
    const rules = definition(format).commanders;
    const own = rules ? [[`is:${format}`, `What can be ${withArticle(rules.title)}`]] : [];
    const items = [...own, ...EXAMPLES].map(([words, meaning]) =>
      h(
        "button",
        { type: "button", onclick: () => this.#narrow({ words }) },
        h("code", {}, words),
        h("small", {}, meaning),
      ),
    );
    return h("div.examples", { key: "examples" }, h("p.hint", {}, "Type any words, or search as on Scryfall:"), items);
  }

  /** @param {FoundCard} card @param {ListedCard[] | undefined} deck */
  #card(card, deck) {
    const { name, faces } = card;
    const { mana_cost, type_line, colors } = faces[0];
    /** @param {string} label @param {Section} section @param {string} place */
    const adder = (label, section, place) => {
      const held = deck?.find((each) => each.name === name && each.section === section)?.count;
      const onclick = () => this.#change([{ name, section, mana_cost, type_line, faces }, 1]);
      const described = `Add ${name} to the ${place}${held ? `, which has ${held}` : ""}`;
      const props = { type: "button", onclick, disabled: !deck, "aria-label": described };
      return h("button", props, label, held && h("span.held", {}, held));
    };
    return h(
      "li",
      { key: name, ...frameColors({ colors }), ...this.#pointed.on({ name, count: 1, faces }) },
      faces.map(printed),
      h("div.adding", {}, support(card), adder("+ Deck", "main", "deck"), adder("+ Side", "sideboard", "sideboard")),
    );
  }

  /** @param {{words?: string, colors?: string, supported?: boolean}} part */
  #narrow(part) {
    Object.assign(this.#query, part);
    this.#turned = [];
  }
}

/** @param {CardsFound} found @param {boolean} supported */
function tally({ matches, unchecked }, supported) {
  const count = matches === 1 ? "1 card matches" : `${matches.toLocaleString("en")} cards match`;
  return supported && unchecked ? `${count} so far. Checking ${unchecked.toLocaleString("en")} more…` : count;
}

/** @param {FoundCard} card */
function support({ not_understood, unchecked }) {
  if (unchecked) return h("small.hint", {}, "Checking…");
  if (not_understood === undefined) return h("small.supported", {}, "✓ Supported");
  return h("small.unsupported", { title: `Not understood: ${not_understood}` }, "✗ Not fully supported");
}
