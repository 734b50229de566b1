"""Each kind of prompt, asked by the real rules and answered by clicking."""

import pytest

from tests.browser.clicks import asked, button, click, expect, life, press, told

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_x_is_typed_a_player_is_targeted_and_flashback_is_offered_beside_the_hand(staged):
    page = await staged({"battlefield": ["Mountain"] * 9, "hand": ["Blaze"], "graveyard": ["Firebolt"]}, {})
    await click(page, ".hand", "Blaze")
    await expect(asked(page, "number").get_by_role("spinbutton")).to_be_focused()
    await page.keyboard.type("39")
    await expect(button(page, "Done")).to_be_disabled()
    await page.keyboard.press("Backspace")
    await page.keyboard.press("Enter")
    await page.locator(".far .player[data-mark]").click()
    await expect(life(page, 1)).to_have_text("17")

    await click(page, ".hand", "Firebolt")
    await page.locator(".far .player[data-mark]").click()
    await told(page, "Ann casts Firebolt from the graveyard")
    await expect(life(page, 1)).to_have_text("15")


async def test_a_payment_can_be_cancelled_and_then_made_by_hand(staged):
    page = await staged({"battlefield": ["Shivan Reef", "Island"], "hand": ["Young Pyromancer"]}, {})
    await click(page, ".hand", "Young Pyromancer")
    await expect(page.locator(".near [data-mark=planned]")).to_have_count(2)
    await expect(asked(page, "payment")).to_contain_text("Shivan Reef deals 1 damage to you")
    await click(page, ".near", "Island")
    await expect(page.locator(".near .pool .mana-U")).to_be_visible()
    await press(page, "payment", "Cancel")
    await told(page, "Ann cancels")
    await expect(page.locator(".near .tapped, .near .pool .mana, .stack")).to_have_count(0)

    await click(page, ".hand", "Young Pyromancer")
    await press(page, "payment", "Pay")
    await told(page, "Young Pyromancer enters the battlefield")
    await expect(life(page, 0)).to_have_text("19")


async def test_several_targets_are_picked_and_damage_is_divided_among_them(staged):
    page = await staged({"battlefield": ["Mountain"] * 3, "hand": ["Arc Lightning"]}, {"battlefield": ["Fencing Ace"]})
    await click(page, ".hand", "Arc Lightning")
    await click(page, ".far", "Fencing Ace")
    await page.locator(".far .player").click()
    await press(page, "targets", "Done")
    await asked(page, "division").get_by_label("More: Fencing Ace").click()
    await expect(asked(page, "division")).to_contain_text("1 too many")
    await asked(page, "division").get_by_label("Less:").first.click()
    await press(page, "division", "Done")
    await told(page, "Arc Lightning deals 2 damage to Fencing Ace")
    await expect(life(page, 1)).to_have_text("19")


async def test_an_ability_is_read_before_use_and_a_search_opens_a_tray(staged):
    page = await staged({"battlefield": ["Evolving Wilds"], "library": ["Forest", "Rancor", "Island"] * 2}, {})
    await click(page, ".near", "Evolving Wilds")
    await press(page, "priority", "Search your library")
    await expect(page.locator(".tray .card .name")).to_have_text(["Forest", "Island"])
    await button(page, "See the table").click()
    await expect(page.locator(".tray .card")).to_have_count(0)
    await button(page, "Show them").click()
    await click(page, ".tray", "Island")
    await told(page, "Ann searches their library", "Island enters the battlefield tapped")


async def test_cards_are_put_in_order(staged):
    page = await staged({"battlefield": ["Island"], "hand": ["Preordain"], "library": ["Forest", "Swamp", "Blaze"]}, {})
    await click(page, ".hand", "Preordain")
    await press(page, "objects", "Choose none")
    await asked(page, "order").wait_for()
    await click(page, ".tray", "Swamp")
    await press(page, "order", "Done")
    await told(page, "Ann draws Swamp")


async def test_a_mode_is_chosen_triggers_are_ordered_and_cards_are_discarded_from_the_hand(staged):
    board = ["Island", "Mountain", "Young Pyromancer", "Talrand, Sky Summoner"]
    page = await staged({"battlefield": board, "hand": ["Izzet Charm", "Rancor", "Duress"]}, {})
    await click(page, ".hand", "Izzet Charm")
    await press(page, "modes", "Draw two cards")
    await press(page, "trigger_order", "Talrand, Sky Summoner: Whenever")
    await press(page, "trigger_order", "Done")
    await asked(page, "objects").wait_for()
    await expect(page.locator(".history li", has_text="Ann creates")).to_contain_text(["Elemental", "Drake"])
    await click(page, ".hand", "Rancor")
    await click(page, ".hand", "Duress")
    await press(page, "objects", "Done")
    await told(page, "Ann discards")
    await page.locator(".near").get_by_role("button", name="Graveyard").click()
    await expect(page.locator(".tray .card")).to_have_count(3)
    await expect(page.locator(".tray").get_by_label("Rancor")).to_be_visible()


async def test_attackers_go_to_different_players_and_trample_needs_lethal_damage_first(staged):
    page = await staged({"battlefield": ["Pelakka Wurm", "Serra Angel"]}, {}, {"battlefield": ["Wall of Omens"]})
    await press(page, "priority", "Pass")
    await click(page, ".near", "Serra Angel")
    await page.locator('.player[data-id="2"]').click()
    await click(page, ".near", "Pelakka Wurm")
    await press(page, "attackers", "Attack with 2")
    shares = asked(page, "combat_damage").get_by_role("spinbutton")
    for wall, player in (("1", "6"), ("5", "2")):
        await shares.first.fill(wall)
        await shares.last.fill(player)
        await press(page, "combat_damage", "Done")
        if wall == "1":
            await expect(page.get_by_role("alert")).to_contain_text("lethal damage")
    await expect(life(page, 1)).to_have_text("16")
    await expect(life(page, 2)).to_have_text("18")


async def test_blockers_are_paired_with_attackers_and_an_illegal_block_can_be_put_right(staged):
    page = await staged({"battlefield": ["Wall of Omens"] * 2}, {"battlefield": ["Boggart Brute", "Gravecrawler"]})
    await expect(page.locator("#arrows .attack")).to_have_count(2)
    await click(page, ".near", "Wall of Omens")
    await click(page, ".far", "Boggart Brute")
    await press(page, "blockers", "Block with 1")
    await expect(page.get_by_role("alert")).to_contain_text("2 or more creatures")
    await page.locator(".near [data-mark=offered]").click()
    await click(page, ".far", "Boggart Brute")
    await expect(page.locator("#arrows .block")).to_have_count(2)
    await press(page, "blockers", "Block with 2")
    await told(page, "Wall of Omens ×2 block Boggart Brute", "Gravecrawler deals 2 damage to Ann")


async def test_a_creature_that_can_block_several_attackers_is_clicked_once_for_each(staged):
    page = await staged({"battlefield": ["Palace Guard"]}, {"battlefield": ["Blood Artist", "Gravecrawler"]})
    await press(page, "attackers", "No attack")
    await asked(page, "blockers").wait_for()
    await click(page, ".near", "Palace Guard")
    await click(page, ".far", "Gravecrawler")
    await click(page, ".near", "Palace Guard")
    await press(page, "blockers", "Block with 1")
    await told(page, "Palace Guard blocks Gravecrawler", "Palace Guard blocks Blood Artist")


async def test_a_stop_set_on_the_phase_bar_is_where_the_game_next_asks(staged):
    page = await staged({"battlefield": ["Mountain"], "hand": ["Lightning Bolt"]}, {})
    stop = page.get_by_label("Stop at your beginning of combat")
    await stop.click()
    await expect(stop).to_have_attribute("aria-pressed", "true")
    await press(page, "priority", "Pass")
    await expect(page.locator(".phases [aria-current]")).to_have_text("Combat")
    await expect(asked(page, "priority")).to_be_visible()


async def test_a_colour_a_type_an_offer_a_half_and_one_of_two_replacements_are_chosen_from_lists(stagehand):
    stagehand.invent("""
Prism {0}
Artifact
As ~ enters, choose a color.
As ~ enters, choose a creature type.
When ~ enters, you may gain 2 life.

Doubler {1}
Enchantment
If you would gain life, you gain twice that much life instead.

Adder {1}
Enchantment
If you would gain life, you gain that much life plus 1 instead.

Ritual {0}
Sorcery
Add one mana of any color. You may cast a spell from your hand without paying its mana cost.
""")
    mine = {"battlefield": ["Doubler", "Adder", "Memnite"], "hand": ["Prism", "Ritual", "Rimrock Knight"]}
    page = await stagehand.alone(mine, {})
    await click(page, ".hand", "Prism")
    await press(page, "color", "Green")
    await press(page, "option", "Goblin")
    await press(page, "yes_or_no", "Yes")
    await press(page, "replacement", "plus 1")
    await expect(life(page, 0)).to_have_text("26")
    await expect(page.locator(".near .tile .tag")).to_have_text(["Green", "Goblin"])

    await click(page, ".hand", "Ritual")
    await press(page, "mana", "{U}")
    await expect(page.locator(".near .pool .mana-U")).to_be_visible()
    await click(page, ".hand", "Rimrock Knight")
    await press(page, "way_to_cast", "Boulder Rush")
    await expect(page.locator(".near .front .stats")).to_have_text("3/1")
