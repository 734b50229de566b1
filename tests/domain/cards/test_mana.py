import pytest

from domain.cards.facts import CardFacts, FaceFacts
from domain.cards.mana import card_cost, mana_offered


def card(type_line, text="", *more, layout="normal"):
    return CardFacts("Card", (FaceFacts("Card", type_line, text=text), *more), layout)


DECK = [card("Basic Land — Forest"), card("Basic Land — Swamp"), card("Land — Island Mountain")]
FETCH = "{{T}}, Sacrifice ~: Search your library for {} card, put it onto the battlefield, then shuffle."
LAND_BACK = FaceFacts("Back", "Land", text="{T}: Add {R}.")


@pytest.mark.parametrize(
    ("source", "mana"),
    [
        (card("Land — Island Mountain", "({T}: Add {U} or {R}.)"), "UR"),
        (card("Land", "{T}: Add {C}.\n{G}, {T}: Add {W}{B}. You lose 1 life."), "WBC"),
        (card("Creature — Bird", "{T}: Add one mana of any color."), "WUBRG"),
        (card("Artifact", "{T}: Add two mana in any combination of colors."), "WUBRG"),
        (card("Artifact", "{T}: Add two mana in any combination of {R} and/or {G}."), "RG"),
        (card("Instant", "Add {B}{B}{B}."), ""),
        (card("Creature — Dwarf", 'Create a Treasure token. (It has "{T}: Add one mana of any color.")'), ""),
        (card("Land", FETCH.format("a Mountain or Plains")), "UR"),
        (card("Land", FETCH.format("a basic land")), "BG"),
        (card("Land", FETCH.format("a basic Forest, Plains, or Island")), "G"),
        (card("Sorcery", "", LAND_BACK, layout="modal_dfc"), "R"),
        (card("Enchantment", "", LAND_BACK, layout="transform"), ""),
    ],
)
def test_a_card_is_a_source_of_what_it_adds_or_can_fetch_from_its_deck(source, mana):
    assert mana_offered(source, DECK) == mana


@pytest.mark.parametrize(("layout", "cost"), [("split", "{W}{1}{B}"), ("adventure", "{W}")])
def test_only_a_split_card_costs_both_its_faces(layout, cost):
    faces = FaceFacts("Up", "Instant", "{W}"), FaceFacts("Down", "Instant", "{1}{B}")
    assert card_cost(CardFacts("Up // Down", faces, layout)) == cost
