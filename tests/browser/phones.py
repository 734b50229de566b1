"""Phones to visit with, and what would be hard to read or to touch on one."""

_TOUCH = {"has_touch": True, "is_mobile": True}
UPRIGHT = _TOUCH | {"viewport": {"width": 390, "height": 844}}
SIDEWAYS = _TOUCH | {"viewport": {"width": 844, "height": 390}}

_FIND_FAULTS = """(width) => {
  const [LEAST_TEXT, LEAST_TARGET] = [12, 40];
  const TARGETS = `button, a[href], input, select, textarea, summary,
    [role=button], [role=menuitem], [role=tab], [role=option], [role=slider]`;
  const root = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const shown = (element) => {
    const box = element.getBoundingClientRect();
    const drawn = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    return drawn && box.width > 1 && box.height > 1;
  };
  const named = (element) => {
    const words = (element.ariaLabel ?? element.textContent).trim().slice(0, 30);
    return `${[element.localName, ...element.classList].join(".")} "${words}"`;
  };
  const hasText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  const inSentence = (element) =>
    getComputedStyle(element).display === "inline" && [...element.parentNode.childNodes].some(hasText);
  const faults = new Set();

  for (const element of [root, ...root.querySelectorAll("*")].filter(shown)) {
    const written = element.matches("input, select, textarea") || [...element.childNodes].some(hasText);
    const styles = [getComputedStyle(element, "::before"), getComputedStyle(element, "::after")]
      .filter(({ content }) => /^("[^"]|counter)/.test(content))
      .concat(written ? [getComputedStyle(element)] : []);
    for (const size of styles.map((style) => parseFloat(style.fontSize)))
      if (size > 0 && size < LEAST_TEXT - 0.05) faults.add(`text of ${size.toFixed(1)} px: ${named(element)}`);

    if (element.matches(TARGETS) && !element.disabled && !inSentence(element)) {
      const places = [element, ...(element.labels ?? [])];
      if (!places.some((place) => Math.min(place.offsetWidth, place.offsetHeight) >= LEAST_TARGET))
        faults.add(`target of ${element.offsetWidth}x${element.offsetHeight} px: ${named(element)}`);
    }

    // A strip that is meant to scroll sideways, or to cut off what it holds, is itself checked.
    let strip = element.parentElement;
    while (strip && getComputedStyle(strip).overflowX === "visible") strip = strip.parentElement;
    const contained = strip && !strip.matches("html, body, dialog, .table");
    const { left, right } = element.getBoundingClientRect();
    if (!contained && (left < -1 || right > width + 1)) faults.add(`past the edge: ${named(element)}`);
  }
  if (document.documentElement.scrollWidth > width) faults.add("the page scrolls sideways");
  return [...faults];
}"""


async def phone_faults(page):
    """Text under 12 px, targets under 40 px and what sticks out sideways, in the page or in its open dialog.

    A link within a sentence may be smaller, and a field's label counts as its target.
    """
    return await page.evaluate(_FIND_FAULTS, page.viewport_size["width"])
