"""The automated accessibility check: axe-core's rules for WCAG 2.2 AA, and its best practices."""

import pytest

_AXE = pytest.importorskip("axe_playwright_python.base", reason="axe-playwright-python is not installed").AXE_SCRIPT
_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A colour that is still fading in would be measured at whatever it had reached.
_FAULTS = """async (tags) => {
  await new Promise(requestAnimationFrame);
  const ending = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < 2000);
  await Promise.allSettled(ending.map((each) => each.finished));
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, html, failureSummary }) => `${id} at ${target}: ${html.slice(0, 200)} ${failureSummary}`),
  );
}"""


async def accessibility_faults(page):
    """In what the page shows now. With a modal dialog open, that is the dialog."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_AXE)
    return await page.evaluate(_FAULTS, _TAGS)


async def accessible(page):
    """Fails the test unless the page passes."""
    faults = await accessibility_faults(page)
    if faults:
        pytest.fail("\n".join(faults))
