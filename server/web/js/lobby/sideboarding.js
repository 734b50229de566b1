/** @import {Request} from "../generated/requests.js" */
/** @import {OwnDeck, Reply, TableStatus} from "../generated/replies.js" */
import { card } from "../cards/card.js";
import { facesWithNotes, withPreview } from "../cards/preview.js";
import { button, counted, h, redraw } from "../dom.js";
import { formatClock } from "../match/time.js";
import { dialog } from "../widgets/dialogs.js";
import { lobby } from "./page.js";
import { byKind, rowContents, tinted } from "../decks/rows.js";

const LAST_CALL_MS = 3000;
const HURRY_MS = 30_000;
const DRAFT = "sideboarding";

/** @param {string[]} names @param {string} name */
const copies = (names, name) => names.filter((each) => each === name).length;

/** @param {string[]} names @param {string[]} taken */
function without(names, taken) {
  const rest = [...names];
  for (const name of taken) if (rest.includes(name)) rest.splice(rest.indexOf(name), 1);
  return rest;
}

/** A player's screen between two games of a match. */
export class Sideboarding {
  /** The game that has just ended. */
  after;
  #request;
  #lookBack;
  /** As the server holds it. @type {OwnDeck | undefined} */
  #deck;
  /** The deck that was played last. @type {string[]} */
  #played = [];
  /** @type {string[]} */
  #main = [];
  #companion = "";
  #ready = false;
  #deadline = Infinity;
  #conceding = false;
  #ticking = setInterval(() => this.#tick(), 500);

  /** @param {(request: Request) => boolean} request Sends it. @param {string | undefined} after @param {() => void} lookBack */
  constructor(request, after, lookBack) {
    this.#request = request;
    this.after = after;
    this.#lookBack = lookBack;
    addEventListener("hashchange", () => this.end(), { once: true });
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "table") {
      this.#deadline = performance.now() + (reply.ends_in ?? Infinity);
      this.#ready = Boolean(reply.seats[reply.you ?? -1]?.ready);
    }
    if (reply.type !== "own_deck") return;
    if (!this.#deck) {
      const draft = JSON.parse(sessionStorage.getItem(DRAFT) ?? "null");
      [this.#played, this.#main] = draft?.after === this.after ? [draft.played, draft.main] : [reply.main, reply.main];
    } else if (!this.#unsent) this.#main = reply.main; // It may have been changed on another device.
    this.#companion ||= reply.companion ?? "";
    this.#deck = reply;
  }

  end() {
    clearInterval(this.#ticking);
  }

  /** @param {TableStatus} table @param {string} error */
  draw(table, error) {
    const deck = this.#deck;
    const you = table.you ?? 0;
    const number = (table.games?.length ?? 0) + 1;
    const winners = table.games?.at(-1)?.winners ?? [];
    const outcome = winners.includes(you) ? "You won" : winners.length ? "You lost" : "You drew";
    const score = table.seats.map((seat, at) => {
      const state = seat.ready || seat.bot ? "✓ ready" : seat.connected ? "sideboarding" : "not connected";
      const name = h("bdi", {}, at === you ? "You" : seat.name);
      return h(
        "li",
        {},
        h("b", { "aria-label": counted(seat.wins ?? 0, "win") }, seat.wins ?? 0),
        name,
        h("small", {}, state),
      );
    });
    return lobby(
      { error, class: "sideboarding" },
      h(
        "section.panel.match",
        { key: "match" },
        h(
          "div",
          {},
          h("h2", {}, `Sideboard for game ${number}`),
          h("p.hint", {}, `${outcome} game ${number - 1}. Click a card to move one copy across.`),
        ),
        h("ol.score", { "aria-label": "Score" }, score),
        this.#timer(),
      ),
      deck && [
        h(
          "div.split",
          { key: "split" },
          this.#side("Deck", this.#main, deck),
          this.#side("Sideboard", this.#sideboard(deck), deck),
        ),
        this.#bottomBar(deck),
      ],
      this.#conceding && this.#concession(),
    );
  }

  /** @param {OwnDeck} deck */
  #sideboard(deck) {
    return without([...deck.main, ...deck.sideboard], this.#main);
  }

  /** Whether the server lacks the deck that is on the screen. */
  get #unsent() {
    return `${this.#main.toSorted()}` !== `${this.#deck?.main.toSorted()}`;
  }

  /** @param {OwnDeck} deck */
  #problem(deck) {
    const [lacking, extra] = [
      deck.least - this.#main.length,
      this.#sideboard(deck).length - (deck.most_sideboard ?? Infinity),
    ];
    if (lacking > 0) return `The deck needs ${counted(lacking, "more card")}: the least is ${deck.least}`;
    return extra > 0 && `The sideboard has ${counted(extra, "card")} too many: the most is ${deck.most_sideboard}`;
  }

  /** A legal deck is not lost for want of a click. */
  #tick() {
    const late = this.#deadline - performance.now() < LAST_CALL_MS;
    if (late && this.#deck && this.#unsent && !this.#problem(this.#deck)) this.#send();
    redraw();
  }

  #send() {
    this.#request({ type: "sideboard", main: this.#main });
  }

  /** @param {string[]} main */
  #set(main) {
    this.#main = main;
    sessionStorage.setItem(DRAFT, JSON.stringify({ after: this.after, played: this.#played, main }));
  }

  #timer() {
    const left = Math.max(0, this.#deadline - performance.now());
    if (left === Infinity) return null;
    return h(
      "p.time-left",
      { role: "timer", class: left < HURRY_MS && "short" },
      h("b", {}, formatClock(left)),
      h("small", {}, "until the next game"),
    );
  }

  /** Each row stays where it is while any of its copies were ever on that side, so that nothing moves under the pointer. */
  #side(/** @type {string} */ title, /** @type {string[]} */ names, /** @type {OwnDeck} */ deck) {
    const inDeck = names === this.#main;
    const before = inDeck ? this.#played : without([...deck.main, ...deck.sideboard], this.#played);
    const rows = deck.cards
      .filter(({ name }) => names.includes(name) || before.includes(name))
      .map(({ name, faces }) => ({
        name,
        faces,
        count: copies(names, name),
        mana_cost: faces[0].mana_cost,
        type_line: `${faces[0].types}`,
      }));
    const list = byKind(rows, (row) => {
      const change = row.count - copies(before, row.name);
      const move = () => {
        if (row.count) this.#set(inDeck ? without(this.#main, [row.name]) : [...this.#main, row.name]);
      };
      const mark = [
        row.name === deck.companion && !inDeck && h("small", {}, "companion"),
        change !== 0 && h("small.change", {}, change > 0 ? `+${change}` : `−${-change}`),
      ];
      const preview = withPreview(() => facesWithNotes(row.faces.map((face) => card(face))));
      const props = { type: "button", onclick: move, "aria-disabled": `${!row.count}`, ...tinted(row), ...preview };
      return h("button.card-row", props, rowContents(row, mark));
    });
    return h("section.panel", { "aria-label": title }, h("h3", {}, `${title} · ${names.length}`), list);
  }

  /** @param {OwnDeck} deck */
  #bottomBar(deck) {
    const problem = this.#problem(deck);
    const [ins, outs] = [without(this.#main, this.#played).length, without(this.#played, this.#main).length];
    const changed = ins + outs > 0;
    const alone = this.#companion && !deck.companion && `. With this deck, ${this.#companion} is not your companion.`;
    const done = this.#ready && !this.#unsent;
    const state = problem ? `✗ ${problem}` : done ? "✓ Ready. Waiting for your opponent" : "✓ This deck can be played";
    const detail = problem
      ? "If time runs out, the last legal deck that you gave is played."
      : changed
        ? `${ins} in, ${outs} out`
        : "No changes";
    return h(
      "div.bottom-bar",
      { key: "bottom-bar" },
      h("p.verdict", { role: "status", class: problem ? "bad" : "good" }, h("b", {}, state), detail, alone),
      button("Concede the match", () => (this.#conceding = true), { class: "danger" }),
      button("Look at the last game", this.#lookBack),
      button("Undo changes", () => this.#set(this.#played), { disabled: !changed }),
      button(changed ? "Ready with these changes" : "Keep as is", () => this.#send(), {
        class: "primary",
        disabled: done || Boolean(problem),
      }),
    );
  }

  #concession() {
    const close = () => (this.#conceding = false);
    const concede = () => this.#request({ type: "concede_match" }) && close();
    return dialog(
      "Concede the match?",
      close,
      h("p", {}, "Your opponent wins it, and no more games are played."),
      h("div.buttons", {}, button("Play on", close), button("Concede", concede, { class: "danger" })),
    );
  }
}
