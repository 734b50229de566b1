"""What a person does and sees at a table."""

import pytest

expect = pytest.importorskip("playwright.async_api", reason="Playwright is not installed").expect

NEXT_FRAME = "new Promise(requestAnimationFrame)"
MARKUP = "<img src=x onerror=alert(1)><b>{R}"


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def link(place, name):
    return place.get_by_role("link", name=name, exact=True)


def asked(page, purpose):
    return page.locator(f".prompt[data-purpose={purpose}]")


async def press(page, purpose, label):
    await asked(page, purpose).get_by_role("button", name=label).first.click()


async def click(page, place, name):
    await button(page.locator(place), name).first.click()


async def told(page, *lines):
    for line in lines:
        await expect(page.locator(".history")).to_contain_text(line)


def life(page, seat):
    return page.locator(f'.player[data-id="{seat}"] .life')


async def choose(page, entry):
    """From the table's menu."""
    await page.get_by_role("button", name="Menu").click()
    await page.get_by_role("menuitem", name=entry).click()


async def concede(page):
    await choose(page, "Concede")
    await button(page, "Concede the game").click()


async def saved(page, clicking):
    """The file that a click downloads."""
    async with page.expect_download() as started:
        await clicking
    return await started.value


async def answer(page):
    """As an eager beginner would: play whatever is lit up, aim it at the opponent, and attack with everything."""
    prompt = page.locator(".asking")
    number, purpose = await prompt.evaluate("prompt => [prompt.dataset.number, prompt.dataset.purpose]")
    unanswered = page.locator(f'.asking[data-number="{number}"]')
    main = unanswered.locator(".main")
    if purpose == "attackers":
        await prompt.locator("[aria-keyshortcuts=A]").click()
    elif purpose == "priority" and await (playable := page.locator(".hand [data-mark=offered]")).count():
        main = playable.last
    elif not await main.count():
        aim = page.locator(".far .player[data-mark]")
        main = aim.first if await aim.count() else page.locator(".option, [data-mark=offered]").first
    while await main.is_disabled():
        await page.locator("[data-mark=offered]").last.click()
    await main.click()
    # A card that can be played in several ways lists them.
    if purpose == "priority" and await (ways := unanswered.locator(".option")).count():
        await ways.first.click()
    await unanswered.wait_for(state="detached")


async def play(pages, until):
    while not await until.count():
        for page in pages:
            while await page.locator(".asking").count() and not await until.count():
                await answer(page)
