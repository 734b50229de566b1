/** What can be taken away from a position: a link, a scenario, a view, a new game. */

/** @import {Content} from "../dom.js" */
/** @import {Characteristics, File} from "../generated/replies.js" */
/** @import {Playback} from "./playback.js" */
import { previewed } from "../cards/preview.js";
import { button, h, list } from "../dom.js";
import { saveSent } from "../downloads.js";
import { AsyncTask } from "../request_client.js";
import { shareable } from "../lobby/host.js";
import { takeUpSeat } from "../seats.js";
import { checkSeating } from "../shuffle_setup.js";
import { closeButton, dialog } from "../widgets/dialogs.js";
import { failure, select } from "../widgets/fields.js";
import { placeOf, replayLink } from "./link.js";
import { turnAndStep } from "./timeline.js";

/** @typedef {(close: () => void) => Content} Dialog */

/** @param {Promise<File>} asked */
async function download(asked) {
  const { name, content, left_out = [] } = await asked;
  saveSent(name, content);
  return left_out;
}

/** @param {Playback} playback @returns {Dialog} */
export function linkDialog({ source: { game, as }, stops, position }) {
  const address = replayLink({ game: game ?? "", as, ...placeOf(stops, position) });
  const note = "The link gives no rights. Somebody who may not see it this way gets the same moment in their own view.";
  return (close) =>
    dialog("Link to this moment", close, shareable("Link", address), h("p.hint", {}, note), closeButton(close));
}

/** @param {Playback} playback @returns {Dialog} */
export function scenarioDialog({ ask, source, position }) {
  const saving = new AsyncTask();
  /** @type {string[] | undefined} */
  let losses;
  saving.run(async () => (losses = await download(ask({ type: "export_position", source, position }))));
  return (close) =>
    dialog(
      "Save as a scenario",
      close,
      failure(saving.error),
      losses && h("p", {}, "Saved, for ", h("code", {}, "tapedeck scenario run"), ". The format cannot carry these:"),
      list("ul.losses", losses ?? []),
      closeButton(close),
    );
}

/** @param {Playback} playback @returns {Dialog} */
export function viewDialog({ ask, source }) {
  const saving = new AsyncTask();
  saving.run(() => download(ask({ type: "export_view", source })));
  const saved =
    "Saved. It holds the game so far as you see it now, and nothing else. Drop it on this site to replay it.";
  return (close) =>
    dialog(
      "Save this view",
      close,
      failure(saving.error) || h("p", {}, saving.busy ? "Saving…" : saved),
      closeButton(close),
    );
}

/** @param {string} owner @param {Characteristics[]} cards @returns {Dialog} */
export const libraryDialog = (owner, cards) => (close) =>
  dialog(
    `${owner}'s library, from the top`,
    close,
    h(
      "ol.library",
      { tabindex: 0 },
      cards.map((face) => h("li", previewed(face), face.name)),
    ),
    closeButton(close),
  );

/** @param {Playback} playback @param {number} [wanted] The seat to offer first. @returns {Dialog} */
export function forkDialog({ ask, source, outline, position, shown, stops }, wanted) {
  const playing = Object.values(shown?.view.players ?? {}).filter(({ lost }) => !lost);
  const players = playing.length > 1 ? playing : Object.values(shown?.view.players ?? {});
  const forking = new AsyncTask();
  let seat = (players.find((player) => player.seat === (wanted ?? outline?.you)) ?? players[0]).seat;
  const friends = new Set();

  async function fork() {
    const { table, invitation } = await ask({ type: "fork", source, position, seat, friends: [...friends] });
    const { name } = await ask({ type: "read_profile" });
    const reply = await ask({
      type: "take_seat",
      table,
      invitation,
      name: name || outline?.players[outline.you ?? seat],
    });
    if (reply.type === "seated") checkSeating(reply);
    takeUpSeat(reply);
  }
  /** @param {number} chosen @param {string} role */
  function cast(chosen, role) {
    if (role === "you") seat = chosen;
    else if (chosen === seat) seat = (players.find((player) => player.seat !== chosen) ?? players[0]).seat;
    friends[role === "friend" ? "add" : "delete"](chosen);
    friends.delete(seat);
  }
  const roles = [
    ["you", "You"],
    ["bot", "A bot"],
    ["friend", "A friend"],
  ];
  const row = (/** @type {typeof players[0]} */ { name, seat: each }) => {
    const role = each === seat ? "you" : friends.has(each) ? "friend" : "bot";
    return h(
      "label.setting",
      {},
      h("bdi", {}, name),
      select(`Who plays ${name}`, roles, role, (to) => cast(each, to)),
    );
  };
  const terms =
    "It is a new game, marked as a fork, from the last time that anybody was asked with priority at or before this " +
    "point. Libraries are shuffled anew, but for cards whose place is known. Whoever takes a seat sees its past too.";
  return (close) =>
    dialog(
      "Play on from here",
      close,
      h("p", {}, turnAndStep(stops[position - 1])),
      h("div.cast", {}, players.map(row)),
      h("p.hint", {}, terms),
      failure(forking.error),
      h(
        "div.buttons",
        {},
        button("Cancel", close),
        button("Start the game", () => forking.run(fork), { class: "primary", disabled: forking.busy }),
      ),
    );
}
