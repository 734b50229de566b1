"""A host whose own deck has cards that the deck check would have refused."""

import pytest
from msgspec.structs import replace

from domain.cards.formats import DeckFormat, Legality
from domain.cards.shorthand import read_cards
from domain.cards.starter import starter_decks
from domain.oracle.teams import unfit_for_teams
from server.audit.auditor import Audit, Evidence, conclude
from server.audit.findings import Verdict
from server.cards.catalogue import Catalogue
from server.cards.pinning import pinned
from server.cards.records import CardData, CardRecord
from server.cards.starters import pin_starters
from server.cards.store import CardStore
from server.protocol.lobby import DeckText
from server.protocol.table import SeatPlan, Snapshot
from tests.server.audit.forging import assert_tampered
from tests.server.audit.test_setup import against_the_host, change_deck, ended
from tests.story import known_cards

CARDS = read_cards("""
Rare Insight {U}
Instant
Draw three cards.

Joined Horror
Creature — Horror [9/10]

Left Horror {2}
Creature — Horror [2/2]
At the beginning of your end step, if you both own and control ~ and a creature named Right Horror, exile them, then \
meld them into Joined Horror.
""") | {"Timid Goon": known_cards()["Timid Goon"]}


@pytest.fixture
def give_the_host(site, monkeypatch):
    """Its deck is the one of Forests."""
    legalities = {name: {"vintage": Legality.RESTRICTED if "Rare" in name else Legality.LEGAL} for name in CARDS}
    CardStore(site.home).save([CardData([CardRecord(card, legalities[name]) for name, card in CARDS.items()], {})])

    def give(name, main, sideboard=0):
        def changed(deck):
            more = {"deck": deck.deck + (name,) * main, "sideboard": (name,) * sideboard}
            return replace(deck, **more, cards=(*deck.cards, pinned(CARDS[name]))) if "Forest" in deck.deck else deck

        change_deck(monkeypatch, changed)

    return give


@pytest.mark.parametrize(
    ("format", "cards", "doubt"),
    [
        ("vintage", ("Rare Insight", 1), None),
        ("vintage", ("Rare Insight", 4), "Rare Insight is restricted to one copy in Vintage, and the deck has 4"),
        ("vintage", ("Rare Insight", 1, 1), "Rare Insight is restricted to one copy in Vintage, and the deck has 2"),
        ("vintage", ("Joined Horror", 1), "Joined Horror is the back of two meld cards, which no deck can hold"),
        ("casual", ("Joined Horror", 1), "Joined Horror is the back of two meld cards, which no deck can hold"),
    ],
)
async def test_card_data_holds_a_deck_to_what_the_deck_check_asks(site, give_the_host, format, cards, doubt):
    give_the_host(*cards)
    tape = await ended(site, await against_the_host(site, format=DeckFormat(format), best_of=3))
    (report,) = conclude([Audit(tape, "game", Evidence(catalogue=Catalogue(site.home), strict_cards=True))])
    assert report.verdict is (Verdict.UNVERIFIED if doubt else Verdict.OK)
    assert report.problems == (
        [f"by your card data, {report.players[1].name}'s deck is not legal: {doubt}"] * bool(doubt)
    )


async def test_a_host_cannot_play_a_card_that_the_rules_do_not_carry_out_between_teams(site, give_the_host):
    give_the_host("Timid Goon", 1)
    ann, bot = await site.visitor(), SeatPlan(bot=True, deck=DeckText("60 Forest"))
    table = await ann.create_table(SeatPlan(), bot, bot, bot, format=DeckFormat("twoheadedgiant"))
    await ann.take_seat(table, "Ann", DeckText("60 Mountain"))
    await ann.expect(Snapshot)
    assert_tampered(await ended(site, ann), "Timid Goon is not supported in Two-Headed Giant", at=1)


def test_no_starter_deck_has_such_a_card_since_a_table_takes_those_unchecked():
    names = [name for deck in starter_decks().values() for name in deck.cards + deck.sideboard]
    assert [card.name for card in pin_starters(names) if unfit_for_teams(card)] == []
