"""Keyword abilities of casting, entering and leaving, CR 702.61 to 702.135."""

from domain.events.terms import Step
from tests.domain.comprehensive.books import do, resolve, tokens


def test_special_actions_can_be_taken_despite_split_second(table):
    """CR 702.61b."""
    you, _ = table(you="3 Plains; hand: Masked Cub; Sudden Blessing", them="")
    resolve(you, "Masked Cub", way="morph")
    you.cast("Sudden Blessing")
    assert you.can_activate("", "Turn face up")


def test_suspend_casts_the_card_whatever_removes_the_last_counter(table):
    """CR 702.62a."""
    you, _ = table(you="Book of Keywords; hand: Suspended Ox", them="")
    you.activate("Suspended Ox")
    you.will(True)
    do(you, "Remove two time counters from target suspended card.")
    assert "Suspended Ox" in you.battlefield


def test_the_haste_of_suspend_ends_when_the_creature_changes_hands(table):
    """CR 702.62a."""
    you, them = table(you="hand: Suspended Ox", them="Book of Keywords")
    you.activate("Suspended Ox")
    you.will(True)
    table.advance_to(Step.PRECOMBAT_MAIN, 5)
    assert "Haste" in you["Suspended Ox"].now.abilities
    do(them, "Gain control of target permanent.", "Suspended Ox")
    assert "Haste" not in them["Suspended Ox"].now.abilities


def test_vanishing_sacrifices_whatever_removes_the_last_counter(table):
    """CR 702.63a."""
    you, _ = table(you="Book of Keywords; hand: Vanishing Ox", them="")
    resolve(you, "Vanishing Ox")
    do(you, "Remove all counters from target creature.")
    assert you.graveyard == ["Vanishing Ox"]


def test_aura_swap_does_nothing_if_the_other_aura_does_not_fit(table):
    """CR 702.65b."""
    you, _ = table(you="Grizzly Bears; hand: Swapping Aura; Land Aura", them="")
    resolve(you, "Swapping Aura")
    you.activate("Swapping Aura")
    you.will("Land Aura")
    table.resolve()
    you.answers.clear()
    assert you.hand == ["Land Aura"]


def test_aura_swap_does_nothing_for_a_player_who_does_not_own_the_aura(table):
    """CR 702.65b."""
    you, them = table(you="Grizzly Bears; hand: Swapping Aura", them="Book of Keywords; hand: Pacifism")
    resolve(you, "Swapping Aura")
    do(them, "Gain control of target permanent.", "Swapping Aura")
    them.activate("Swapping Aura")
    them.will("Pacifism")
    table.resolve()
    them.answers.clear()
    assert them.hand == ["Pacifism"]


def test_delve_pays_for_what_makes_a_spell_cost_more(table):
    """CR 702.66b."""
    you, _ = table(you="Spell Tax; hand: Costly Delver; graveyard: 2 Grizzly Bears", them="")
    resolve(you, "Costly Delver")
    assert you.exile == ["Grizzly Bears", "Grizzly Bears"]


def test_gravestorm_counts_tokens_and_everybodys_permanents(table):
    """CR 702.69a."""
    you, _ = table(you="Book of Keywords; hand: Grave Storm Blessing", them="Forest")
    do(you, "Create a Food token.")
    do(you, "Destroy target permanent.", "Food Token")
    do(you, "Destroy target permanent.", "Forest")
    resolve(you, "Grave Storm Blessing")
    assert you.life == 23


def test_a_creature_championed_after_the_champion_has_left_stays_in_exile(table):
    """CR 702.72a."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; hand: Championing Ox", them="")
    you.cast("Championing Ox")
    table.resolve_top()
    do(you, "Destroy target permanent.", "Championing Ox")
    you.will(True)
    table.resolve()
    assert you.exile == ["Grizzly Bears"]


def test_a_changeling_is_every_creature_type_in_a_graveyard(table):
    """CR 702.73a."""
    you, _ = table(you="Book of Keywords; graveyard: Party Mimic", them="")
    do(you, "Return all Dragon cards from your graveyard to your hand.")
    assert you.hand == ["Party Mimic"]


def test_an_evoked_creature_is_sacrificed_by_whoever_controls_it_then(table):
    """CR 702.74a."""
    you, them = table(you="hand: Evoked Ox", them="Book of Keywords")
    you.cast("Evoked Ox", way="evoke")
    table.resolve_top()
    do(them, "Gain control of target permanent.", "Evoked Ox")
    table.resolve()
    assert you.graveyard == ["Evoked Ox"]


def test_prowl_goes_by_the_types_that_the_source_had_as_it_dealt_damage(table):
    """CR 702.76a."""
    you, _ = table(you="Book of Keywords; Llanowar Elves; hand: Prowling Bear", them="")
    do(you, "Target creature becomes a Bear in addition to its other types until end of combat.")
    you.attack("Llanowar Elves")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.can_cast("Prowling Bear", "prowl")


def test_a_type_gained_after_the_damage_does_not_allow_prowl(table):
    """CR 702.76a."""
    you, _ = table(you="Book of Keywords; Llanowar Elves; hand: Prowling Bear", them="")
    you.attack("Llanowar Elves")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    do(you, "Target creature becomes a Bear in addition to its other types until end of turn.")
    assert not you.can_cast("Prowling Bear", "prowl")


def test_devour_may_be_of_one_kind_of_permanent(table):
    """CR 702.82c."""
    you, _ = table(you="Book of Keywords; hand: Food Devourer", them="")
    do(you, "Create a Food token.")
    you.cast("Food Devourer")
    you.will(["Food Token"])
    table.resolve()
    assert you.size("Food Devourer") == "4/4"


def test_an_unearthed_creature_that_loses_its_abilities_is_still_exiled(table):
    """CR 702.84a."""
    you, _ = table(you="Book of Keywords; graveyard: Unearthed Ox", them="")
    you.activate("Unearthed Ox")
    table.resolve()
    do(you, "Target permanent loses all abilities until end of turn.", "Unearthed Ox")
    do(you, "Destroy target permanent.", "Unearthed Ox")
    assert you.exile == ["Unearthed Ox"]


def test_an_unearthed_creature_that_is_exiled_and_returned_is_free_of_it(table):
    """CR 702.84a."""
    you, _ = table(you="Book of Keywords; graveyard: Unearthed Ox", them="")
    you.activate("Unearthed Ox")
    table.resolve()
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Unearthed Ox")
    table.advance_to(Step.END)
    assert "Unearthed Ox" in you.battlefield


def test_each_instance_of_cascade_triggers(table):
    """CR 702.85c."""
    you, _ = table(you="3 Plains; hand: Twice Cascading; library: 2 Plain Blessing", them="")
    you.cast("Twice Cascading")
    you.will(True, True)
    table.resolve()
    assert you.life == 23


def test_a_copy_of_a_spell_does_not_rebound(table):
    """CR 702.88a."""
    you, _ = table(you="Book of Keywords; hand: Rebounding Blessing", them="")
    you.cast("Rebounding Blessing")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    you.will("Rebounding Blessing")
    table.advance_to(Step.UPKEEP, 3)
    assert (you.life, you.graveyard) == (23, ["Rebounding Blessing"])


def test_a_stolen_spell_was_not_cast_from_its_controllers_hand(table):
    """CR 702.88a."""
    you, them = table(you="hand: Rebounding Blessing", them="Book of Keywords")
    you.cast("Rebounding Blessing")
    do(them, "Gain control of target spell.")
    table.resolve()
    assert (them.life, you.graveyard) == (21, ["Rebounding Blessing"])


def test_two_instances_of_rebound_cast_the_spell_once(table):
    """CR 702.88c."""
    you, _ = table(you="hand: Twice Rebounding", them="")
    resolve(you, "Twice Rebounding")
    table.advance_to(Step.UPKEEP, 3, resolve=False)
    assert len(table.stack) == 1


def test_a_pair_ends_when_one_of_them_phases_out(table):
    """CR 702.95c, 702.95e."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; hand: Bonded Ox", them="")
    you.cast("Bonded Ox")
    you.will(True)
    table.resolve()
    do(you, "Target permanent phases out.", "Grizzly Bears")
    assert "Flying" not in you["Bonded Ox"].now.abilities


def test_a_copy_of_an_overloaded_spell_is_overloaded_and_needs_no_target(table):
    """CR 702.96b, 707.10."""
    you, them = table(you="Book of Keywords; hand: Sweeping Spark", them="Serra Angel")
    do(you, "Target creature gains shroud until end of turn.")
    you.cast("Sweeping Spark", way="overload")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert them.graveyard == ["Serra Angel"]


def test_an_encoded_card_stays_with_a_creature_that_changes_hands(table):
    """CR 702.99c."""
    you, them = table(you="Grizzly Bears; hand: Ciphered Blessing", them="Book of Keywords")
    you.cast("Ciphered Blessing")
    you.will(True)
    table.resolve()
    do(them, "Gain control of target permanent.", "Grizzly Bears")
    table.next_turn()
    them.will(True, "Ciphered Blessing")
    them.attack("Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 21


def test_each_instance_of_evolve_compares_for_itself(table):
    """CR 702.100d."""
    you, _ = table(you="Book of Keywords; Twice Evolving; graveyard: Serra Angel", them="")
    do(you, "Return target card from your graveyard to the battlefield.")
    assert you.size("Twice Evolving") == "2/3"


def test_each_instance_of_extort_and_prowess_triggers(table):
    """CR 702.101b, 702.108b."""
    you, them = table(you="Twice Learned; 2 Plains; hand: Plain Blessing", them="")
    you.cast("Plain Blessing")
    you.will(True, True)
    table.resolve()
    assert (you.size("Twice Learned"), them.life) == ("3/3", 18)


def test_a_copy_of_a_bestowed_spell_is_bestowed(table):
    """CR 702.103c."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; hand: Bestowed Ox", them="")
    you.cast("Bestowed Ox", way="bestow")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert you.size("Grizzly Bears") == "4/4"
    do(you, "Destroy target permanent.", "Grizzly Bears")
    assert tokens(you)[0].is_creature


def test_a_ban_on_creature_spells_does_not_stop_bestowing(table):
    """CR 702.103d."""
    you, _ = table(you="Grizzly Bears; Creature Ban; hand: Bestowed Ox", them="")
    assert (you.can_cast("Bestowed Ox"), you.can_cast("Bestowed Ox", "bestow")) == (False, True)


def test_a_permission_for_creature_spells_does_not_allow_bestowing(table):
    """CR 702.103d."""
    you, _ = table(you="Grizzly Bears; Creature Scout; library: Bestowed Ox", them="")
    assert (you.can_cast("Bestowed Ox"), you.can_cast("Bestowed Ox", "bestow")) == (True, False)


def test_a_bestowed_aura_that_phases_in_unattached_is_a_creature(table):
    """CR 702.103g."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; hand: Bestowed Ox", them="")
    resolve(you, "Bestowed Ox", way="bestow")
    do(you, "Target permanent phases out.", "Bestowed Ox")
    do(you, "Destroy target permanent.", "Grizzly Bears")
    table.advance_to(Step.UPKEEP, 3)
    assert you["Bestowed Ox"].is_creature


def test_a_copy_of_a_bestowed_aura_is_a_creature(table):
    """CR 702.103b, 707.2."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; hand: Bestowed Ox", them="")
    resolve(you, "Bestowed Ox", way="bestow")
    do(you, "Create a token that's a copy of target permanent.", "Bestowed Ox")
    assert tokens(you)[0].is_creature


def test_a_copy_of_a_dashed_spell_is_dashed(table):
    """CR 702.109a, 707.10."""
    you, _ = table(you="Book of Keywords; hand: Dashing Ox", them="")
    you.cast("Dashing Ox", way="dash")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert "Haste" in tokens(you)[0].now.abilities
    table.advance_to(Step.END)
    assert tokens(you) == []


def test_a_card_with_devoid_is_colorless_in_every_zone(table):
    """CR 702.114a."""
    you, _ = table(you="graveyard: Devoid Ox", them="")
    assert you["Devoid Ox"].now.colors == ""


def test_escalate_is_paid_for_each_mode_after_the_first(table):
    """CR 702.120a."""
    you, _ = table(you="3 Plains; hand: Escalating Charm", them="")
    resolve(you, "Escalating Charm", ["1 life", "10 life", "100 life"])
    assert (you.life, sum(obj.tapped for obj in you.objects("battlefield"))) == (131, 2)


def test_each_instance_of_fabricate_and_afterlife_triggers(table):
    """CR 702.123b, 702.135b."""
    you, _ = table(you="Book of Keywords; hand: Twice Mourned", them="")
    resolve(you, "Twice Mourned")
    do(you, "Destroy target permanent.", "Twice Mourned")
    assert len(tokens(you)) == 4


def test_undaunted_does_not_count_a_player_who_has_left(table):
    """CR 702.125b."""
    you, _, third = table(you="hand: Undaunted Ox", them="", third="")
    assert you.can_cast("Undaunted Ox")
    third.concede()
    assert not you.can_cast("Undaunted Ox")


def test_each_instance_of_undaunted_and_increment_works(table):
    """CR 702.125c, 702.191b."""
    you, them = table(you="Mountain; hand: Twice Undaunted; Lightning Bolt", them="")
    resolve(you, "Twice Undaunted")
    you.cast("Lightning Bolt", them)
    assert len(table.stack) == 3


def test_improvise_pays_only_generic_mana(table):
    """CR 702.126a."""
    you, _ = table(you="2 Bonesplitter; hand: Improvised Ox; Island", them="")
    assert not you.can_cast("Improvised Ox")
    you.play("Island")
    assert you.can_cast("Improvised Ox")


def test_a_spell_with_ascend_gives_the_blessing_as_it_resolves(table):
    """CR 702.131a."""
    you, _ = table(you="10 Plains; hand: Rising Blessing", them="")
    you.cast("Rising Blessing")
    assert not you.state.titles
    table.resolve()
    assert you.life == 30


def test_a_countered_jump_started_spell_is_exiled(table):
    """CR 702.133a."""
    you, _ = table(you="Book of Keywords; hand: Grizzly Bears; graveyard: Jumping Blessing", them="")
    you.cast("Jumping Blessing", way="jump-start")
    do(you, "Counter target spell.")
    assert (you.exile, you.graveyard) == (["Jumping Blessing"], ["Grizzly Bears"])
