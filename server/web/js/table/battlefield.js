/** One player's permanents: creatures in front, lands and the rest behind. */

/** @import {CardType, ObjectView} from "../generated/replies.js" */
/** @import {Part} from "../dom.js" */
/** @import {Scene} from "./scene.js" */
import { frameColors, is, tile } from "../cards/card.js";
import { artOf } from "../cards/images.js";
import { symbol } from "../cards/mana.js";
import { h } from "../dom.js";
import { faceOf, inZone } from "../protocol.js";
import { onPhone } from "../widgets/screen.js";
import { choices, designations } from "./card_details.js";

/** Fewer identical creature cards than this are clearer side by side, unless there is a crowd. */
const CREATURE_PILE = 4;
const CROWD = 16;
const IN_THE_CORNER = ["loyalty", "defense"];
const CHAPTERS = ["", "I", "II", "III", "IV", "V", "VI"];

/** @param {string} kind @param {number} count */
const counter = (kind, count) =>
  kind === "lore" && CHAPTERS[count] ? `Chapter ${CHAPTERS[count]}` : `${count}× ${kind}`;

/** For a tile with no room for more. @param {string} kind @param {number} count */
const shortCounter = (kind, count) =>
  ({ "+1/+1": `+${count}`, "-1/-1": `−${count}`, lore: CHAPTERS[count] })[kind] ?? `${count}●`;

/** An object is replaced when it changes, so most of a large board is not described again. @type {WeakMap<ObjectView, {state: string, slot: Part}>} */
const slots = new WeakMap();
/** @type {WeakMap<ObjectView, string>} */
const appearances = new WeakMap();

/** @param {ObjectView} object */
function appearance(object) {
  if (!appearances.has(object)) appearances.set(object, JSON.stringify({ ...object, id: 0 }));
  return appearances.get(object);
}

export class Battlefield {
  #scene;
  /** @type {Map<number, ObjectView[]>} */
  #attachments = new Map();
  /** @type {ObjectView[]} */
  #loose = [];
  #singledOut;
  #phone = onPhone();

  /** @param {Scene} scene */
  constructor(scene) {
    const { view } = scene;
    this.#scene = scene;
    for (const object of inZone(view, "battlefield")) {
      const host = view.objects[object.attached_to ?? -1];
      if (host?.zone !== "battlefield" || host.attached_to !== undefined) this.#loose.push(object);
      else this.#attachments.set(host.id, [...(this.#attachments.get(host.id) ?? []), object]);
    }
    this.#singledOut = new Set([...this.#attachments.keys(), ...[...scene.links.values()].flat()]);
  }

  /** @param {number} seat */
  draw(seat) {
    const own = this.#loose.filter((object) => object.controller === seat);
    const has = (/** @type {ObjectView} */ object, /** @type {CardType} */ type) =>
      is(faceOf(this.#scene.view, object), type);
    const creatures = own.filter((object) => has(object, "Creature"));
    const rest = own.filter((object) => !has(object, "Creature"));
    const lands = rest.filter((object) => has(object, "Land")).sort((a, b) => (a.face ?? 0) - (b.face ?? 0));
    const others = rest.filter((object) => !has(object, "Land"));
    const front = this.#piles(creatures, creatures.length < CROWD ? CREATURE_PILE : 2);
    const back = [...this.#piles(lands, 2), ...this.#piles(others, 2)];
    return h("div.field", {}, h("div.row.front", {}, front), h("div.row.back", {}, back));
  }

  /** Permanents that nothing tells apart lie in one pile. @param {ObjectView[]} objects @param {number} least */
  #piles(objects, least) {
    const { marks, links } = this.#scene;
    /** @type {Map<string, ObjectView[]>} */
    const alike = new Map();
    for (const object of objects) {
      const { id } = object;
      const key = `${appearance(object)} ${marks.get(id)} ${links.get(id)} ${this.#singledOut.has(id) && id}`;
      if (!alike.get(key)?.push(object)) alike.set(key, [object]);
    }
    const piles = [...alike.values()].flatMap((pile) =>
      pile.length < least && pile[0].kind !== "token" ? pile.map((one) => [one]) : [pile],
    );
    const places = new Map(objects.map((object, place) => [object, place]));
    piles.sort((a, b) => (places.get(a[0]) ?? 0) - (places.get(b[0]) ?? 0));
    return piles.map((pile) => [this.#keptSlot(pile), this.#phone && this.#attachedSlots(pile[0])]);
  }

  /** A tab is too thin for a finger, so on a phone each attachment lies beside what it is on. @param {ObjectView} host */
  #attachedSlots(host) {
    const spent = (/** @type {number} */ id) => Number(this.#scene.wouldTap.has(id));
    return this.#attachments.get(host.id)?.map((object) => this.#slot(object, [object.id], spent(object.id), true));
  }

  /** @param {ObjectView[]} pile */
  #keptSlot(pile) {
    const { view, marks, links, wouldTap } = this.#scene;
    const [[object], ids] = [pile, pile.map(({ id }) => id)];
    if (ids.length > 1) for (const id of ids) this.#scene.piledUnder.set(id, object.id);
    const spent = ids.filter((id) => wouldTap.has(id)).length;
    const art = artOf(view.faces[object.face ?? -1] ?? {})?.link;
    const state = `${ids} ${marks.get(object.id)} ${links.get(object.id)} ${this.#scene.arrows(object.id)} ${spent} ${art}`;
    const kept = slots.get(object);
    if (this.#attachments.has(object.id)) return this.#slot(object, ids, spent);
    if (kept?.state === state) return kept.slot;
    const slot = this.#slot(object, ids, spent);
    slots.set(object, { state, slot });
    return slot;
  }

  /**
   * @param {ObjectView} object @param {number[]} pile @param {number} spent How many of the pile a payment would tap.
   * @param {boolean} [attached] To the permanent before it.
   */
  #slot(object, pile, spent, attached = false) {
    const [scene, count] = [this.#scene, pile.length];
    const face = faceOf(scene.view, object);
    const declared = scene.marks.get(object.id) === "picked" && scene.links.has(object.id);
    const hasty = face.abilities?.some((text) => text.toLowerCase() === "haste");
    const tabs = (this.#phone ? [] : (this.#attachments.get(object.id) ?? [])).map((attachment) => {
      const shown = faceOf(scene.view, attachment);
      return h("div.attachment", { ...frameColors(shown), ...scene.handle(attachment.id) }, shown.name);
    });
    const tags = [
      ...designations(object),
      ...choices(object),
      object.components && `${object.components.length} in one`,
      object.banded && "In a band",
      object.phased_out && "Phased out",
      object.face_down && object.card && "Face down",
      object.card && !object.layout && !object.face_down && "Copy",
      object.layout === "room" && !face.abilities && "Locked",
    ].filter((tag) => typeof tag === "string");
    const fights = object.attacking !== undefined ? "attacking" : object.blocking && "blocking";
    return h(
      "div.slot",
      {
        key: object.id,
        class: [
          (fights || declared) && "forward",
          count > 1 && "pile",
          attached && "attached",
          object.tapped && "tapped",
          object.phased_out && "phased",
        ],
      },
      tabs,
      tile(
        face,
        object,
        count,
        {
          ...scene.handle(object.id, pile),
          "aria-description":
            [count > 1 && `${count} alike`, object.tapped && "tapped", fights].filter(Boolean).join(", ") || undefined,
          class: [spent > 0 && "would-tap", fights, object.face_down && "back", object.commander && "commander"],
        },
        h(
          "div.badges",
          {},
          object.tapped && symbol("T"),
          object.summoning_sick && !hasty && h("span.sick", { title: "Summoning sick" }, "z"),
          (object.counters ?? []).map(
            ([kind, n]) =>
              !IN_THE_CORNER.includes(kind) &&
              h("span.counter", { "data-short": shortCounter(kind, n) }, counter(kind, n)),
          ),
          tags.map((tag) => h("span.counter.tag", {}, tag)),
        ),
        spent > 0 && h("span.spent", {}, symbol("T"), count > 1 && spent),
        this.#stats(object),
      ),
    );
  }

  /** @param {ObjectView} object */
  #stats(object) {
    const { view } = this.#scene;
    const face = faceOf(view, object);
    const loyalty = object.counters?.find(([kind]) => IN_THE_CORNER.includes(kind));
    if (!is(face, "Creature")) return loyalty && h("div.stats.loyalty", {}, loyalty[1]);
    const printed = view.faces[object.printed ?? -1] ?? face;
    /** @param {"power" | "toughness"} name */
    const number = (name) => {
      const change = (face[name] ?? 0) - (printed[name] ?? face[name] ?? 0);
      return h("span", { class: change > 0 ? "raised" : change < 0 && "lowered" }, face[name] ?? 0);
    };
    const damage = object.damage ? h("span.damage", {}, `−${object.damage}`) : null;
    return h("div.stats", {}, number("power"), "/", number("toughness"), damage);
  }
}
