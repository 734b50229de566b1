/** An object in full, for its preview and its menu. */

/** @import {ObjectView, TableView} from "../generated/replies.js" */
/** @import {Scene} from "./scene.js" */
import { card, permanentCard, showsImage, textBox, typeLine } from "../cards/card.js";
import { facesWithNotes } from "../cards/preview.js";
import { capitalized, h, list } from "../dom.js";
import { faceOf, nameOf, printedFaces } from "../protocol.js";
import { commanderDamage } from "./commanders.js";
import { commanderOf } from "./commanders.js";

/** @type {Record<string, string>} */
const COLOR_NAMES = { W: "White", U: "Blue", B: "Black", R: "Red", G: "Green" };

/** @param {ObjectView} permanent */
export const designations = ({ designations = [] }) =>
  designations.map(([name, level]) => capitalized(name === "level" ? `level ${level}` : name));

/** What was chosen for it. A colour comes as its letter. @param {ObjectView} object */
export const choices = ({ chosen = [] }) => chosen.map((word) => COLOR_NAMES[word] ?? word);

/** For a player, it spells out the labels of commander damage. @param {TableView} view @param {number} id */
export function cardDetails(view, id) {
  const object = view.objects[id];
  if (object) return facesWithNotes(cards(view, object), notes(view, object));
  const damage = commanderDamage(view, id).map(({ sentence }) => sentence);
  return damage.length > 0 && list("ul.notes", damage);
}

/** A phone's hand shows no text, so the card that is about to be played is spelt out. @param {Scene} scene */
export function consideredCard({ view, marks }) {
  const [id = -1] = [...marks].find(([, mark]) => mark === "focused") ?? [];
  const object = view.objects[id];
  if (!object || object.zone === "battlefield") return null;
  const printed = printedFaces(view, object);
  const faces = (printed.length ? printed : [faceOf(view, object)]).map((face) => [
    h("p", {}, h("b", {}, face.name), " ", h("small", {}, typeLine(face))),
    textBox(face),
  ]);
  return h("section.considered", { key: "considered" }, faces);
}

/** What it is now, and beside that its image or whatever else is printed on its card. @param {TableView} view @param {ObjectView} object */
function cards(view, object) {
  const [now, printed] = [faceOf(view, object), printedFaces(view, object)];
  if (object.layout && now.name?.includes(" // ")) return printed.map((face) => permanentCard(face));
  const itself = object.face_down && object.zone !== "exile" ? { ...now, name: "Face down" } : now;
  const others =
    object.components?.map((face) => view.faces[face]) ?? printed.filter(({ name }) => name !== itself.name);
  return [
    permanentCard(itself, object.zone === "battlefield" ? object : undefined),
    others.length ? others.map((face) => permanentCard(face)) : showsImage(itself) && card(itself),
  ];
}

/** @param {TableView} view @param {ObjectView} object */
function notes(view, object) {
  const printed = view.faces[object.printed ?? -1];
  const { power, toughness } = faceOf(view, object);
  const resized = printed?.power !== undefined && (printed.power !== power || printed.toughness !== toughness);
  const names = (/** @type {number[]} */ ids) => ids.map((id) => nameOf(view, id) ?? "something gone").join(", ");
  return [
    object.kind === "token" && "Token",
    object.commander && (commanderOf(view, object)?.signature_spell ? "Signature spell" : "Commander"),
    object.card && !object.layout && !object.face_down && "A copy",
    object.components &&
      `Made of ${object.components.map((face) => view.faces[face].name ?? "a face-down card").join(" over ")}`,
    object.phased_out && "Phased out",
    ...(object.zone === "battlefield" ? designations(object) : []),
    object.owner !== object.controller && `Owned by ${nameOf(view, object.owner)}`,
    object.face_down &&
      (object.card || (object.zone === "exile" && object.face !== undefined)
        ? "Face down: hidden from the others"
        : "Face down"),
    resized && `Printed as ${printed.power}/${printed.toughness}`,
    object.tapped && "Tapped",
    object.summoning_sick && "Came under its controller's control since their turn began",
    object.damage && `${object.damage} damage`,
    ...(object.counters ?? []).map(([kind, count]) => capitalized(`${kind} counters: ${count}`)),
    ...choices(object).map((word) => `Chosen: ${word}`),
    object.attached_to !== undefined && `Attached to ${names([object.attached_to])}`,
    object.attacking !== undefined && `Attacking ${names([object.attacking])}`,
    object.blocking && `Blocking ${names(object.blocking)}`,
    object.targets && `Targets ${names(object.targets)}`,
    object.x && `X is ${object.x}`,
  ].filter((note) => typeof note === "string");
}
