"""Telling a player who is elsewhere that the table waits for them. The notifications are the browser's real ones."""

import asyncio

import pytest

from tests.browser.clicks import asked, button, choose, concede, expect, play

pytestmark = pytest.mark.asyncio(loop_scope="session")

ALLOWED = {"permissions": ["notifications"], "whole_browser": True}
LANDS = {"hand": ["Mountain"] * 3}
LEAVE = """() => {
  // Every page that Playwright drives believes that it has the focus.
  document.hasFocus = () => false;
  // As on a phone, where only a service worker may show one.
  Notification = new Proxy(Notification, { construct() { throw new TypeError("Illegal constructor"); } });
  window.notes = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
}"""
RETURN = "() => { document.hasFocus = () => true; dispatchEvent(new Event('focus')); }"
SHOWN = """async () => {
  const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
  return (shown ?? []).map(({ title }) => title);
}"""
# A page may be focused or opened only after a real click on a notification, which no test can make.
CLICK = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((done) => {
    WindowClient.prototype.focus = async () => done("focused");
    clients.openWindow = async (address) => done(address);
    const event = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(event, { waitUntil() {} }));
  });
}"""


async def shows(page, *titles):
    async with asyncio.timeout(20):
        while await page.evaluate(SHOWN) != list(titles):
            await asyncio.sleep(0.05)


async def ask_for_notifications(page):
    await choose(page, "Options")
    await page.get_by_role("checkbox", name="notification").click()


@pytest.fixture
def away(stagehand):
    """Ann's page and Bob's, once Bob has allowed notifications, gone elsewhere and been given a move to make."""

    async def away(**settings):
        ann, bob = await stagehand.together(LANDS, LANDS, device=ALLOWED, **settings)
        await ask_for_notifications(bob)
        await expect(bob.get_by_role("checkbox", name="notification")).to_be_checked()
        await button(bob, "Close").click()
        await expect(bob).to_have_title("Tapedeck")
        await bob.evaluate(LEAVE)
        await asyncio.wait_for(play([ann], until=asked(bob, "priority")), 60)
        await shows(bob, "Your move")
        return ann, bob

    return away


async def test_a_player_who_is_elsewhere_is_told_once_and_no_longer_when_they_return(site, away):
    ann, bob = await away()
    await expect(bob).to_have_title("● Your move · Tapedeck")
    await expect(bob.locator("link[rel=icon]")).to_have_attribute("href", "icon-waiting.svg")
    assert await bob.evaluate("notes") == 2

    await site.stop()
    await bob.get_by_text("Reconnecting").wait_for()
    await site.start()
    for page in (ann, bob):
        await expect(page.locator(".connection, .away")).to_have_count(0)
    await bob.evaluate(RETURN)
    await shows(bob)
    await asyncio.wait_for(play([bob], until=asked(ann, "priority")), 60)
    await asyncio.wait_for(play([ann], until=asked(bob, "priority")), 60)
    assert (await bob.evaluate("notes"), await bob.evaluate(SHOWN)) == (2, [])


async def test_a_notification_gives_way_to_the_next_and_goes_when_nothing_is_wanted(away):
    ann, bob = await away(best_of=3)
    await concede(ann)
    await shows(bob, "Sideboard")
    await button(ann, "Sideboard").click()
    await button(ann, "Concede the match").click()
    await button(ann, "Concede").click()
    await shows(bob)
    await expect(bob).to_have_title("Tapedeck")


async def test_a_click_on_a_notification_leads_to_its_table_even_if_that_was_closed(away):
    ann, bob = await away(best_of=3)
    (worker,), table = bob.context.service_workers, bob.url
    assert await worker.evaluate(CLICK) == "focused"
    await shows(bob)
    await concede(ann)
    await shows(bob, "Sideboard")
    await bob.goto("about:blank")
    assert await worker.evaluate(CLICK) == table


async def test_a_player_whose_browser_refuses_notifications_is_told_so(staged):
    page = await staged(LANDS, LANDS, device={"permissions": []})
    await ask_for_notifications(page)
    await expect(page.get_by_role("dialog")).to_contain_text("This browser does not allow notifications")
    await expect(page.get_by_role("checkbox", name="notification")).not_to_be_checked()
