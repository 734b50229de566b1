"""What the browser holds a host to, before it gives a nonce and while it plays."""

import json

import msgspec
import pytest
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from server.client.setup_witness import opened
from server.model.table_facts import Clock, Settings
from server.protocol.table import Seated
from server.services.tables import entering, progress, status
from server.services.tables.match import Match
from server.services.tables.seating import open_table
from server.trust.statements import Decklist, Seating
from tests.browser.clicks import button, concede, expect
from tests.browser.test_disputes import who_starts
from tests.browser.test_matches import move

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def impatient(monkeypatch):
    """A host that begins at once, without the nonces."""
    monkeypatch.setattr(progress, "stage_ends", lambda match: 0 if match.table.stage == "shuffling" else None)


@pytest.fixture
def seated(site, visit):
    """Ann's page, which has her seating, at a table with a bot."""

    async def seated(change=lambda signed: signed, **settings):
        (seat,) = await site.seat_people({"Ann": "neheb"}, bots=1, **settings)
        url, stored = site.way_to(seat)
        receipts = {"receipts": [msgspec.to_builtins(change(seat.seating))]}
        return await visit(url, {key: json.dumps(json.loads(kept) | receipts) for key, kept in stored.items()})

    return seated


async def test_a_seat_is_not_taken_up_without_a_seating_for_the_table_that_was_offered(site, visit, monkeypatch):
    table = open_table(DeckFormat.CASUAL, Settings(clock=Clock(600)), [None] * 4)
    await site.host.committer.commit(table)
    encode = entering.encode
    changes = [
        lambda seating: None,
        lambda seating: replace(seating, table="another"),
        lambda seating: replace(seating, rules=replace(seating.rules, time=60)),
    ]
    for change in changes:

        def shown(reply, change=change):
            if isinstance(reply, Seated):
                seating = change(opened(reply.seating, Seating))
                reply = replace(reply, seating=seating and site.host.signer.sign(seating))
            return encode(reply)

        monkeypatch.setattr(entering, "encode", shown)
        page = await visit(f"{site.url}#table={table.id}&invitation={table.invitation}")
        await button(page, "Take a seat").click()
        await expect(page.get_by_role("alert")).to_contain_text("The host")


async def test_other_clocks_than_the_seating_has_are_doubted(seated, monkeypatch, impatient):
    terms = progress._terms
    monkeypatch.setattr(progress, "_terms", lambda table: replace(terms(table), clocks=(500_000, None)))
    await expect((await seated(clock=Clock(600))).locator(".error")).to_contain_text("other terms")


async def test_a_commitment_that_is_not_for_the_tables_game_is_doubted(seated, monkeypatch, impatient):
    told = status.table_status

    def unnamed(match, viewpoint):
        return replace(own, game=None) if (own := told(match, viewpoint)).stage == "shuffling" else own

    monkeypatch.setattr("server.services.tables.match.table_status", unnamed)
    await expect((await seated()).locator(".error")).to_contain_text("another game")


async def test_a_seating_with_a_false_signature_is_doubted(seated):
    page = await seated(lambda signed: replace(signed, signature=signed.signature.upper()))
    await expect(page.locator(".error")).to_contain_text("signature does not verify")


@pytest.mark.parametrize("undone", [False, True])
async def test_a_deck_that_is_not_as_this_browser_sideboarded_is_mentioned(seated, monkeypatch, undone):
    page, setup = await seated(best_of=3), progress._setup
    await page.locator(".board").wait_for()

    async def as_before(match, taken):
        return replace(await setup(match, taken), deck=match.table.games[0].committed.start.seats[taken.seat].deck)

    monkeypatch.setattr(progress, "_setup", as_before if undone else setup)
    await concede(page)
    await button(page, "Sideboard").click()
    await move(page, "Sideboard", "Abrade")
    await button(page, "Ready with these changes").click()
    await page.locator(".asking").wait_for()
    await expect(page.locator(".banner.elsewhere, .error")).to_have_count(int(undone))


async def test_the_decklist_of_another_game_is_doubted(seated, monkeypatch, impatient):
    sign = status.sign_decklist

    def mislabelled(host, table, seat):
        return (signed := sign(host, table, seat)) and host.sign(replace(opened(signed, Decklist), game="another-2"))

    monkeypatch.setattr(status, "sign_decklist", mislabelled)
    page = await seated(best_of=3)
    await page.locator(".board").wait_for()
    await concede(page)
    await button(page, "Sideboard").click()
    await button(page, "Keep as is").click()
    await expect(page.locator(".error")).to_contain_text("which deck")


@pytest.mark.parametrize("honest", [True, False])
async def test_an_answer_that_only_a_snapshot_tells_of_is_still_compared(people, monkeypatch, honest):
    first, second = await who_starts(*await people())
    play = Match.play

    async def untold(match, input, *facts, **more):
        monkeypatch.setattr(Match, "play", play)
        members, match.members = match.members, type(match.members)()
        await play(match, input if honest else replace(input, picks=(1 - input.picks[0],)))
        match.members = members
        await match._tell_snapshots()

    monkeypatch.setattr(Match, "play", untold)
    await first.locator(".prompt .option").first.click()
    await first.locator(".hand .card").first.wait_for()
    await concede(second)
    await first.locator(".result").wait_for()
    await expect(first.locator(".banner.elsewhere")).to_have_count(0 if honest else 1)
