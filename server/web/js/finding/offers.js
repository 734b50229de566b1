/** Joining a queue, making a challenge, waiting for either, and answering the challenges of others. */

/** @import {OpenChallenge, OwnOffer, OwnOffers} from "../generated/replies.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {FindingPage} from "./page.js" */
import { button, h } from "../dom.js";
import { MAX_NAME } from "../lobby/page.js";
import { countdown } from "../match/time.js";
import { field, submitted } from "../people/parts.js";
import { notificationsCheckbox } from "../table/notifications.js";
import { select } from "../widgets/fields.js";
import { kindText, playerName, ratingText } from "./words.js";

/** @type {Record<string, string>} */
const ENDS = {
  declined: "Your challenge was declined.",
  expired: "Nobody took you up in time.",
  left: "You were away from this page, so you no longer wait for a game.",
};

/** @param {FindingPage} page @param {OwnOffers & Arrival} own */
export function offerPanel(page, own) {
  return h("section.panel.offer", { key: "offer" }, own.offer ? waiting(page, own, own.offer) : choosing(page, own));
}

/** @param {FindingPage} page @param {OwnOffers} own */
function choosing(page, { ended, found }) {
  const { kind, seatForm } = page;
  const disabled = !seatForm.ready() || Boolean(found);
  const options = page.kinds.map((each) => [kindText(each), kindText(each)]);
  const choose = (/** @type {string} */ text) =>
    page.choose(page.kinds.find((each) => kindText(each) === text) ?? kind);
  const rated = page.profile.ratings?.ladders.find(
    ({ format, pod }) => format === kind.format && pod === kind.seats > 2,
  );
  const queue = () => seatForm.task.run(() => page.askByName({ type: "enter_queue", kind }));
  const challenge = submitted(({ name }) => seatForm.task.run(() => page.challenge(name.trim().toWellFormed())));
  const oninput = (/** @type {any} */ event) => (page.typedName = event.target.value);
  return [
    h("h2", {}, "Play a rated match"),
    ENDS[ended ?? ""] && h("p.note", { key: "ended", role: "status" }, ENDS[ended ?? ""]),
    h("label.stacked", { key: "kind" }, "Match", select("Match", options, kindText(kind), choose)),
    button(kind.seats > 2 ? "Find opponents" : "Find an opponent", queue, { key: "queue", class: "primary", disabled }),
    h(
      "p.hint",
      {},
      rated ? `Your rating is ${ratingText(rated)}. ` : "You start at a rating of 1500. ",
      "Each player has 25 minutes, and 30 seconds more a turn.",
    ),
    h(
      "form.share",
      { onsubmit: challenge },
      field("Or challenge by name", "name", { value: page.typedName, oninput, maxlength: MAX_NAME }),
      h("button", { disabled: !page.canChallenge }, "Challenge"),
    ),
  ];
}

/** @param {FindingPage} page @param {Arrival} own @param {OwnOffer} offer */
function waiting(page, own, { kind, to, ends_in: ends }) {
  return [
    h("h2.seeking", { key: "waiting", role: "status" }, to ? ["Waiting for ", playerName(to)] : "Looking for a game"),
    h("p", {}, h("b", {}, kindText(kind))),
    h(
      "p.hint",
      {},
      to
        ? `Your challenge ends in ${countdown(ends, own)}. `
        : "Players near your rating come first, and after a minute anybody will do. ",
      "Keep this page open, and it brings you to your table.",
    ),
    notificationsCheckbox("Notify me if I am in another tab"),
    button(to ? "Withdraw the challenge" : "Leave the queue", () => page.act({ type: "withdraw" }), { key: "queue" }),
  ];
}

/** @param {OpenChallenge} challenge */
export const challengeText = (challenge) => [
  h("b", {}, playerName(challenge.by)),
  ` (${ratingText(challenge)}) challenges you: ${kindText(challenge.kind)}.`,
];

/** @param {FindingPage} page @param {Arrival} own @param {OpenChallenge} challenge */
export function challengeNote(page, own, challenge) {
  const { by, number, kind, ends_in: ends } = challenge;
  const answer = { type: /** @type {const} */ ("answer_challenge"), player: by.player, number };
  const about = (/** @type {string} */ label) => ({ "aria-label": `${label}: ${by.name}'s challenge`, key: label });
  const accept = () => page.seatForm.task.run(() => page.askByName({ ...answer, accept: true }));
  const chooseDeck = async () => {
    if (page.own?.offer) await page.server.ask({ type: "withdraw" });
    page.choose(kind);
  };
  return h(
    "div.note.challenge",
    { key: `challenge ${by.player}` },
    h("p", {}, h("span", { role: "status" }, challengeText(challenge)), " ", h("span.hint", {}, countdown(ends, own))),
    h(
      "div.buttons",
      {},
      kind.format === page.terms.format
        ? button("Accept", accept, { ...about("Accept"), class: "primary", disabled: !page.readyFor(kind) })
        : button("Choose a deck", () => page.seatForm.task.run(chooseDeck), {
            ...about("Choose a deck"),
            class: "primary",
          }),
      button("Decline", () => page.act({ ...answer, accept: false }), about("Decline")),
      button("More…", () => page.show(by), { "aria-label": `More about ${by.name}` }),
    ),
  );
}
