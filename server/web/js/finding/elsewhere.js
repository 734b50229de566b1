/** What the first page and a table show of challenges and ratings. */

/** @import {RatedResult} from "../generated/replies.js" */
/** @import {RequestClient} from "../request_client.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
import { h } from "../dom.js";
import { Stored } from "../stored.js";
import { challengeText } from "./offers.js";
import { signed } from "./words.js";

const FRESH_MS = 3000;
/** The lobby brings a player to a table once. After that they come and go as they like. @type {Stored<string>} */
export const brought = new Stored("found table", sessionStorage);

export const wayToLobby = () =>
  h(
    "section.panel.play-people",
    { key: "find" },
    h("div", {}, h("h2", {}, "Play somebody"), h("p.hint", {}, "Rated matches, challenges and the lobby's chat.")),
    h("a.button", { href: "#find" }, "Find a game"),
  );

/** @param {RequestClient} server */
export function latestChallenge(server) {
  const [challenge] = server.cached({ type: "read_challenges" }, FRESH_MS)?.challenges ?? [];
  return (
    challenge &&
    h(
      "div.note.challenge",
      { key: "challenge" },
      h("p", { role: "status" }, challengeText(challenge)),
      h("a.button.primary", { href: "#find" }, "Answer"),
    )
  );
}

/** What a match did to the player's rating, and the way back to the lobby. @param {Game} game @returns {Addon} */
export function ratingChange(game) {
  /** @type {RatedResult | undefined} */
  let rated;
  /** The result that was last asked about. */
  let asked = "";
  return {
    receive(reply) {
      if (reply.type === "welcome") asked = "";
      if (reply.type === "ratings") rated = reply.matches.find(({ table }) => table === game.id);
      if (reply.type !== "table" || !reply.result || reply.you == null || reply.seats.some(({ bot }) => bot)) return;
      const result = JSON.stringify(reply.result);
      if (result !== asked && game.send({ type: "read_ratings" })) asked = result;
    },
    ending: () => [
      rated && h("a.button", { key: "rating", href: "#player" }, `Rating ${rated.rating} (${signed(rated.change)})`),
      game.table?.result &&
        brought.read() === game.id &&
        h("a.button", { key: "find", href: "#find" }, "Find another game"),
    ],
  };
}
