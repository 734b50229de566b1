"""Cards that an ability still means after they have moved, and tokens that are created in place of others."""

import pytest

from tests.domain.comprehensive.books import do, resolve


def test_a_revealed_card_is_copied_though_it_has_left_the_hand(table):
    you, _ = table(you="Copying Diary; Book of Variants; hand: Free Study; library: Plain Blessing", them="")
    you.will(True).cast("Free Study")
    table.resolve_top()
    do(you, "Discard")
    assert (you.graveyard[-1], you.life) == ("Plain Blessing", 20)
    you.will("Plain Blessing")
    table.resolve()
    assert you.life == 21


def test_each_card_of_a_merged_permanent_is_a_card_returned(table):
    you, _ = table(you="Grizzly Bears; hand: Plain Mutant; Counted Return", them="")
    resolve(you, "Plain Mutant", way="mutate")
    resolve(you, "Counted Return")
    assert you.life == 22


@pytest.mark.parametrize(("answer", "token"), [(True, "Cat Token"), (False, "Soldier Token")])
def test_one_other_kind_of_token_is_taken_with_yes(table, answer, token):
    you, _ = table(you="Cat Lover; 2 Plains; hand: Raise the Alarm", them="")
    you.cast("Raise the Alarm")
    you.will(answer)
    table.resolve()
    assert you.battlefield[-2:] == [token] * 2


@pytest.mark.parametrize("cast", [True, False])
def test_a_card_with_madness_was_discarded_this_turn_unless_it_was_cast(table, cast):
    you, _ = table(you="Book of Variants; hand: Mad Ox; Discard Recall", them="")
    you.will("Mad Ox", cast)
    do(you, "Discard")
    if cast:
        do(you, "Destroy", "Mad Ox")
    resolve(you, "Discard Recall")
    assert you.hand == ["Mad Ox"] * (not cast)


def test_a_condition_on_what_enters_is_asked_of_what_it_copies(table):
    you, _ = table(you="hand: Variable Summons; Clone", them="Variable Cub")
    you.cast("Variable Summons")
    you.will(True)
    table.resolve()
    assert you.size("Variable Cub") == "3/3"
