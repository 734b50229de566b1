from domain.events.stack import AbilityTriggered
from domain.events.terms import Step


def tapped(player):
    return sum(obj.tapped for obj in player.objects("battlefield"))


def test_a_spell_is_offered_when_only_a_certain_target_makes_it_affordable(table):
    you, them = table(you="Island; Mountain; hand: Preordain; Lightning Bolt", them="Island; hand: Mystical Dispute")
    you.cast("Lightning Bolt", at=them)
    assert not them.can_cast("Mystical Dispute")
    table.resolve()
    you.cast("Preordain")
    them.cast("Mystical Dispute")
    table.resolve()
    assert (you.hand, you.graveyard) == ([], ["Lightning Bolt", "Preordain"])


def test_each_target_beyond_the_first_costs_more(table):
    you, _ = table(you="5 Plains; Fencing Ace; Serra Angel; Wall of Omens; hand: Launch the Fleet", them="")
    you.cast("Launch the Fleet", at=["Fencing Ace", "Serra Angel", "Wall of Omens"])
    assert tapped(you) == 3


def test_a_least_cost_applies_after_everything_else(table):
    you, them = table(you="7 Mountain; hand: Lightning Bolt; Blaze", them="Trinisphere")
    you.cast("Blaze", 3, at=them)
    assert tapped(you) == 4
    you.cast("Lightning Bolt", at=them)
    assert tapped(you) == 7


def test_a_player_held_to_sorcery_timing_cannot_respond(table):
    you, them = table(you="2 Mountain; hand: 2 Lightning Bolt", them="Part of Teferi")
    you.cast("Lightning Bolt", at=them)
    assert (table.stack, you.can_cast("Lightning Bolt")) == (["Lightning Bolt"], False)


def test_a_limit_on_draws_stops_the_second(table):
    you, _ = table(you="2 Swamp; hand: Sign in Blood", them="Spirit of the Labyrinth")
    you.cast("Sign in Blood", at=you)
    table.resolve()
    assert (len(you.hand), you.life) == (1, 18)


def test_a_smaller_hand_size_is_discarded_to(table):
    you, _ = table(you="hand: 7 Plains", them="Gnat Miser")
    table.next_turn()
    assert len(you.hand) == 6


def test_a_card_that_cannot_enter_stays_where_it_is(table):
    you, _ = table(you="4 Swamp; hand: Zombify; graveyard: Serra Angel", them="Part of Soulless Jailer")
    you.cast("Zombify")
    table.resolve()
    assert you.graveyard == ["Serra Angel", "Zombify"]


def test_a_creature_can_enter_without_triggering_anything(table):
    you, _ = table(you="2 Plains; hand: Wall of Omens", them="Torpor Orb")
    you.cast("Wall of Omens")
    table.resolve()
    assert (you.hand, "Wall of Omens" in you.battlefield) == ([], True)


def test_a_player_who_cannot_play_lands_is_not_offered_one(table):
    you, _ = table(you="Aggressive Mining; hand: Forest", them="")
    assert you.actions() == []


def test_damage_may_be_assigned_as_though_unblocked(table):
    you, them = table(you="Thorn Elemental", them="Wall of Omens")
    you.will(True).attack("Thorn Elemental")
    them.block(("Wall of Omens", "Thorn Elemental"))
    table.advance_to(Step.END_COMBAT)
    assert (them.life, them.battlefield) == (13, ["Wall of Omens"])


def test_a_creature_may_trade_its_combat_damage_for_a_card(table):
    you, them = table(you="Ophidian", them="")
    you.will(True).attack("Ophidian")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, len(you.hand)) == (20, 1)


def test_a_state_trigger_triggers_once_while_its_state_lasts(table):
    you, _ = table(you="Swamp; 2 Forest; Barbarian Outcast; hand: Harrow; library: Swamp", them="")
    you.cast("Harrow", at="Swamp")
    assert table.stack == ["Barbarian Outcast", "Harrow"]
    table.resolve()
    assert ("Barbarian Outcast" in you.graveyard, len(table.events(AbilityTriggered))) == (True, 1)
