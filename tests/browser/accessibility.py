"""The automated accessibility check: axe-core's rules for WCAG 2.2 AA, and its best practices."""

import pytest

_AXE = pytest.importorskip("axe_playwright_python.base", reason="axe-playwright-python is not installed").AXE_SCRIPT
_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
LAYOUT_RULES = ["target-size", "scrollable-region-focusable", "landmark-one-main", "page-has-heading-one"]
_FAULTS = """async (runOnly) => {
  await new Promise(requestAnimationFrame);
  // A colour that is still fading in would be measured at whatever it had reached.
  const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 2000);
  await Promise.allSettled(ending.map((each) => each.finished));
  // axe passes over text on a gradient, which is most of a page. So a gradient's first colour stands in for it.
  const flattening = [...document.querySelectorAll("*")].flatMap((element) => {
    const image = getComputedStyle(element).backgroundImage;
    const [first] = image.split("gradient").length === 2 ? image.match(/(rgba?|color)[(].*?[)]/) : [];
    return first ? [element.animate({ background: [first, first] }, { fill: "both" })] : [];
  });
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"], preload: false });
  for (const each of flattening) each.cancel();
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, html, failureSummary }) => `${id} at ${target}: ${html.slice(0, 200)} ${failureSummary}`),
  );
}"""


async def accessibility_faults(page, rules=_TAGS):
    """In what the page shows now. With a modal dialog open, that is the dialog."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_AXE)
    return await page.evaluate(_FAULTS, rules)


async def accessible(page, rules=_TAGS):
    """Fails the test unless the page passes."""
    faults = await accessibility_faults(page, rules)
    if faults:
        pytest.fail("\n".join(faults))
