/** Sizes permanents so that each row shows them all, as large as its space allows. */

const LARGEST_REM = 10;
const SMALLEST_REM = 3.7;
const TALLEST = 1;
const FLATTEST = 0.66;

export function fitRows() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const rows = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".row"))];
  // All are measured before any is changed, so that the page is laid out once.
  const sizes = rows.map((row) => fit(row.childElementCount, row.offsetWidth - rem, row.offsetHeight - rem / 2, rem));
  rows.forEach((row, at) => {
    row.style.setProperty("--slot-width", `${sizes[at].width}px`);
    row.style.setProperty("--slot-height", `${sizes[at].height}px`);
    row.classList.toggle("scrolls", sizes[at].scrolls);
  });
}

/** @param {number} count @param {number} wide @param {number} tall @param {number} rem */
function fit(count, wide, tall, rem) {
  const smallest = SMALLEST_REM * rem;
  let best = { width: smallest, height: smallest * FLATTEST, scrolls: true };
  for (let lines = 1; lines <= count && tall / lines >= smallest * FLATTEST; lines++) {
    const width = Math.floor(Math.min(LARGEST_REM * rem, wide / Math.ceil(count / lines), tall / lines / FLATTEST));
    const height = Math.min(tall / lines, width * TALLEST);
    if (width >= smallest && width * height > best.width * best.height) best = { width, height, scrolls: false };
  }
  return best;
}
