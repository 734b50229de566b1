/** One draft, from its empty seats to its replay. */

/** @import {DraftStatus, Reply} from "../generated/replies.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {Socket} from "../socket.js" */
import { ImageFinder } from "../cards/images.js";
import { printedFaces } from "../decks/cards.js";
import { button, counted, h } from "../dom.js";
import { saveSent } from "../downloads.js";
import { homeLink, lobby, logo } from "../lobby/page.js";
import { failure, warning } from "../widgets/fields.js";
import { Building } from "./building.js";
import { Fairness } from "./fairness.js";
import { LookingBack } from "./looking_back.js";
import { Picking } from "./picking.js";
import { KnownCards } from "./pool.js";
import { noteDraft } from "./recent.js";
import { Seating } from "./seating.js";

const RESTORED =
  "The server was restored from a backup, and this draft's packs may no longer be secret. Its audit will say “unverified”.";

export class DraftPage {
  #socket;
  #id;
  /** @type {(DraftStatus & Arrival) | undefined} */
  #status;
  #error = "";
  #cards = new KnownCards();
  #images;
  #fairness;
  #seating;
  #picking;
  #building;
  /** @type {LookingBack | undefined} */
  #lookingBack;

  /** @param {Socket} socket @param {Record<string, string>} fields */
  constructor(socket, { draft, alone, sit }) {
    this.#socket = socket;
    this.#id = draft;
    this.#images = new ImageFinder((request) => socket.send(request));
    this.#fairness = new Fairness(draft);
    this.#seating = new Seating(socket, this.#fairness, { start: alone !== undefined, sit: sit !== undefined });
    // The address may be passed on to friends.
    history.replaceState(null, "", `#draft=${draft}`);
    this.#picking = new Picking(socket, this.#cards, this.#fairness);
    this.#building = new Building(socket, this.#cards, draft);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#images.receive(reply);
    if (reply.type === "welcome" || reply.type === "error") this.#picking.reset();
    if (reply.type === "error" && reply.code === "unavailable") this.#socket.restart();
    if (reply.type === "welcome") this.#socket.send({ type: "join_draft", draft: this.#id });
    else if (reply.type === "error") this.#error = reply.code === "stale_prompt" ? "" : reply.message;
    else if (reply.type === "draft_status") this.#update(reply);
    else if (reply.type === "profile") this.#seating.name = reply.name ?? "";
    else if (reply.type === "deck_suggested") this.#building.suggested(reply.deck);
    else if (reply.type === "picks" && this.#lookingBack) this.#lookingBack.read = reply;
    else if (reply.type === "file") saveSent(reply.name, reply.content);
    else if (reply.type === "draft_cards") {
      this.#cards.learn(reply.cards);
      this.#images.find(reply.cards.flatMap(printedFaces));
    }
  }

  /** @param {DraftStatus} status */
  #update(status) {
    const before = this.#status;
    [this.#status, this.#error] = [{ ...status, arrived: performance.now() }, ""];
    document.title = `${status.you?.awaited && status.stage === "picking" ? "Your pick · " : ""}${status.title} · Tapedeck`;
    const nonce = this.#fairness.receive(status);
    if (nonce) this.#socket.send({ type: "draft_nonce", nonce });
    this.#seating.receive(status);
    this.#building.receive(status);
    if (status.you) noteDraft(status);
    if (status.you && status.tournament && before && !before.tournament) location.hash = tournamentLink(status);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    this.#lookingBack?.press(event);
  }

  draw() {
    const [status, error] = [this.#status, this.#error];
    const you = status?.you;
    if (!status) return lobby({ error, class: "narrow" }, error ? homeLink() : h("p.hint", {}, "Joining…"));
    if (status.stage === "seating") return lobby({ error, class: "narrow" }, this.#seating.draw(status));
    if (!you || status.stage === "shuffling") {
      const words = you ? "Opening the packs…" : "This draft has begun without you.";
      return lobby({ error, class: "narrow" }, h("p.panel", { role: "status" }, words), !you && homeLink());
    }
    const stage = status.stage === "picking" ? this.#picking : this.#building;
    return h(
      "main.draft",
      {},
      h("header", {}, logo(), h("h1", {}, status.title), pod(status), this.#tools(status, you.seat)),
      failure(error),
      warning("restored", status.foreseeable && RESTORED),
      warning("doubt", this.#fairness.doubt),
      this.#lookingBack?.draw(status, () => (this.#lookingBack = undefined)) ?? stage.draw(status, you),
    );
  }

  /** @param {DraftStatus} status @param {number} seat */
  #tools(status, seat) {
    const lookBack = () => (this.#lookingBack = new LookingBack(this.#socket, this.#cards, seat));
    return (
      status.stage !== "picking" &&
      h(
        "div.buttons",
        {},
        status.tournament && h("a.button.primary", { href: tournamentLink(status) }, "Tournament"),
        button("Replay", lookBack),
        button("Receipts", () => this.#fairness.saveReceipts()),
        status.revealed && button("Archive", () => this.#socket.send({ type: "export_draft" })),
      )
    );
  }
}

/** @param {DraftStatus} status */
const tournamentLink = (status) => `#tournament=${status.tournament}`;

/** The seats in the order in which packs go round. @param {DraftStatus} status */
function pod({ seats, you, round, stage }) {
  const items = seats.map(({ name, bot, connected, packs }, seat) => {
    const away = !bot && !connected;
    return h(
      "li",
      { class: [seat === you?.seat && "you", away && "away"] },
      h("bdi", {}, seat === you?.seat ? "You" : name),
      away && " (away)",
      packs > 0 && h("b", { role: "img", "aria-label": counted(packs, "pack") }, packs),
    );
  });
  const props = { class: round % 2 ? "onward" : "backward", "aria-label": "Seats", tabindex: "0" };
  return stage === "picking" && h("ol.draft-seats", props, items);
}
