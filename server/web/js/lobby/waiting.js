/** @import {TableStatus} from "../generated/replies.js" */
import { button, h } from "../dom.js";
import { link } from "../seats.js";
import { onlyHere, publicLink, shareable } from "./host.js";
import { lobby, seatList, homeLink } from "./page.js";
import { labels } from "./settings.js";

/** @type {Record<string, string>} */
const HEADINGS = { seating: "Waiting for players", over: "This table closed before its first game" };

/**
 * A table whose first game has not begun.
 * @param {TableStatus | undefined} status @param {string} error @param {() => void} [leave] @param {() => void} [allow]
 */
export function waitingRoom(status, error, leave, allow) {
  if (!status) return lobby({ error, class: "narrow" }, error && homeLink());
  const { table, invitation, stage, seats, settings, you, tournament, forked_from } = status;
  const [watching, over] = [link({ table }), stage === "over"];
  const open = stage === "seating" && settings.listed && seats.some((seat) => !seat.name && !seat.reserved);
  return lobby(
    { error, class: "narrow" },
    h(
      "section.panel.waiting",
      {},
      h("h2", { "aria-live": "polite" }, HEADINGS[stage] ?? "Shuffling, as soon as every player is connected"),
      labels({ ...status, forked: Boolean(forked_from) }, true),
      seatList(seats, you),
      status.assisted_asked && assistedRequest(allow),
      !over && [
        invitation && shareable("Invitation link", link({ table, invitation })),
        settings.spectators && shareable("Link for spectators", watching),
        invitation && onlyHere(publicLink(watching)) && reachNotice(),
        open && you != null && h("p.hint", {}, "The lobby lists this table for as long as a player keeps it open."),
      ],
      h(
        "div.buttons",
        {},
        open && you == null && h("a.button.primary", { href: link({ table, invitation: "" }) }, "Join"),
        homeLink(),
        leave && you != null && !tournament && !over && button("Give up my seat", leave, { class: "danger" }),
      ),
    ),
  );
}

/** @param {() => void} [allow] */
const assistedRequest = (allow) =>
  h(
    "div.note",
    { key: "assisted", role: "status" },
    h(
      "p",
      {},
      "A guest's deck has cards that are not fully supported. If you allow assisted cards, each player may carry such ",
      "cards out by hand, in sight of everybody.",
    ),
    allow ? button("Allow assisted cards", allow) : h("p", {}, "You can allow them on the device where you sat down."),
  );

const reachNotice = () =>
  h(
    "p.note",
    {},
    "These links work only on this computer. For friends elsewhere, start the server with ",
    h("code", {}, "--host 0.0.0.0 --public-url http://ADDRESS:PORT"),
    ".",
  );
