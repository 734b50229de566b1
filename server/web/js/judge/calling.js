/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {DocketLine} from "./shapes.js" */
import { button, counted, h } from "../dom.js";
import { Docket, sentence } from "./docket.js";
import { LONGEST_REMARK } from "./form.js";

const OWN_ACTS = new Set(["called", "cancelled", "replied"]);

/** A player's dealings with judges. @param {Game} game @returns {Addon} */
export function calling(game) {
  const docket = new Docket(game);
  /** A judge's latest words, until the player has dismissed them. @type {DocketLine | undefined} */
  let unread;
  let dismissedElsewhere = 0;
  const seated = () => game.you !== null;
  /** Friends who are still gathering have nothing to dispute, but an opponent at a tournament may not come. */
  const underWay = () => game.table?.stage !== "seating" || game.table.tournament;

  const callJudge = () =>
    docket.open({
      title: "Call a judge",
      hint: "The other players see that you have called, but not why. The clocks run until a judge takes the call.",
      verb: "Call",
      remark: { label: "What is wrong? Only judges read this.", optional: true },
      request: ({ text }) => ({ type: "call_judge", text }),
    });

  /** @param {any} event */
  function onsubmit(event) {
    event.preventDefault();
    if (game.send({ type: "tell_judge", text: event.target.elements.text.value })) event.target.reset();
  }

  function standing() {
    const { call, caller } = docket;
    if (!call) return "Judges";
    return call.judge
      ? `Judge ${call.judge} has the call`
      : `${call.seat === game.you ? "You have" : `${caller} has`} called a judge`;
  }

  function section() {
    const { call, lines } = docket;
    const last = lines.at(-1);
    if (!last) return null;
    const going = Boolean(call) || !["ruled", "cancelled"].includes(last.act);
    const label = "Tell the judge, in private";
    const field = { name: "text", required: true, maxlength: LONGEST_REMARK, autocomplete: "off", placeholder: label };
    return h(
      "section.docket",
      { key: "docket", class: call && "open" },
      h(
        "details",
        { open: going },
        h("summary", {}, h("span", { role: "status" }, standing())),
        docket.log(),
        going && h("form", { onsubmit }, h("input", { ...field, "aria-label": label })),
        call?.seat === game.you &&
          button(call.judge ? "Cancel, if the judge has left" : "Cancel the call", () =>
            game.send({ type: "cancel_call" }),
          ),
      ),
    );
  }

  /** @param {string} key @param {import("../dom.js").Content} words @param {() => void} dismiss */
  const banner = (key, words, dismiss) =>
    h("section.banner", { key, class: key }, h("p", { role: "alert" }, words), button("Dismiss", dismiss));

  function elsewhere() {
    const count = game.evidence?.elsewhere ?? 0;
    const words = `${counted(count, "move")} for your seat came from another device. If that was not you, call a judge.`;
    return count > 0 && !dismissedElsewhere && banner("elsewhere", words, () => (dismissedElsewhere = count));
  }

  return {
    receive(reply) {
      docket.receive(reply);
      if (reply.type !== "docket" || reply.earlier) return;
      unread = reply.lines.findLast((/** @type {DocketLine} */ line) => line.text && !OWN_ACTS.has(line.act)) ?? unread;
    },
    banner: () => seated() && [unread && banner("judged", sentence(unread), () => (unread = undefined)), elsewhere()],
    topPanel: () => seated() && [section(), docket.dialog()],
    between: () =>
      seated() && [
        section(),
        !docket.call && underWay() && button("Call a judge", callJudge, { key: "call" }),
        docket.dialog(),
      ],
    menu: () => [seated() && { label: "Call a judge…", key: "j", run: callJudge, disabled: Boolean(docket.call) }],
    keys: () => [seated() && !docket.call && { key: "j", label: "Call a judge", run: callJudge }],
  };
}
