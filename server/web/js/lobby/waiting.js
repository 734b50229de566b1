/** @import {TableStatus} from "../generated/replies.js" */
import { button, h } from "../dom.js";
import { link } from "../seats.js";
import { onlyHere, publicLink, shareable } from "./host.js";
import { lobby, seatList, homeLink } from "./page.js";
import { labels } from "./settings.js";

/** @type {Record<string, string>} */
const HEADINGS = { seating: "Waiting for players", over: "This table closed before its first game" };

/** A table whose first game has not begun. @param {TableStatus | undefined} status @param {string} error @param {() => void} [leave] */
export function waitingRoom(status, error, leave) {
  if (!status) return lobby({ error, class: "narrow" }, error && homeLink());
  const { table, invitation, stage, seats, settings, you, tournament, forked_from } = status;
  const [watching, over] = [link({ table }), stage === "over"];
  const open = stage === "seating" && settings.listed && seats.some((seat) => !seat.name && !seat.reserved);
  return lobby(
    { error, class: "narrow" },
    h(
      "section.panel.waiting",
      {},
      h("h2", { role: "status" }, HEADINGS[stage] ?? "Shuffling, as soon as every player is connected"),
      labels({ ...status, forked: Boolean(forked_from) }, true),
      seatList(seats, you),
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

const reachNotice = () =>
  h(
    "p.note",
    {},
    "These links work only on this computer. For friends elsewhere, start the server with ",
    h("code", {}, "--host 0.0.0.0 --public-url http://ADDRESS:PORT"),
    ".",
  );
