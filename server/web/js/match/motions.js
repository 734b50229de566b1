/** What the players can agree on: takebacks, draws, pauses, and ways past an absent player or a fault. */

/** @import {Motion, OpenMotion, TableStatus, TableView} from "../generated/replies.js" */
/** @import {Propose} from "../generated/requests.js" */
/** @import {Arrival} from "../protocol.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {TableUi} from "../table/table_ui.js" */
import { button, counted, h, listed } from "../dom.js";
import { faceOf } from "../protocol.js";
import { alert, banner } from "../widgets/banner.js";
import { dialog } from "../widgets/dialogs.js";
import { noteQuestion, unlessHasty } from "../widgets/haste.js";
import { formatClock, countdown, remaining } from "./time.js";

/** @typedef {Omit<Propose, "type" | "motion">} Details */

const PAUSES = [2, 5, 10, 30];

/** What follows "Ann asks". @type {Record<Motion, (motion: OpenMotion, table: TableStatus) => string>} */
const MOTION_TEXTS = {
  takeback: ({ back = "action", turn }) =>
    back === "turn"
      ? `to go back to the start of turn ${turn}`
      : `to take back the last ${back}${turn ? `, in turn ${turn}` : ""}`,
  draw: () => "for a draw",
  pause: ({ minutes = 0 }) => `for a pause of ${counted(minutes, "minute")}`,
  resume: () => "to end the pause",
  remove: ({ seat = 0 }, { seats }) =>
    `to remove ${seats[seat].name}, who ${seats[seat].connected ? "does not answer" : "is disconnected"}`,
  assist: ({ card }) => `to go on with ${card} played by hand`,
  no_result: () => "to end the match with no result",
};

/** The stack's cards first, then the newest: the likeliest to be at fault. @param {TableView} view */
function cardsByLikelyFault(view) {
  const objects = [...Object.values(view.objects), ...view.stack.map((id) => view.objects[id])].reverse();
  const cards = objects.map((object) => view.objects[object.source ?? -1] ?? object).filter(({ kind }) => !kind);
  return [
    ...new Set(cards.flatMap((card) => (view.faces[card.face ?? -1]?.name ? (faceOf(view, card).name ?? []) : []))),
  ];
}

/** @param {Game} game @param {TableUi} ui @returns {Addon} */
export function motions(game, ui) {
  /** A motion or a vote is on its way, and a second one would be refused. */
  let sending = false;
  /** The number of the last motion that this player was asked about. @type {number | undefined} */
  let asked;
  /** @param {Motion} motion @param {Details} [fields] */
  const propose = (motion, fields) => (sending ||= game.send({ type: "propose", motion, ...fields }));
  const vote = (/** @type {boolean} */ yes) =>
    game.table?.motion && (sending ||= game.send({ type: "vote", motion: game.table.motion.number, yes }));
  const mayPropose = () => game.playing && !game.table?.motion;
  const voting = () => game.table?.motion?.awaiting.includes(game.you ?? -1);
  const takebacks = () =>
    game.table?.settings.takebacks ? (game.table.seats[game.you ?? -1]?.takebacks ?? Infinity) : 0;
  const takeBack = () => propose("takeback");

  /** @param {TableStatus & Arrival} table @param {OpenMotion} motion */
  function voteBanner(table, motion) {
    const own = motion.by === game.you;
    const awaited = listed(motion.awaiting.map((seat) => table.seats[seat].name ?? ""));
    const proposal = `${own ? "You ask" : `${table.seats[motion.by].name} asks`} ${MOTION_TEXTS[motion.motion](motion, table)}.`;
    const warning = "Hidden cards or random results have been seen since then.";
    return banner(
      "motion",
      [alert(h("b", {}, proposal)), motion.seen && h("span.warning", {}, `⚠ ${warning}`)],
      h("span.hint", {}, !voting() && `Waiting for ${awaited} · `, countdown(motion.ends_in, table)),
      own && button("Withdraw", () => vote(false)),
      voting() && button("Decline", () => vote(false), { "aria-keyshortcuts": "N" }),
      voting() && button("Agree", () => vote(true), { class: "primary", "aria-keyshortcuts": "Y" }),
    );
  }

  /** @param {TableStatus & Arrival} table */
  function pause(table) {
    const { ends_in, judge } = table.pause ?? {};
    const resume = mayPropose() && button("Ask to resume", () => propose("resume"));
    return [
      ends_in !== undefined &&
        banner("paused", [h("b", {}, "Paused."), ` Play goes on in ${countdown(ends_in, table)}.`], resume),
      judge &&
        table.settings.clock &&
        banner("stopped", `The judge, ${judge}, has stopped the clocks.`, ends_in === undefined && resume),
    ];
  }

  /** @param {TableStatus & Arrival} table */
  function absences(table) {
    return table.seats.map(({ name, connected, removable_in }, seat) => {
      if (removable_in === undefined || !mayPropose() || game.live?.view.players[seat].lost) return null;
      const wait = remaining(removable_in, table);
      if (seat === game.you) {
        const when = wait ? `In ${formatClock(wait)} the` : "The";
        return banner("silent", alert("The game is waiting for you."), h("span", {}, `${when} others may remove you.`));
      }
      const [state, unless] = connected ? ["has not answered", "do not"] : ["is disconnected", "are not back"];
      const words = `${name} ${state}. ${wait ? `If they ${unless} in ${formatClock(wait)}, you may` : "You may wait, or"} vote to remove them.`;
      return banner(
        `absent-${seat}`,
        words,
        button(`Remove ${name}`, () => propose("remove", { seat }), { disabled: wait > 0 }),
      );
    });
  }

  /** A dialog whose every choice is a motion. @param {string} title @param {string} hint @param {Motion} motion @param {[string, Details][]} choices */
  function offer(title, hint, motion, choices) {
    ui.open((close) => {
      const choice = (/** @type {[string, Details]} */ [label, fields]) =>
        button(label, () => (close(), propose(motion, fields)), { class: "option" });
      return dialog(title, close, h("p", {}, hint), h("div.options", {}, choices.map(choice)), button("Cancel", close));
    });
  }

  const offerPause = () =>
    offer(
      "Ask for a pause",
      "If the others agree, play and clocks stop for this long.",
      "pause",
      PAUSES.map((minutes) => [counted(minutes, "minute"), { minutes }]),
    );

  /** @param {TableView} view */
  function fault(view) {
    const assist = () =>
      offer(
        "Which card is at fault?",
        "If the others agree, its controller carries it out by hand from now on, and the game is labelled as assisted.",
        "assist",
        cardsByLikelyFault(view).map((card) => [card, { card }]),
      );
    return banner(
      "fault",
      "The rules engine failed on this move, which was dropped. Try something else, or agree on a way out.",
      mayPropose() && [
        takebacks() > 0 && button("Take back", takeBack),
        button("Play a card by hand…", assist),
        button("No result", () => propose("no_result")),
      ],
    );
  }

  return {
    receive(reply) {
      if (reply.type === "table" || reply.type === "error") sending = false;
      if (reply.type !== "table" || !voting() || reply.motion?.number === asked) return;
      asked = reply.motion?.number;
      noteQuestion({ expected: false });
    },

    banner() {
      const { table, live } = game;
      if (!table || !live || live.view.status.winners) return null;
      return [
        pause(table),
        table.fault && fault(live.view),
        absences(table),
        table.motion && voteBanner(table, table.motion),
      ];
    },

    menu() {
      if (!game.playing) return [];
      const disabled = !mayPropose();
      const allowed = Boolean(game.table?.settings.takebacks);
      const left = takebacks() === Infinity ? "" : ` (${takebacks()} left)`;
      const back = { disabled: disabled || !takebacks() };
      const people = game.table?.seats.some(({ bot }, seat) => !bot && seat !== game.you);
      return [
        allowed && { label: `Take back my last action${left}`, key: "u", run: takeBack, ...back },
        allowed && { label: "Take back my last pass", run: () => propose("takeback", { back: "pass" }), ...back },
        allowed && { label: "Take back the whole turn", run: () => propose("takeback", { back: "turn" }), ...back },
        (people || game.clocks) && { label: "Ask for a pause…", run: offerPause, disabled: disabled || game.paused },
        people && { label: "Offer a draw", run: () => propose("draw"), disabled },
      ];
    },

    keys: () =>
      [
        { key: "y", label: "Agree to what is proposed", run: unlessHasty(() => voting() && vote(true)) },
        { key: "n", label: "Decline it", run: unlessHasty(() => voting() && vote(false)) },
        { key: "u", label: "Ask to take back your last action", run: () => mayPropose() && takeBack() },
      ].filter(() => game.playing),
  };
}
