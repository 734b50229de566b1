/** Curves from each element with `data-points-at` to the elements that it names. */

import { byId, h, render } from "../dom.js";

const HEAD = 11;

export function drawArrows() {
  const ends = new Map([...document.querySelectorAll("[data-id]")].map((end) => [end.getAttribute("data-id"), end]));
  const arrows = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-points-at]"))].flatMap(
    (from) =>
      (from.dataset.pointsAt ?? "").split(" ").flatMap((id) => {
        const to = ends.get(id);
        const kind = from.closest(".stack") ? "target" : to?.matches(".attacking") ? "block" : "attack";
        const boxes = to ? [inSight(from), inSight(to)] : [];
        return boxes.length ? arrow(boxes[0], boxes[1], kind) : [];
      }),
  );
  render(byId("arrows"), arrows);
}

/** Its box or, if it is scrolled or folded away, that of its player. @param {Element} element */
function inSight(element) {
  const [box, row] = [element.getBoundingClientRect(), element.closest(".scrolls, .stack ol")?.getBoundingClientRect()];
  // An arrow meets the stack at its edge, and so crosses none of its words.
  if (row && element.closest(".stack"))
    return new DOMRect(box.x - 4, Math.max(row.top, Math.min(box.y + HEAD, row.bottom)), 2, 2);
  const hidden = !box.width || (row && (box.bottom < row.top || box.top > row.bottom));
  return (hidden && element.closest(".side")?.querySelector(".player")?.getBoundingClientRect()) || box;
}

/** Where the line from a box's middle towards another's leaves it. @param {DOMRect} box @param {DOMRect} other */
function edge(box, other) {
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const [dx, dy] = [other.x + other.width / 2 - x, other.y + other.height / 2 - y];
  const reach = 0.48 / Math.max(Math.abs(dx) / box.width, Math.abs(dy) / box.height, 1);
  return [x + dx * reach, y + dy * reach];
}

/** @param {DOMRect} from @param {DOMRect} to @param {string} kind */
function arrow(from, to, kind) {
  const [[x1, y1], [x2, y2]] = [edge(from, to), edge(to, from)];
  const [bendX, bendY] = [(x1 + x2) / 2 + (y2 - y1) / 9, (y1 + y2) / 2 - (x2 - x1) / 9];
  const heading = Math.atan2(y2 - bendY, x2 - bendX);
  const barb = (/** @type {number} */ turn) =>
    `${x2 - HEAD * Math.cos(heading + turn)} ${y2 - HEAD * Math.sin(heading + turn)}`;
  const d = `M${x1} ${y1} Q${bendX} ${bendY} ${x2} ${y2} M${barb(0.5)} L${x2} ${y2} L${barb(-0.5)}`;
  return h("path", { d, class: kind });
}
