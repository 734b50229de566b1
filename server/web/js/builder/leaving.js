/** @import {Content} from "../dom.js" */
/** @import {DeckCollection, SavedList} from "../lobby/deck_collection.js" */
/** @import {Draft} from "./draft.js" */
import { button, h, list } from "../dom.js";
import { newId, titleOf } from "../lobby/deck_collection.js";
import { MAX_NAME } from "../lobby/page.js";
import { AsyncTask } from "../request_client.js";
import { dialog } from "../widgets/dialogs.js";
import { sameCards } from "./draft.js";

const MOST_LINES = 6;
const COPY = " (copy)";

/** @typedef {[label: string, run: () => unknown, kind?: "primary" | "danger"]} Answer */

/** The ways out of the builder. Whatever would lose a deck or a change asks first. */
export class Leaving {
  task = new AsyncTask();
  #collection;
  #draft;
  #done;
  /** @type {{title: string, words: Content, answers: Answer[]} | undefined} */
  #question;

  /** @param {DeckCollection} collection @param {Draft} draft @param {(kept?: string) => void} done Is given the deck's id. */
  constructor(collection, draft, done) {
    this.#collection = collection;
    this.#draft = draft;
    this.#done = done;
  }

  /** @param {() => Promise<unknown>} complete Fills in what the check of the list says. */
  save(complete) {
    const draft = this.#draft;
    const saved = draft.before.revision !== null;
    const titled = () => ({ ...draft.list, title: draft.list.title.trim() || draft.usualTitle });
    if (!draft.changed || (draft.empty && !saved && !draft.canUndo)) this.#done(saved ? draft.list.id : undefined);
    else if (!draft.empty) this.task.run(() => complete().then(() => this.#keep(titled())));
    else if (!saved) this.discard();
    else {
      this.#ask("The list is empty", `What should become of “${titleOf(draft.before)}”?`, [
        ["Keep it as it was saved", () => this.#done(draft.list.id), "primary"],
        ["Delete it", () => this.#remove(draft.before), "danger"],
      ]);
    }
  }

  discard() {
    if (!this.#draft.changed) return this.#done();
    const words =
      this.#draft.before.revision === null ? "This deck has not been saved." : "The saved deck stays as it is.";
    this.#ask("Discard your changes?", words, [["Discard them", () => this.#done(), "danger"]]);
  }

  remove() {
    const { before } = this.#draft;
    this.#ask(`Delete “${titleOf(before)}”?`, "It is deleted on all your devices.", [
      ["Delete it", () => this.#remove(before), "danger"],
    ]);
  }

  draw() {
    if (!this.#question) return null;
    const { title, words, answers } = this.#question;
    const close = () => (this.#question = undefined);
    const buttons = answers.map(([label, run, kind]) => {
      // The second click of a double click was meant for the button that asked.
      const answer = (/** @type {MouseEvent} */ event) =>
        event.detail < 2 && (close(), this.task.run(async () => run()));
      return button(label, answer, { class: kind });
    });
    const back = button("Back to the deck", close, { autofocus: true });
    return dialog(title, close, h("div.question", {}, words), h("div.buttons", {}, buttons, back));
  }

  /** @param {string} title @param {Content} words @param {Answer[]} answers */
  #ask(title, words, answers) {
    this.#question = { title, words, answers };
  }

  /** @param {SavedList} mine @returns {Promise<void>} */
  async #keep(mine) {
    if (await succeeds(this.#collection.keep(mine))) return this.#done(mine.id);
    const theirs = await this.#collection.latest(mine.id);
    if (!theirs) {
      return this.#ask("This deck was deleted on another device", "It can be saved again as you have it here.", [
        ["Save it again", () => this.#keep({ ...mine, revision: null }), "primary"],
        ["Leave it deleted", () => this.#done(), "danger"],
      ]);
    }
    const title = [...titleOf(mine)].slice(0, MAX_NAME - COPY.length).join("") + COPY;
    const copy = { ...mine, id: newId(), revision: null, title: mine.title === theirs.title ? title : mine.title };
    const both = combined(this.#draft.before, mine, theirs);
    /** @type {Answer[]} */
    const answers = [
      ["Keep both decks", () => this.#keep(copy), both ? undefined : "primary"],
      ["Keep only mine", () => this.#keep({ ...mine, revision: theirs.revision }), "danger"],
      ["Keep only the other", () => this.#done(theirs.id), "danger"],
    ];
    if (both) answers.unshift(["Combine the changes", () => this.#keep(both), "primary"]);
    this.#ask("This deck was changed on another device", differences(this.#draft.before, theirs), answers);
  }

  /** @param {SavedList} seen @returns {Promise<void>} */
  async #remove(seen) {
    if (await succeeds(this.#collection.remove(seen))) return this.#done();
    const theirs = await this.#collection.latest(seen.id);
    if (!theirs) return this.#done();
    this.#ask("This deck was changed on another device", differences(seen, theirs), [
      ["Keep it", () => this.#done(theirs.id), "primary"],
      ["Delete it anyway", () => this.#remove(theirs), "danger"],
    ]);
  }
}

/** False if another device got there first. @param {Promise<void>} change */
async function succeeds(change) {
  try {
    await change;
    return true;
  } catch (error) {
    if (Object(error).code === "deck_changed") return false;
    throw error;
  }
}

/** Undefined if both have changed the title, or both the cards. @param {SavedList} before @param {SavedList} mine @param {SavedList} theirs */
function combined(before, mine, theirs) {
  const [renamed, rebuilt] = [mine.title !== before.title, !sameCards(mine, before)];
  if ((renamed && theirs.title !== before.title) || (rebuilt && !sameCards(theirs, before))) return undefined;
  return { ...(rebuilt ? mine : theirs), title: (renamed ? mine : theirs).title, revision: theirs.revision };
}

/** @param {SavedList} before @param {SavedList} after */
function differences(before, after) {
  const [old, now] = [before, after].map(({ text }) => text.split("\n").filter((line) => line.trim()));
  /** @param {string} verb @param {string[]} lines @param {string[]} others */
  const only = (verb, lines, others) => {
    const common = new Set(others);
    const own = lines.filter((line) => !common.has(line));
    const more = own.length > MOST_LINES ? ` and ${own.length - MOST_LINES} more lines` : "";
    return own.length > 0 && `${verb}: ${own.slice(0, MOST_LINES).join("; ")}${more}`;
  };
  const changes = [
    after.title !== before.title && `Renamed to “${after.title}”`,
    `${after.commanders}` !== `${before.commanders}` && `Commanders: ${after.commanders.join(" and ") || "as listed"}`,
    only("Now has", now, old),
    only("No longer has", old, now),
  ].filter(Boolean);
  return [h("p", {}, "It was saved there after you opened it here."), list("ul", changes)];
}
