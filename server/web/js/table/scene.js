/** @import {GameObject} from "../protocol.js" */
/** @import {Draft} from "../prompts/draft.js" */
/** @import {Sight} from "./addon.js" */
/** @import {Tabletop} from "./tabletop.js" */
import { card, permanentCard } from "../cards/card.js";
import { withPreview } from "../cards/preview.js";
import { capitalized } from "../dom.js";
import { faceOf, nameOf, printedFaces } from "../protocol.js";

/** Props that make any element a button. @param {() => void} onclick */
export function pressable(onclick) {
  const onkeydown = (/** @type {any} */ event) => {
    if (event.key === "Enter") event.currentTarget.click();
  };
  return { role: "button", tabindex: 0, onclick, onkeydown };
}

/** @param {GameObject} permanent */
export const designations = ({ designations = [] }) =>
  designations.map(([name, level]) => capitalized(name === "level" ? `level ${level}` : name));

/** One drawing of the table: a view, whose side it is seen from, and the answer being made on it. */
export class Scene {
  /** @param {Sight} sight @param {Tabletop} top @param {Draft} [draft] */
  constructor({ view, you, past }, top, draft) {
    this.top = top;
    this.past = past;
    this.view = view;
    this.you = you;
    this.draft = draft;
    this.marks = draft?.marks() ?? new Map();
    /** What attacks, blocks or targets what. @type {Map<number, number[]>} */
    this.links = new Map();
    for (const [from, to] of draft?.links() ?? []) this.links.set(from, [...(this.links.get(from) ?? []), to]);
    for (const { id, attacking, blocking = [], targets = [] } of Object.values(view.objects)) {
      const ends = [...blocking, ...targets, ...(attacking === undefined ? [] : [attacking])];
      if (ends.length) this.links.set(id, ends);
    }
  }

  /** Props for the element that stands for a player or an object. @param {number} id */
  handle(id) {
    const { draft, view } = this;
    const mark = this.marks.get(id);
    const object = view.objects[id];
    // In a duel it goes without saying whom a creature attacks.
    const obvious = (/** @type {number} */ to) =>
      object.zone === "battlefield" && to in view.players && !view.players[2];
    const menu = (/** @type {any} */ event) => {
      event.preventDefault();
      this.top.openMenuOf(id, this, event.currentTarget);
    };
    return {
      key: id,
      "data-id": id,
      "data-mark": mark,
      "data-points-at":
        this.links
          .get(id)
          ?.filter((to) => !obvious(to))
          .join(" ") || undefined,
      "aria-label": nameOf(view, id),
      oncontextmenu: menu,
      ...(mark && draft ? pressable(() => draft.click(id)) : { onclick: menu }),
      ...(object &&
        withPreview(
          () => this.#cards(object),
          () => this.#notes(object),
        )),
    };
  }

  /** What it is now, and beside that whatever else is printed on its card. @param {GameObject} object */
  #cards(object) {
    const [now, printed] = [faceOf(this.view, object), printedFaces(this.view, object)];
    if (object.layout && now.name?.includes(" // ")) return printed.map((face) => card(face));
    const others = printed.filter((face) => object.face_down || face.name !== now.name);
    const itself = object.face_down && object.zone !== "exile" ? { ...now, name: "Face down" } : now;
    const permanent = object.zone === "battlefield" ? object : undefined;
    return [
      permanentCard(itself, permanent),
      ...others.filter(({ name }) => name !== itself.name).map((face) => card(face)),
    ];
  }

  /** @param {GameObject} object */
  #notes(object) {
    const { view } = this;
    const printed = view.faces[object.printed ?? -1];
    const names = (/** @type {number[]} */ ids) => ids.map((id) => nameOf(view, id) ?? "something gone").join(", ");
    return [
      object.kind === "token" && "Token",
      object.commander && "Commander",
      object.card && !object.layout && !object.face_down && "A copy",
      object.phased_out && "Phased out",
      ...(object.zone === "battlefield" ? designations(object) : []),
      object.owner !== object.controller && `Owned by ${nameOf(view, object.owner)}`,
      object.face_down &&
        (object.card || (object.zone === "exile" && object.face !== undefined)
          ? "Face down: hidden from the others"
          : "Face down"),
      printed?.power !== undefined && `Printed as ${printed.power}/${printed.toughness}`,
      object.tapped && "Tapped",
      object.summoning_sick && "Came under its controller's control since their turn began",
      object.damage && `${object.damage} damage`,
      ...(object.counters ?? []).map(([kind, count]) => `${kind} counters: ${count}`),
      ...(object.chosen ?? []).map((word) => `Chosen: ${word}`),
      object.attached_to !== undefined && `Attached to ${names([object.attached_to])}`,
      object.attacking !== undefined && `Attacking ${names([object.attacking])}`,
      object.blocking && `Blocking ${names(object.blocking)}`,
      object.targets && `Targets ${names(object.targets)}`,
      object.x && `X is ${object.x}`,
    ].filter((note) => typeof note === "string");
  }
}
