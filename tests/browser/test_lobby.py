"""The pages before a game."""

import asyncio

import pytest

from domain.cards.formats import DeckFormat
from domain.cards.starter import starter_decks
from server.cards.starters import playable_starter
from server.model.table_facts import Clock, Settings
from server.services.lobby import tables
from server.services.tables import timeouts
from server.services.tables.seating import Reservation, open_table
from tests.browser.clicks import MARKUP, button, expect, link

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_listed_table_appears_by_itself_and_is_joined_and_watched_from_the_lobby(site, visit):
    host, guest = await visit(), await visit()
    await expect(guest.locator(".tables")).to_contain_text("No table is open")
    await host.get_by_label("Your name").fill(MARKUP)
    for setting, choice in {
        "Match": "Best of three",
        "Who can join": "Anybody (listed)",
        "Clock": "25 min + 30 s",
    }.items():
        await host.get_by_label(setting).select_option(choice)
    await host.get_by_label("Allow assisted cards").check()
    await button(host, "Create table").click()

    await expect(guest.locator(".tables bdi")).to_have_text(MARKUP)
    await expect(guest.locator(".tables .labels li")).to_have_text(
        ["Casual", "Best of three", "Clock 25 min + 30 s", "Assisted"]
    )
    await link(guest, "Join").click()
    await expect(guest.locator(".seat-list bdi")).to_have_text([MARKUP, "Open seat"])
    await expect(guest.locator('img[src="x"]')).to_have_count(0)
    await button(guest, "Take a seat").click()
    await guest.locator(".board").wait_for()
    (listing,) = site.host.store.directory.live_tables().entries
    assert listing.settings == Settings(best_of=3, clock=Clock(1500, 30), listed=True, assisted=True)

    spectator = await visit()
    await button(spectator, "Watch").click()
    await link(spectator, "Watch").click()
    await expect(spectator.locator(".player .name")).to_have_count(2)


async def test_both_sides_are_told_that_a_host_is_away_and_can_talk_once_they_are_back(site, visit, monkeypatch):
    monkeypatch.setattr(timeouts, "BLIP", 0)
    host = await visit()
    await host.get_by_label("Who can join").select_option("Anybody (listed)")
    await button(host, "Add a seat").click()
    await button(host, "Create table").click()
    invitation = await host.get_by_label("Invitation link").input_value()
    await link(host, "Back to the first page").click()
    await expect(host.locator(".unfinished")).to_contain_text("not among the open tables while you are away")
    guest = await visit(invitation.rpartition("=")[0] + "=")
    await expect(guest.locator(".invitation")).to_contain_text("host is away")
    await expect(button(guest, "Take a seat")).to_be_disabled()

    await link(host, "Go on").click()
    await button(guest, "Take a seat").click()
    await guest.get_by_label("Chat").fill(MARKUP)
    await guest.keyboard.press("Enter")
    await expect(host.get_by_role("log")).to_contain_text(MARKUP)


async def test_a_full_table_offers_watching_only_if_it_allows_spectators(site, visit):
    page = await visit("about:blank")
    for allowed in (True, False):
        first, _ = await site.seat_people({"Ann": "neheb", "Bob": "moraug"}, listed=True, spectators=allowed)
        await page.goto("about:blank")
        await page.goto(f"{site.url}#table={first.table}&invitation=")
        await expect(page.get_by_role("alert")).to_contain_text("every seat")
        await expect(page.locator(".buttons a")).to_have_text(["Watch"] * allowed + ["Back to the first page"])


async def test_what_was_typed_and_chosen_on_the_first_page_survives_a_reload(visit):
    page = await visit()
    await button(page, "Add a seat").click()
    await button(page, "Friend").nth(1).click()
    await page.get_by_label("Allow assisted cards").check()
    await button(page, "Watch").click()
    chosen = {"Deck for seat 3": "moraug", "The bot's deck": "jailer", "Clock": "5 min + 10 s"}
    typed = {"A private table's link or id": "9f2c", "Your name": "Half a na"}
    for label, value in chosen.items():
        await page.get_by_label(label).select_option(value)
    for label, value in typed.items():
        await page.get_by_label(label).fill(value)
    await page.reload()
    for label, value in (chosen | typed).items():
        await expect(page.get_by_label(label)).to_have_value(value)
    await expect(page.get_by_label("Allow assisted cards")).to_be_checked()


async def test_a_key_carries_a_name_a_deck_and_a_seat_to_another_device(visit):
    first, second = await visit(), await visit()
    await first.get_by_label("Your name").fill("Ann")
    await first.get_by_role("button", name="Your own deck").click()
    await first.get_by_label("Title").fill(MARKUP)
    await first.get_by_label("Deck list").fill("40 Swamp")
    await button(first, "Done").click()
    await link(first, "Account").click()
    await button(first, "Show my key").click()
    key = await first.get_by_label("Your key").input_value()
    await link(first, "Back to the first page").click()
    await button(first, "Play a bot").click()
    await first.locator(".board").wait_for()
    await first.goto("about:blank")

    await link(second, "Account").click()
    for typed, cause in [(key[1:], "not a player's key"), ("A" * 32, "No player on this server")]:
        await second.get_by_label("A key from another device").fill(typed)
        await button(second, "Look up").click()
        await expect(second.get_by_role("alert")).to_contain_text(cause)
    await second.get_by_label("A key from another device").fill(key.lower())
    await button(second, "Look up").click()
    await button(second, "Play as Ann").click()
    await expect(second.get_by_label("Your name")).to_have_value("Ann")
    await expect(second.locator(".lists strong").last).to_have_text(MARKUP)
    await expect(second.locator('img[src="x"]')).to_have_count(0)
    await link(second, "Go on").click()
    await second.locator(".asking .primary, .asking .option").first.click()
    await expect(second.locator(".hand .name")).to_have_text(["Swamp"] * 7)
    await expect(second.get_by_role("alert")).to_have_count(0)


async def test_links_use_the_public_address_and_a_seat_can_be_given_up(site, visit, monkeypatch):
    monkeypatch.setattr(tables, "PAGE", 1)
    page = await visit()
    await button(page, "Create table").click()
    await expect(page.locator(".note")).to_contain_text("only on this computer")
    site.host.public_url = "https://cards.test/magic"
    await link(page, "Back to the first page").click()
    await page.get_by_label("Spectators").select_option("Barred")
    await button(page, "Create table").click()
    invitation = await page.get_by_label("Invitation link").input_value()
    assert invitation.startswith("https://cards.test/magic/#table=")
    await expect(page.locator(".share, .note")).to_have_count(1)

    await page.goto(site.url)
    await expect(page.locator(".unfinished .labels")).to_contain_text("No spectators")
    await button(page, "Older").click()
    await expect(page.locator(".unfinished .labels li")).to_have_text(["Casual", "Rated"])
    await page.goto(invitation.replace("https://cards.test/magic/", site.url))
    await button(page, "Give up my seat").click()
    await expect(page.locator(".unfinished .labels li")).to_have_text(["Casual", "Rated"])
    guest = await visit(invitation.replace("https://cards.test/magic/", site.url))
    await expect(guest.get_by_role("alert")).to_contain_text("closed")


async def test_a_reserved_seat_comes_with_its_name_and_its_deck(site, visit):
    seats = [Reservation("Ann Lee", deck=playable_starter(starter_decks()["jailer"])), Reservation("Bob")]
    table = open_table(DeckFormat.CASUAL, Settings(), seats)
    await site.host.committer.commit(table)
    ann, bob = [await visit(f"{site.url}#table={table.id}&invitation={table.reserved[at].invitation}") for at in (0, 1)]
    await expect(ann.get_by_label("Your name")).to_have_value("Ann Lee")
    await expect(ann.get_by_label("Your name")).not_to_be_editable()
    await expect(ann.get_by_role("radio")).to_have_count(0)
    await button(ann, "Take a seat").click()
    await expect(ann.locator(".seat-list")).to_contain_text("Waiting for Bob")
    await bob.get_by_text("Higher Law").click()
    await button(bob, "Take a seat").click()
    await bob.locator(".board").wait_for()
    taken = [(seat.setup.name, seat.setup.deck) for seat in site.host.store.table(table.id).seats]
    assert taken == [("Ann Lee", starter_decks()["jailer"].cards), ("Bob", starter_decks()["arbiter"].cards)]


async def test_a_connection_that_falls_silent_without_closing_is_replaced(site, visit):
    page, sockets = await visit("about:blank", new=True), asyncio.Queue()
    await page.route_web_socket("**/ws", lambda socket: sockets.put_nowait((socket, socket.connect_to_server())))
    await page.clock.install()
    await page.goto(site.url)
    await expect(button(page, "Play a bot")).to_be_enabled()
    _, server = await sockets.get()
    server.on_message(lambda _: None)
    for _ in ("silence", "frames that may be unread", "patience"):
        await page.clock.fast_forward(16_000)
    await asyncio.wait_for(sockets.get(), 20)
    await page.clock.run_for(100)
    await expect(page.locator(".connection")).to_have_count(0)
    await button(page, "Play a bot").click()
    await page.locator(".board").wait_for()
