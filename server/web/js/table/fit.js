/** Sizes permanents so that each player's two rows show them all, as large as their space allows. */

const LARGEST_REM = 10;
const SMALLEST_REM = 3.1;
const TALLEST = 1;
const FLATTEST = 0.62;
/** The front row's shares of the height. The first is kept unless another is clearly better, so that little moves. */
const SHARES = [0.64, 0.5, 0.75, 0.82, 0.36, 0.25];
const CLEARLY = 1.25;
/** Creatures have more to show than lands. */
const FRONT_WEIGHT = 1.6;

export function fitRows() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const fields = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".field"))];
  // All are measured before any is changed, so that the page is laid out once.
  const layouts = fields.map((field) => divide(field, rem));
  fields.forEach((field, at) =>
    layouts[at].forEach(({ width, height, share, scrolls }, place) => {
      const row = /** @type {HTMLElement} */ (field.children[place]);
      row.style.setProperty("--slot-width", `${width}px`);
      row.style.setProperty("--slot-height", `${height}px`);
      row.style.flexGrow = `${share}`;
      row.classList.toggle("scrolls", scrolls);
      row.dataset.size =
        height < 3 * rem ? "small" : width < 5.4 * rem ? "narrow" : height < 7.2 * rem ? "middling" : "large";
    }),
  );
}

/** @param {HTMLElement} field @param {number} rem */
function divide({ children: [front, back], offsetWidth, offsetHeight }, rem) {
  const row = (/** @type {Element} */ { childElementCount }, /** @type {number} */ share) => ({
    ...fit(childElementCount, offsetWidth - rem, offsetHeight * share - rem / 4, rem),
    share,
  });
  const worth = (/** @type {{room: number}[]} */ [ahead, behind]) => Math.min(ahead.room / FRONT_WEIGHT, behind.room);
  return SHARES.map((share) => [row(front, share), row(back, 1 - share)]).reduce((best, other) =>
    worth(other) > worth(best) * CLEARLY ? other : best,
  );
}

/** `room` is the area that each gets in sight. @param {number} count @param {number} wide @param {number} tall @param {number} rem */
function fit(count, wide, tall, rem) {
  const smallest = SMALLEST_REM * rem;
  const crammed = Math.min((wide * tall) / count, smallest * tall) / 2;
  const width = Math.floor(Math.max(smallest, wide / Math.floor(wide / smallest)));
  let best = { width, height: smallest * FLATTEST, scrolls: count > 0, room: count ? crammed : Infinity };
  for (let lines = 1; lines <= count && tall / lines >= smallest * FLATTEST; lines++) {
    const width = Math.floor(Math.min(LARGEST_REM * rem, wide / Math.ceil(count / lines), tall / lines / FLATTEST));
    const height = Math.floor(Math.min(tall / lines, width * TALLEST));
    // Past a comfortable size, more room is no reason to move the other row.
    const room = Math.min(width * height, 30 * rem * rem);
    if (width >= smallest && (best.scrolls || width * height > best.width * best.height))
      best = { width, height, scrolls: false, room };
  }
  return best;
}
