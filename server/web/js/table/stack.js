/** @import {Characteristics, ObjectView} from "../generated/replies.js" */
/** @import {Scene} from "./scene.js" */
import { frameColors } from "../cards/card.js";
import { rulesText, withSymbols } from "../cards/mana.js";
import { paragraphs } from "../cards/levels.js";
import { counted, h } from "../dom.js";
import { faceOf, nameOf } from "../protocol.js";

/** The stack, top first. @param {Scene} scene */
export function stackPanel(scene) {
  const { view, marks, links } = scene;
  const aimedAt = new Set([...links.values()].flat());
  /** Like abilities that follow one another are one item. @type {{likeness: string, ids: number[]}[]} */
  const runs = [];
  for (const id of view.stack.toReversed()) {
    const likeness = JSON.stringify({ ...view.objects[id], id: (marks.has(id) || aimedAt.has(id)) && id, source: 0 });
    if (runs.at(-1)?.likeness === likeness) runs.at(-1)?.ids.push(id);
    else runs.push({ likeness, ids: [id] });
  }
  const items = runs.map(({ ids }) => item(scene, view.objects[ids[0]], ids.length));
  const title = view.stack.length > 1 ? `Stack of ${view.stack.length}, top first` : "Stack";
  return (
    items.length > 0 &&
    h("section.stack", { key: "stack" }, h("h2.caption", {}, title), h("div.entries", { tabindex: 0 }, items))
  );
}

/** @param {Scene} scene @param {ObjectView} object @param {number} count */
function item(scene, object, count) {
  const { view } = scene;
  const face = faceOf(view, object);
  const source = view.objects[object.source ?? -1];
  const targets = object.targets?.map((id) => nameOf(view, id) ?? "(gone)").join(", ");
  const details = [
    nameOf(view, object.controller),
    object.face_down && object.card && "face down",
    object.kind?.replace("_", " "),
    object.x && `X = ${object.x}`,
    ...(object.counters ?? []).map(([kind, count]) => counted(count, `${kind} counter`)),
    object.modes && `mode ${object.modes.map((mode) => mode + 1).join(", ")}`,
    targets && `at ${targets}`,
  ];
  return h(
    "div.entry",
    { ...frameColors(source ? faceOf(view, source) : face), ...scene.handle(object.id) },
    h(
      "div.title",
      {},
      h("b", {}, face.name, count > 1 && ` ×${count}`),
      h("span", {}, withSymbols(face.mana_cost ?? "")),
    ),
    h("p", {}, rulesText(object.text ?? chosenText(face, object), face.name)),
    h("small", {}, details.filter(Boolean).join(" · ")),
  );
}

/** Its text on one line, without the modes that were not chosen. @param {Characteristics} face @param {ObjectView} object */
function chosenText(face, { modes = [] }) {
  const lines = paragraphs(face).map(({ text }) => text);
  const offered = lines.filter((line) => line.startsWith("•"));
  const told = modes.length > 0 && modes.every((mode) => mode in offered);
  const chosen = told ? [...modes.map((mode) => offered[mode]), ...lines.filter((line) => !/^•|—$/.test(line))] : lines;
  return chosen.join(" · ").replaceAll(" · •", " •");
}
