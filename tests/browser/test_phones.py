"""The table on a phone, upright and sideways."""

import pytest

from tests.browser.phones import UPRIGHT, phone_faults

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_check_for_phones_finds_small_text_small_targets_and_overflow(site, visit):
    page = await visit(f"{site.url}healthz", **UPRIGHT)
    await page.goto("about:blank")
    await page.set_content(
        """<meta name="viewport" content="width=device-width">
        <p style="font-size: 11px">Small</p><p style="font-size: 11px" hidden>Hidden</p>
        <button style="width: 60px; height: 39px">Low</button><button style="width: 40px; height: 40px">OK</button>
        <p>A <a href="#">link</a> in a sentence</p>
        <div style="overflow-x: auto"><p style="width: 500px">Strip</p></div><p style="width: 500px">Wide</p>"""
    )
    assert await phone_faults(page) == [
        'text of 11.0 px: p "Small"',
        'target of 60x39 px: button "Low"',
        'past the edge: p "Wide"',
        "the page scrolls sideways",
    ]
