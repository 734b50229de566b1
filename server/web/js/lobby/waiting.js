/** @import {TableStatus} from "../generated/replies.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {Content} from "../dom.js" */
import { button, h, listed } from "../dom.js";
import { cause, verdict } from "../match/result.js";
import { countdown } from "../match/time.js";
import { link } from "../seats.js";
import { onlyHere, publicLink, shareable } from "./host.js";
import { lobby, seatList, homeLink, tournamentLink } from "./page.js";
import { labels } from "./settings.js";

/** @param {TableStatus} status */
function heading({ result, seats, you }) {
  if (result?.ending === "abandoned") return "This table closed before its first game";
  const names = seats.map(({ name, reserved }) => name ?? reserved ?? "");
  if (result) return `${[verdict(result, names, you), cause(result)].filter(Boolean).join(" ")}, with no game played`;
  if (seats.some((seat) => !seat.name)) return "Waiting for players";
  const away = seats.flatMap(({ name, bot, connected }) => (name && !bot && !connected ? name : []));
  return away.length ? `Waiting for ${listed(away)} to come back` : "Shuffling";
}

/**
 * A table whose first game has not begun.
 * @param {(TableStatus & Arrival) | undefined} status @param {string} error @param {Content} chat
 * @param {() => void} [leave] @param {() => void} [allow] @param {(seat: number) => void} [remove]
 */
export function waitingRoom(status, error, chat, leave, allow, remove) {
  if (!status) return lobby({ error, class: "narrow" }, error && homeLink());
  const { table, invitation, stage, seats, settings, you, tournament, forked_from, round } = status;
  const [watching, over] = [link({ table }), stage === "over"];
  const open = stage === "seating" && settings.listed && seats.some((seat) => !seat.name && !seat.reserved);
  return lobby(
    { error, class: "narrow waiting-room" },
    h(
      "section.panel.waiting",
      {},
      h("h2", { "aria-live": "polite" }, heading(status)),
      labels({ ...status, forked: Boolean(forked_from) }, true),
      seatList(status.format, seats, you, over, you != null && status.host === you ? remove : undefined),
      round?.arrive_in != null &&
        h("p.hint", {}, `Whoever is not here in ${countdown(round.arrive_in, status)} loses this match.`),
      stage === "seating" &&
        status.ends_in != null &&
        h("p.hint", {}, `Unless everybody is here in ${countdown(status.ends_in, status)}, this table closes.`),
      status.assisted_asked && assistedRequest(allow),
      !over && [
        invitation && shareable("Invitation link", link({ table, invitation })),
        settings.spectators && shareable("Link for spectators", watching),
        invitation && onlyHere(publicLink(watching)) && reachNotice(),
        open && you != null && h("p.hint", {}, "The lobby lists this table only while a player has this page open."),
      ],
      h(
        "div.buttons",
        {},
        open && you == null && h("a.button.primary", { href: link({ table, invitation: "" }) }, "Join"),
        round ? tournamentLink(round.tournament, over) : homeLink(),
        leave && you != null && !tournament && !over && button("Give up my seat", leave, { class: "danger" }),
      ),
    ),
    chat,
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
