/** @import {Characteristics, TableView} from "../generated/replies.js" */
/** @import {Prompt} from "../protocol.js" */
/** @import {Content} from "../dom.js" */

/**
 * @typedef {"offered" | "usable" | "picked" | "planned" | "focused"} Mark
 * @typedef {{label: string, picks: number[] | null, declines?: boolean}} Confirmation `picks` is null while the answer
 *   is incomplete. One that `declines` is not drawn as the thing to do.
 * @typedef {{face: Characteristics, copies: number, mark: Mark, badge?: string, pick: () => void}} TrayCard
 */

/**
 * An answer in the making. Each kind of prompt says here what to light up and what clicks mean.
 * @template {Prompt} [P=Prompt]
 */
export class AnswerBuilder {
  /** Its tray has been put aside, to look at the table. */
  folded = false;

  /** @param {P} prompt @param {TableView} view @param {(picks: number[]) => void} answer */
  constructor(prompt, view, answer) {
    this.prompt = prompt;
    this.view = view;
    this.answer = answer;
  }

  /** How each player or object that the question is about stands out. @returns {Map<number, Mark>} */
  marks() {
    return new Map();
  }

  /** A click on something with a mark. @type {(id: number) => void} */
  click(_id) {}

  /** Whether a whole pile can be chosen at once. */
  get takesSeveral() {
    return false;
  }

  /** @param {number[]} pile */
  clickAll(pile) {
    for (const id of pile) this.click(id);
  }

  /** Undoes a click that only began something, and says whether there was one. */
  back() {
    return false;
  }

  /** What has been chosen so far, for a question that takes several steps to answer. @returns {number[] | undefined} */
  draft() {
    return undefined;
  }

  /** Goes on from a draft. It may come from another device, so what does not fit is left out. @type {(picks: number[]) => void} */
  resume(_picks) {}

  /** Lines to draw from one thing to another. @returns {[number, number][]} */
  links() {
    return [];
  }

  /** What to ask, if the server's text is empty. */
  question() {
    return "";
  }

  /** The panel's own controls. @returns {Content} */
  controls() {
    return null;
  }

  /** Cards to pick from that are not on the table. @returns {TrayCard[]} */
  tray() {
    return [];
  }

  /** The main button, which the space bar presses. @returns {Confirmation | null} */
  confirmation() {
    return null;
  }
}

/** Whether there is something on the page to click for this player or object. @param {TableView} view @param {number} [id] */
export function onTable(view, id) {
  return id !== undefined && (id in view.players || ["battlefield", "stack", "hand"].includes(view.objects[id]?.zone));
}
