import pytest
from playwright.async_api import expect

from domain.cards.starter import starter_cards
from domain.limited.draft import BASIC_LANDS, DraftRules
from server.cards.sets import Sets
from server.cluster.visits import NotThere
from server.model.draft_pod import DraftPod
from server.protocol.drafts import CubeText, JoinDraft
from server.protocol.tournaments import JoinTournament
from server.rooms.rooms import Rooms
from server.services.drafts import live_draft, requests
from server.system.home import home
from server.trust.draft_archive import DraftReceipt, PickMade
from tests.browser.accessibility import accessible
from tests.drafters import Drafter
from tests.limited import card_set

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def pick(page, number):
    await expect(page.locator(".draft-bar [role=status]")).to_contain_text(f"Pick {number}")
    await page.locator(".pack-card").first.click()
    await page.get_by_role("button", name="Take ").click()


async def test_one_click_starts_a_draft_with_bots_which_the_first_page_leads_back_to(site, visit):
    Sets(home()).save(card_set())
    page = await visit()
    await page.get_by_role("button", name="Draft with bots").click()
    await expect(page.locator(".pack-card")).to_have_count(14)
    await page.locator(".pack-card").first.focus()
    for _ in range(2):
        await page.keyboard.press("Enter")
        await expect(page.locator(".pack-card[aria-pressed=true], .strip")).to_have_count(1)
    await expect(page.locator(".pack-card")).to_have_count(13)
    await accessible(page)
    await page.get_by_role("link", name="Tapedeck").click()
    await page.get_by_role("link", name="Set TST").click()
    await expect(page.locator(".strip")).to_have_count(1)


async def test_two_people_and_six_bots_draft_build_and_play_across_a_restart_and_refused_joins(
    site, visit, monkeypatch
):
    enter, refused = Rooms.enter, set()

    async def out_of_reach_at_first(rooms, client, request):
        if isinstance(request, JoinDraft | JoinTournament) and (client.player, request) not in refused:
            refused.add((client.player, request))
            raise NotThere
        return await enter(rooms, client, request)

    monkeypatch.setattr(Rooms, "enter", out_of_reach_at_first)
    ann = await visit(f"{site.url}#limited")
    await ann.get_by_label("Packs", exact=True).select_option("1")
    await ann.get_by_label("Cards in a pack").select_option("3")
    await accessible(ann)
    await ann.get_by_role("button", name="Invite friends").click()
    bob = await visit(await ann.get_by_label("Send this link").input_value())
    await bob.get_by_label("Your name").fill("Bob")
    await bob.get_by_role("button", name="Take a seat").click()
    await expect(ann.locator(".seat-list")).to_contain_text("Bob")
    await accessible(ann)
    await ann.get_by_role("button", name="Start with 6 bots").click()
    for number in (1, 2, 3):
        if number == 2:
            await expect(bob.locator(".strip")).to_have_count(1)
            await site.restart()
            for page in (ann, bob):
                await page.reload()
        for page in (ann, bob):
            await pick(page, number)

    play = ann.get_by_role("button", name="Play this deck")
    await ann.get_by_role("button", name="Remove ").first.click()
    await expect(play).to_be_disabled()
    await ann.get_by_role("button", name="One more Island").click()
    await accessible(ann)
    await ann.get_by_role("button", name="Replay").click()
    await expect(ann.locator(".pack-card")).to_have_count(3)
    await ann.keyboard.press("ArrowRight")
    await expect(ann.locator(".pack-card")).to_have_count(2)
    await accessible(ann)
    await ann.get_by_role("button", name="Close").click()
    await play.click()
    await bob.get_by_role("button", name="Play this deck").click()
    for page in (ann, bob):
        await expect(page.locator(".hand .card")).to_have_count(7)


async def test_a_changed_pick_and_a_restore_are_told_on_the_drafts_page_and_then_on_its_tournaments(
    site, visit, monkeypatch
):
    opener = await Drafter("Olga").connect(f"{site.url.replace('http', 'ws', 1)}ws")
    async with opener.socket:
        cube = CubeText("\n".join(sorted(starter_cards().keys() - BASIC_LANDS.values())[:6]))
        draft = await opener.open(DraftRules(seats=2, packs=1, pack_size=3), cube)
    page = await visit(f"{site.url}#draft={draft}&alone")
    await pick(page, 1)
    await expect(page.locator(".strip")).to_have_count(1)
    await expect(page.locator(".lasting")).to_have_count(0)
    site.host.store.record_restore(site.host.store.installation())
    await site.restart()
    await page.reload()
    await expect(page.locator(".lasting")).to_contain_text("this draft's packs may no longer be secret")

    pack = set(site.host.store.get(DraftPod, draft).draft.pack(0))
    with monkeypatch.context() as host:
        host.setattr(requests, "PickMade", lambda seat, card, automatic: PickMade(seat, *pack - {card}, automatic))
        await pick(page, 2)
        await expect(page.locator(".lasting").last).to_contain_text("the host changed your pick")
    await accessible(page)
    await pick(page, 3)
    await expect(page.locator(".lasting")).to_have_count(1)
    await page.get_by_role("button", name="Play this deck").click()
    await expect(page.locator(".hand .card")).to_have_count(7)
    await page.goto(f"{site.url}#tournament={site.host.store.get(DraftPod, draft).tournament}")
    await expect(page.locator(".lasting")).to_contain_text("restored from a backup during the draft")


async def test_the_page_tells_of_a_host_that_changes_seats_once_it_has_the_nonce(site, visit, monkeypatch):
    opener = await Drafter("Olga").connect(f"{site.url.replace('http', 'ws', 1)}ws")
    async with opener.socket:
        cube = CubeText("\n".join(sorted(starter_cards().keys() - BASIC_LANDS.values())[:6]))
        draft = await opener.open(DraftRules(seats=2, packs=1, pack_size=1), cube)
    monkeypatch.setattr(live_draft, "DraftReceipt", lambda id, seat, *rest: DraftReceipt(id, 1 - seat, *rest))
    page = await visit(f"{site.url}#draft={draft}&alone")
    await pick(page, 1)
    await expect(page.locator(".lasting")).to_contain_text("signed your pool for another seat")
    own = live_draft.LiveDraft._own
    monkeypatch.setattr(live_draft.LiveDraft, "_own", lambda live, seat: own(live, 1 - seat))
    await page.reload()
    await expect(page.locator(".lasting")).to_contain_text("the server now gives you seat 2")
