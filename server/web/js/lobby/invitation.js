/** @import {Invited, Reply, TableCreated} from "../generated/replies.js" */
/** @import {Terms} from "./deck_collection.js" */
/** @import {DeckChoice} from "./seat_form.js" */
/** @import {Socket} from "../socket.js" */
import { button, h, listed } from "../dom.js";
import { definition, formatName, USUAL_FORMAT, withArticle } from "../formats.js";
import { checked } from "../protocol.js";
import { link, sitDown } from "../seats.js";
import { teams } from "../teams.js";
import { SeatForm } from "./seat_form.js";
import { lobby, seatList, homeLink } from "./page.js";
import { labels, USUAL } from "./settings.js";

const FRESH_MS = 3000;

/** @typedef {{terms: Terms, deck: DeckChoice}} Agreed */

/** It is not in the link, so no link can seat anybody. @type {(Agreed & TableCreated) | undefined} */
let accepted;

/** Goes to the invitation, and sits down if all is agreed already. @param {TableCreated} created @param {Agreed} [agreed] */
export function acceptInvitation(created, agreed) {
  accepted = agreed && { ...created, ...agreed };
  location.assign(link({ table: created.table, invitation: created.invitation }));
}

/** Where an invitation, or an open table's entry in the lobby, leads. */
export class InvitationPage {
  #request;
  #seatForm;

  /** @param {Socket} socket @param {string} table @param {string} invitation */
  constructor(socket, table, invitation) {
    this.#request = checked({ type: "read_invitation", table, invitation });
    this.#seatForm = new SeatForm(
      socket,
      () => this.#invited ?? { format: USUAL_FORMAT, settings: USUAL },
      () => this.#remedy(),
    );
  }

  #remedy() {
    const { server, task } = this.#seatForm;
    const { table, invitation } = this.#request;
    const refused = "This table does not allow assisted cards, which you would play partly by hand.";
    if (!this.#invited?.may_ask_assisted) return { text: `${refused} One that you create can.` };
    if (this.#invited.assisted_asked) return { text: "The host has been asked to allow assisted cards. Wait here." };
    const ask = async () =>
      server.learn(this.#request, await server.ask({ type: "ask_assisted", table, invitation }), FRESH_MS);
    return {
      text: `${refused} Its host can allow them, and is not told which cards.`,
      button: button("Ask the host", () => task.run(ask)),
    };
  }

  /** @returns {Invited | undefined} */
  get #invited() {
    return this.#seatForm.server.cached(this.#request, FRESH_MS);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.#seatForm.server.receive(reply);
    if (reply.type !== "invited") return;
    const { table, you } = reply;
    if (you != null) sitDown({ table, seat: you });
    else if (accepted?.table === table) {
      const { invitation, terms, deck } = accepted;
      this.#seatForm.task.run(() => this.#seatForm.takeSeatWith(table, invitation, terms, deck));
    }
    accepted = undefined;
  }

  /** @param {string} refusal */
  #refused(refusal) {
    const { table } = this.#request;
    const { server } = this.#seatForm;
    const request = checked({ type: "watchable", table });
    const watchable = server.cached(request);
    // The buttons wait for the answer, or Watch would appear under a finger on its way to the other.
    const known = watchable || server.refusal(request);
    const ways = known && h("div.buttons", {}, watchable?.allowed && watchLink(table), homeLink());
    return lobby({ error: refusal, class: "narrow" }, ways);
  }

  draw() {
    const [seatForm, invited] = [this.#seatForm, this.#invited];
    const { table, invitation = "" } = this.#request;
    const refusal = !seatForm.task.busy && seatForm.server.refusal(this.#request);
    if (refusal) return this.#refused(refusal);
    if (!invited) return lobby({});
    const { format, settings, seats, name, deck_locked: locked, host_away: away } = invited;
    const sit = (/** @type {number | undefined} */ team) =>
      seatForm.task.run(() =>
        locked
          ? seatForm.takeSeatWith(table, invitation, invited)
          : seatForm.takeSeat(table, invitation, invited, team),
      );
    const disabled = (away && !invitation) || (locked ? seatForm.task.busy : !seatForm.ready());
    const meanwhile = invitation ? "You can sit down and wait." : "You can take a seat as soon as they are back.";
    return lobby(
      { error: seatForm.error, tools: seatForm.player.draw(name) },
      h(
        "section.panel.invitation",
        { key: "invitation" },
        h(
          "div",
          {},
          h("h2", {}, `You are invited to ${withArticle(formatName(format))} table`),
          labels(invited, true),
          seatList(
            format,
            seats.map((name) => ({ name })),
          ),
          away && h("p.note", { role: "status" }, `This table's host is away. ${meanwhile}`),
          name && h("p", {}, "This seat is reserved for ", h("b", {}, name), "."),
          locked && h("p", {}, "The seat comes with its cards, so you choose no deck."),
          settings.assisted &&
            h("p.hint", {}, "Decks may hold cards that their controller carries out partly by hand."),
        ),
        h(
          "div.buttons",
          {},
          waysToSit(invited).map(([label, team]) => button(label, () => sit(team), { class: "primary", disabled })),
          settings.spectators && watchLink(table),
        ),
      ),
      !locked && seatForm.draw(),
    );
  }
}

/** A guest chooses their team while both have room. @param {Invited} invited @returns {[string, number?][]} */
function waysToSit({ format, seats, name, deck_locked }) {
  const { team_size } = definition(format);
  const seated = teams(seats.length, team_size).map((team) => team.flatMap((seat) => seats[seat] ?? []));
  const choosing = team_size > 1 && !name && !deck_locked && seated.every((names) => names.length < team_size);
  if (!choosing || !seated.flat().length) return [["Take a seat"]];
  return seated.map((names, team) => [
    names.length ? `Play with ${listed(names)}` : `Play against ${listed(seated.flat())}`,
    team,
  ]);
}

/** @param {string} table */
const watchLink = (table) => h("a.button", { href: link({ table }) }, "Watch");
