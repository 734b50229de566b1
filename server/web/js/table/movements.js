/** Short movements that show what was cast, what left the battlefield and whose life changed. None holds up play. */

/** @import {ObjectView} from "../generated/replies.js" */
/** @import {Content} from "../dom.js" */
/** @import {Scene} from "./scene.js" */
import { briefFace } from "../cards/card.js";
import { afterDrawing, h, render } from "../dom.js";
import { faceOf, inZone } from "../protocol.js";

/** More than this at once could not be followed, and would cost time. */
const MOST = 12;
const [OWN_SPELL_MS, SPELL_MS, DEPARTURE_MS, LIFE_MS] = [350, 1100, 800, 1200];
const STILL = matchMedia("(prefers-reduced-motion)");
/** It is the same at each drawing, so what moves in it is left alone. */
const LAYER = h("div.movements", { key: "movements", "aria-hidden": "true" });

/** @param {string} selector */
function boxOf(selector) {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box?.width ? box : undefined;
}

/** @param {number} id */
const placeOf = (id) => boxOf(`.table [data-id="${id}"]`);

/** @param {DOMRect} box */
const middle = ({ x, y, width, height }, down = 0) => `${x + width / 2}px ${y + height / 2 + down}px`;

/** @param {string} kind @param {Content} content @param {Record<string, string>} style @param {Keyframe[]} frames @param {number} duration */
function move(kind, content, style, frames, duration) {
  const element = Object.assign(document.createElement("div"), { className: kind });
  for (const name in style) element.style.setProperty(name, style[name]);
  render(element, content);
  document.querySelector(".movements")?.append(element);
  const animation = element.animate(
    frames.map((frame) => ({ easing: "ease-in-out", ...frame })),
    { duration, fill: "forwards" },
  );
  animation.onfinish = animation.oncancel = () => element.remove();
}

/** An opponent's spell pauses over the table, to be seen. @param {Scene} scene @param {ObjectView} spell */
function cast({ view, you }, spell) {
  const own = spell.controller === you;
  const from = (own && boxOf(".hand")) || placeOf(spell.controller);
  const [over, to] = [boxOf(".far"), placeOf(spell.id) ?? boxOf(".stack")];
  if (!from || !over || !to) return;
  const pause = [0.22, 0.75].map((offset) => ({ offset, translate: middle(over), scale: 1, opacity: 1 }));
  const frames = [
    { translate: middle(from), scale: own ? 0.8 : 0.3, opacity: own ? 1 : 0 },
    ...(own ? [] : pause),
    { translate: middle(to), scale: 0.35, opacity: 0.2 },
  ];
  const style = { "--seat": `var(--seat-${spell.controller})` };
  move("spell-cast", briefFace(faceOf(view, spell)), style, frames, own ? OWN_SPELL_MS : SPELL_MS);
}

/** It flares where it was, and a card then goes to its owner. @param {Scene} scene @param {ObjectView} permanent @param {DOMRect} box */
function depart({ view }, permanent, box) {
  const to = (permanent.kind !== "token" && placeOf(permanent.owner)) || box;
  const frames = [
    { translate: middle(box), scale: 1, opacity: 1 },
    { translate: middle(box), scale: 1.12, opacity: 1, offset: 0.45 },
    { translate: middle(to), scale: 0.25, opacity: 0 },
  ];
  const style = { width: `${box.width}px`, height: `${box.height}px`, "--slot-height": `${box.height}px` };
  move("departed", briefFace(faceOf(view, permanent)), style, frames, DEPARTURE_MS);
}

/** It drifts towards the middle of the table, and so leaves the new total in sight. @param {number} seat @param {number} change */
function changeLife(seat, change) {
  const box = placeOf(seat);
  if (!box) return;
  const away = (box.height / 2 + 12) * (box.y < innerHeight / 2 ? 1 : -1);
  const frames = [
    { translate: middle(box), scale: 0.6, opacity: 0 },
    { translate: middle(box, away), scale: 1.2, opacity: 1, offset: 0.15 },
    { translate: middle(box, away * 1.2), scale: 1, opacity: 1, offset: 0.75 },
    { translate: middle(box, away * 1.6), scale: 1, opacity: 0 },
  ];
  const words = change > 0 ? `+${change}` : `−${-change}`;
  move(change > 0 ? "life-change gain" : "life-change", words, {}, frames, LIFE_MS);
}

/** What a drawing showed. The view itself is patched in place. @param {Scene} scene */
const remembered = ({ view, you, past, piledUnder }) => ({
  viewpoint: `${you} ${past}`,
  turn: view.status.turn,
  stack: new Set(view.stack),
  permanents: inZone(view, "battlefield"),
  lives: Object.values(view.players).map(({ life }) => life),
  piledUnder,
});

export class Movements {
  /** @type {ReturnType<typeof remembered> | undefined} */
  #before;

  /** Call it while the page still shows the last drawing. @param {Scene} scene */
  draw(scene) {
    const [before, now] = [this.#before, STILL.matches ? undefined : remembered(scene)];
    this.#before = now;
    // A jump to another time or viewpoint is not something that happened.
    if (!before || now?.viewpoint !== before.viewpoint || ![0, 1].includes(now.turn - before.turn)) return LAYER;
    const { objects, stack } = scene.view;
    const spells = stack.filter((id) => !before.stack.has(id) && !objects[id].kind).slice(-1);
    const gone = before.permanents.filter(({ id }) => objects[id]?.zone !== "battlefield");
    const piles = new Map(gone.map((permanent) => [before.piledUnder.get(permanent.id) ?? permanent.id, permanent]));
    const departures = [...piles].slice(0, MOST).map(([id, permanent]) => ({ permanent, box: placeOf(id) }));
    afterDrawing(() => {
      for (const id of spells) cast(scene, objects[id]);
      for (const { permanent, box } of departures) if (box) depart(scene, permanent, box);
      now.lives.forEach((life, seat) => life !== before.lives[seat] && changeLife(seat, life - before.lives[seat]));
    });
    return LAYER;
  }
}
