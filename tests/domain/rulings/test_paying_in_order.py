"""One part of a cost can make another payable (CR 601.2g-h)."""

import pytest


@pytest.mark.parametrize(("spell", "rest"), [("Rash Study", "hand: Grizzly Bears"), ("Grim Study", "Grizzly Bears")])
def test_a_card_given_up_for_a_spell_can_be_exiled_for_its_escape_cost(table, spell, rest):
    you, _ = table(you=f"Open Grave Gate; {rest}; graveyard: {spell}; 2 Forest", them="")
    you.cast(spell, way="escape")
    table.resolve()
    assert you.life == 23
    assert "Grizzly Bears" in you.exile


def test_one_discard_does_not_make_up_for_two_missing_cards(table):
    you, _ = table(you="Open Grave Gate; hand: 2 Forest; graveyard: Rash Study; Forest", them="")
    assert not you.can_cast("Rash Study", way="escape")


def test_a_creature_is_tapped_for_mana_and_untapped_for_the_same_cost(table):
    you, _ = table(you="Waking Basin; Forest; Llanowar Elves", them="")
    you.activate("Waking Basin")
    table.resolve()
    assert you.life == 23
    assert not you["Llanowar Elves"].tapped
    assert not you["Forest"].tapped


def test_an_untapped_creature_that_makes_no_mana_cannot_be_untapped(table):
    you, _ = table(you="Waking Basin; Forest; Grizzly Bears", them="")
    assert not you.can_activate("Waking Basin")


def test_an_aftermath_half_is_exiled_even_if_it_escaped(table):
    """CR 702.127a."""
    you, _ = table(you="Open Grave Gate; 6 Island; graveyard: Spring; 3 Forest", them="")
    you.cast("Mind", way="escape")
    table.resolve()
    assert len(you.hand) == 2
    assert you.graveyard == []
