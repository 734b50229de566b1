/** @import {FoundTable, LobbyStatus, MatchKind, NamedPlayer, OwnOffers, Reply} from "../generated/replies.js" */
/** @import {Arrival, RequestOf} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { afterDrawing, button, counted, h } from "../dom.js";
import { definition, hasCommanders } from "../formats.js";
import { acceptInvitation } from "../lobby/invitation.js";
import { lobby } from "../lobby/page.js";
import { TablePlan } from "../lobby/plan.js";
import { SeatForm } from "../lobby/seat_form.js";
import { USUAL } from "../lobby/settings.js";
import { Stored } from "../stored.js";
import { notify } from "../table/notifications.js";
import { failure } from "../widgets/fields.js";
import { LobbyChat } from "./chat.js";
import { brought } from "./elsewhere.js";
import { challengeNote, offerPanel } from "./offers.js";
import { PersonDialog } from "./person.js";
import { Profile } from "./profile.js";
import { kindText, playerName } from "./words.js";

/** @typedef {RequestOf<"enter_queue" | "challenge" | "withdraw" | "answer_challenge" | "say_in_lobby">} LobbyRequest */

const RETRY_MS = 2000;
const UNRATED = "Rated matches do not allow assisted cards. A table that you create can.";
/** @type {Stored<Required<MatchKind>>} */
const lastKind = new Stored("match kind");

/** The lobby, where people find each other: its queues, challenges and chat. */
export class FindingPage {
  seatForm;
  profile;
  /** @type {(OwnOffers & Arrival) | undefined} */
  own;
  /** Of somebody to challenge. */
  typedName = "";
  /** @type {LobbyStatus | undefined} */
  #status;
  #plan = new TablePlan();
  #chosen = lastKind.read();
  #chat = new LobbyChat();
  /** @type {PersonDialog | undefined} */
  #dialog;
  #refusal = "";
  /** The name that the lobby was last told to look up. @type {string | null | undefined} */
  #joinedAs;
  /** The id of a player whose profile led here, until they have been shown. */
  #sought;

  /** @param {Socket} socket @param {string} [sought] */
  constructor(socket, sought) {
    this.seatForm = new SeatForm(
      socket,
      () => this.terms,
      () => ({ text: UNRATED }),
    );
    this.profile = new Profile(this.server);
    this.#sought = sought ? new Profile(this.server, sought) : undefined;
  }

  get server() {
    return this.seatForm.server;
  }

  /** Those that the chosen format has. @returns {Required<MatchKind>[]} */
  get kinds() {
    const { format } = this.#plan;
    const { least, most } = definition(format).seats;
    return Array.from({ length: most - least + 1 }, (_, more) => least + more).flatMap((seats) => {
      /** @type {(1 | 3)[]} */
      const lengths = seats === 2 && !hasCommanders(format) ? [1, 3] : [1];
      return lengths.map((best_of) => ({ format, seats, best_of }));
    });
  }

  get kind() {
    const { kinds } = this;
    const usual = kinds.find(({ seats }) => seats === definition(this.#plan.format).seats.usual) ?? kinds[0];
    return kinds.find((each) => this.#chosen && kindText(each) === kindText(this.#chosen)) ?? usual;
  }

  get duel() {
    return { ...this.kind, seats: 2 };
  }

  get canChallenge() {
    return this.seatForm.ready() && this.kinds[0].seats === 2;
  }

  /** What the deck must be fit for. */
  get terms() {
    return termsOf((this.own?.offer ?? this.own?.found)?.kind ?? this.kind);
  }

  /** @param {MatchKind} kind */
  readyFor(kind) {
    return this.seatForm.ready(termsOf(kind));
  }

  /** @param {MatchKind} kind */
  choose({ format, seats = 2, best_of = 1 }) {
    localStorage.setItem("format", (this.#plan.format = format));
    lastKind.write((this.#chosen = { format, seats, best_of }));
  }

  /** @param {NamedPlayer} person */
  show(person) {
    this.#dialog = new PersonDialog(this, person, () => (this.#dialog = undefined));
  }

  /** @param {LobbyRequest} request */
  act(request) {
    this.seatForm.task.run(() => this.server.ask(request));
  }

  /** For what shows the player's name to others. @param {LobbyRequest} request */
  async askByName(request) {
    const { player } = this.seatForm;
    await player.keepName();
    if (player.profile?.name === null) await player.change({ type: "set_name", name: player.name });
    await this.server.ask(request);
  }

  /** @param {string} player An id or a name. */
  challenge(player) {
    return this.askByName({ type: "challenge", player, kind: this.duel });
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.server.receive(reply);
    this.#chat.receive(reply);
    if (reply.type === "lobby") this.#status = reply;
    if (reply.type === "own_offers") this.#hear(reply);
    const renamed = reply.type === "profile" && this.#joinedAs !== undefined && reply.name !== this.#joinedAs;
    if (reply.type === "profile") this.#joinedAs = reply.name;
    if (reply.type === "welcome" || renamed) this.#join();
  }

  #join() {
    this.server.ask({ type: "join_lobby" }).then(
      () => (this.#refusal = ""),
      ({ message, code }) => {
        this.#refusal = code ? message : "";
        if (code === "unavailable" || code === "rate_limited") setTimeout(() => this.#join(), RETRY_MS);
      },
    );
  }

  /** A hidden page is not drawn, so this acts as the frame arrives. @param {OwnOffers} own */
  #hear(own) {
    const [before, now] = [this.own && newsIn(this.own), newsIn(own)];
    this.own = { ...own, arrived: performance.now() };
    document.title = now ? `● ${now} · Tapedeck` : "Tapedeck";
    if (now && now !== before && !document.hasFocus()) notify(now);
  }

  /** @param {FoundTable} found */
  #goTo({ table, kind: { format }, settings }) {
    const { collection, deck = "" } = this.seatForm;
    const choice = collection.choice(deck, format);
    brought.write(table);
    acceptInvitation(
      { type: "table_created", table, invitation: "" },
      choice ? { terms: { format, settings }, deck: choice } : undefined,
    );
  }

  draw() {
    const { seatForm, own } = this;
    const { found, offer, challenges = [] } = own ?? {};
    const { collection, deck } = seatForm;
    // Nobody is seated while they are away, since a hidden page is not drawn.
    if (found && brought.read() !== found.table && deck && collection.choice(deck, found.kind.format))
      afterDrawing(() => this.#goTo(found));
    if (this.#sought?.ratings) {
      this.show(this.#sought.ratings.of);
      this.#sought = undefined;
      history.replaceState(null, "", "#find");
    }
    const tools = [h("a.button.to-profile", { href: "#player" }, "My ratings"), seatForm.player.draw()];
    return lobby(
      { tools, class: "finding" },
      h(
        "div.news",
        { key: "news" },
        failure(seatForm.error || this.#refusal || this.#sought?.refusal),
        found &&
          h(
            "div.note.challenge",
            { key: "found" },
            h("p", { role: "status" }, `Your table is ready: ${kindText(found.kind)}.`),
            button("Go to your table", () => this.#goTo(found), { class: "primary" }),
          ),
        own && challenges.map((challenge) => challengeNote(this, own, challenge)),
      ),
      h("fieldset.own-deck", { key: "deck", disabled: Boolean(offer) }, seatForm.draw(this.#plan.formatField())),
      own &&
        h(
          "div.thirds",
          { key: "thirds" },
          h("div", {}, offerPanel(this, own), this.#queues()),
          this.#chat.draw(this),
          this.#players(),
        ),
      this.#dialog?.draw(),
    );
  }

  #queues() {
    const { queues = [] } = this.#status ?? {};
    const rows = queues.map(({ kind, waiting }) => {
      const [text, own] = [kindText(kind), this.own?.offer];
      const offered = !own && text !== kindText(this.kind);
      return h(
        "li",
        { key: text },
        h("div", {}, h("b", {}, text), h("p.hint", {}, `${waiting} waiting`)),
        offered && button("Choose", () => this.choose(kind), { "aria-label": `Choose ${text}` }),
      );
    });
    return h(
      "section.panel.queues",
      { key: "queues" },
      h("h2", {}, "In the queues"),
      rows.length ? h("ul.item-list", {}, rows) : h("p.hint", {}, "Nobody is waiting just now."),
    );
  }

  #players() {
    const { present = 0, players = [] } = this.#status ?? {};
    const rows = players
      .toSorted((a, b) => a.name.localeCompare(b.name))
      .map((person) =>
        h(
          "li",
          { key: person.player },
          h(
            "button",
            { type: "button", onclick: () => this.show(person) },
            playerName(person),
            person.player === this.own?.player && h("small", {}, " you"),
          ),
        ),
      );
    const unlisted = present - players.length;
    return h(
      "section.panel.present",
      { key: "present" },
      h("h2", {}, "Here now"),
      h("ul", {}, rows),
      unlisted > 0 &&
        h("p.hint", {}, rows.length ? `And ${counted(unlisted, "other")}.` : `${counted(unlisted, "guest")}.`),
    );
  }
}

/** @param {MatchKind} kind */
const termsOf = ({ format, best_of = 1 }) => ({ format, settings: { ...USUAL, best_of } });

/** @param {OwnOffers} own */
const newsIn = ({ found, challenges = [] }) =>
  found ? "Your match is ready" : challenges.length ? `${challenges[0].by.name} challenges you` : "";
