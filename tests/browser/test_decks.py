"""Bringing one's own deck."""

import pytest

from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.audit.receipts import read_receipts
from server.store.archives import stored_tape
from tests.browser.clicks import concede, expect, saved
from tests.imported import import_cards

pytestmark = pytest.mark.asyncio(loop_scope="session")

TITLE = "<b>Cats<img src=x>"
COCKATRICE = b'<cockatrice_deck><zone name="main"><card number="40" name="Sacred Cat"/></zone></cockatrice_deck>'


def button(page, name):
    return page.get_by_role("button", name=name)


async def open_file(page, name, content):
    await page.get_by_label("Open a file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


async def test_a_pasted_list_is_put_right_from_its_findings_and_meets_a_bot_with_a_file(visit, tmp_path):
    page = await visit()
    editor, pasted = page.locator("dialog.editor"), page.get_by_label("Deck list")
    await button(page, "Your own deck").click()
    await pasted.fill("40 Plains\n4 Sacred Cat")
    await expect(editor).to_contain_text("Only the starter pool is installed")
    import_cards(tmp_path, "Sacred Cat")
    await pasted.fill("40 Mountian\n1 Riddle &amp; Box\n1 Nothing &amp; More")
    await expect(editor.locator(".findings li")).to_contain_text(["Line 1", "Nothing &amp; More", "three <i>eggs</i>"])
    await expect(editor.locator(".findings i")).to_have_count(0)
    await button(editor, "Done").click()
    await expect(button(page, "Play a bot")).to_be_disabled()

    await button(page, "Show me").click()
    for line in "Line 3", "Line 2":
        await button(editor, line).click()
        await expect(pasted).to_be_focused()
        await page.keyboard.press("Backspace")
        await expect(button(editor, line)).to_have_count(0)
    await button(editor, "Mountain").click()
    await expect(editor).to_contain_text("Ready for Casual")
    await page.keyboard.press("Escape")

    await page.get_by_title("Switch between a friend and a bot").click()
    await page.get_by_label("Deck for seat 2").select_option("new")
    await open_file(page, "old.txt", "1 Æther Vial".encode("cp1252"))
    await expect(editor.get_by_role("alert")).to_contain_text("not UTF-8")
    await open_file(page, f"{TITLE}.cod", COCKATRICE)
    await expect(editor).to_contain_text("Ready for Casual")
    await button(editor, "Done").click()
    await expect(page.locator(".lists strong")).to_have_text(["Your own deck", TITLE, "My deck"])
    await button(page, "Create table").click()
    await expect(page.locator(".far .name")).to_have_text(f"{TITLE} bot")
    await expect(page.locator('img[src="x"]')).to_have_count(0)


async def test_a_guest_at_a_commander_table_is_asked_for_their_commanders(visit, tmp_path):
    import_cards(tmp_path)
    host = await visit()
    await host.get_by_label("Format").select_option("commander")
    await button(host, "Create table").click()
    guest = await visit(await host.get_by_label("Invitation link").input_value())
    await expect(guest.locator(".lobby")).to_contain_text("invited to a Commander table")
    await button(guest, "Your own deck").click()
    await guest.get_by_label("Deck list").fill("49 Mountain\n1 Ember Twin\n49 Mountain\n1 Ash Twin")
    await guest.get_by_role("checkbox", name="Ash Twin").check()
    await guest.get_by_role("checkbox", name="Ember Twin").check()
    await expect(guest.locator("dialog")).to_contain_text("led by Ash Twin and Ember Twin")
    await button(guest, "Done").click()
    await button(guest, "Take a seat").click()
    await expect(host.locator(".life")).to_have_text(["40", "40"])
    await expect(host.locator(".far .side-zones b")).to_have_text(["Ash Twin", "Ember Twin"])


async def test_a_deck_is_built_from_the_search_and_is_not_lost_while_the_server_is_away(site, visit):
    page = await visit()
    editor = page.locator("dialog")
    await button(page, "Your own deck").click()
    await expect(editor.locator(".search")).to_contain_text("tapedeck cards update")
    await page.get_by_label("Deck list").fill("38 Mountain")
    await page.get_by_label("Search cards").fill("minotaur afflict")
    await expect(editor.locator(".found b")).to_have_text(["Frontline Devastator", "Neheb, the Eternal"])
    for _ in range(2):
        await button(editor, "Add Neheb, the Eternal to the deck").click()
    await button(editor, "Mountain: One more").click()
    await editor.locator(".card-row", has_text="Neheb").click()
    await button(editor, "Neheb, the Eternal: Move one to the sideboard").click()
    await expect(editor.locator(".verdict")).to_contain_text("Ready for Casual40 cards · 1 in the sideboard")

    await site.stop()
    await page.get_by_text("Reconnecting").wait_for()
    await button(editor, "Done").click()
    await expect(editor.get_by_role("alert")).to_contain_text("cannot be reached")
    await site.start()
    await page.get_by_text("Reconnecting").wait_for(state="detached")
    await button(editor, "Done").click()
    await editor.wait_for(state="detached")
    await page.reload()
    await button(page, "Edit My deck").click()
    written = "Deck\n39 Mountain\n1 Neheb, the Eternal\n\nSideboard\n1 Neheb, the Eternal\n"
    await expect(page.get_by_label("Deck list")).to_have_value(written)
    await button(editor, "Delete").click()
    await button(editor, "Delete it").click()
    await expect(page.locator(".lists strong")).to_have_text(["Your own deck"])


async def test_a_deck_with_an_unsupported_card_is_offered_as_assisted_and_its_game_is_labelled(site, visit, tmp_path):
    import_cards(tmp_path)
    page = await visit()
    await button(page, "Your own deck").click()
    await page.get_by_label("Deck list").fill("39 Plains\n1 Riddle &amp; Box")
    await button(page, "Done").click()
    await expect(page.locator(".check .note")).to_contain_text("Not fully supported: Riddle &amp; Box")
    await expect(button(page, "Play a bot")).to_be_disabled()
    await button(page, "Play them as assisted cards").click()
    await button(page, "Play a bot").click()
    await expect(page.locator(".facts")).to_have_text("Assisted game")
    await page.goto(await page.get_by_role("link", name="Replay").get_attribute("href"))
    await expect(page.locator(".replaying .facts")).to_have_text("Assisted game")
    await page.goto(site.url)
    await expect(page.locator(".unfinished .marked")).to_have_text("Assisted")


async def test_a_guest_asks_for_assisted_cards_and_the_host_allows_them_in_one_click(site, visit, tmp_path):
    import_cards(tmp_path)
    host = await visit()
    await button(host, "Create table").click()
    guest = await visit(await host.get_by_label("Invitation link").input_value())
    await button(guest, "Your own deck").click()
    await guest.get_by_label("Deck list").fill("39 Plains\n1 Riddle &amp; Box")
    await button(guest, "Done").click()
    await button(guest, "Ask the host").click()
    await expect(guest.locator(".check .note")).to_contain_text("The host has been asked")
    await expect(button(guest, "Take a seat")).to_be_disabled()
    await expect(host.locator(".waiting")).to_contain_text("A guest's deck has cards that are not fully supported")
    await expect(host.locator("body")).not_to_contain_text("Riddle")
    await button(host, "Allow assisted cards").click()
    await expect(host.locator(".waiting .marked")).to_have_text("Assisted")
    await host.reload()
    await button(guest, "Take a seat").click()
    for page in (host, guest):
        await expect(page.locator(".facts")).to_have_text("Assisted game")
    await concede(guest)

    for page in (host, guest):
        kept = read_receipts(await (await saved(page, button(page, "Receipts").click())).path())
        (listing,) = site.host.store.directory.results().entries
        report = audit(stored_tape(site.host.store, listing.games[0].id), "game", kept)
        assert (report.verdict, report.problems, report.assisted, listing.assisted) == (Verdict.OK, [], True, True)
        assert kept[0].statement.rules.assisted
        await expect(page.locator(".error")).to_have_count(0)
