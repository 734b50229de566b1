/** @import {GameObject} from "../protocol.js" */
/** @import {Scene} from "./scene.js" */
import { frameColors } from "../cards/card.js";
import { rulesText, withSymbols } from "../cards/mana.js";
import { paragraphs } from "../cards/stages.js";
import { h } from "../dom.js";
import { faceOf, nameOf } from "../protocol.js";

/** The stack, top first. @param {Scene} scene */
export function stackPanel(scene) {
  const items = scene.view.stack.toReversed().map((id) => item(scene, scene.view.objects[id]));
  return items.length > 0 && h("section.stack", { key: "stack" }, h("h2", {}, "Stack"), h("ol", {}, items));
}

/** @param {Scene} scene @param {GameObject} object */
function item(scene, object) {
  const { view } = scene;
  const face = faceOf(view, object);
  const source = view.objects[object.source ?? -1];
  const targets = object.targets?.map((id) => nameOf(view, id) ?? "(gone)").join(", ");
  const details = [
    nameOf(view, object.controller),
    object.face_down && object.card && "face down",
    object.kind?.replace("_", " "),
    object.x && `X = ${object.x}`,
    object.modes && `mode ${object.modes.map((mode) => mode + 1).join(", ")}`,
    targets && `at ${targets}`,
  ];
  return h(
    "li",
    { ...frameColors(source ? faceOf(view, source) : face), ...scene.handle(object.id) },
    h("div.title", {}, h("b", {}, face.name), h("span", {}, withSymbols(face.mana_cost ?? ""))),
    h(
      "p",
      {},
      rulesText(
        paragraphs(face)
          .map(({ text }) => text)
          .join(" · "),
        face.name,
      ),
    ),
    h("small", {}, details.filter(Boolean).join(" · ")),
  );
}
