"""A token in a library is not one of its cards (CR 111.6)."""

import pytest


def test_drawing_and_milling_pass_over_a_token(table):
    you, _ = table(you="hand: Token Regret; library: Island; Forest", them="")
    you.cast("Token Regret")
    table.resolve()
    assert (you.hand, you.graveyard) == (["Island"], ["Forest", "Token Regret"])


def with_a_token(table, words):
    you, _ = table(you="Token Census; library: Serra Angel", them="")
    for each in ("Create", words):
        you.activate("Token Census", each)
        table.resolve()
    return you


@pytest.mark.parametrize(("zone", "cards"), [("library", 11), ("hand", 0), ("graveyard", 0)])
def test_a_token_is_not_counted_among_a_zones_cards(table, zone, cards):
    assert with_a_token(table, f"cards in your {zone}").life == 20 + cards


def test_the_bottom_card_is_the_one_above_a_token(table):
    assert with_a_token(table, "bottom card").exile == ["Plains"]


def test_a_clash_reveals_the_card_beneath_a_token(table):
    assert with_a_token(table, "Clash").life == 21


def test_second_from_the_top_is_beneath_a_card_and_not_a_token(table):
    assert with_a_token(table, "second from the top").library[-2:] == ["Token Census", "Serra Angel"]
