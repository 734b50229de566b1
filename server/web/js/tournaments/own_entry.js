/** What a tournament's page says to one player, and what they can do. */

/** @import {Content} from "../dom.js" */
/** @import {Status, TournamentPage} from "./page.js" */
import { button, counted, h, listed } from "../dom.js";

const LOCKING =
  "Your list is checked now, and locked when you are first paired. Once the tournament is over, its organiser and " +
  "players can see your list and all of your games.";

/** @param {TournamentPage} page @param {Status} status @param {boolean} choosing */
export function ownPanel(page, status, choosing) {
  const { entrant, admitted } = page.own;
  if (choosing) return registration(page, status);
  const choose = () => (page.choosingDeck = true);
  if (entrant == null) {
    const late = status.stage === "playing";
    const text = late ? "You can still enter, with no points, from the next round." : "Choose a deck to take part.";
    const enter = button(late ? "Enter late" : "Register", choose, { class: !page.own.organiser && "primary" });
    return admitted && panel(page.own.organiser ? "Play as well" : "Play in this tournament", h("p", {}, text), enter);
  }
  const { presence } = status.players[entrant];
  const place = status.standings.findIndex((row) => row.entrant === entrant);
  const [heading, text, action] = situation(page, status, entrant);
  const leave = () => page.confirm("Drop from the tournament?", dropping(page), "Drop", { type: "drop" });
  const live = status.stage !== "over";
  const staying = presence === "active" || presence === "expected";
  return panel(
    heading,
    text && h("p", {}, text),
    h(
      "p.hint",
      {},
      place >= 0 &&
        status.plan.structure !== "elimination" &&
        `Place ${place + 1} of ${status.standings.length}, with ${counted(status.standings[place].points, "point")}. `,
      "Your deck is ",
      h("bdi", {}, page.own.deck),
      page.own.deck_locked && live ? ", and it is locked." : ".",
    ),
    action,
    live &&
      staying &&
      h(
        "div.buttons",
        {},
        admitted && !page.own.deck_locked && button("Change deck", choose),
        (status.more_rounds || !status.round) && button("Drop", leave, { class: "danger" }),
      ),
  );
}

/** @param {string} heading @param {...Content} content */
const panel = (heading, ...content) =>
  h("section.panel.own-entry", { key: "own" }, h("h2", { "aria-live": "polite" }, heading), ...content);

/** @param {TournamentPage} page */
const dropping = ({ own }) =>
  `You will not be paired again, and your results stand.${own.table ? " You still play or concede this round's match." : ""}`;

/** @param {TournamentPage} page @param {Status} status @param {number} entrant @returns {[string, Content?, Content?]} */
function situation(page, status, entrant) {
  const { stage, round, players, more_rounds: more } = status;
  const { presence } = players[entrant];
  const pairing = round?.pairings.find((each) => each.players.includes(entrant));
  const primary = (/** @type {string} */ label, /** @type {() => void} */ run) =>
    button(label, run, { class: "primary", disabled: page.seatForm.task.busy });
  const back = (/** @type {string} */ label) =>
    page.own.admitted && primary(label, () => page.act({ type: "check_in" }));
  if (stage === "over") return [status.standings[0]?.entrant === entrant ? "You have won" : "The tournament is over"];
  if (page.own.table && pairing) {
    const others = pairing.players.filter((each) => each !== entrant).map((each) => players[each].name);
    const go = primary("Go to your table", () => page.goToTable());
    return [`You play at table ${pairing.number}`, ["Against ", h("bdi", {}, listed(others)), "."], go];
  }
  if (presence === "expected")
    return ["You have not checked in", "Only those who check in are paired.", back("Check in")];
  if (presence === "dropped") return ["You have dropped", "", back("Come back")];
  if (presence === "absent") return ["You missed your match", "You lost it, and were dropped.", back("Come back")];
  if (presence === "removed") return ["The organiser has removed you"];
  const stay = "Keep this page open, and it brings you to your table.";
  if (!round) return [stage === "check_in" ? "You have checked in" : "You are registered", stay];
  const outcome = pairing?.result?.outcomes[pairing.players.indexOf(entrant)];
  if (round.elimination && (!pairing || outcome === "loss")) return ["You are out of the running"];
  if (round.elimination && outcome === "draw") return ["You drew this round", "The higher seed goes on."];
  const news = { win: "You won this round", loss: "You lost this round", draw: "You drew this round" };
  const heading =
    pairing && !pairing.table ? "You have a bye" : outcome ? news[outcome] : "You play from the next round";
  return [heading, more ? stay : "This is the last round."];
}

/** @param {TournamentPage} page @param {Status} status */
function registration(page, { plan }) {
  const { seatForm } = page;
  const { player, collection, server } = seatForm;
  const register = async () => {
    await player.keepName();
    if (!player.profile?.name) await player.change({ type: "set_name", name: player.name });
    await server.ask({ type: "register", deck: collection.choice(seatForm.deck ?? "", plan.format) ?? "" });
    page.choosingDeck = false;
  };
  return h(
    "section.panel.registration",
    { key: "registration" },
    h("div.name", {}, player.draw()),
    h("p.hint", {}, LOCKING),
    h(
      "div.buttons",
      {},
      button("Cancel", () => (page.choosingDeck = false)),
      button("Register this deck", () => seatForm.task.run(register), {
        class: "primary",
        disabled: !seatForm.ready(),
      }),
    ),
  );
}
