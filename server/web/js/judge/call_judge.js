/** @import {Content} from "../dom.js" */
/** @import {Addon} from "../table/addon.js" */
/** @import {Game} from "../table/game.js" */
/** @import {Form} from "./form.js" */
/** @import {Call, JudgeLogLine} from "../generated/replies.js" */
import { button, counted, h } from "../dom.js";
import { checked } from "../protocol.js";
import { alert, banner } from "../widgets/banner.js";
import { CallLog, sentence } from "./call_log.js";

const OWN_ACTS = new Set(["called", "cancelled", "replied"]);
const CLOSING_ACTS = new Set(["ruled", "cancelled", "awarded_match", "voided_match", "all_lost"]);

/** @type {Form} */
const CALL = {
  title: "Call a judge",
  hint: "The other players see that you have called, but not why. The clocks run until a judge takes the call.",
  verb: "Call",
  acts: ["called"],
  remark: { label: "What is wrong? Only judges read this.", optional: true },
  request: ({ text }) => checked({ type: "call_judge", text }),
};
/** @type {Form} */
const REPLY = {
  title: "Tell the judge, in private",
  hint: "",
  verb: "Tell",
  acts: ["replied"],
  request: ({ text }) => checked({ type: "tell_judge", text }),
};

/** A player's dealings with judges. @param {Game} game @returns {Addon} */
export function judgeCalls(game) {
  const callLog = new CallLog(game, { call: () => CALL, reply: () => REPLY });
  /** A judge's latest words, until the player has dismissed them. @type {JudgeLogLine | undefined} */
  let unread;
  let dismissedElsewhere = 0;
  const seated = () => game.you !== null;
  /** Friends who are still gathering have nothing to dispute, but an opponent at a tournament may not come. */
  const underWay = () => game.table?.stage !== "seating" || game.table.tournament;

  const callJudge = () => callLog.forms.open("call");
  const replyForm = () => callLog.forms.inline("reply");

  /** @param {Call} call */
  function state({ seat, judge }) {
    const caller = seat === game.you ? "You have" : `${callLog.caller} has`;
    return judge ? `Judge ${judge} has the call` : `${caller} called a judge`;
  }

  function openCall() {
    const { call } = callLog;
    const cancel = call?.judge ? "Cancel, if the judge has left" : "Cancel the call";
    return (
      call &&
      callLog.panel([
        h("h2", { "aria-live": "polite" }, state(call)),
        replyForm(),
        call.seat === game.you && button(cancel, () => game.send({ type: "cancel_call" })),
      ])
    );
  }
  const dialog = () => callLog.dialog("Call for a judge", openCall);

  /** What judges have done here, while no call is open. */
  function record() {
    const last = callLog.lines.at(-1);
    if (!last) return null;
    const open = !CLOSING_ACTS.has(last.act);
    const details = h("details", { open }, h("summary", {}, "Judges"), callLog.log(), open && replyForm());
    return h("section.call-log", { key: "record" }, details);
  }

  /** @param {string} kind @param {Content} words @param {() => void} dismiss */
  const notice = (kind, words, dismiss) => banner(kind, alert(words), button("Dismiss", dismiss));

  function elsewhere() {
    const count = game.evidence?.elsewhere ?? 0;
    const words = `${counted(count, "move")} for your seat came from another device. If that was not you, call a judge.`;
    return count > 0 && !dismissedElsewhere && notice("elsewhere", words, () => (dismissedElsewhere = count));
  }

  return {
    receive(reply) {
      callLog.receive(reply);
      if (reply.type !== "docket" || reply.earlier) return;
      unread = reply.lines.findLast((line) => line.text && !OWN_ACTS.has(line.act)) ?? unread;
    },
    banner: () =>
      seated() && [
        callLog.call && callLog.banner(openCall, state(callLog.call), "Open"),
        unread && notice("judged", sentence(unread), () => (unread = undefined)),
        elsewhere(),
      ],
    topPanel: () => seated() && !callLog.call && record(),
    panel: () => seated() && dialog(),
    between: () =>
      seated() && [
        openCall() ?? record(),
        !callLog.call && underWay() && button("Call a judge", callJudge, { key: "call" }),
        dialog(),
      ],
    menu: () => [seated() && { label: "Call a judge…", key: "j", run: callJudge, disabled: Boolean(callLog.call) }],
    keys: () => [seated() && !callLog.call && { key: "j", label: "Call a judge", run: callJudge }],
  };
}
