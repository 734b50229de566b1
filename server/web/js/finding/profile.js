/** A player's ratings and their latest rated matches. */

/** @import {LadderRating, RatedResult, Reply} from "../generated/replies.js" */
/** @import {Socket} from "../socket.js" */
import { button, h } from "../dom.js";
import { formatName } from "../formats.js";
import { shareable } from "../lobby/host.js";
import { lobby } from "../lobby/page.js";
import { day } from "../people/parts.js";
import { checked } from "../protocol.js";
import { replayLink } from "../replay/link.js";
import { RequestClient } from "../request_client.js";
import { link } from "../seats.js";
import { failure } from "../widgets/fields.js";
import { playerName, ratingText, signed } from "./words.js";

const FRESH_MS = 10_000;
/** @type {Record<string, string>} */
const RESULTS = { win: "Won", loss: "Lost", draw: "Drew", no_result: "No result" };
const PROVISIONAL = "A rating has a ? for its first 10 matches.";
const NONE = "No rated match yet. Matches between people are rated, and everybody starts at 1500.";

export class Profile {
  #server;
  #player;
  /** Where each page after the first began. @type {string[]} */
  #turned = [];

  /** @param {RequestClient} server @param {string} [player] By default, this browser's. */
  constructor(server, player) {
    this.#server = server;
    this.#player = player;
  }

  get #request() {
    return checked({ type: "read_ratings", player: this.#player, after: this.#turned.at(-1) });
  }

  get ratings() {
    return this.#server.cached(this.#request, FRESH_MS);
  }

  get refusal() {
    return this.#server.refusal(this.#request);
  }

  drawLadders() {
    const { ladders, updating } = this.ratings ?? {};
    if (!ladders) return failure(this.refusal);
    return [
      ladders.length ? h("ul.ladders", {}, ladders.map(ladder)) : h("p.hint", {}, NONE),
      ladders.some(({ provisional }) => provisional) && h("p.hint", {}, PROVISIONAL),
      updating && h("p.hint", { role: "status" }, "Some results are still being worked in."),
    ];
  }

  drawMatches() {
    const [turned, { matches = [], next } = {}] = [this.#turned, this.ratings];
    const pages = [
      button("Newer", () => turned.pop(), { disabled: !turned.length }),
      h("span", {}, `Page ${turned.length + 1}`),
      button("Older", () => next && turned.at(-1) !== next && turned.push(next), { disabled: !next }),
    ];
    return [
      h("ol.item-list.rated-matches", {}, matches.map(match)),
      (next || turned.length > 0) && h("div.pages", {}, pages),
    ];
  }
}

/** @param {LadderRating} rated */
const ladder = (rated) =>
  h(
    "li",
    {},
    h("span.caption", {}, `${formatName(rated.format)} ${rated.pod ? "pods" : "duels"}`),
    h("b", {}, ratingText(rated)),
    h("span.hint", {}, `${rated.wins} won, ${rated.losses} lost${rated.draws ? `, ${rated.draws} drawn` : ""}`),
  );

/** @param {RatedResult} rated */
function match({ at, format, opponents, result, rating, change, table }) {
  const names = opponents.map((other, place) => [
    place > 0 && ", ",
    other.player ? h("a", { href: link({ player: other.player }) }, playerName(other)) : playerName(other),
  ]);
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("p", {}, h("b", {}, RESULTS[result]), " against ", names),
      h("p.hint", {}, `${formatName(format)} · ${day(at)}`),
    ),
    h("p.rating-after", {}, rating, h("span", { class: change > 0 ? "up" : change < 0 && "down" }, signed(change))),
    table && h("a.button", { href: replayLink({ game: table }) }, "Replay"),
  );
}

export class ProfilePage {
  #server;
  #profile;

  /** @param {Socket} socket @param {string} player Empty for one's own. */
  constructor(socket, player) {
    this.#server = new RequestClient(socket);
    this.#profile = new Profile(this.#server, player || undefined);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#server.receive(reply);
  }

  draw() {
    const profile = this.#profile;
    const { ratings } = profile;
    const tools = h("a.button", { href: "#find" }, "Find a game");
    if (!ratings) return lobby({ error: profile.refusal, tools, class: "narrow profile" });
    const { of, you, matches } = ratings;
    return lobby(
      { tools, class: "narrow profile" },
      h(
        "section.panel",
        {},
        h(
          "div.profile-heading",
          {},
          h("h2", {}, playerName(of)),
          !you && h("a.button.primary", { href: link({ find: "", challenge: of.player }) }, "Challenge"),
        ),
        profile.drawLadders(),
        you && shareable("Link to your profile", link({ player: of.player })),
      ),
      matches.length > 0 && h("section.panel", {}, h("h2", {}, "Rated matches"), profile.drawMatches()),
    );
  }
}
