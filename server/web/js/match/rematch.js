/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {SeatStatus} from "../generated/replies.js" */
/** @import {DeckChoice} from "../lobby/seat_form.js" */
import { button, h, listed } from "../dom.js";
import { acceptInvitation } from "../lobby/invitation.js";
import { seatingIn, seatRecord } from "../seats.js";
import { Stored } from "../stored.js";
import { banner } from "../widgets/banner.js";
import { checkbox } from "../widgets/fields.js";

/** @param {SeatStatus[]} seats @param {string} one @param {string} several */
const sentence = (seats, one, several) =>
  seats.length > 0 && `${listed(seats.map(({ name }) => name ?? ""))} ${seats.length > 1 ? several : one}. `;

/** Another match between the same players. @param {Game} game @returns {Addon} */
export function rematch(game) {
  /** @type {Stored<{asked: boolean, changingDeck: boolean}>} */
  const stored = new Stored(`rematch/${game.id}`, sessionStorage);
  /** In this tab. */
  let { asked = false, changingDeck = false } = stored.read() ?? {};
  const keep = () => stored.write({ asked, changingDeck });
  const possible = () =>
    game.you !== null && game.table?.stage === "over" && !game.table.tournament && !game.table.forked_from;

  /** Only the device that sat down knows it. Any other lets the player choose. @returns {DeckChoice | undefined} */
  function lastDeck() {
    const seating = seatingIn(seatRecord(game.id, game.you ?? -1).receipts);
    return (seating && JSON.parse(seating.text).sent) ?? undefined;
  }

  /** @param {boolean} wanted */
  function ask(wanted) {
    if (game.send({ type: "rematch", wanted })) asked = wanted;
    keep();
  }

  return {
    receive(reply) {
      if (!asked || !possible()) return;
      // The server forgets a request with its connection. Each connection to a finished match brings one snapshot.
      if (reply.type === "snapshot") ask(true);
      if (reply.type === "table_created") {
        stored.write(undefined);
        const deck = changingDeck ? undefined : lastDeck();
        acceptInvitation(reply, deck && game.table ? { terms: game.table, deck } : undefined);
      }
      if (reply.type === "error") {
        asked = Boolean(game.table?.seats[game.you ?? -1].wants_rematch);
        keep();
      }
    },

    ending: () => possible() && button("Rematch", () => ask(true), { key: "rematch", disabled: asked }),

    banner() {
      const others = game.table?.seats.filter((seat, at) => !seat.bot && at !== game.you) ?? [];
      const [asking, gone] = [others.filter((seat) => seat.wants_rematch), others.filter((seat) => !seat.connected)];
      if (!possible() || !others.length || !(asked || asking.length)) return null;
      const news = [
        asked ? "You have asked for a rematch. " : sentence(asking, "asks for a rematch", "ask for a rematch"),
        sentence(gone, "has left the table", "have left the table"),
      ];
      return banner(
        "rematch",
        h("span", { role: "status" }, news),
        checkbox("Change my deck", changingDeck, (on) => ((changingDeck = on), keep())),
        asked ? button("Cancel", () => ask(false)) : button("Accept", () => ask(true), { class: "primary" }),
      );
    },
  };
}
