import asyncio

import pytest

from domain.cards.facts import CardFacts, FaceFacts
from server.cards.records import Art, CardData, CardRecord
from server.cards.search import Query
from server.cards.search.index import CardIndex
from server.cards.store import FILE_NAME, CardStore
from server.protocol.lobby import CardsFound, FindImages, Images, SearchCards, Welcome
from server.services import card_search
from server.system.rejections import ErrorCode, Rejected
from server.trust.rules_version import RULES_VERSION
from tests.imported import import_cards

SCRYFALL = "https://cards.scryfall.io/normal"


def pictured(name, *images):
    facts = CardFacts(name, tuple(FaceFacts(face, "Instant") for face in name.split(" // ")))
    return CardRecord(facts, images=images, art=tuple(Art(f"{link}?art", "Ann") for link in images))


async def found(client, words):
    await client.send(SearchCards(Query(words)))
    return [card.name for card in (await client.expect(CardsFound)).cards]


async def card_data(site):
    welcome = await (await site.visitor()).expect(Welcome)
    return welcome.cards, welcome.images


async def test_the_search_and_the_welcome_follow_the_card_data(site):
    ann = await site.visitor()
    assert (await found(ann, "tarmo"), await found(ann, "twin"), await card_data(site)) == (
        ["Tarmogoyf"],
        [],
        (0, False),
    )
    import_cards(site.home)
    assert (await found(ann, "twin"), await card_data(site)) == (["Ash Twin", "Ember Twin"], (3, False))
    CardStore(site.home).save([CardData([pictured("Peek", f"{SCRYFALL}/peek.jpg")], {})])
    assert await card_data(site) == (4, True)
    (site.home / FILE_NAME).write_text("no database")
    assert await card_data(site) == (0, False)


async def test_each_face_has_the_image_of_its_own_side_and_only_scryfalls_are_given_out(site):
    front, back, both = (f"{SCRYFALL}/{side}.jpg" for side in ("front", "back", "both"))
    cards = [pictured("Day // Night", front, back), pictured("Up // Down", both), pictured("Odd", "https://odd.test/a")]
    CardStore(site.home).save([CardData([*cards, pictured("Plain")], {})])
    expected = {"Day // Night": front, "day": front, "Night": back, "Down": both, "Odd": "", "Plain": "", "'\0": ""}
    ann = await site.visitor()
    await ann.send(FindImages(tuple(expected)))
    art = {name: Art(f"{link}?art", "Ann") for name, link in expected.items() if link}
    assert await ann.expect(Images) == Images(expected, art)


async def test_a_search_counts_supported_cards_and_refuses_what_it_does_not_understand(site):
    import_cards(site.home)
    ann = await site.visitor()

    async def search(words, **options):
        await ann.send(SearchCards(Query(words, **options)))
        return await ann.expect(CardsFound)

    await ann.send(SearchCards(Query("twin"), wait=False))
    hasty = await ann.expect(CardsFound)
    assert (hasty.unchecked, [card.unchecked for card in hasty.cards]) == (2, [True, True])
    every, supported = await search("mv=1"), await search("mv=1", supported=True)
    assert (every.matches, supported.matches, every.unchecked, supported.unchecked) == (3, 2, 0, 0)
    with pytest.raises(Rejected, match="“mv=one” is not understood") as refused:
        await search("mv=one")
    assert refused.value.code is ErrorCode.BAD_SEARCH


async def test_one_search_has_all_the_cards_checked_in_the_background(site, monkeypatch):
    monkeypatch.setattr(card_search, "MOST_COMPILED", 1)
    import_cards(site.home)
    assert await found(await site.visitor(), "ash") == ["Ash Twin"]
    index = CardIndex(site.home, RULES_VERSION)
    async with asyncio.timeout(60):
        while await asyncio.to_thread(index.unchecked):
            await asyncio.sleep(0.05)
    assert index.search(Query(supported=True)).matches == 2
