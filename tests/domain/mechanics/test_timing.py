"""When a spell may be cast, and effects that wait for a certain turn or moment."""

from domain.events.terms import Step


def test_a_sorcery_costs_more_at_instant_speed(table):
    you, them = table(you="3 Plains; hand: Rout", them="Serra Angel", step=Step.UPKEEP)
    assert not you.can_cast("Rout")
    you.cast("Rout", way="flash")
    table.resolve()
    assert (them.battlefield, all(land.tapped for land in you.objects("battlefield"))) == ([], True)


def test_only_an_aura_cast_at_instant_speed_is_sacrificed_at_cleanup(table):
    you, _ = table(you="Serra Angel; hand: 2 Armor of Thorns", them="")
    assert not you.can_cast("Armor of Thorns", "flash")
    you.cast("Armor of Thorns")
    you.cast("Armor of Thorns", way="flash")
    table.next_turn()
    assert you.size("Serra Angel") == "6/6"


def test_that_turn_is_the_extra_turn_that_the_spell_added(table):
    you, _ = table(you="hand: Final Fortune; Free Turn", them="")
    you.cast("Free Turn")
    you.cast("Final Fortune")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert not you.state.lost
    with table.ending():
        table.next_turn()
    assert (you.state.lost, table.state.turn) == (True, 3)


def test_an_effect_holds_only_during_a_players_next_turn(table):
    you, _ = table(you="hand: Gideon's Call", them="Serra Angel")
    you.cast("Gideon's Call")
    table.advance_to(Step.END, 4)
    assert (you.life, table.state.effects) == (16, {})


def test_a_card_revealed_from_the_opening_hand_acts_in_the_first_upkeep(table):
    you, them = table(you="hand: Chancellor of the Dross", them="", step=None)
    you.will(True)
    table.advance_to(Step.PRECOMBAT_MAIN, 2)
    assert them.life == 17


def test_a_card_given_suspend_counts_down_and_time_travel_hurries_it(table):
    you, _ = table(you="Jhoira of the Ghitu; hand: Serra Angel; Free Time Travel", them="")
    you.activate("Jhoira of the Ghitu", "", "Serra Angel")
    table.resolve()
    you.will("Serra Angel").cast("Free Time Travel")
    table.resolve()
    you.will(True)
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert "Serra Angel" in you.battlefield


def test_a_spell_is_exiled_as_it_resolves_but_not_if_it_loses_its_target(table):
    you, _ = table(you="Feather, the Redeemed; Wall of Omens; hand: 2 Free Removal", them="")
    you.cast("Free Removal", at="Wall of Omens")
    you.cast("Free Removal", at="Wall of Omens")
    table.advance_to(Step.END)
    assert (you.hand, you.graveyard) == (["Free Removal"], ["Wall of Omens", "Free Removal"])


def test_a_permission_ends_when_its_source_exiles_another_card(table):
    you, _ = table(you="Furious Rise; library: Free Turn; Free Removal", them="")
    for _ in range(2):
        you.activate("Furious Rise")
        table.resolve()
    assert (you.can_cast("Free Turn"), you.can_cast("Free Removal")) == (False, True)


def test_the_next_time_covers_all_that_a_source_deals_at_once(table):
    you, them = table(you="Free Pinger; hand: Shadowbane", them="Free Tremor")
    you.will("Free Tremor").cast("Shadowbane")
    table.resolve()
    them.activate("Free Tremor")
    table.resolve()
    assert (you.life, you.battlefield) == (22, ["Free Pinger"])
    them.activate("Free Tremor")
    table.resolve()
    assert (you.life, you.battlefield) == (21, [])


def test_opponents_are_silenced_only_during_your_turn(table):
    _, them = table(you="Grand Abolisher", them="Free Pinger; Island; hand: Free Removal")
    assert (them.can_activate("Free Pinger"), them.can_cast("Free Removal"), them.can_activate("Island")) == (
        False,
        False,
        True,
    )
    table.next_turn()
    assert them.can_activate("Free Pinger")


def test_only_so_many_lands_untap(table):
    _, them = table(you="Winter Orb", them="3 tapped Island")
    table.next_turn()
    assert [land.tapped for land in them.objects("battlefield")] == [False, True, True]


def test_an_aura_cast_at_instant_speed_is_sacrificed_by_whoever_controls_it_then(table):
    you, them = table(you="Serra Angel; hand: Armor of Thorns", them="hand: Free Confiscation", step=Step.UPKEEP)
    you.cast("Armor of Thorns", way="flash")
    table.resolve()
    them.cast("Free Confiscation")
    table.next_turn()
    assert you.graveyard == ["Armor of Thorns"]


def test_a_second_upkeep_is_after_the_upkeep_step(table):
    """CR 503.2."""
    you, them = table(you="hand: Twin Upkeeps", them="hand: Late Untapping", step=Step.UPKEEP)
    you.cast("Twin Upkeeps")
    table.resolve()
    assert not them.can_cast("Late Untapping")
    table.advance_to(Step.UPKEEP)
    assert (table.state.turn, them.can_cast("Late Untapping")) == (1, True)
