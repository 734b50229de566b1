/** What a player has waiting outside the battlefield: the command zone, and exiled cards that will come back. */

/** @import {Characteristics, ObjectView, TableView} from "../generated/replies.js" */
/** @import {Scene} from "./scene.js" */
import { frameColors } from "../cards/card.js";
import { previewed } from "../cards/preview.js";
import { capitalized, h } from "../dom.js";
import { faceOf, inZone } from "../protocol.js";
import { pressable } from "../widgets/gestures.js";
import { commanderOf } from "./commanders.js";

/** @type {Record<string, string>} */
const WAITING = { foretell: "Foretold", plot: "Plotted", adventure: "On an adventure" };

/** Why a card outside the hand and the battlefield matters, if it does. @param {TableView} view @param {ObjectView} object */
export function zoneLabel(view, object) {
  if (object.zone === "exile") {
    const time = object.counters?.find(([kind]) => kind === "time");
    return time ? `Suspended: ${time[1]}` : WAITING[object.designations?.[0][0] ?? ""];
  }
  if (object.zone !== "command" || object.kind === "designation") return undefined;
  if (!object.commander) return object.kind ? capitalized(object.kind) : "Companion";
  const { casts, signature_spell } = commanderOf(view, object) ?? {};
  return (signature_spell ? "Signature" : "Commander") + (casts ? ` +${2 * casts}` : "");
}

/** It has no id, so an action names it. @param {Scene} scene @param {number} seat @param {Characteristics} face */
function libraryTop({ builder, you }, seat, face) {
  const acting = builder?.prompt.acting_for ?? you;
  const actions = seat === acting && builder?.prompt.kind === "choose_action" ? builder.prompt.actions : [];
  const ways = [...actions.keys()].filter((at) => actions[at].card?.name === face.name);
  const play = ways.length === 1 && {
    ...pressable(() => builder?.answer(ways)),
    role: "button",
    tabindex: 0,
    "data-mark": "offered",
  };
  const props = {
    key: "top",
    role: "group",
    "aria-label": face.name,
    ...frameColors(face),
    ...previewed(face),
    ...play,
  };
  return h("div.waiting-card", props, h("small", {}, "Top of library"), h("b", {}, face.name));
}

/** @param {Scene} scene @param {number} seat */
export function sideZones(scene, seat) {
  const { view } = scene;
  const waiting = [...inZone(view, "command"), ...inZone(view, "exile")].filter(
    (object) => object.owner === seat && zoneLabel(view, object),
  );
  const tabs = waiting.map((object) => {
    const face = faceOf(view, object);
    const name = object.kind === "emblem" ? face.abilities?.join(" ") : face.name;
    const props = { ...frameColors(face), ...scene.handle(object.id) };
    return h("div.waiting-card", props, h("small", {}, zoneLabel(view, object)), h("b", {}, name));
  });
  const top = view.faces[view.players[seat].top ?? -1];
  if (top) tabs.push(libraryTop(scene, seat, top));
  return tabs.length > 0 && h("div.side-zones", { role: "group", "aria-label": "Command zone and exile" }, tabs);
}
