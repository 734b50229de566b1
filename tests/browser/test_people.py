import json

import pytest

from server.services.moderation import operator
from tests.browser.accessibility import accessible
from tests.browser.clicks import button, link

expect = pytest.importorskip("playwright.async_api").expect
pytestmark = pytest.mark.asyncio(loop_scope="session")

MARKUP = "<img src=x>"
TYPED = "A key from another device, or a recovery code"


async def claim(visit, site, name):
    page = await visit(f"{site.url}#account")
    await page.get_by_label("Name to claim").fill(name)
    await button(page, "Claim").click()
    await expect(page.get_by_text("is yours alone")).to_be_visible()
    return page


async def test_a_recovery_code_signs_the_other_device_out_and_a_changed_key_goes_on_working(site, visit):
    lost = await claim(visit, site, MARKUP)
    await button(lost, "Make a recovery code").click()
    code = await lost.get_by_label("Your recovery code").input_value()
    await accessible(lost)

    new = await visit(f"{site.url}#account")
    await new.get_by_label(TYPED).fill(code)
    await button(new, "Look up").click()
    await button(new, "Recover").click()
    await expect(new.get_by_label("Your name")).to_have_value(MARKUP)
    await expect(lost.get_by_role("heading", name="This device has been signed out")).to_be_visible()
    await accessible(lost)
    await button(lost, "Go on as a new guest").click()
    await expect(lost.get_by_label("Your name")).to_have_value("")

    await link(new, "Account").click()
    old_key = await new.evaluate("localStorage.getItem('key')")
    await button(new, "Change my key…").click()
    await button(new, "Change it").click()
    assert await new.get_by_label("Your key").input_value() != old_key
    await new.reload()
    await expect(new.get_by_text("is yours alone")).to_be_visible()
    await expect(new.locator(".item-list li")).to_have_count(1)


async def test_a_rude_guest_is_muted_reported_removed_and_banned(site, visit):
    mo = await claim(visit, site, "Mo")
    operator.appoint(site.host.store, "Mo")
    ann, eve = await visit(), await visit()
    table = await site.open_table(3)
    for page, name in (ann, "Ann"), (eve, "Eve"):
        await page.goto(f"{site.url}#table={table.table}&invitation={table.invitation}")
        await page.get_by_label("Your name").fill(name)
        await button(page, "Take a seat").click()
        await page.locator(".waiting").wait_for()
    await eve.get_by_label("Chat").fill(MARKUP)
    await eve.keyboard.press("Enter")
    await expect(ann.get_by_role("log")).to_contain_text(MARKUP)

    await button(ann, "Players").click()
    await button(ann, "Mute Eve").click()
    await accessible(ann)
    await button(ann, "Report Eve").click()
    await ann.get_by_label("What happened?").fill("Rude")
    await button(ann, "Send the report").click()
    await expect(ann.get_by_text("Your report about Eve was sent.")).to_be_visible()
    await button(ann, "Close").click()
    await expect(ann.get_by_role("log", include_hidden=True)).to_have_text("")
    await button(ann, "Remove Eve").click()
    await expect(eve.get_by_role("alert").filter(has_text="has removed you")).to_be_visible()

    await mo.goto(f"{site.url}#moderate")
    await expect(mo.locator(".evidence")).to_contain_text(f"Eve: {MARKUP}")
    await accessible(mo)
    await button(mo, "Ban the player…").click()
    await mo.get_by_label("The reason").fill("Abuse")
    await accessible(mo)
    await button(mo, "Ban").click()
    await expect(eve.get_by_role("alert").filter(has_text="You are banned until")).to_be_visible()
    await button(mo, "Record").click()
    await expect(mo.locator(".item-list li").first).to_contain_text("banned Eve")


async def test_an_invitations_link_lets_a_guest_in(site, visit):
    operator.set_access(site.host.store, invitation_only=True)
    page = await visit()
    await expect(page.get_by_role("heading", name="This server is by invitation")).to_be_visible()
    await accessible(page)
    await page.goto(f"{site.url}#welcome={operator.invite(site.host.store, 1, 1)}")
    await expect(page.get_by_label("Your invitation's code")).not_to_have_value("")
    await button(page, "Accept").click()
    await expect(button(page, "Play a bot")).to_be_enabled()


async def test_a_player_downloads_their_data_and_erases_themselves(site, visit):
    page = await claim(visit, site, "Ann")
    async with page.expect_download() as download:
        await button(page, "Download my data").click()
    assert json.loads((await (await download.value).path()).read_text())["name"] == "Ann"
    await button(page, "Erase me…").click()
    await page.get_by_label("Type ERASE").fill("erase")
    await accessible(page)
    await button(page, "Erase me for good").click()
    await expect(page.get_by_label("Your name")).to_have_value("")
    await claim(visit, site, "Ann")
