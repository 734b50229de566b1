"""Amounts and orders for which something close would give another result."""

import pytest

from domain.events.objects import ObjectMoved
from domain.events.terms import Zone


def use(table, player, card, text, at=None):
    player.activate(card, text, at=at)
    table.resolve()


def test_one_of_the_noted_mana_is_one_however_much_was_spent(table):
    you, _ = table(you="Mana Pendant; 2 Island", them="")
    use(table, you, "Mana Pendant", "Note")
    you.activate("Mana Pendant", "Add")
    assert you.mana == "{U}"


@pytest.mark.parametrize(
    ("x", "exiled"),
    [(2, ["Grizzly Bears"]), (5, ["Hill Giant", "Llanowar Elves"]), (3, ["Grizzly Bears", "Llanowar Elves"])],
)
def test_only_what_can_make_up_an_exact_total_is_offered(table, x, exiled):
    you, _ = table(you="Exact Furnace; Grizzly Bears; Llanowar Elves; Hill Giant", them="")
    you.activate("Exact Furnace", "", x)
    table.resolve()
    assert (sorted(you.exile), you.life) == (exiled, 20 + x)


def test_cards_that_have_been_exiled_count_after_they_leave_exile(table):
    you, _ = table(you="Counting Urn; graveyard: Forest", them="")
    for life in (20, 21):
        use(table, you, "Counting Urn", "Exile target", at="Forest")
        use(table, you, "Counting Urn", "Put each")
        use(table, you, "Counting Urn", "gain")
        assert you.life == life


@pytest.mark.parametrize("order", [["Grizzly Bears", "Exact Furnace"], ["Exact Furnace", "Grizzly Bears"]])
def test_a_controller_orders_their_permanents_that_have_left(table, order):
    them = "Grizzly Bears; Exact Furnace; library: Grizzly Bears; Exact Furnace"
    you, them = table(you="hand: Ordered Remaking", them=them)
    you.cast("Ordered Remaking")
    them.will(order[0])
    table.resolve()
    assert them.battlefield == order


def test_owners_choose_an_end_of_the_library_and_then_all_move_at_once(table):
    you, them = table(you="Hill Giant; hand: Either End Twice", them="Grizzly Bears")
    you.cast("Either End Twice")
    them.will("Grizzly Bears")
    table.resolve()
    assert (you.library[0], them.library[-1]) == ("Hill Giant", "Grizzly Bears")
    first, second = (move for move in table.events(ObjectMoved) if move.zone is Zone.LIBRARY)
    assert second.batch == first.n
