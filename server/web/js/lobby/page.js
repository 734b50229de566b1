/** What the pages before and between games share. */

/** @import {SeatStatus} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
import { button, h } from "../dom.js";
import { definition } from "../formats.js";
import { teams } from "../teams.js";
import { link } from "../seats.js";
import { failure } from "../widgets/fields.js";

export const MAX_NAME = 40;

export const logo = () => h("a.logo", { href: "#" }, h("img", { src: "icon.svg", alt: "" }), "Tapedeck");

/** A whole page. @param {{error?: string, tools?: Content, class?: string}} top @param {...Content} content */
export function lobby({ error, tools, class: kind }, ...content) {
  return h(
    "main.lobby",
    { class: kind },
    h("h1.for-screen-readers", {}, "Tapedeck"),
    h("header", {}, logo(), h("p", {}, "Magic: The Gathering, with every game on tape."), tools),
    failure(error),
    ...content,
    h(
      "footer",
      {},
      h("a", { href: "#judge" }, "Judge's desk"),
      "Tapedeck is unofficial Fan Content permitted under the Fan Content Policy. Not approved/endorsed by Wizards. ",
      "Portions of the materials used are property of Wizards of the Coast. ©Wizards of the Coast LLC.",
    ),
  );
}

export const homeLink = () => h("a.button", { href: "#" }, "Back to the first page");

/** @param {string} tournament @param {boolean} primary */
export const tournamentLink = (tournament, primary) =>
  h("a.button", { href: link({ tournament }), class: primary && "primary" }, "Back to the tournament");

/**
 * @param {string} format @param {Partial<SeatStatus>[]} seats @param {number | null} [you] @param {boolean} [over] Nobody is waited for any more.
 * @param {(seat: number) => void} [remove] For the table's host.
 */
export function seatList(format, seats, you, over, remove) {
  const row = (/** @type {Partial<SeatStatus>} */ seat, /** @type {number} */ at) => {
    const away = seat.name && !seat.bot && seat.connected === false;
    const missing = over && !seat.name && seat.reserved;
    const note = at === you ? "you" : missing ? "did not come" : away ? "not connected" : "";
    const name = seat.name || missing || (seat.reserved ? `Waiting for ${seat.reserved}` : "Open seat");
    const removable = remove && seat.name && !seat.bot && at !== you;
    return h(
      "li",
      { class: !seat.name && "open" },
      h("bdi", { class: seat.claimed && "claimed" }, name),
      note && h("small", {}, note),
      removable && button("Remove", () => remove(at), { "aria-label": `Remove ${name}` }),
    );
  };
  const rows = seats.map(row);
  const { team_size } = definition(format);
  if (team_size === 1) return h("ol.seat-list", {}, rows);
  const [first, second] = teams(seats.length, team_size).map((team, at) =>
    h(
      "ol.seat-list",
      { "aria-label": `Team ${at + 1}` },
      team.map((seat) => rows[seat]),
    ),
  );
  return h("div.seat-teams", {}, first, h("span", {}, "against"), second);
}
