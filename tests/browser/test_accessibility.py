"""Every page and main dialog passes the automated check."""

import pytest

from tests.browser.accessibility import accessibility_faults, accessible
from tests.browser.clicks import button, expect

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_check_finds_a_button_with_no_name_and_text_too_faint_to_read(visit):
    page = await visit()
    await expect(button(page, "Play a bot")).to_be_enabled()
    await accessible(page)
    await page.get_by_role("main").evaluate("""(main) => {
      const faint = Object.assign(document.createElement("p"), { textContent: "Faint" });
      Object.assign(faint.style, { color: "#777", background: "#888" });
      main.prepend(faint, document.createElement("button"));
    }""")
    assert {"button-name", "color-contrast"} <= {fault.split()[0] for fault in await accessibility_faults(page)}
