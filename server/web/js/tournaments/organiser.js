/** What a tournament's organiser can do. */

/** @import {ShownPairing} from "../generated/replies.js" */
/** @import {Status, TournamentPage} from "./page.js" */
import { button, counted, h } from "../dom.js";
import { checkbox, select } from "../widgets/fields.js";
import { roundName } from "./follower.js";

const ENDING = "No more rounds are paired, and the lists and tapes are released. You can still correct results.";
const CANCELLING =
  "Its matches end at once, with no result. You can then correct results, remove players or let them in, and pair it " +
  "again. If you change nothing, the pairings will be the same.";

/** @param {TournamentPage} page @param {Status} status */
export function organiserPanel(page, status) {
  const { stage, round, players, more_rounds: more, ends_in: ends } = status;
  if (stage === "over") return null;
  const count = (/** @type {string} */ wanted) => players.filter(({ presence }) => presence === wanted).length;
  const open = round?.pairings.filter(({ result }) => !result).length ?? 0;
  const next = (round?.number ?? 0) + 1;
  const disabled = page.seatForm.task.busy;
  const [pairing, finished] = [!open && (more || !round), round && !open && !more];
  const end = () =>
    finished
      ? page.act({ type: "end_tournament" })
      : page.confirm("End the tournament now?", ENDING, "End it", { type: "end_tournament" });
  const cancel = () =>
    page.confirm(`Undo round ${next - 1}?`, CANCELLING, "Undo the round", { type: "cancel_round", round: next - 1 });
  const text = {
    registration:
      "Pass on this page's link. If people register early, open check-in before the start to see who is here.",
    check_in: `${counted(count("active"), "player")} checked in, and ${count("expected")} not. Only those who have are paired.`,
    playing: open
      ? `${counted(open, "table")} still playing. Results come in by themselves.`
      : `Every result is in.${finished ? " Ending the tournament releases the lists and tapes." : ""}`,
  }[stage];
  return h(
    "section.panel",
    { key: "organiser" },
    h("h2", {}, "You are the organiser"),
    h("p", { role: "status" }, text),
    h(
      "div.buttons",
      {},
      pairing &&
        button(pairLabel(status, next), () => page.act({ type: "pair_round", round: next }), {
          key: `pair ${next}`,
          class: "primary",
          disabled: disabled || !more,
        }),
      stage === "registration" && button("Open check-in", () => page.act({ type: "open_check_in" }), { disabled }),
      Boolean(ends) && button("Add 5 minutes", () => page.act({ type: "extend_round", minutes: 5 }), { key: "add" }),
      status.can_cancel && button("Re-pair the round…", cancel, { key: "cancel", disabled }),
      !open && button("End the tournament", end, { key: "end", class: finished && "primary", disabled }),
    ),
  );
}

/** @param {Status} status @param {number} next */
function pairLabel(status, next) {
  if (!status.round || next <= (status.scored_rounds ?? 0)) return `Pair round ${next}`;
  if (!status.round.elimination) return `Cut to the top ${status.plan.cut}`;
  return `Pair ${roundName(status, next).replace(/^(?!Knockout)/, "the ")}`.replace(/ [A-Z]/, (at) => at.toLowerCase());
}

/** Opens the dialog. @param {TournamentPage} page @param {Status} status @param {ShownPairing} pairing */
export function editResult(page, { players, plan }, { number, table, players: seats, result }) {
  const wins = seats.map((_, seat) => result?.wins[seat] ?? 0);
  let draws = result?.draws ?? 0;
  let allLose = result?.outcomes.every((outcome) => outcome === "loss") ?? false;
  const names = seats.map((entrant) => players[entrant].name);
  /** @param {string} label @param {number} most @param {number} value @param {(value: number) => void} set */
  const count = (label, most, value, set) => {
    const options = Array.from({ length: Math.max(most, value) + 1 }, (_, each) => [`${each}`, `${each}`]);
    return h(
      "label.score",
      {},
      h("bdi", {}, label),
      select(label, options, `${value}`, (each) => set(Number(each))),
    );
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    page.act({ type: "set_result", table: table ?? "", wins, draws, all_lose: allLose });
  };
  const needed = Math.ceil(plan.settings.best_of / 2);
  page.open(`Result of table ${number}`, (close) => {
    const leaders = names.filter((_, seat) => wins[seat] === Math.max(...wins));
    const outcome = allLose ? "Every player loses." : leaders.length > 1 ? "It is a draw." : `${leaders[0]} wins.`;
    return h(
      "form",
      { onsubmit },
      names.map((name, seat) => count(`Games won by ${name}`, needed, wins[seat], (value) => (wins[seat] = value))),
      count("Games drawn", 3, draws, (value) => (draws = value)),
      checkbox(seats.length > 2 ? "Everybody loses" : "Double loss", allLose, (on) => (allLose = on)),
      h("p", { role: "status" }, h("b", {}, outcome)),
      h(
        "p.hint",
        {},
        result ? "Rounds that are paired already stay as they are. " : "This ends the match, even in mid-game. ",
        "Everybody can see that you set the result.",
      ),
      h("div.buttons", {}, button("Cancel", close), h("button.primary", {}, "Save the result")),
    );
  });
}
