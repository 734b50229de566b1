import pytest

from domain.oracle.cards import Unsupported
from server.cards.catalogue import UnknownCard

NEHEB = "Neheb, the Eternal"


def test_the_starter_pool_needs_no_import(catalogue):
    assert catalogue.card(NEHEB.upper()).name == NEHEB


def test_an_unknown_name_gets_a_suggestion_and_the_way_to_more_cards(catalogue):
    with pytest.raises(UnknownCard, match=rf"did you mean {NEHEB}\?.*cards update"):
        catalogue.card("Neheb the Etrnal")


def test_imported_data_comes_first_as_soon_as_it_is_stored(catalogue, store, read, printing):
    assert catalogue.card(NEHEB).texts != ("Flying",)
    store.save([read([printing(NEHEB, "Creature — Minotaur", "Flying", power="4", toughness="6")])])
    assert catalogue.card(NEHEB).texts == ("Flying",)


def test_new_wording_that_is_not_understood_spares_only_starter_cards(catalogue, store, read, printing):
    before = catalogue.card(NEHEB)
    store.save([read([printing(NEHEB, text="Juggle."), printing("Juggling", text="Juggle.")])])
    assert catalogue.card(NEHEB) == before
    with pytest.raises(Unsupported):
        catalogue.card("Juggling")
