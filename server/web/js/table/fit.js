/** Sizes permanents so that each player's two rows show them all, as large as their space allows. */

import { onPhone } from "../widgets/screen.js";

const TALLEST = 1.1;
const FLATTEST = 0.62;
/** The front row's shares of the height. The first is kept unless another is clearly better, so that little moves. */
const SHARES = [0.64, 0.5, 0.75, 0.82, 0.36, 0.25];
const CLEARLY = 1.25;
/** Creatures have more to show than lands. */
const FRONT_WEIGHT = 1.6;

/**
 * @typedef {object} Limits In pixels.
 * @property {number} rem
 * @property {number} widest
 * @property {number} narrowest
 * @property {number} lowest
 * @property {boolean} sideways Whether what does not fit scrolls sideways, and not down.
 * @property {number} small The height below which there is no room for text.
 * @property {number} narrow The width below which there is room only for keywords.
 */

/** On a phone, the smallest slot holds a target of 40 px and a name in 12 px. @param {number} rem @returns {Limits} */
const limitsAt = (rem) =>
  onPhone()
    ? { rem, widest: 104, narrowest: 60, lowest: 44, small: 72, narrow: Infinity, sideways: true }
    : {
        rem,
        widest: 11.5 * rem,
        narrowest: 3.1 * rem,
        lowest: 3.1 * rem * FLATTEST,
        small: 3 * rem,
        narrow: 5.4 * rem,
        sideways: false,
      };

export function fitRows() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const limits = limitsAt(rem);
  const fields = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".field"))];
  // All are measured before any is changed, so that the page is laid out once.
  const layouts = fields.map((field) => layOut(field, limits));
  fields.forEach((field, at) => {
    field.classList.toggle("one-line", layouts[at].oneLine);
    layouts[at].rows.forEach(({ width, height, lines, share, scrolls }, place) => {
      const row = /** @type {HTMLElement} */ (field.children[place]);
      row.style.setProperty("--slot-width", `${width}px`);
      row.style.setProperty("--slot-height", `${height}px`);
      row.style.setProperty("--lines", `${lines}`);
      row.style.flexGrow = `${share}`;
      row.classList.toggle("scrolls", scrolls);
      // Tab passes over cards that cannot be chosen, so it must stop at a row that hides some.
      if (scrolls || (layouts[at].oneLine && row.firstChild)) row.tabIndex = 0;
      else row.removeAttribute("tabindex");
      row.dataset.size =
        height < limits.small ? "small" : width < limits.narrow ? "narrow" : height < 7.2 * rem ? "middling" : "large";
    });
  });
}

/** A field too low for both rows has them side by side. @param {HTMLElement} field @param {Limits} limits */
function layOut(field, limits) {
  const { sideways, lowest, narrowest, small, rem } = limits;
  if (!sideways || field.offsetHeight >= 2 * lowest + rem * 0.6) return { oneLine: false, rows: divide(field, limits) };
  const height = Math.max(lowest, Math.min(field.offsetHeight - rem / 2, small - 1));
  const row = { width: narrowest * 1.35, height, lines: 1, share: 0, scrolls: false };
  return { oneLine: true, rows: [row, row] };
}

/** @param {HTMLElement} field @param {Limits} limits */
function divide({ children: [front, back], offsetWidth, offsetHeight }, limits) {
  const { rem, lowest } = limits;
  const row = (/** @type {Element} */ { childElementCount }, /** @type {number} */ share) => ({
    ...fit(childElementCount, offsetWidth - rem / 2, offsetHeight * share - rem / 4, limits),
    share,
  });
  const worth = (/** @type {{room: number}[]} */ [ahead, behind]) => Math.min(ahead.room / FRONT_WEIGHT, behind.room);
  // In a low field, only a share that gives the back row whole lines may let both fit.
  const exact = [1, 2].map((lines) => 1 - (lines * lowest + rem / 3) / offsetHeight).filter((share) => share > 0.2);
  return [...SHARES, ...exact]
    .map((share) => [row(front, share), row(back, 1 - share)])
    .reduce((best, other) => (worth(other) > worth(best) * CLEARLY ? other : best));
}

/** `room` is the area that each gets in sight. @param {number} count @param {number} wide @param {number} tall @param {Limits} limits */
function fit(count, wide, tall, { rem, widest, narrowest, lowest, sideways }) {
  // A row that cannot show even one whole line is worth the least.
  const crammed = Math.min((wide * tall) / count, narrowest * tall) / (tall < lowest ? 8 : 2);
  // A phone has no scroll bars, so half a permanent at the edge shows that there are more.
  const across = sideways ? Math.floor(wide / narrowest - 0.5) + 0.5 : Math.floor(wide / narrowest);
  let best = {
    width: Math.floor(Math.max(narrowest, wide / across)),
    height: lowest,
    lines: Math.max(1, Math.floor(tall / lowest)),
    scrolls: count > 0,
    room: count ? crammed : Infinity,
  };
  for (let lines = 1; lines <= count && tall / lines >= lowest; lines++) {
    const width = Math.floor(Math.min(widest, wide / Math.ceil(count / lines), tall / lines / FLATTEST));
    const height = Math.floor(Math.min(tall / lines, width * TALLEST));
    // Past a comfortable size, more room is no reason to move the other row.
    const room = Math.min(width * height, 30 * rem * rem);
    if (width >= narrowest && (best.scrolls || width * height > best.width * best.height))
      best = { width, height, lines, scrolls: false, room };
  }
  return best;
}
