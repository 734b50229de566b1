"""Keyword abilities of combat, damage and targeting (CR 702)."""

from domain.events.terms import Format, Purpose, Step
from tests.domain.comprehensive.books import begin, do, resolve, tokens


def test_deathtouch_and_lifelink_work_from_any_zone(table):
    """CR 702.2d, 702.15d."""
    you, them = table(you="hand: Stinging Card", them="Serra Angel")
    you.activate("Stinging Card")
    table.resolve()
    assert (you.life, them.graveyard) == (21, ["Serra Angel"])


def test_infect_works_from_any_zone(table):
    """CR 702.80c, 702.90e."""
    you, them = table(you="hand: 2 Withering Card", them="Serra Angel")
    you.activate("Withering Card", at="Serra Angel")
    you.activate("Withering Card", at=them)
    table.resolve()
    assert (them.size("Serra Angel"), them.state.counters) == ("3/3", {"poison": 1})


def test_a_creature_that_loses_double_strike_deals_no_second_damage(table):
    """CR 702.4c."""
    you, them = table(you="Book of Combat; Fencing Ace", them="")
    you.attack("Fencing Ace")
    table.advance_to(Step.FIRST_STRIKE_DAMAGE)
    do(you, "Target permanent loses all abilities until end of turn.", "Fencing Ace")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 19


def test_a_first_striker_that_gains_double_strike_deals_damage_again(table):
    """CR 702.4d."""
    you, them = table(you="Book of Combat; Knight of Meadowgrain", them="")
    you.attack("Knight of Meadowgrain")
    table.advance_to(Step.FIRST_STRIKE_DAMAGE)
    do(you, "Target creature gains double strike until end of turn.")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 16


def test_a_creature_that_gains_first_strike_too_late_still_deals_damage(table):
    """CR 702.7c."""
    you, them = table(you="Book of Combat; Fencing Ace; Grizzly Bears", them="")
    you.attack("Fencing Ace", "Grizzly Bears")
    table.advance_to(Step.FIRST_STRIKE_DAMAGE)
    do(you, "Target creature gains first strike until end of turn.", "Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 16


def test_an_aura_falls_off_a_player_who_gains_protection(table):
    """CR 702.5d, 702.16c."""
    you, them = table(you="hand: Player Curse", them="Book of Combat")
    resolve(you, "Player Curse", them)
    do(them, "You gain protection from everything until your next turn.")
    assert you.graveyard == ["Player Curse"]


def test_an_equip_ability_may_be_for_one_kind_of_creature(table):
    """CR 702.6c."""
    you, _ = table(you="Book of Combat; Knightly Lance; Grizzly Bears", them="Serra Angel")
    assert not you.can_activate("Knightly Lance")
    do(you, "Gain control of target permanent.", "Serra Angel")
    assert you.can_activate("Knightly Lance")


def test_a_player_with_hexproof_can_be_targeted_only_by_themselves(table):
    """CR 702.11c."""
    you, them = table(you="Book of Combat; 2 Swamp; hand: Sign in Blood", them="Mountain; hand: Lightning Bolt")
    do(you, "You gain hexproof until end of turn.")
    them.cast("Lightning Bolt")
    table.resolve()
    resolve(you, "Sign in Blood", you)
    assert (you.life, them.life) == (18, 17)


def test_an_indestructible_creature_survives_deathtouch_but_not_a_toughness_of_zero(table):
    """CR 702.12b."""
    you, them = table(you="Book of Combat; hand: Stinging Card", them="Grizzly Bears")
    do(you, "Target creature gains indestructible until end of turn.")
    you.activate("Stinging Card")
    table.resolve()
    assert them.battlefield == ["Grizzly Bears"]
    do(you, "Target creature gets -2/-2 until end of turn.")
    assert them.graveyard == ["Grizzly Bears"]


def test_landwalk_asks_only_about_the_player_who_is_attacked(table):
    """CR 702.14c, 802.2a."""
    you, them, third = table(you="2 Odd Walker", them="Grizzly Bears; Forest", third="Grizzly Bears; Evolving Wilds")
    you.possible_attackers()
    you._declare(Purpose.ATTACKERS, [("Odd Walker", them), ("Odd Walker", third)])
    them.block(("Grizzly Bears", None))
    assert third.possible_blockers() == []


def test_each_source_with_lifelink_is_one_gain_of_life(table):
    """CR 702.15e-f."""
    you, _ = table(you="Book of Combat; Gain Counter; 2 Vampire Nighthawk", them="")
    do(you, "Creatures you control gain lifelink until end of turn.")
    you.attack("Vampire Nighthawk", "Vampire Nighthawk")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (you.life, you.size("Gain Counter")) == (24, "2/3")


def test_protection_from_creatures_covers_creature_cards_elsewhere(table):
    """CR 702.16a."""
    you, _ = table(you="hand: Stinging Card", them="Creature-Proof Monk")
    assert not you.can_activate("Stinging Card")


def test_equipment_falls_off_a_creature_that_gains_protection_from_it(table):
    """CR 702.16d."""
    you, _ = table(you="Book of Combat; Grizzly Bears; Bonesplitter; Plains", them="")
    you.activate("Bonesplitter")
    table.resolve()
    do(you, "Target creature gains protection from artifacts until end of turn.")
    assert you["Bonesplitter"].attached_to is None


def test_protection_from_two_colors_keeps_both_from_blocking(table):
    """CR 702.16f-g."""
    you, them = table(you="Red-Proof Monk", them="Grizzly Bears; Boggart Brute; Serra Angel")
    you.attack("Red-Proof Monk")
    assert them.possible_blockers() == ["Serra Angel"]


def test_protection_from_everything_stops_colorless_damage_but_not_destruction(table):
    """CR 702.16j."""
    you, _ = table(you="Book of Combat; All-Proof Monk", them="")
    do(you, "~ deals 5 damage to each creature.")
    assert you.graveyard == []
    do(you, "Destroy all creatures.")
    assert you.graveyard == ["All-Proof Monk"]


def test_shroud_stops_its_controller_too(table):
    """CR 702.18a."""
    you, _ = table(you="Book of Combat; Grizzly Bears; Forest; hand: Rancor", them="")
    do(you, "Target creature gains shroud until end of turn.")
    assert not you.can_cast("Rancor")


def test_trample_counts_what_another_attacker_assigns_at_the_same_time(table):
    """CR 702.19b."""
    you, them = table(you="Small Trampler; Llanowar Elves", them="Wide Wall")
    you.attack("Small Trampler", "Llanowar Elves")
    them.possible_blockers()
    table.answer((0, 0, 1, 1))
    you.will((1, 2))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 18


def test_trample_must_assign_lethal_damage_that_protection_will_prevent(table):
    """CR 702.19b."""
    you, them = table(you="Pelakka Wurm", them="Red-Proof Monk")
    you.attack("Pelakka Wurm")
    them.block(("Red-Proof Monk", None))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, them.graveyard) == (15, [])


def test_trample_over_planeswalkers_counts_another_attackers_damage(table):
    """CR 702.19c."""
    you, them = table(you="Great Trampler; Llanowar Elves", them="Garruk Wildspeaker")
    you.attack("Great Trampler", "Llanowar Elves", at="Garruk Wildspeaker")
    you.will((2, 5))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 15


def test_only_trample_over_planeswalkers_reaches_the_controller_of_one_that_has_left(table):
    """CR 702.19e-f."""
    you, them = table(you="Book of Combat; Great Trampler; Small Trampler", them="Garruk Wildspeaker")
    you.attack("Great Trampler", "Small Trampler", at="Garruk Wildspeaker")
    do(you, "Destroy target permanent.", "Garruk Wildspeaker")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 13


def test_a_ward_cost_is_worked_out_as_the_ability_resolves(table):
    """CR 702.21b."""
    you, them = table(you="Book of Combat", them="Book of Combat; Ward of Size")
    begin(you, "Destroy target permanent.", "Ward of Size")
    do(them, "Target creature gets +3/+3 until end of turn.")
    you.will(True)
    table.resolve()
    assert you.life == 16


def test_a_blocker_with_banding_lets_the_defender_divide_the_damage(table):
    """CR 702.22j."""
    you, them = table(you="Book of Combat; Serra Angel", them="Banded Scout; Giant Spider")
    do(you, "Target creature loses flying until end of turn.", "Serra Angel")
    you.attack("Serra Angel")
    them.block(("Banded Scout", None), ("Giant Spider", None))
    table.run(lambda: table.prompt.purpose is Purpose.COMBAT_DAMAGE)
    assert table.prompt.player == them.seat


def test_each_instance_of_flanking_triggers(table):
    """CR 702.25b."""
    you, them = table(you="Twice Flanking", them="Grizzly Bears")
    you.attack("Twice Flanking")
    them.block(("Grizzly Bears", None))
    table.resolve()
    assert them.graveyard == ["Grizzly Bears"]


def test_a_creature_with_shadow_cannot_block_one_without(table):
    """CR 702.28b."""
    you, them = table(you="Grizzly Bears", them="Shaded Scout; Llanowar Elves")
    you.attack("Grizzly Bears")
    assert them.possible_blockers() == ["Llanowar Elves"]


def test_a_creature_with_horsemanship_can_block_one_without(table):
    """CR 702.31b."""
    you, them = table(you="Grizzly Bears", them="Mounted Scout")
    you.attack("Grizzly Bears")
    assert them.possible_blockers() == ["Mounted Scout"]


def test_each_instance_of_bushido_and_afflict_triggers(table):
    """CR 702.45b, 702.130b."""
    you, them = table(you="Twice Afflicting", them="Wall of Omens")
    you.attack("Twice Afflicting")
    them.block(("Wall of Omens", None))
    table.resolve()
    assert (them.life, you.size("Twice Afflicting")) == (18, "2/11")


def test_a_ninja_attacks_what_the_returned_creature_attacked(table):
    """CR 702.49c."""
    you, _, third = table(you="Grizzly Bears; hand: Quick Ninja", them="", third="Garruk Wildspeaker")
    you.attack("Grizzly Bears", at="Garruk Wildspeaker")
    table.advance_to(Step.DECLARE_BLOCKERS)
    you.activate("Quick Ninja")
    table.resolve()
    assert you["Quick Ninja"].attacking == third["Garruk Wildspeaker"].id


def test_commander_ninjutsu_works_from_the_command_zone(table):
    """CR 702.49d."""
    you, them = table(you="Grizzly Bears; command: Ninja General", them="", format=Format.COMMANDER)
    you.attack("Grizzly Bears")
    table.advance_to(Step.DECLARE_BLOCKERS)
    you.activate("Ninja General")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, you.hand) == (18, ["Grizzly Bears"])


def test_each_instance_of_absorb_prevents_damage_from_each_source(table):
    """CR 702.64a-c."""
    you, them = table(you="Twice Absorbing", them="Giant Spider; Serra Angel")
    you.attack("Twice Absorbing")
    them.block(("Giant Spider", None), ("Serra Angel", None))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you["Twice Absorbing"].damage == 2


def test_a_creature_that_is_left_alone_did_not_attack_alone(table):
    """CR 702.83b."""
    you, _ = table(you="Book of Combat; Twice Exalted; Grizzly Bears", them="")
    you.attack("Twice Exalted", "Grizzly Bears")
    do(you, "Destroy target permanent.", "Grizzly Bears")
    assert you.size("Twice Exalted") == "1/1"


def test_only_the_first_of_two_renown_abilities_does_anything(table):
    """CR 702.112c."""
    you, _ = table(you="Twice Renowned", them="")
    you.attack("Twice Renowned")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.size("Twice Renowned") == "2/2"


def test_a_vehicle_becomes_crewed_on_resolution_and_cannot_crew_itself(table):
    """CR 702.122a, 702.122d."""
    you, _ = table(you="Self-Crewing Cart; Grizzly Bears", them="")
    you.activate("Self-Crewing Cart")
    assert table.stack == ["Self-Crewing Cart"]
    table.resolve()
    assert you.life == 21
    assert not you.can_activate("Self-Crewing Cart")


def test_mentor_checks_its_targets_power_again(table):
    """CR 702.134a."""
    you, _ = table(you="Book of Combat; Sure Mentor; Grizzly Bears", them="")
    you.attack("Sure Mentor", "Grizzly Bears")
    do(you, "Target creature gets +3/+3 until end of turn.", "Grizzly Bears")
    table.resolve()
    assert you["Grizzly Bears"].counters == {}


def test_training_triggers_once_and_is_not_undone_by_what_happens_later(table):
    """CR 702.149a."""
    you, _ = table(you="Book of Combat; Young Trainee; Grizzly Bears; Serra Angel", them="")
    you.attack("Young Trainee", "Grizzly Bears", "Serra Angel")
    do(you, "Target creature gets +3/+3 until end of turn.", "Young Trainee")
    table.resolve()
    assert you["Young Trainee"].counters == {"+1/+1": 1}


def test_a_creature_that_has_just_arrived_cannot_be_enlisted(table):
    """CR 702.154a."""
    you, them = table(you="Eager Enlister; hand: Cheap Recruit", them="")
    resolve(you, "Cheap Recruit")
    you.will("Cheap Recruit")
    you.attack("Eager Enlister")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.answers.clear()
    assert them.life == 19


def test_toxic_values_add_up(table):
    """CR 702.164b-c."""
    you, them = table(you="Book of Combat; Toxic Pair", them="")
    do(you, "Target creature gains toxic 1 until end of turn.")
    do(you, "Target creature gains toxic 1 until end of turn.")
    you.attack("Toxic Pair")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, them.state.counters) == (19, {"poison": 4})


def test_mobilized_tokens_attack_and_go_at_the_end_step(table):
    """CR 702.181a."""
    you, them = table(you="Eager Mobilizer", them="")
    you.attack("Eager Mobilizer")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, len(tokens(you))) == (17, 2)
    table.advance_to(Step.END)
    assert tokens(you) == []


def test_one_damage_from_another_attacker_with_deathtouch_is_lethal_for_trample(table):
    """CR 702.2c, 702.19b."""
    you, them = table(you="Small Trampler; Stinging Trampler", them="Wide Wall")
    you.attack("Small Trampler", "Stinging Trampler")
    them.possible_blockers()
    table.answer((0, 0, 1, 1))
    you.will((0, 3))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 17


def test_hexproof_from_two_colors_stops_both(table):
    """CR 702.11f."""
    you, them = table(
        you="Book of Combat; Mountain; 2 Swamp; hand: Doom Blade; Flametongue Kavu", them="Two-Proof Monk"
    )
    assert not you.can_cast("Doom Blade")
    do(you, "Destroy target permanent.", "Two-Proof Monk")
    assert them.graveyard == ["Two-Proof Monk"]


def test_hexproof_from_each_color_lets_colorless_sources_through(table):
    """CR 702.11g."""
    you, them = table(you="Book of Combat; Plains; hand: Swords to Plowshares", them="Colorproof Monk")
    assert not you.can_cast("Swords to Plowshares")
    do(you, "Destroy target permanent.", "Colorproof Monk")
    assert them.battlefield == []


def test_trample_does_nothing_for_a_blocker(table):
    """CR 702.19a."""
    you, them = table(you="Llanowar Elves", them="Small Trampler")
    you.attack("Llanowar Elves")
    them.block(("Small Trampler", None))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.life == 20


def test_an_effect_that_blocks_one_of_a_band_blocks_it_all(table):
    """CR 702.22e, 702.22i."""
    you, them = table(you="Book of Combat; Banded Scout; Grizzly Bears", them="")
    you.will(["Banded Scout"], ["Grizzly Bears"])
    you.attack("Banded Scout", "Grizzly Bears")
    table.advance_to(Step.DECLARE_BLOCKERS)
    do(you, "Target permanent loses all abilities until end of turn.", "Banded Scout")
    do(you, "Target unblocked attacking creature becomes blocked.", "Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 20


def test_a_creature_that_is_removed_from_combat_leaves_its_band(table):
    """CR 702.22f."""
    you, them = table(you="Book of Combat; Banded Scout; Serra Angel", them="Grizzly Bears")
    you.will(["Banded Scout"], ["Serra Angel"])
    you.attack("Banded Scout", "Serra Angel")
    do(you, "Remove target attacking creature from combat.", "Serra Angel")
    them.block(("Grizzly Bears", None))
    assert them["Grizzly Bears"].blocking == (you["Banded Scout"].id,)


def test_each_instance_of_rampage_is_worked_out_once(table):
    """CR 702.23b-c."""
    you, them = table(you="Book of Combat; Twice Raging", them="2 Grizzly Bears")
    you.attack("Twice Raging")
    them.block(("Grizzly Bears", None), ("Grizzly Bears", None))
    table.resolve()
    do(you, "Destroy target permanent.", "Grizzly Bears")
    assert you.size("Twice Raging") == "3/3"


def test_each_instance_of_annihilator_and_battle_cry_triggers(table):
    """CR 702.86b, 702.91b."""
    you, them = table(you="Twice Crying; Grizzly Bears", them="3 Forest")
    you.attack("Twice Crying", "Grizzly Bears")
    table.resolve()
    assert (you.size("Grizzly Bears"), them.battlefield) == ("4/2", ["Forest"])


def test_each_instance_of_frenzy_poisonous_and_ingest_triggers(table):
    """CR 702.68b, 702.70b, 702.115b."""
    you, them = table(you="Twice Venomous", them="")
    you.attack("Twice Venomous")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, them.state.counters, len(them.exile)) == (17, {"poison": 2}, 2)


def test_each_instance_of_dethrone_and_melee_triggers(table):
    """CR 702.105b, 702.121b."""
    you, _ = table(you="Twice Ambitious", them="")
    you.attack("Twice Ambitious")
    table.resolve()
    assert you.size("Twice Ambitious") == "5/5"


def test_attacking_a_planeswalker_is_not_attacking_its_controller(table):
    """CR 702.105a, 702.121a."""
    you, _ = table(you="Twice Ambitious", them="Garruk Wildspeaker")
    you.attack("Twice Ambitious", at="Garruk Wildspeaker")
    table.resolve()
    assert you.size("Twice Ambitious") == "1/1"


def test_a_myriad_token_may_attack_a_planeswalker(table):
    """CR 702.116a."""
    you, them, third = table(you="Many-Sided Raider", them="", third="Garruk Wildspeaker")
    you.will("Garruk Wildspeaker")
    you.attack("Many-Sided Raider", at=them)
    table.resolve()
    assert tokens(you)[0].attacking == third["Garruk Wildspeaker"].id


def test_each_instance_of_mentor_and_training_triggers(table):
    """CR 702.134b, 702.149b."""
    you, _ = table(you="Twice Mentoring; Twice Training", them="")
    you.attack("Twice Mentoring", "Twice Training")
    table.resolve()
    assert you["Twice Training"].counters == {"+1/+1": 4}


def test_each_instance_of_myriad_triggers(table):
    """CR 702.116b."""
    you, them, third = table(you="Twice Myriad", them="", third="")
    you.will(third, third)
    you.attack("Twice Myriad", at=them)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert third.life == 18


def test_each_instance_of_provoke_triggers(table):
    """CR 702.39b."""
    you, _ = table(you="Twice Provoking", them="Grizzly Bears")
    you.attack("Twice Provoking")
    assert len(table.stack) == 2


def test_landwalk_does_not_cancel_landwalk(table):
    """CR 702.14d."""
    you, them = table(you="Forest Scout", them="Forest Scout; Forest")
    you.attack("Forest Scout")
    assert them.possible_blockers() == []


def test_equip_planeswalker_attaches_to_a_planeswalker(table):
    """CR 702.6e."""
    you, _ = table(you="Walker's Blade; Garruk Wildspeaker", them="")
    you.activate("Walker's Blade")
    table.resolve()
    assert you.size("Garruk Wildspeaker") == "1/1"
