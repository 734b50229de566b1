"""A host that reads a list in its own favour, and lists that an honest host reads in an unusual way."""

import pytest
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.cards.shorthand import read_cards
from domain.cards.starter import starter_cards
from server.audit.auditor import Audit, Evidence, audit, conclude
from server.audit.findings import Verdict
from server.cards.catalogue import Catalogue
from server.cards.records import CardData, CardRecord
from server.cards.starters import playable_starter, starters_for
from server.cards.store import CardStore
from server.model.table_facts import Settings
from server.protocol.lobby import DeckText
from server.protocol.table import SeatPlan, Snapshot, TableCreated
from server.services.deck_checker import DeckChecker
from server.services.tables.seating import Reservation, open_table
from tests.imported import import_cards
from tests.server.audit.forging import OTHER_RULES, assert_tampered, kept_by
from tests.server.audit.test_setup import ended

KERUGA, LURRUS = "Keruga, the Macrosage", "Lurrus of the Dream-Den"


async def played(site, monkeypatch, deck, format=DeckFormat.CASUAL, read_as=None, change=None, **settings):
    """The host deals the player the list `read_as`, or their own with a `change`."""
    listed = DeckChecker.playable_deck

    async def misread(checker, sent, *terms):
        found = await listed(checker, read_as if read_as and sent == deck else sent, *terms)
        return change(found) if change and sent == deck else found

    monkeypatch.setattr(DeckChecker, "playable_deck", misread)
    ann = await site.visitor()
    table = await ann.create_table(SeatPlan(), SeatPlan(bot=True), format=format, settings=Settings(**settings))
    await ann.take_seat(table, "Ann", deck)
    await ann.expect(Snapshot)
    return await ended(site, ann), kept_by(ann)


@pytest.mark.parametrize("best_of", [1, 3])
async def test_outside_commander_a_chosen_commander_may_come_from_the_sideboard(site, monkeypatch, best_of):
    deck = DeckText("60 Mountain\n\nSideboard\n1 Neheb, the Eternal", ("Neheb, the Eternal",))
    tape, kept = await played(site, monkeypatch, deck, best_of=best_of)
    assert audit(tape, "game", kept).problems == []


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("Commander\n1 Ember Twin\n\nDeck\n1 Ash Twin\n98 Mountain", ("Ember Twin", "Ash Twin")),
        ("1 Neheb, the Eternal\n\n1 Ember Twin\n98 Mountain", ("Ember Twin",)),
    ],
)
@pytest.mark.parametrize("honest", [True, False])
async def test_a_host_cannot_choose_the_commanders(site, monkeypatch, text, chosen, honest):
    import_cards(site.home)

    def change(deck):
        rest = [name for name in deck.deck + deck.commanders if name not in chosen]
        return deck if honest else replace(deck, deck=tuple(rest), commanders=chosen)

    tape, kept = await played(site, monkeypatch, DeckText(text), DeckFormat.COMMANDER, change=change)
    if honest:
        assert audit(tape, "game", kept).problems == []
    else:
        assert_tampered(tape, "commander", kept)


@pytest.mark.parametrize("named", [f"Companion\n1 {KERUGA}\n\n", ""])
async def test_a_host_cannot_choose_the_companion(site, monkeypatch, named):
    import_cards(site.home, KERUGA, LURRUS)
    rest = f"Deck\n60 Forest\n\nSideboard\n1 {KERUGA}\n1 {LURRUS}"
    read_as = DeckText(f"Companion\n1 {LURRUS}\n\n{rest}")
    tape, kept = await played(site, monkeypatch, DeckText(named + rest), read_as=read_as, best_of=3)
    assert_tampered(tape, "companion", kept)


@pytest.mark.parametrize("honest", [True, False])
async def test_a_single_game_has_the_sideboard_that_its_deck_can_fetch_from(site, monkeypatch, honest):
    import_cards(site.home, "Burning Wish")
    deck = DeckText("4 Burning Wish\n56 Mountain\n\nSideboard\n1 Duress")
    tape, kept = await played(site, monkeypatch, deck, change=None if honest else without_sideboard)
    assert audit(tape, "game", kept).verdict is (Verdict.OK if honest else Verdict.TAMPERED)


async def test_other_rules_may_not_have_known_that_a_card_fetches(site, monkeypatch):
    import_cards(site.home, "Burning Wish")
    monkeypatch.setattr("server.services.tables.seating.RULES_VERSION", OTHER_RULES)
    deck = DeckText("4 Burning Wish\n56 Mountain\n\nSideboard\n1 Duress")
    tape, kept = await played(site, monkeypatch, deck, change=without_sideboard)
    assert audit(tape, "game", kept).verdict is Verdict.UNVERIFIED


def without_sideboard(deck):
    return replace(deck, sideboard=())


@pytest.mark.parametrize("starter", starters_for(DeckFormat.COMMANDER.rules))
async def test_a_commander_starter_deck_agrees_with_its_list(site, monkeypatch, starter):
    tape, kept = await played(site, monkeypatch, starter, DeckFormat.COMMANDER)
    assert audit(tape, "game", kept).problems == []


async def test_a_deck_that_came_with_its_seat_gets_a_note(site):
    deck = playable_starter(starters_for(DeckFormat.CASUAL.rules)["neheb"])
    table = open_table(DeckFormat.CASUAL, Settings(), [Reservation("Ann", "a1", deck), deck], tournament="Cup")
    await site.host.committer.commit(table)
    ann = await site.visitor()
    await ann.take_seat(TableCreated(table.id, table.reserved[0].invitation), "Ann", None)
    await ann.expect(Snapshot)
    report = audit(await ended(site, ann), "game", kept_by(ann))
    assert (report.ok, ["came with its deck" in note for note in report.notes]) == (True, [True])


@pytest.mark.parametrize("honest", [True, False])
async def test_card_data_tells_a_card_from_another_that_has_its_name_on_a_face(site, monkeypatch, honest):
    (mage,) = read_cards(
        "Bolt Mage {R}\nCreature — Wizard [1/1]\n~ enters prepared.\n// prepare\n"
        "Lightning Bolt {R}\nInstant\n~ deals 3 damage to any target."
    ).values()
    CardStore(site.home).save([CardData([CardRecord(mage), CardRecord(starter_cards()["Lightning Bolt"])], {})])
    deck = DeckText("3 Lightning Bolt\n1 Bolt Mage\n56 Mountain")
    read_as = None if honest else DeckText("4 Bolt Mage\n56 Mountain")
    tape, kept = await played(site, monkeypatch, deck, read_as=read_as)
    (report,) = conclude([Audit(tape, "game", Evidence(kept, catalogue=Catalogue(site.home), strict_cards=True))])
    assert report.verdict is (Verdict.OK if honest else Verdict.UNVERIFIED)
