"""Looking back: at a live table, on the replay page, and from a file."""

import base64
import json
import re

import pytest

from server.trust.recording import Recording
from tests.browser.clicks import button, choose, click, concede, expect, play, saved, told
from tests.browser.phones import SIDEWAYS, UPRIGHT, phone_faults

pytestmark = pytest.mark.asyncio(loop_scope="session")
DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def tape(table):
    you, them = table(you="Moraug, Fury of Akoum", them="Plains; hand: Shivan Dragon")
    with table.ending():
        for _ in range(3):
            you.attack("Moraug, Fury of Akoum")
            table.next_turn()
            table.next_turn()
    assert them.life < 0
    start, *answers = (move.input for move in table.moves)
    recording = Recording("story", "seed", start, table.state.cards.values())
    for answer in answers:
        recording.apply(answer)
    return recording.tape().pack()


async def drop(page, name, content):
    await page.evaluate(DROP, [name, base64.b64encode(content).decode()])


def line(page, text):
    return page.locator(".history li", has_text=text).first


async def bolt_the_bot(staged):
    page = await staged(
        {"battlefield": ["Mountain"], "hand": ["Lightning Bolt"]},
        {"battlefield": ["Llanowar Elves"], "hand": ["Shivan Dragon"]},
    )
    await page.locator(".hand").get_by_label("Lightning Bolt").click()
    await page.locator(".far").get_by_label("Llanowar Elves").click()
    await expect(line(page, "Llanowar Elves dies")).to_be_visible()
    return page


async def test_a_dropped_tape_is_stepped_through_searched_and_played_even_across_a_restart(site, visit, tape):
    page = await visit()
    where, now = page.locator(".controls b"), page.locator(".history [aria-current]")
    await drop(page, "cut.tape", tape[:-99])
    await expect(page.get_by_role("alert")).to_contain_text("cannot be read as a .tape archive")
    await drop(page, "game.tape", tape)
    await expect(now).to_contain_text("sit down to play")
    await page.keyboard.press("ArrowRight")
    await expect(now).to_contain_text("goes first")
    for key in "]]][":
        await page.keyboard.press(key)
    await expect(now).to_contain_text("Turn 2:")
    await expect(where).to_have_text("Turn 2, untap step")
    await expect(page.locator(".sidebar-list", has_text="Hands")).to_contain_text("Shivan Dragon")

    await page.get_by_label("See it").select_option("spectator")
    await expect(line(page, "draws a card")).to_be_attached()
    await expect(page.locator(".sidebar-list", has_text="Hands")).to_have_count(0)
    await expect(now).to_contain_text("Turn 2:")

    await site.restart()
    await page.get_by_label("Lines to show").select_option("life")
    await page.get_by_label("Search the history").fill("DEALS moraug")
    await expect(page.locator(".history li")).to_have_count(3)
    await page.keyboard.press("Enter")
    await expect(where).to_have_text("Turn 3, combat damage step")
    await line(page, "deals 7").click()
    await expect(page.locator(".why .calculation").first).to_contain_text(re.compile("Layer 7c.* attacks"))

    await page.locator(".keys span").nth(1).click()
    await expect(where).to_have_text("Turn 3, combat damage step")
    await page.get_by_label("Speed").select_option("8")
    await button(page, "Play").click()
    await expect(page.locator(".outcome")).to_contain_text("Won by")
    await expect(button(page, "Play")).to_be_visible()
    await page.get_by_label("Timeline").fill("1")
    await expect(where).to_have_text("Before the first turn")


async def test_at_a_live_table_a_line_is_explained_and_the_players_own_view_opens_again(staged):
    page = await bolt_the_bot(staged)
    await line(page, "Llanowar Elves dies").click()
    why = page.get_by_label("Why", exact=True)
    await expect(why).to_contain_text(re.compile("CR 704.5g.*Lightning Bolt resolves.*any target.*from Mountain"))
    await why.locator("span", has_text="casts Lightning Bolt").get_by_role("button").click()
    await expect(why.locator(".chain > li")).to_have_count(1)
    await button(why, "Show the table").click()
    await expect(page.locator(".past .stack")).to_contain_text("Lightning Bolt")
    await expect(page.locator(".far").get_by_label("Llanowar Elves")).to_be_visible()
    await button(page, "Back to the game").click()
    await expect(page.locator(".asking")).to_be_visible()

    file = await saved(page, choose(page, "Save my view of the game"))
    await drop(page, file.suggested_filename, (await file.path()).read_bytes())
    await line(page.locator(".replaying"), "Llanowar Elves dies").click()
    await expect(why).to_contain_text("lethal damage")
    await expect(page.get_by_label("See it").locator("option")).to_have_text(["As Ann"])


async def test_a_link_to_a_moment_gives_no_rights_and_a_player_saves_the_position_and_plays_on(staged, visit):
    page = await bolt_the_bot(staged)
    await concede(page)
    await page.get_by_role("link", name="Watch the replay").click()
    await page.get_by_label("See it").select_option("everything")
    await expect(page.locator(".controls")).to_contain_text("event")
    await line(page, "casts Lightning Bolt").click()
    await expect(page.locator(".sidebar-list", has_text="Hands")).to_contain_text("Shivan Dragon")

    file = await saved(page, button(page, "Save as a scenario").click())
    assert json.loads((await file.path()).read_bytes())["players"]["B"]["hand"] == [{"card": "Shivan Dragon"}]
    await expect(page.locator(".losses")).to_contain_text("The stack, from the top: Lightning Bolt")
    await button(page.locator("dialog"), "Close").click()

    await button(page, "Link").click()
    stranger = await visit(await page.locator("dialog input").input_value())
    await expect(stranger.locator(".banner")).to_contain_text("only its players may see more")
    await expect(stranger.locator(".history [aria-current]")).to_contain_text("casts Lightning Bolt")
    assert "Shivan Dragon" not in await stranger.content()
    await expect(button(stranger, "Play on from here")).to_have_count(0)

    await page.keyboard.press("Escape")
    await button(page, "Play on from here").click()
    await page.locator(".cast select").last.select_option("friend")
    await button(page, "Start the game").click()
    await stranger.goto(await page.get_by_label("Invitation link").input_value())
    await button(stranger, "Take a seat").click()
    await expect(stranger.locator(".hand .name")).to_have_text(["Shivan Dragon"])
    await expect(page.locator(".hand").get_by_label("Lightning Bolt")).to_be_visible()
    await expect(page.locator(".facts")).to_contain_text(re.compile("fork", re.IGNORECASE))
    await expect(page.locator(".asking")).to_be_visible()


async def test_mana_shows_the_life_that_it_counted_and_a_forbidden_attack_names_its_cause(staged):
    mine = {"battlefield": ["Mountain", "Neheb, the Eternal"], "hand": ["Lightning Bolt", "Blaze"]}
    page = await staged(mine, {"battlefield": ["Angelic Arbiter"]})
    await click(page, ".hand", "Lightning Bolt")
    await page.locator(".far .player[data-mark]").click()
    await expect(page.locator(".near .pool")).to_have_text("×3")
    await page.locator(".near").get_by_label("Neheb, the Eternal").click()
    await page.get_by_role("menuitem", name="Why can't I?").click()
    await expect(page.locator(".reasons")).to_contain_text("Angelic Arbiter: you cast Lightning Bolt this turn")
    await page.keyboard.press("Escape")
    await page.locator(".history li", has_text="adds").last.click()
    await expect(page.locator(".why .calculation")).to_contain_text("loses 3 life")


async def test_a_link_opens_at_the_same_line_for_a_viewer_who_missed_a_private_look(staged, visit):
    page = await staged({"battlefield": ["Island"], "hand": ["Preordain"]}, {})
    await click(page, ".hand", "Preordain")
    await told(page, "Ann sees")
    await play((page,), until=line(page, "scries"))
    await concede(page)
    await page.get_by_role("link", name="Watch the replay").click()
    await line(page.locator(".replaying"), "scries").click()
    await expect(page.locator(".history [aria-current]")).to_contain_text("scries")
    await button(page, "Link").click()
    stranger = await visit(await page.locator("dialog input").input_value())
    await expect(stranger.locator(".history [aria-current]")).to_contain_text("scries")
    await expect(line(stranger, "Ann sees")).to_have_count(0)


async def test_on_a_phone_a_replay_is_stepped_through_explained_and_saved_from(visit, tape):
    page = await visit(**UPRIGHT)
    await drop(page, "game.tape", tape)
    for step in ("turn", "turn", "turn", "event", "event"):
        await page.get_by_label(f"Next {step}").tap()
    await expect(page.locator(".replay-caption")).to_contain_text("attacks them with Moraug")
    faults = await phone_faults(page)
    await button(page, "Why?").tap()
    await expect(page.locator(".why")).to_contain_text("declaring attackers")
    faults += await phone_faults(page)
    await button(page, "Show the table").tap()
    await page.set_viewport_size(SIDEWAYS["viewport"])
    await button(page, "History").tap()
    await expect(page.locator(".history [aria-current]")).to_be_in_viewport()
    assert faults + await phone_faults(page) == []
    assert (await saved(page, choose(page, "Save as a scenario"))).suggested_filename.endswith(".json")
