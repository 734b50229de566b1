"""Every page and main dialog passes the automated check."""

import asyncio

import pytest

from domain.events.terms import Format
from server.model.table_facts import Clock
from server.services.judging import appointments
from tests.browser.accessibility import LAYOUT_RULES, accessibility_faults, accessible
from tests.browser.clicks import asked, button, choose, click, concede, expect, link, play, press, told
from tests.browser.phones import SIDEWAYS, UPRIGHT
from tests.server.audit.test_reports import audit, files  # noqa: F401

pytestmark = pytest.mark.asyncio(loop_scope="session")

BUSY = {
    "battlefield": ["Mountain", "Mountain", "Mountain", "Evolving Wilds", "Sol Ring", "Serra Angel"],
    "hand": ["Mountain", "Arc Lightning", "Shivan Dragon"],
    "graveyard": ["Firebolt"],
}


async def passes(page, ready=None):
    """Once what is `ready` shows: as it is, and then on a phone, where other things are hidden and scroll.

    A phone that is turned sideways has the same elements in the same colours, in other places.
    """
    if ready:
        await ready.first.wait_for()
    await accessible(page)
    size = page.viewport_size
    await page.set_viewport_size(UPRIGHT["viewport"])
    try:
        await accessible(page)
        await page.set_viewport_size(SIDEWAYS["viewport"])
        await accessible(page, LAYOUT_RULES)
    finally:
        await page.set_viewport_size(size)


async def dialog_passes(page, opening):
    await opening
    await passes(page, page.get_by_role("dialog"))
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("dialog")).to_have_count(0)


async def test_the_check_finds_a_button_with_no_name_and_text_too_faint_to_read(visit):
    page = await visit()
    await expect(button(page, "Play a bot")).to_be_enabled()
    await accessible(page)
    await page.get_by_role("main").evaluate("""(main) => {
      const faint = Object.assign(document.createElement("p"), { textContent: "Faint" });
      Object.assign(faint.style, { color: "#777", background: "linear-gradient(#888, #666)" });
      main.prepend(faint, document.createElement("button"));
    }""")
    assert {"button-name", "color-contrast"} <= {fault.split()[0] for fault in await accessibility_faults(page)}


async def test_the_pages_before_a_game(visit):
    page = await visit()
    await expect(button(page, "Play a bot")).to_be_enabled()
    await passes(page)
    await page.get_by_label("Who can join").select_option("Anybody (listed)")
    await button(page, "Create table").click()
    invitation = await page.get_by_label("Invitation link").input_value()
    await passes(page)

    guest = await visit()
    await passes(guest, link(guest, "Join"))
    await guest.goto(invitation)
    await passes(guest, button(guest, "Take a seat"))
    await button(guest, "Take a seat").click()
    await concede(guest)
    await link(guest, "New game").click()
    await button(guest, "My games").click()
    await passes(guest, link(guest, "Replay"))


async def test_the_deck_builder(visit):
    page = await visit()
    await page.get_by_role("button", name="Your own deck").click()
    await page.get_by_label("Deck list").fill("20 Mountain\n4 Lightning Bolt\n1 Shivan Dragn\nSideboard\n2 Abrade")
    await passes(page, page.get_by_text("Shivan Dragon"))
    await page.get_by_label("Search cards").fill("angel")
    await passes(page, page.get_by_text("Serra Angel"))


async def test_a_duel_with_its_menus_trays_and_dialogs(stagehand):
    ann, bob = await stagehand.together(BUSY, BUSY, clock=Clock(600), takebacks=3, assisted=True)
    await passes(ann)
    await ann.get_by_role("button", name="Menu").click()
    await passes(ann, ann.get_by_role("menu"))
    await dialog_passes(ann, ann.get_by_role("menuitem", name="Options").click())
    await dialog_passes(ann, ann.keyboard.press("?"))
    await dialog_passes(ann, ann.keyboard.press("d"))
    await dialog_passes(ann, choose(ann, "Concede"))
    await dialog_passes(ann, ann.locator(".far").get_by_label("Serra Angel").click(button="right"))

    await click(ann, ".near", "Evolving Wilds")
    await press(ann, "priority", "Search your library")
    await asyncio.wait_for(play([bob], until=ann.get_by_role("region", name="Cards to choose from")), 60)
    await passes(ann)
    await choose(ann, "Offer a draw")
    await passes(bob, button(bob, "Agree"))


async def test_the_drawer_of_a_phone(staged):
    page = await staged(BUSY, BUSY, device=SIDEWAYS)
    await button(page, "History").tap()
    await passes(page, page.get_by_role("main").get_by_role("region", name="History"))


async def test_a_pod_while_damage_is_divided_and_attackers_are_chosen(staged):
    commanded = BUSY | {"command": ["Talrand, Sky Summoner"]}
    page = await staged(*[commanded] * 4, format=Format.COMMANDER)
    await click(page, ".hand", "Arc Lightning")
    await passes(page, asked(page, "targets"))
    for seat in (1, 2):
        await page.locator(f'.player[data-id="{seat}"]').click()
    await press(page, "targets", "Done")
    await passes(page, asked(page, "division"))
    await press(page, "division", "Done")
    await press(page, "priority", "Pass")
    await passes(page, asked(page, "attackers"))


async def test_the_result_and_sideboarding(people):
    ann, bob = await people(best_of=3)
    await concede(bob)
    await passes(ann, button(ann, "Sideboard"))
    await button(ann, "Sideboard").click()
    await passes(ann, button(ann, "Keep as is"))
    await button(ann, "Concede the match").click()
    await button(ann, "Concede").click()
    await passes(bob, link(bob, "Watch the replay"))


async def test_the_replay(staged):
    page = await staged(BUSY, BUSY)
    await click(page, ".hand", "Mountain")
    await told(page, "Ann plays Mountain")
    await concede(page)
    await link(page, "Watch the replay").click()
    await page.get_by_label("See it").select_option("everything")
    await passes(page, button(page, "Play on from here"))
    for opener in ("Link", "Play on from here"):
        await dialog_passes(page, button(page, opener).click())
    await page.locator(".history li", has_text="plays Mountain").first.click()
    await passes(page, page.get_by_label("Why", exact=True).locator(".chain"))


async def test_the_judges_pages(site, visit, stagehand):
    _, token = appointments.appoint(site.host.store, "Jo")
    judge = await visit(f"{site.url}#judge")
    await judge.get_by_label("Your token").fill(token)
    await passes(judge)
    await judge.get_by_label("Your token").press("Enter")

    ann, _ = await stagehand.together(BUSY, BUSY, clock=Clock(600))
    await ann.keyboard.press("j")
    await ann.get_by_role("dialog").get_by_role("textbox").fill("Was that in time?")
    await passes(ann)
    await ann.get_by_role("dialog").get_by_role("textbox").press("Enter")
    await passes(judge, link(judge, "Go to the table"))
    await link(judge, "Go to the table").click()
    await button(judge, "Take the call").click()
    await passes(ann, ann.get_by_text("Judge Jo has the call"))
    await passes(judge, button(judge, "Rule…"))
    for tool in ("Speak…", "Correct…", "Result…"):
        await dialog_passes(judge, button(judge, tool).click())


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_audits_report(visit, files, tmp_path, scheme):  # noqa: F811
    audit(*files, tmp_path / "absent.tape", "--html", tmp_path / "report.html", status=2)
    page = await visit((tmp_path / "report.html").as_uri(), color_scheme=scheme)
    await passes(page, page.get_by_text("Tampered"))
