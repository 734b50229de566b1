/** @import {DeckTest} from "../generated/replies.js" */
/** @import {DeckText} from "../generated/requests.js" */
/** @import {DeckCollection} from "../lobby/deck_collection.js" */
import { button, h, redraw } from "../dom.js";
import { definition, hasCommanders } from "../formats.js";
import { saveSent } from "../downloads.js";
import { asText } from "../lobby/deck_collection.js";
import { AsyncTask } from "../request_client.js";
import { failure, select } from "../widgets/fields.js";
import { summaryOf } from "./summary.js";

/**
 * @typedef {object} Subject
 * @property {string | DeckText} deck
 * @property {string} title
 * @property {import("../generated/replies.js").DeckFormat} format
 * @property {string} [id] Of the starter or saved deck that it is, or is a changed copy of.
 * @property {boolean} [changed]
 */

/** The lab does not seat teams. @param {Subject["format"]} format */
export const canBeTested = (format) => definition(format).team_size === 1;

const POLL_MS = 700;
const MOST_OPPONENTS = 12;
const [STARTERS, OWN, GOLDFISH] = ["group/starters", "group/own", "group/goldfish"];
const ROUNDS = ["20", "50", "100", "200", "500", "1000"];
const ABOUT =
  "Bots play both sides on the server, and the results come in as they go. They play straightforward decks better " +
  "than combo or control, so take the figures as a guide.";
/** @type {Record<string, string>} */
const STAGES = {
  running: "Playing",
  finished: "Finished",
  stopped: "Stopped",
  out_of_time: "This test has had its share of the server",
  failed: "The server could not go on",
};

/** Has bots play a deck, and shows the results as they come. */
export class TestDialog {
  #collection;
  #subject;
  #onclose;
  #chosen = { against: STARTERS, compare: "", rounds: "100", bestOf: "1", level: "fast" };
  #task = new AsyncTask();
  /** @type {DeckTest | undefined} */
  #test;
  #unit = "games";
  #closed = false;

  /** @param {DeckCollection} collection @param {Subject} subject @param {() => void} onclose */
  constructor(collection, subject, onclose) {
    this.#collection = collection;
    this.#subject = subject;
    this.#onclose = onclose;
    if (!this.#starters.length) this.#chosen.against = GOLDFISH;
  }

  /** A deck without commanders is tested by the usual rules, which any starter deck fits. */
  get #starters() {
    const { format } = this.#subject;
    return hasCommanders(format) && !definition(format).starters ? [] : this.#collection.starters(format);
  }

  get #running() {
    return this.#test?.stage === "running";
  }

  /** A goldfish plays no matches. */
  get #bestOf() {
    return this.#chosen.bestOf === "3" && this.#chosen.against !== GOLDFISH ? 3 : 1;
  }

  draw() {
    const [test, title] = [this.#test, `Test ${this.#subject.title}`];
    const close = () => this.#close();
    return h(
      "dialog.panel.deck-test",
      { key: "test", "aria-label": title, onclose: close },
      h("div.title", {}, h("h2", {}, title), button("Close", close)),
      this.#form(),
      failure(this.#task.error),
      test ? this.#progress(test) : h("p.hint", { key: "about" }, ABOUT),
      test && test.rounds > 0 && [summaryOf(test.summary, "h3"), this.#downloads(test)],
    );
  }

  #form() {
    const [chosen, { id, changed }, disabled] = [this.#chosen, this.#subject, this.#running];
    const saved = this.#others().map((deck) => [deck.id, deck.title]);
    const starters = this.#starters.map((deck) => [deck.id, deck.name]);
    const groups = [
      ...(starters.length ? [[STARTERS, "The starter decks"]] : []),
      ...(saved.length > 1 ? [[OWN, "My other decks"]] : []),
    ];
    const versions = [["", "Nothing"], ...(changed && id ? [[id, "The saved version"]] : []), ...saved];
    /** @param {string} label @param {keyof typeof chosen} field @param {string[][]} options @param {boolean} [fixed] */
    const field = (label, field, options, fixed) => {
      const set = (/** @type {string} */ value) => (chosen[field] = value);
      const value = fixed ? options[0][0] : chosen[field];
      return h("label", { class: field }, label, select(label, options, value, set, { disabled: disabled || fixed }));
    };
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#task.run(() => (this.#running ? this.#stop() : this.#start()));
    };
    const kinds = Object.entries({ 1: "Single games", 3: "Best of three" });
    const counts = ROUNDS.map((count) => [count, count]);
    return h(
      "form",
      { key: "form", onsubmit },
      field("Against", "against", [...groups, [GOLDFISH, "A goldfish, who does nothing"], ...saved, ...starters]),
      field("Compare with", "compare", versions),
      field("Play", "bestOf", kinds, chosen.against === GOLDFISH),
      field("How many", "rounds", counts),
      field("Bots", "level", Object.entries({ fast: "Fast", smart: "Smart, but slow" })),
      h("button", { class: !disabled && "primary", autofocus: true }, disabled ? "Stop" : "Start"),
    );
  }

  /** The latest first. */
  #others() {
    const { id } = this.#subject;
    return this.#collection.saved.filter((deck) => deck.id !== id).toReversed();
  }

  /** @param {DeckTest} test */
  #progress({ stage, rounds, planned, budget_used }) {
    const value = stage === "running" ? Math.max(rounds / planned, budget_used) : 1;
    return h(
      "div.progress",
      { key: "progress" },
      h("p", {}, h("b", { role: "status" }, STAGES[stage]), ` · ${rounds} of ${planned} ${this.#unit}`),
      stage === "running" && h("progress", { value, "aria-label": "Progress" }),
    );
  }

  /** @param {DeckTest} test */
  #downloads({ test }) {
    const offer = (/** @type {string} */ label, /** @type {"html" | "csv" | "json"} */ form) =>
      button(label, () =>
        this.#task.run(async () => {
          const { name, content } = await this.#collection.server.ask({ type: "export_test", test, form });
          saveSent(name, content);
        }),
      );
    const offers = [offer("Save as a page", "html"), offer("Save as CSV", "csv"), offer("Save as JSON", "json")];
    return h("div.buttons", { key: "downloads" }, offers);
  }

  async #start() {
    const [{ against, compare, rounds, level }, { deck, id, format }] = [this.#chosen, this.#subject];
    const opponents = [];
    for (const each of this.#opponents(against)) opponents.push(await this.#choice(each));
    const other = compare && (await this.#choice(compare, compare === id ? "Saved version" : undefined));
    this.#test = await this.#collection.server.ask({
      type: "start_test",
      // The server says what the second version changes, so this deck goes second.
      ...(other ? { deck: other, compare: deck } : { deck }),
      opponents,
      format: hasCommanders(format) ? format : undefined,
      rounds: Number(rounds),
      best_of: this.#bestOf,
      level: level === "smart" ? "smart" : "fast",
      seed: Math.floor(Math.random() * 1e6),
    });
    this.#unit = this.#bestOf > 1 ? "matches" : "games";
    if (this.#closed) await this.#stop();
    else this.#follow(this.#test.test);
  }

  /** @param {string} against */
  #opponents(against) {
    if (against === GOLDFISH) return [];
    if (against === STARTERS) return this.#starters.map((deck) => deck.id);
    if (against !== OWN) return [against];
    const others = this.#others().filter((deck) => deck.id !== this.#chosen.compare);
    return others.slice(0, MOST_OPPONENTS).map((deck) => deck.id);
  }

  /** @param {string} id @param {string} [title] */
  async #choice(id, title) {
    if (!this.#collection.isSaved(id)) return id;
    return { ...asText(await this.#collection.read(id), this.#subject.format), ...(title && { title }) };
  }

  /** @param {string} test */
  async #follow(test) {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (this.#closed || !this.#running || this.#test?.test !== test) return;
      try {
        const latest = await this.#collection.server.ask({ type: "read_test", test });
        if (this.#test.test === test) this.#test = latest;
      } catch (error) {
        // Any other failure passes, such as a lost connection.
        if (Object(error).code === "not_now") this.#test = { ...this.#test, stage: "failed" };
      }
      redraw();
    }
  }

  async #stop() {
    if (this.#test) this.#test = await this.#collection.server.ask({ type: "stop_test", test: this.#test.test });
  }

  #close() {
    this.#closed = true;
    if (this.#running) this.#task.run(() => this.#stop());
    this.#onclose();
  }
}
