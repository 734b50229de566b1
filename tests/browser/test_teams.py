"""Two-Headed Giant."""

import asyncio

import pytest

from tests.browser.accessibility import accessible
from tests.browser.clicks import asked, button, click, expect, play, press
from tests.browser.evidence import passes_its_audit
from tests.domain.comprehensive.giants import IN_TEAMS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_guest_joins_the_hosts_team_and_their_game_passes_its_audit(site, visit):
    host = await visit()
    await host.get_by_label("Your name").fill("Ann")
    await expect(button(host, "Test this deck")).to_be_visible()
    await host.get_by_label("Format").select_option("Two-Headed Giant")
    await expect(button(host, "Test this deck")).to_have_count(0)
    await expect(button(host, "Friend")).to_have_count(3)
    await button(host, "Friend").last.click()
    await button(host, "Create table").click()
    invitation = await host.get_by_label("Invitation link").input_value()
    guest = await visit(invitation)
    await expect(guest.get_by_role("button", name="Play with")).to_have_count(2)
    await button(guest, "Play with Ann").click()
    await expect(host.get_by_label("Team 1").locator("li:not(.open)")).to_have_count(2)
    third = await visit(invitation)
    await button(third, "Take a seat").click()

    await expect(guest.locator(".team-totals .life")).to_have_text(["30", "30"])
    await asyncio.wait_for(play([host, guest, third], until=asked(guest, "mulligan")), 60)
    await expect(guest.get_by_label("Ann's hand").locator("[data-id]")).to_have_count(7)
    await accessible(guest)
    await guest.get_by_role("button", name="Menu").click()
    await guest.get_by_role("menuitem", name="Concede").click()
    await button(guest, "Concede the game").click()
    await expect(third.locator(".result h2")).to_have_text("You win")
    await expect(host.locator(".result h2")).to_contain_text(" and ")
    await passes_its_audit(host)


async def test_teammates_each_declare_their_own_attackers_and_win_together(stagehand):
    side = {"battlefield": ["Serra Angel"], "hand": ["Forest"]}
    ann, bob = await stagehand.together(side, side, {}, {}, life=8, rules=IN_TEAMS)
    await asyncio.wait_for(play([ann, bob], until=asked(bob, "attackers")), 60)
    await click(bob, ".near", "Serra Angel")
    await press(bob, "attackers", "Attack with 1")
    await press(ann, "attackers", "All at")
    await press(ann, "attackers", "None")
    await expect(asked(ann, "attackers").locator(".main")).to_contain_text("Attack with 1")
    await asyncio.wait_for(play([ann, bob], until=ann.locator(".result")), 60)
    for page in (ann, bob):
        await expect(page.locator(".result h2")).to_have_text("You win")
    await expect(bob.locator(".far .team-totals")).to_have_text("0")
