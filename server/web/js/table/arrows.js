/** Curves from each element with `data-points-at` to the elements that it names. */

import { byId, h, render } from "../dom.js";

const HEAD = 11;

export function drawArrows() {
  const starts = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-points-at]"))];
  const all = starts.length ? [...document.querySelectorAll("[data-id]")] : [];
  const ends = new Map(all.map((end) => [end.getAttribute("data-id"), end]));
  const arrows = starts.flatMap((from) =>
    (from.dataset.pointsAt ?? "").split(" ").flatMap((id) => {
      const to = ends.get(id);
      const kind = from.closest(".stack") ? "target" : to?.matches(".attacking") ? "block" : "attack";
      if (!to) return [];
      const [start, end] = [visibleBox(from), visibleBox(to)];
      if (!start.width || !end.width) return [];
      return arrow(kind === "attack" ? frontOf(start, end) : start, end, kind);
    }),
  );
  render(byId("arrows"), arrows);
}

/** @param {DOMRect} a @param {DOMRect} b */
const apart = (a, b) => a.bottom < b.top || a.top > b.bottom || a.right < b.left || a.left > b.right;

/** Its box or, if it is scrolled or folded away, that of its player. @param {Element} element */
function visibleBox(element) {
  const [box, row] = [
    element.getBoundingClientRect(),
    element.closest(".scrolls, .one-line, .stack .entries")?.getBoundingClientRect(),
  ];
  // An arrow meets the stack at its edge, and so crosses none of its words.
  if (row && element.closest(".stack")) {
    // Where its items lie side by side, the stack is in the middle of the table, and arrows leave up or down.
    if (getComputedStyle(element.parentElement ?? element).gridAutoFlow === "column")
      return new DOMRect(Math.min(Math.max(box.x, row.left), row.right - HEAD), box.y, 3 * HEAD, box.height);
    return new DOMRect(box.x - 4, Math.max(row.top, Math.min(box.y + HEAD, row.bottom)), 2, 2);
  }
  const hidden = !box.width || (row && apart(box, row));
  return (hidden && element.closest(".side")?.querySelector(".player")?.getBoundingClientRect()) || box;
}

/** An attack leaves by the creature's leading edge, and so crosses none of its neighbours. @param {DOMRect} box @param {DOMRect} aim */
const frontOf = (box, aim) => new DOMRect(box.x + box.width / 2, aim.y > box.y ? box.bottom : box.top, 2, 2);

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
  const bend = kind === "attack" ? 0 : 1 / 9;
  const [bendX, bendY] = [(x1 + x2) / 2 + (y2 - y1) * bend, (y1 + y2) / 2 - (x2 - x1) * bend];
  const heading = Math.atan2(y2 - bendY, x2 - bendX);
  const barb = (/** @type {number} */ turn) =>
    `${x2 - HEAD * Math.cos(heading + turn)} ${y2 - HEAD * Math.sin(heading + turn)}`;
  const d = `M${x1} ${y1} Q${bendX} ${bendY} ${x2} ${y2} M${barb(0.5)} L${x2} ${y2} L${barb(-0.5)}`;
  return h("path", { d, class: kind });
}
