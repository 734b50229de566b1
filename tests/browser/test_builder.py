"""The deck builder: nothing is lost in it, and what it shows and exports is the deck."""

import itertools
import json
import random

import msgspec
import pytest

from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import DeckFormat
from server.cards.catalogue import Catalogue
from server.cards.decks import check_deck
from server.cards.records import CardData, CardRecord
from server.cards.store import CardStore
from tests.browser.accessibility import accessible
from tests.browser.clicks import expect, saved
from tests.browser.phones import SIDEWAYS, UPRIGHT, phone_faults
from tests.imported import import_cards

pytestmark = pytest.mark.asyncio(loop_scope="session")

BURN = "About\nName Burn\n\nDeck\n4 Lightning Bolt\n2 Neheb, the Eternal\n2 Tarmogoyf\n30 Mountain\n2 Forest"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def paste(page, text):
    await page.get_by_role("button", name="Your own deck").click()
    await page.get_by_label("Deck list").fill(text)


async def leave(page, *labels):
    for label in labels:
        await button(page, label).click()
    await page.locator("dialog.editor").wait_for(state="detached")


async def retype(page, text):
    await button(page, "Text").click()
    await page.get_by_label("Deck list").fill(text)


async def test_a_deck_being_built_outlasts_a_reload_back_and_a_closed_tab_and_is_deleted_only_when_asked(site, visit):
    page = await visit()
    text, titles = page.get_by_label("Deck list"), page.locator(".lists strong")
    await paste(page, BURN)
    await expect(page.get_by_label("Title")).to_have_value("Burn")
    await page.reload()
    await expect(text).to_have_value(BURN)
    await page.go_back()
    await page.go_forward()
    await expect(text).to_have_value(BURN)
    await page.evaluate("sessionStorage.clear()")
    await page.reload()
    await expect(page.locator(".unfinished-deck")).to_contain_text("Burn has changes that are not saved")
    await button(page, "Go on building").click()
    await leave(page, "Done")
    await expect(page.locator(".unfinished-deck")).to_have_count(0)

    await button(page, "Edit Burn").click()
    await retype(page, "")
    await page.keyboard.press("Escape")
    await button(page, "Back to the deck").click()
    await button(page, "Undo").click()
    await expect(text).to_have_value(BURN)
    await text.fill("")
    await leave(page, "Done", "Keep it as it was saved")
    await button(page, "Edit Burn").click()
    await button(page, "Mountain: One more").click()
    await leave(page, "Discard changes", "Discard them")
    await page.reload()
    await button(page, "Edit Burn").click()
    await expect(text).to_have_value(BURN)
    await leave(page, "Delete", "Delete it")
    await expect(titles).to_have_text(["Your own deck"])


async def test_a_deck_that_another_device_has_changed_is_never_overwritten_unasked(visit):
    first, second = await visit(), await visit()
    question = second.locator("dialog dialog")

    async def open_on_both(title):
        await second.reload()
        for page in (first, second):
            await button(page, f"Edit {title}").click()
            await page.locator(".listed").first.wait_for()

    await paste(first, "40 Mountain")
    await leave(first, "Done")
    await second.evaluate(
        "(key) => localStorage.setItem('key', key)", await first.evaluate("localStorage.getItem('key')")
    )
    await open_on_both("My deck")
    await retype(first, "41 Mountain")
    await leave(first, "Done")
    await second.get_by_label("Title").fill("Red")
    await button(second, "Done").click()
    await expect(question).to_contain_text("Now has: 41 Mountain")
    await accessible(second)
    await leave(second, "Combine the changes")

    await first.reload()
    await open_on_both("Red")
    await expect(first.get_by_label("Deck list")).to_have_value("41 Mountain")
    await retype(first, "42 Mountain")
    await leave(first, "Done")
    await retype(second, "40 Island")
    await button(second, "Delete").click()
    await button(second, "Delete it").click()
    await expect(question).to_contain_text("changed on another device")
    await button(second, "Back to the deck").click()
    await leave(second, "Done", "Keep both decks")
    await expect(second.locator(".lists strong")).to_have_text(["Your own deck", "Red (copy)", "Red"])

    await open_on_both("Red")
    await expect(second.get_by_label("Deck list")).to_have_value("42 Mountain")
    await leave(first, "Delete", "Delete it")
    await retype(second, "43 Mountain")
    await leave(second, "Done", "Save it again")
    await expect(second.locator(".lists strong")).to_have_text(["Your own deck", "Red", "Red (copy)"])


async def test_the_search_counts_what_is_supported_and_says_what_it_does_not_understand(visit, tmp_path):
    import_cards(tmp_path)
    page = await visit()
    await page.get_by_role("button", name="Your own deck").click()
    await page.get_by_label("Search cards").fill("mv<=1 (t:goblin or t:artifact)")
    await expect(page.locator(".adding small")).to_have_text(["✓ Supported", "✓ Supported", "✗ Not fully supported"])
    await expect(page.locator(".tally")).to_have_text("3 cards match")
    await page.get_by_label("Supported only").check()
    await expect(page.locator(".tally")).to_have_text("2 cards match")
    await page.get_by_label("Search cards").fill("r:rare")
    await expect(page.locator(".tally")).to_contain_text("“r:rare” is not understood")
    await expect(page.locator(".found li")).to_have_count(0)


async def test_a_deck_is_grouped_charted_and_dealt_from(visit):
    page = await visit()
    await paste(page, BURN)
    await button(page, "Cards").click()
    await expect(page.locator(".listing h4")).to_have_text(["Creatures · 4", "Instants · 4", "Lands · 32"])
    await page.get_by_label("Group the cards").select_option("cost")
    await expect(page.locator(".listing h4")).to_have_text(["1 mana · 4", "2 mana · 2", "5 mana · 2", "Lands · 32"])
    await expect(page.locator(".curve b")).to_have_text(["", "4", "2", "", "", "2", "", ""])
    await expect(page.locator(".curve h3")).to_contain_text("2.25")
    # Eight cards miss both Forests in 32 * 31 of 40 * 39 games.
    await expect(page.locator(".sources li")).to_contain_text(["8 symbols in costs30 lands", "2 landsShort: 36%"])
    await accessible(page)

    await button(page, "Sample hand").click()
    hand, status = page.locator(".sample-hand li"), page.locator(".sample-hand > p")
    await expect(hand).to_have_count(7)
    for _ in range(2):
        await button(page, "Mulligan").click()
    await expect(button(page, "Draw")).to_be_disabled()
    for left in ("2 cards", "1 card"):
        await expect(status).to_have_text(f"Pick {left} to put on the bottom.")
        await hand.get_by_role("button").first.click()
    await button(page, "Draw").click()
    await expect(hand).to_have_count(6)
    await expect(status).to_contain_text("1 drawn · 34 in the library")

    await button(page, "Export").click()
    await page.get_by_label("Form", exact=True).select_option("Magic Online")
    assert (await saved(page, button(page, "Download").click())).suggested_filename == "Burn.dek"


async def test_the_chance_of_having_a_color_is_that_of_counting_every_draw(visit):
    page = await visit()
    deck = "SSSSLLLNNNNNN"
    draws = [cards for cards in itertools.combinations(deck, 9) if 9 - cards.count("N") >= 3]
    counted = sum(cards.count("S") >= 3 for cards in draws) / len(draws)
    script = "import('./js/decks/sources.js').then((m) => m.chance({cards: 13, lands: 7, sources: 4}, 3, 3))"
    assert await page.evaluate(script) == pytest.approx(counted)


async def test_each_exported_form_reads_back_as_the_same_deck(visit, tmp_path):
    def card(name, layout="normal"):
        return CardRecord(CardFacts(name, tuple(FaceFacts(n, "Instant") for n in name.split(" // ")), layout))

    plain = ["+2 Club", 'Bo, "Sly" & <Old>', "Acquire", "Æther 1996", "Suit (Worn)", "Hot", "Ring: Red"]
    cards = [
        *map(card, plain),
        card("Up // Down", "split"),
        *(card(n, "transform") for n in ("Day // Night", "Hot // Cold")),
    ]
    CardStore(tmp_path).save([CardData(cards, {})])
    page, catalogue, chance = await visit(), Catalogue(tmp_path), random.Random(1)
    script = """async ([cards, title]) => {
      const { FORMS, written } = await import("./js/decks/forms.js");
      const forms = FORMS.filter((form) => form.fits?.(cards) ?? true);
      const texts = forms.map((form) => [form.name, form.write(cards, title)]);
      return Object.fromEntries([["saved", written(cards)], ...texts]);
    }"""

    def contents(report):
        return sorted((card.section, card.name, card.count) for card in report.listing)

    forms, title = set(), "Deck, <b> & co"
    for _ in range(12):
        names = [record.facts.name for record in chance.sample(cards, len(cards))]
        lines = [f"1 {name} *CMDR*" for name in names[: chance.randint(0, 2)]]
        lines += ["Companion", f"1 {names[2]}"] * chance.randint(0, 1)
        lines += ["Deck", *(f"{chance.randint(1, 30)} {name}" for name in names[3:]), "1 No Such Card"]
        lines += ["Sideboard", *(f"{chance.randint(1, 9)} {name}" for name in names[2 : chance.randint(2, 7)])]
        deck = check_deck(
            "\n".join(lines), catalogue, format := chance.choice([DeckFormat.CASUAL, DeckFormat.COMMANDER])
        )
        exported = await page.evaluate(script, [json.loads(msgspec.json.encode(deck.listing)), title])
        for form, text in exported.items():
            again = check_deck(text, catalogue, format)
            assert contents(again) == contents(deck), text
            assert again.title == (title if form in ("Arena, Moxfield", "Cockatrice", "Forge") else "")
        assert '"+2 Club"' not in exported["Spreadsheet"]
        forms |= set(exported)
    assert len(forms) == 7


@pytest.mark.parametrize("phone", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
async def test_every_part_of_the_builder_can_be_read_and_touched_on_a_phone(visit, phone):
    page = await visit(**phone)
    panes = page.get_by_role("navigation", name="Parts of the builder")
    await paste(page, f"{BURN}\n1 Mountian")
    for view, shown in (
        ("Text", ".verdict.bad"),
        ("Sample hand", ".card"),
        ("Export", ".export"),
        ("Cards", ".listed"),
    ):
        await button(page, view).tap()
        await page.locator(f"dialog {shown}").first.wait_for()
        assert await phone_faults(page) == []
    await page.locator(".card-row", has_text="Neheb").tap()
    await expect(page.locator(".opened")).to_contain_text("Afflict")
    assert (await page.locator(".card-name", has_text="Neheb").bounding_box())["width"] > 100
    await panes.get_by_role("button", name="Check").tap()
    await page.locator(".curve").wait_for()
    assert await phone_faults(page) == []
    await panes.get_by_role("button", name="Search").tap()
    await page.get_by_label("Search cards").fill("t:minotaur")
    await page.locator(".found li").first.wait_for()
    assert await phone_faults(page) == []
    await accessible(page)
