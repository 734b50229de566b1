import pytest

from domain.events.players import DieRolled
from domain.events.terms import Step


def test_a_roll_may_be_adjusted_once_each_turn(table):
    you, _ = table(you="Nudging Squirrel", them="")
    you.will(True)
    for _ in range(2):
        you.activate("Nudging Squirrel")
        table.resolve()
    assert ([abs(roll.modifier) for roll in table.events(DieRolled)], you.life) == ([1, 0], 19)


def test_damage_may_stay(table):
    you, _ = table(you="Scarred Turtle", them="")
    you.activate("Scarred Turtle")
    table.next_turn()
    assert you["Scarred Turtle"].damage == 2


def test_only_cycling_is_forbidden(table):
    you, _ = table(you="Cycle Stopper; hand: Free Cycler", them="")
    assert you.can_activate("Cycle Stopper")
    assert not you.can_activate("Free Cycler")


def test_an_activation_may_cost_a_sacrifice_too(table):
    you, _ = table(you="Land Toll; Forest", them="")
    you.activate("Land Toll")
    table.resolve()
    assert (you.life, you.graveyard, you.can_activate("Land Toll")) == (21, ["Forest"], False)


def test_only_the_shields_that_were_used_count(table):
    you, _ = table(you="Budding Starfish", them="")
    you.activate("Budding Starfish")
    table.resolve()
    assert you.life == 21


def test_what_entered_since_your_last_turn(table):
    you, them = table(you="hand: Early Grave; Free Cycler", them="Serra Angel; hand: Scarred Turtle")
    you.cast("Free Cycler")
    table.next_turn()
    them.cast("Scarred Turtle")
    table.next_turn()
    you.cast("Early Grave")
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Free Cycler"], ["Serra Angel"])


def test_each_player_has_the_mana_that_they_paid(table):
    you, them = table(you="Forest; hand: Squirrel Bids", them="3 Forest")
    you.will(1).cast("Squirrel Bids")
    them.will(2)
    table.resolve()
    assert (you.life, them.life) == (21, 22)


@pytest.mark.parametrize(("seat", "life"), [(0, 21), (1, 20)])
def test_whether_a_player_is_you(table, seat, life):
    players = table(you="hand: Own Reward", them="")
    players[0].cast("Own Reward", at=players[seat])
    table.resolve()
    assert players[0].life == life


def test_a_target_other_than_a_player(table):
    you, them = table(you="hand: Outside Gift", them="")
    you.cast("Outside Gift")
    table.resolve()
    assert them.life == 21


def test_becoming_the_color_of_mana(table):
    you, _ = table(you="Tinted Wicker", them="")
    you.activate("Tinted Wicker", "", "{R}")
    assert you["Tinted Wicker"].now.colors == "R"


def test_after_combat(table):
    you, _ = table(you="hand: Late Spoils", them="")
    assert not you.can_cast("Late Spoils")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.can_cast("Late Spoils")


def test_removing_one_or_more_counters_as_a_cost(table):
    you, _ = table(you="hand: Counter Flux", them="")
    you.cast("Counter Flux")
    table.resolve()
    you.activate("Counter Flux", "", 2)
    table.resolve()
    assert (you.life, you.size("Counter Flux")) == (22, "1/2")


def test_life_paid_on_entering_may_be_limited(table):
    you, _ = table(you="2 Forest; hand: Capped Race", them="")
    you.cast("Capped Race")
    table.resolve()
    assert you.life == 18


def test_the_madness_ability_is_chosen_at_the_discard(table):
    you, _ = table(you="Mad Granter; Mountain; hand: Two Madnesses", them="")
    you.activate("Mad Granter")
    you.will("Madness {1}")
    table.resolve_top()
    assert (you.answers, you.exile) == ([], ["Two Madnesses"])
    you.will(True)
    table.resolve()
    assert "Two Madnesses" in you.battlefield
    assert you["Mountain"].tapped


def test_two_madness_abilities_trigger_once(table):
    you, _ = table(you="Mad Granter; hand: Two Madnesses", them="")
    you.activate("Mad Granter")
    table.resolve_top()
    assert table.stack == ["Two Madnesses"]
