"""Clocks, votes, absences and talk, as the people at a table see them."""

import pytest

from domain.engine.engine import Engine
from server.model.table_facts import Clock
from server.services.tables import timeouts
from server.store.database import Unavailable
from tests.browser.clicks import MARKUP, asked, choose, click, concede, expect, life, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")

BURN = {"battlefield": ["Mountain", "Island"], "hand": ["Lightning Bolt", "Preordain"]}


async def vote(page, wish, label):
    await expect(page.locator(".banner.motion")).to_contain_text(wish)
    await page.locator(".banner.motion").get_by_role("button", name=label).click()


async def say(page, text):
    await page.get_by_label("Chat").fill(text)
    await page.keyboard.press("Enter")


async def test_a_takeback_needs_consent_restores_everything_and_warns_of_what_was_seen(stagehand):
    ann, bob = await stagehand.together(BURN, {}, takebacks=3)
    await click(ann, ".hand", "Lightning Bolt")
    await ann.locator(".far .player[data-mark]").click()
    await expect(life(bob, 1)).to_have_text("17")
    await choose(ann, "Take back my last action (3 left)")
    await expect(ann.locator(".banner")).to_contain_text("Waiting for Bob")
    await vote(bob, "Ann asks to take back", "Decline")
    await expect(ann.locator(".banner")).to_have_count(0)
    await expect(life(ann, 1)).to_have_text("17")

    await choose(ann, "Take back my last action (2 left)")
    await expect(bob.locator(".banner.motion")).to_be_visible()
    await expect(bob.locator(".banner .warning")).to_have_count(0)
    await vote(bob, "Ann asks to take back", "Agree")
    await expect(life(ann, 1)).to_have_text("20")
    await expect(ann.locator(".near .tapped")).to_have_count(0)
    await expect(bob.locator(".history .undone", has_text="Ann casts Lightning Bolt")).to_be_visible()
    await expect(bob.locator(".history .undone", has_text="asks to take back")).to_have_count(0)

    await click(ann, ".hand", "Preordain")
    await asked(ann, "objects").wait_for()
    await ann.keyboard.press("u")
    await expect(bob.locator(".banner .warning")).to_contain_text("Hidden cards or random results have been seen")
    await bob.keyboard.press("y")
    await expect(ann.locator(".hand .name")).to_have_text(["Lightning Bolt", "Preordain"])
    await ann.get_by_role("button", name="Menu").click()
    await expect(ann.get_by_role("menuitem", name="(0 left)")).to_be_disabled()


async def test_a_clock_counts_down_and_the_player_whose_time_runs_out_loses(stagehand):
    ann, bob = await stagehand.together(BURN, {}, clock=Clock(3))
    await expect(bob.locator(".near .clock")).to_have_text("0:03")
    await expect(bob.locator(".result h2")).to_have_text("You win")
    await expect(ann.locator(".result")).to_contain_text("Bob winson time")
    await expect(ann.locator(".clock")).to_have_text(["0:03", "0:00"])


async def test_a_pause_stops_play_and_clocks_and_a_draw_is_agreed(stagehand):
    ann, bob = await stagehand.together(BURN, {}, clock=Clock(600))
    clock = bob.locator(".far .clock.running")
    await expect(clock).not_to_have_text(await clock.inner_text())
    await choose(bob, "Ask for a pause")
    await bob.get_by_role("button", name="10 minutes").click()
    await vote(ann, "Bob asks for a pause of 10 minutes", "Agree")
    await expect(ann.locator(".banner.paused")).to_contain_text("Play goes on in 9:5")
    await expect(ann.locator(".asking, .clock.running, [data-mark]")).to_have_count(0)
    await ann.get_by_role("button", name="Ask to resume").click()
    await vote(bob, "Ann asks to end the pause", "Agree")
    await expect(asked(ann, "priority")).to_be_visible()

    await choose(ann, "Offer a draw")
    await vote(bob, "Ann asks for a draw", "Agree")
    await expect(ann.locator(".result h2")).to_have_text("A draw")


async def test_a_disconnected_players_clock_waits_for_their_grace(stagehand):
    ann, bob = await stagehand.together(BURN, {}, clock=Clock(600))
    address = ann.url
    await ann.goto("about:blank")
    await expect(bob.locator(".far .away")).to_contain_text("Disconnected: 1:5")
    await expect(bob.locator(".clock.running")).to_have_count(0)
    await ann.goto(address)
    await expect(bob.locator(".far .clock.running")).to_be_visible()
    await expect(bob.locator(".away")).to_have_count(0)


async def test_without_clocks_an_absent_player_can_be_removed_after_their_grace(stagehand, monkeypatch):
    monkeypatch.setattr(timeouts, "GRACE", 500)
    ann, bob = await stagehand.together(BURN, {})
    await ann.goto("about:blank")
    await bob.get_by_role("button", name="Remove Ann").click()
    await expect(bob.locator(".result")).to_contain_text("You winbecause an absent or silent player was removed")


async def test_the_score_is_shown_and_a_match_can_be_conceded_between_games(stagehand):
    ann, bob = await stagehand.together(BURN, {}, best_of=3, device={"reduced_motion": "no-preference"})
    await concede(ann)
    await expect(bob.locator(".score")).to_have_text("Best of 3 · game 1 · 1–0")
    await expect(ann.locator(".wins")).to_have_text(["★☆", "☆☆"])
    await bob.get_by_role("button", name="Sideboard").click()
    await expect(bob.get_by_text("Mountain").first).to_be_visible()
    await choose(ann, "Concede")
    await ann.get_by_role("button", name="Concede the match").click()
    await expect(bob.locator(".result")).to_contain_text("You win the match, by concession.")


async def test_chat_stays_text_and_the_spectators_talk_apart(stagehand, visit):
    ann, bob = await stagehand.together(BURN, {}, people=[MARKUP, "Bob"], delay=90)
    spectator = await visit(ann.url.partition("&")[0])
    await expect(spectator.locator(".facts")).to_have_text("Watching, 1:30 behind")
    await say(spectator, "Bolt him")
    await expect(spectator.locator(".chat li")).to_have_text(["Spectator: Bolt him"])
    await say(ann, f"e {MARKUP}")
    await expect(bob.locator(".chat li")).to_have_text([f"{MARKUP}: e {MARKUP}"])
    await bob.reload()
    await say(bob, "Hello")
    await expect(bob.locator(".chat li")).to_have_text([f"{MARKUP}: e {MARKUP}", "Bob: Hello"])
    await expect(bob.locator('img[src="x"], .chat bdi *')).to_have_count(0)
    await expect(spectator.locator(".chat li")).to_have_count(1)
    await expect(ann.locator(".phases [aria-current]")).to_have_text("Main")


async def test_a_failing_store_pauses_play_and_loses_no_move(site, staged, monkeypatch):
    async def fail(records):
        raise Unavailable("the disk is full")

    page = await staged({"hand": ["Mountain", "Island"]}, {})
    with monkeypatch.context() as outage:
        outage.setattr(site.host.store, "save_served", fail)
        await click(page, ".hand", "Mountain")
        await expect(page.get_by_role("alert")).to_contain_text("the server cannot store moves")
    await told(page, "Ann plays Mountain")
    await expect(page.locator(".banner")).to_have_count(0)


async def test_when_the_engine_fails_the_players_are_offered_ways_out(stagehand, monkeypatch):
    ann, bob = await stagehand.together(BURN, {})
    apply = Engine.apply
    monkeypatch.setattr(Engine, "apply", lambda engine, move: 1 / 0 if hasattr(move, "picks") else apply(engine, move))
    await press(ann, "priority", "Pass")
    await ann.get_by_role("button", name="Play a card by hand").click()
    await expect(ann.get_by_role("dialog").get_by_role("button", name="Preordain")).to_be_visible()
    await ann.keyboard.press("Escape")
    await ann.get_by_role("button", name="No result").click()
    await vote(bob, "no result", "Agree")
    await expect(ann.locator(".result h2")).to_have_text("No result")
