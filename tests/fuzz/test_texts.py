"""Deck lists and rules text give a result or their own error."""

from contextlib import suppress

from hypothesis import example, given
from hypothesis import strategies as st

from domain.cards.decklists import DeckError
from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.formats import DeckFormat
from domain.oracle.cards import Unsupported, pin
from server.cards.catalogue import Catalogue
from server.cards.decks import check_deck
from tests.fuzz.values import spliced, tries
from tests.story import known_cards

LISTS = [
    "Deck\n4 Lightning Bolt (M10) 146 *F*\n20x Mountain [Land]\n\nSideboard\n2 Shock\nSB: 1 Shock",
    "Commander\n1 Neheb, the Eternal *CMDR*\n\nCompanion\n1 Shock\n// Lands\nMountain x99 #tag",
    'Quantity,Name,Board\n4,"Lightning Bolt",main\n2,Shock,side\n',
    "Count\tCard\n4\tShock\n",
    '<?xml version="1.0"?><Deck><Cards Quantity="4" Sideboard="false" Name="Shock"/></Deck>',
    '<cockatrice_deck><zone name="main"><card number="4" name="Shock"/></zone></cockatrice_deck>',
]
LIST_JOINTS = [*'\n\r\t\0",;<>()[]²٣', "9" * 5000, " ", "-1", "1e9", "&#0;", "&x;", "<a>", "```", ' encoding="x"']
FACES = [face for card in known_cards().values() for face in card.faces if face.text]
RULES_JOINTS = [*'\n.,:"—•{}/~X²', " and ", " or ", ", then ", "{X}", "9" * 1500, " that ", " you control"]


@tries(200)
@given(text=spliced(LISTS, LIST_JOINTS) | st.text(), format=st.sampled_from(DeckFormat))
@example(text="<a>" * 60_000, format=DeckFormat.CASUAL)
@example(text='<!DOCTYPE d [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><Deck>&b;</Deck>', format=DeckFormat.CASUAL)
@example(text="1 a" + " (" * 90_000, format=DeckFormat.CASUAL)
@example(text="1 a" + " " * 190_000 + "b", format=DeckFormat.CASUAL)
def test_a_deck_list(tmp_path, text, format):
    with suppress(DeckError):
        report = check_deck(text, Catalogue(tmp_path), format)
        assert report.playable == (not report.faults)


@tries(300)
@given(
    text=spliced([face.text for face in FACES], RULES_JOINTS),
    like=st.sampled_from(FACES),
    cost=st.just("{X}{R}") | spliced(["{2}{W/U}{G/P}"], RULES_JOINTS),
    power=st.sampled_from([None, "2", "*", "1+*", "∞", "²", "-1", ""]),
)
def test_rules_text(text, like, cost, power):
    face = FaceFacts(like.name, like.type_line, cost, text, like.colors, power, like.toughness, like.loyalty)
    with suppress(Unsupported):
        assert pin(CardFacts(like.name, (face,))).name == like.name
