/** What the deck check found. Names in it are what somebody typed, and stay text. */

/** @import {DeckChecked, UnknownName, UnsupportedCard} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
import { button, capitalized, counted, h, list } from "../dom.js";
import { formatName } from "../formats.js";

const MOST_NAMED = 5;

/** @param {DeckChecked} report */
const faults = ({ unknown = [], unsupported = [], problems = [] }) =>
  unknown.length + unsupported.length + problems.length;

/** One line: whether it can be played, and what it holds. @param {DeckChecked | undefined} report @param {string} format */
export function verdict(report, format) {
  if (!report) return h("p.verdict", { role: "status" }, "Checking…");
  const { playable, main, sideboard, commanders = [], companion, assisted = [] } = report;
  const contents = [
    main > 0 && counted(main + commanders.length, "card"),
    sideboard > 0 && `${sideboard} in the sideboard`,
    commanders.length > 0 && `led by ${commanders.join(" and ")}`,
    companion && `${companion} as companion`,
    assisted.length > 0 && counted(assisted.length, "assisted card"),
  ];
  const where = formatName(format);
  return h(
    "p.verdict",
    { role: "status", class: playable ? "good" : "bad" },
    h("b", {}, playable ? `✓ Ready for ${where}` : `✗ ${counted(faults(report), "thing")} to fix for ${where}`),
    contents.filter(Boolean).join(" · "),
  );
}

/** What the player can do about cards that only an assisted table takes. @typedef {{text: string, button?: Content}} Remedy */

/** Names those cards. @param {DeckChecked} report @param {Remedy} remedy */
export function assistedOffer({ unsupported = [] }, remedy) {
  const names = unsupported.filter((card) => card.assistable).map((card) => card.name);
  if (!names.length) return null;
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return h(
    "div.note",
    { key: "assisted" },
    h("p", {}, ["Not fully supported: ", h("b", {}, names.slice(0, MOST_NAMED).join("; ")), `${more}. `], remedy.text),
    remedy.button,
  );
}

/**
 * @param {DeckChecked} report
 * @param {{show: (line: number) => void, correct: (name: UnknownName) => (() => void) | undefined}} [editor]
 */
export function findings({ unknown = [], unsupported = [], assisted = [], problems = [], notes = [] }, editor) {
  const line = (/** @type {number} */ at) =>
    editor && button(`Line ${at}`, () => editor.show(at), { class: "line", title: "Show it in the list" });
  /** @param {UnknownName} name */
  const suggestion = (name) => {
    const correct = editor?.correct(name);
    if (!name.suggestion) return null;
    return h("small", {}, "Did you mean ", correct ? button(name.suggestion, correct) : name.suggestion, "?");
  };
  /** @param {UnsupportedCard} card */
  const gap = ({ name, line: at, text }) => {
    const quote = h(
      "q",
      {},
      text.replaceAll("~", () => name),
    );
    return [line(at), h("b", {}, name), h("small", {}, "Not understood: ", quote)];
  };
  /** @param {string} title @param {Content[]} items */
  const group = (title, items) =>
    items.length > 0 && h("section", { key: title }, h("h3.caption", {}, title), list("ul", items));
  return h(
    "div.findings",
    {},
    group("Problems", problems.map(capitalized)),
    group("Notes", notes.map(capitalized)),
    group(
      "Unknown names",
      unknown.map((name) => [line(name.line), h("b", {}, name.name), suggestion(name)]),
    ),
    group("Cards that are not fully supported", unsupported.map(gap)),
    group("Assisted cards, played partly by hand", assisted.map(gap)),
  );
}
