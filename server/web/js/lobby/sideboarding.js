/** @import {Content} from "../dom.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {Request} from "../generated/requests.js" */
/** @import {OwnDeck, Reply, TableStatus} from "../generated/replies.js" */
import { card } from "../cards/card.js";
import { facesWithNotes, withPreview } from "../cards/preview.js";
import { byKind, rowContents, tinted } from "../decks/rows.js";
import { button, counted, h } from "../dom.js";
import { formatClock, remaining } from "../match/time.js";
import { Stored } from "../stored.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { pressable } from "../widgets/gestures.js";
import { lobby } from "./page.js";

const HURRY_MS = 30_000;
/** A deck that the server does not have, as it is not legal yet. @type {Stored<{whose: string, main: string[]}>} */
const draft = new Stored("sideboarding");

/** @param {string[]} names @param {string} name */
const copies = (names, name) => names.filter((each) => each === name).length;

/** @param {string[]} names @param {string[]} taken */
function without(names, taken) {
  const rest = [...names];
  for (const name of taken) if (rest.includes(name)) rest.splice(rest.indexOf(name), 1);
  return rest;
}

/**
 * A player's screen between two games of a match. The server is given each legal deck at once, and plays the latest if
 * time runs out. Any change makes the player not ready, so no game starts on a deck that they have begun to change.
 */
export class Sideboarding {
  /** The game that has just ended. */
  after;
  #request;
  #lookBack;
  /** As the server holds it. @type {OwnDeck | undefined} */
  #deck;
  /** @type {string[]} */
  #main = [];
  #companion = "";
  #seat = -1;
  /** As the server last said. */
  #ready = false;
  /** Requests of this page's that have not been answered. */
  #awaited = 0;
  /** The next `own_deck` comes with joining the table. */
  #joining = true;
  #changedElsewhere = false;
  /** @type {(() => Content) | undefined} */
  #dialog;

  /** @param {(request: Request) => boolean} request Sends it. @param {string | undefined} after @param {() => void} lookBack */
  constructor(request, after, lookBack) {
    this.#request = request;
    this.after = after;
    this.#lookBack = lookBack;
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (reply.type === "welcome") [this.#joining, this.#awaited] = [true, 0];
    if (reply.type === "error") this.#awaited = 0;
    if (reply.type === "table") {
      this.#seat = reply.you ?? -1;
      this.#ready = Boolean(reply.seats[this.#seat]?.ready);
    }
    if (reply.type === "own_deck") this.#learn(reply);
  }

  /** @param {OwnDeck} deck */
  #learn(deck) {
    const [joining, kept] = [this.#joining, draft.read()];
    [this.#deck, this.#joining] = [deck, false];
    this.#companion ||= deck.companion ?? "";
    if (joining && kept?.whose === this.#whose) {
      this.#main = kept.main;
      if (this.#unsent) this.#send(false);
    } else if (this.#awaited) this.#awaited -= 1;
    else {
      this.#changedElsewhere ||= !joining && this.#unsent;
      this.#main = deck.main;
    }
    if (!this.#unsent && kept?.whose === this.#whose) draft.write(undefined);
  }

  get #whose() {
    return `${this.after}/${this.#seat}`;
  }

  /** The deck of the last game. */
  get #played() {
    return this.#deck?.played ?? this.#deck?.main ?? [];
  }

  /** @param {TableStatus & Arrival} table @param {string} error @param {Content} chat */
  draw(table, error, chat) {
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
          h(
            "p.hint",
            {},
            `${outcome} game ${number - 1}. `,
            h("span.by-mouse", {}, "Click a card to move one copy across."),
            h("span.by-touch", {}, "Tap a card to move it, or hold to read it."),
          ),
        ),
        h("ol.score", { "aria-label": "Score" }, score),
        timer(table),
      ),
      deck && [this.#side("Deck", this.#main, deck), this.#side("Sideboard", this.#sideboard(deck), deck)],
      chat,
      deck && this.#bottomBar(deck),
      this.#dialog?.(),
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

  /** @param {boolean} ready */
  #send(ready) {
    const main = this.#deck && !this.#problem(this.#deck) ? this.#main : undefined;
    if (this.#request({ type: "sideboard", main, ready })) this.#awaited += 1;
    this.#changedElsewhere = false;
  }

  /** @param {string[]} main */
  #set(main) {
    this.#main = main;
    draft.write({ whose: this.#whose, main });
    this.#send(false);
  }

  /** @param {string} title @param {(close: () => void) => Content} content */
  #open(title, content) {
    const close = () => (this.#dialog = undefined);
    this.#dialog = () => dialog(title, close, content(close));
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
      const faces = () => facesWithNotes(row.faces.map((face) => card(face)));
      const read = () => this.#open(row.name, (close) => [h("div.card-details", {}, faces()), closeButton(close)]);
      const gestures = { ...pressable(move, read), ...withPreview(faces), tabindex: 0 };
      const props = { type: "button", "aria-disabled": `${!row.count}`, ...tinted(row), ...gestures };
      return h("button.card-row", props, rowContents(row, mark));
    });
    const props = { key: title, class: inDeck ? "in-deck" : "in-sideboard", "aria-label": title };
    return h("section.panel.cards", props, h("h3", {}, `${title} · ${names.length}`), list);
  }

  /** @param {OwnDeck} deck */
  #bottomBar(deck) {
    const problem = this.#problem(deck);
    const [ins, outs] = [without(this.#main, this.#played).length, without(this.#played, this.#main).length];
    const changed = ins + outs > 0;
    const alone = this.#companion && !deck.companion && `. With this deck, ${this.#companion} is not your companion`;
    const done = this.#ready && !this.#unsent && !this.#awaited;
    const legal = done ? "✓ Ready. Waiting for your opponent" : "Not ready yet. This deck can be played";
    // Until the server has heard of the change, the game may begin without it.
    const state = this.#ready && this.#unsent ? "Sending your change…" : problem ? `✗ ${problem}` : legal;
    const detail = problem
      ? "If time runs out, your last legal deck is played"
      : changed
        ? `${ins} in, ${outs} out`
        : "No changes";
    return h(
      "div.bottom-bar",
      { key: "bottom-bar" },
      h("p.verdict", { role: "status", class: problem ? "bad" : done && "good" }, h("b", {}, state), [
        detail,
        alone,
        this.#changedElsewhere && ". Changed on another device",
      ]),
      button("Concede the match", () => this.#open("Concede the match?", this.#concession.bind(this)), {
        class: "danger",
      }),
      button("Look at the last game", this.#lookBack),
      button("Undo changes", () => this.#set(this.#played), { disabled: !changed }),
      button(changed ? "Ready with these changes" : "Keep as is", () => this.#send(true), {
        class: "primary",
        disabled: done || Boolean(problem),
      }),
    );
  }

  /** @param {() => void} close */
  #concession(close) {
    const concede = () => this.#request({ type: "concede_match" }) && close();
    return [
      h("p", {}, "Your opponent wins it, and no more games are played."),
      h("div.buttons", {}, button("Play on", close), button("Concede", concede, { class: "danger" })),
    ];
  }
}

/** @param {TableStatus & Arrival} table */
function timer(table) {
  if (table.ends_in == null) return null;
  const left = remaining(table.ends_in, table);
  return h(
    "p.time-left",
    { role: "timer", class: left < HURRY_MS && "short" },
    h("b", {}, formatClock(left)),
    h("small", {}, "until the next game"),
  );
}
