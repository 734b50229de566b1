"""What a person does and sees at a table."""

import pytest

expect = pytest.importorskip("playwright.async_api", reason="Playwright is not installed").expect


def asked(page, purpose):
    return page.locator(f".prompt[data-purpose={purpose}]")


async def press(page, purpose, label):
    await asked(page, purpose).get_by_role("button", name=label).first.click()


async def click(page, place, name):
    await page.locator(place).get_by_role("button", name=name, exact=True).first.click()


async def told(page, *lines):
    for line in lines:
        await expect(page.locator(".history")).to_contain_text(line)


def life(page, seat):
    return page.locator(f'.player[data-id="{seat}"] .life')


async def choose(page, entry):
    """From the table's menu."""
    await page.get_by_role("button", name="Menu").click()
    await page.get_by_role("menuitem", name=entry).click()
