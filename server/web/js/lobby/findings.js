/** What the deck check found. Names in it are what somebody typed, and stay text. */

/** @import {DeckChecked, UnknownName} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
import { button, capitalized, counted, h } from "../dom.js";

/** @param {DeckChecked} report */
const faults = ({ unknown = [], unsupported = [], problems = [] }) =>
  unknown.length + unsupported.length + problems.length;

/** One line: whether it can be played, and what it holds. @param {DeckChecked | undefined} report @param {string} format */
export function verdict(report, format) {
  if (!report) return h("p.verdict", { role: "status" }, "Checking…");
  const { playable, main, sideboard, commanders = [], companion } = report;
  const contents = [
    main > 0 && counted(main + commanders.length, "card"),
    sideboard > 0 && `${sideboard} in the sideboard`,
    commanders.length > 0 && `led by ${commanders.join(" and ")}`,
    companion && `${companion} as companion`,
  ];
  const where = capitalized(format);
  return h(
    "p.verdict",
    { role: "status", class: playable ? "good" : "bad" },
    h("b", {}, playable ? `✓ Ready for ${where}` : `✗ ${counted(faults(report), "thing")} to fix for ${where}`),
    contents.filter(Boolean).join(" · "),
  );
}

/**
 * @param {DeckChecked} report
 * @param {{show: (line: number) => void, correct: (name: UnknownName) => (() => void) | undefined}} [editor]
 */
export function findings({ unknown = [], unsupported = [], problems = [], notes = [] }, editor) {
  const line = (/** @type {number} */ at) =>
    editor && button(`Line ${at}`, () => editor.show(at), { class: "line", title: "Show it in the list" });
  /** @param {UnknownName} name */
  const suggestion = (name) => {
    const correct = editor?.correct(name);
    if (!name.suggestion) return null;
    return h("small", {}, "Did you mean ", correct ? button(name.suggestion, correct) : name.suggestion, "?");
  };
  /** @param {string} title @param {Content[]} items */
  const group = (title, items) =>
    items.length > 0 &&
    h(
      "section",
      { key: title },
      h("h3", {}, title),
      h(
        "ul",
        {},
        items.map((item) => h("li", {}, item)),
      ),
    );
  return h(
    "div.findings",
    {},
    group("Problems", problems.map(capitalized)),
    group("Notes", notes.map(capitalized)),
    group(
      "Unknown names",
      unknown.map((name) => [line(name.line), h("b", {}, name.name), suggestion(name)]),
    ),
    group(
      "Cards that Tapedeck cannot play yet",
      unsupported.map((card) => [
        line(card.line),
        h("b", {}, card.name),
        h(
          "small",
          {},
          "Not understood: ",
          h(
            "q",
            {},
            card.text.replaceAll("~", () => card.name),
          ),
        ),
      ]),
    ),
  );
}
