"""Keyword abilities of casting, entering and leaving (CR 702)."""

from domain.events.terms import Format, Purpose, Step
from tests.domain.comprehensive.books import begin, do, newest, resolve, tokens


def test_two_instances_of_cumulative_upkeep_share_their_counters(table):
    """CR 702.24b."""
    you, _ = table(you="hand: Twice Aging", them="")
    resolve(you, "Twice Aging")
    you.will(True, True)
    table.advance_to(Step.UPKEEP, 3)
    assert you.life == 17


def test_a_creature_that_phases_out_leaves_combat_and_escapes_destruction(table):
    """CR 702.26b."""
    you, them = table(you="Book of Keywords; Grizzly Bears", them="")
    you.attack("Grizzly Bears")
    do(you, "Target permanent phases out.", "Grizzly Bears")
    do(you, "Destroy all creatures.")
    table.advance_to(Step.UPKEEP, 3)
    assert (them.life, "Grizzly Bears" in you.battlefield) == (20, True)


def test_a_token_keeps_existing_and_keeps_its_counters_while_phased_out(table):
    """CR 702.26d."""
    you, _ = table(you="Book of Keywords", them="")
    do(you, "Create a Food token.")
    do(you, "Put a +1/+1 counter on target permanent.", "Food Token")
    do(you, "Target permanent phases out.", "Food Token")
    table.advance_to(Step.UPKEEP, 3)
    assert you["Food Token"].counters == {"+1/+1": 1}


def test_phasing_out_is_not_leaving(table):
    """CR 702.26d."""
    you, them = table(you="Book of Keywords; hand: Jailing Ox", them="Grizzly Bears")
    resolve(you, "Jailing Ox")
    do(you, "Target permanent phases out.", "Jailing Ox")
    table.advance_to(Step.UPKEEP, 3)
    assert them.exile == ["Grizzly Bears"]
    do(you, "Destroy target permanent.", "Jailing Ox")
    assert them.battlefield == ["Grizzly Bears"]


def test_an_effect_can_end_while_its_permanent_is_phased_out(table):
    """CR 702.26f."""
    you, _ = table(you="Book of Keywords; Grizzly Bears", them="")
    do(you, "Target creature gets +3/+3 until end of turn.")
    do(you, "Target permanent phases out.", "Grizzly Bears")
    table.advance_to(Step.UPKEEP, 3)
    assert you.size("Grizzly Bears") == "2/2"


def test_for_as_long_as_ends_when_its_permanent_phases_out(table):
    """CR 702.26f."""
    you, them = table(you="Book of Keywords; hand: Holding Ox", them="Grizzly Bears")
    resolve(you, "Holding Ox", "Grizzly Bears")
    do(you, "Target permanent phases out.", "Holding Ox")
    table.advance_to(Step.UPKEEP, 3)
    assert them.battlefield == ["Grizzly Bears"]


def test_a_borrowed_creature_phases_in_during_the_borrowers_untap_step(table):
    """CR 702.26a, 702.26f."""
    you, them = table(you="Book of Keywords", them="Grizzly Bears")
    do(you, "Gain control of target creature until end of turn.")
    do(you, "Target permanent phases out.", "Grizzly Bears")
    table.next_turn()
    assert them.battlefield == []
    table.next_turn()
    assert them.battlefield == ["Grizzly Bears"]


def test_an_aura_that_phases_out_with_its_creature_waits_for_it(table):
    """CR 702.26g-h."""
    you, them = table(you="Book of Keywords; 2 Plains; hand: Pacifism", them="Grizzly Bears")
    resolve(you, "Pacifism")
    do(you, "All nonland nonartifact permanents phase out.")
    table.next_turn()
    assert you["Pacifism"].attached_to == them["Grizzly Bears"].id


def test_an_aura_that_phased_out_alone_phases_in_unattached_if_its_creature_is_gone(table):
    """CR 702.26i."""
    you, _ = table(you="Book of Keywords; 2 Plains; hand: Pacifism", them="Grizzly Bears")
    resolve(you, "Pacifism")
    do(you, "Target permanent phases out.", "Pacifism")
    do(you, "Destroy target permanent.", "Grizzly Bears")
    assert you.graveyard == []
    table.advance_to(Step.UPKEEP, 3)
    assert you.graveyard == ["Pacifism"]


def test_nothing_phases_in_when_the_untap_step_is_skipped(table):
    """CR 702.26m."""
    you, _ = table(you="Book of Keywords; Grizzly Bears", them="")
    do(you, "Target permanent phases out.", "Grizzly Bears")
    do(you, "You skip your next untap step.")
    table.advance_to(Step.UPKEEP, 3)
    assert "Grizzly Bears" not in you.battlefield


def test_what_phased_out_under_a_player_who_has_left_phases_in_after_their_turn_would_have_begun(table):
    """CR 702.26n."""
    you, them, _ = table(you="Grizzly Bears", them="Book of Keywords", third="")
    do(them, "Gain control of target permanent.", "Grizzly Bears")
    do(them, "Target permanent phases out.", "Grizzly Bears")
    them.concede()
    table.next_turn()
    assert "Grizzly Bears" in you.battlefield


def test_a_copy_of_a_spell_with_buyback_does_not_stay_in_the_hand(table):
    """CR 702.27a."""
    you, _ = table(you="Book of Keywords; Plains; hand: Bought-Back Blessing", them="")
    you.cast("Bought-Back Blessing", True)
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert (you.life, you.hand) == (22, ["Bought-Back Blessing"])


def test_typecycling_is_cycling_and_is_one_discard(table):
    """CR 702.29c-f."""
    you, _ = table(you="Cycling Lookout; hand: Forest Cycler; library: Forest", them="")
    you.activate("Forest Cycler")
    table.resolve()
    assert you.life == 31


def test_a_cycled_card_triggers_from_exile(table):
    """CR 702.29c."""
    you, _ = table(you="Cycling Lookout; Grave Seal; hand: Forest Cycler", them="")
    you.activate("Forest Cycler")
    table.resolve()
    assert (you.life, you.exile) == (31, ["Forest Cycler"])


def test_echo_is_owed_by_a_new_controller(table):
    """CR 702.30a."""
    you, them = table(you="hand: Echoing Ox", them="Book of Keywords")
    resolve(you, "Echoing Ox")
    do(them, "Gain control of target permanent.", "Echoing Ox")
    table.next_turn()
    assert you.graveyard == ["Echoing Ox"]


def test_each_of_two_kickers_has_its_own_ability(table):
    """CR 702.33b, 702.33f."""
    you, _ = table(you="Island; hand: Double Kicker", them="")
    resolve(you, "Double Kicker", True)
    assert you.life == 30


def test_a_card_with_madness_that_is_not_cast_is_still_the_discarded_card(table):
    """CR 702.35c."""
    you, _ = table(you="Book of Keywords; Thrifty Idol; hand: Mad Ox", them="")
    you.will(["discard", "Madness"], False)
    do(you, "Discard a card.")
    assert you.hand == ["Mad Ox"]


def test_a_prohibition_sees_only_the_face_down_spell(table):
    """CR 702.37c, 708.4."""
    you, _ = table(you="Book of Keywords; 3 Plains; hand: Masked Cub", them="")
    do(you, "Until end of turn, players can't cast spells with mana value 1.")
    assert (you.can_cast("Masked Cub"), you.can_cast("Masked Cub", "morph")) == (False, True)


def test_each_instance_of_amplify_counts_the_cards_revealed_for_it(table):
    """CR 702.38a-b."""
    you, _ = table(you="hand: Amplified Ox; Mad Ox; Grizzly Bears", them="")
    you.cast("Amplified Ox")
    you.will(["Mad Ox"], ["Mad Ox"])
    table.resolve()
    assert you.size("Amplified Ox") == "4/4"


def test_a_card_that_enters_at_the_same_time_cannot_be_revealed_for_amplify(table):
    """CR 702.38a."""
    you, _ = table(you="Book of Keywords; hand: Amplified Ox; Mad Ox", them="")
    begin(you, "Put all creature cards from your hand onto the battlefield.")
    table.run(lambda: not table.stack or table.prompt.purpose is Purpose.OBJECTS)
    assert not table.stack or not table.prompt.options


def test_each_instance_of_storm_counts_only_earlier_spells(table):
    """CR 702.40a-b."""
    you, _ = table(you="hand: Twice Storming; 2 Plain Blessing", them="")
    resolve(you, "Plain Blessing")
    you.cast("Twice Storming")
    resolve(you, "Plain Blessing")
    assert you.life == 25


def test_each_instance_of_affinity_applies(table):
    """CR 702.41b."""
    you, _ = table(you="tapped Plains; hand: Twice Akin; Plains", them="")
    assert not you.can_cast("Twice Akin")
    you.play("Plains")
    resolve(you, "Twice Akin")
    assert not newest(you).tapped


def test_entwined_modes_are_followed_in_printed_order(table):
    """CR 702.42a-b."""
    you, _ = table(you="Plains; hand: Entwined Charm", them="")
    resolve(you, "Entwined Charm", True)
    assert you.life == 50


def test_each_instance_of_modular_passes_on_all_the_counters(table):
    """CR 702.43b."""
    you, _ = table(you="Book of Keywords; Walking Atlas; hand: Twice Modular", them="")
    resolve(you, "Twice Modular")
    you.will(True, True)
    do(you, "Destroy target permanent.", "Twice Modular")
    assert you.size("Walking Atlas") == "5/5"


def test_a_card_whose_target_is_missing_cannot_be_spliced(table):
    """CR 702.47b."""
    you, _ = table(you="Island; hand: Arcane Breeze; Arcane Spark", them="")
    you.cast("Arcane Breeze", "Arcane Spark")
    you.answers.clear()
    table.resolve()
    assert you.life == 21


def test_spliced_text_takes_the_main_spells_color_and_is_lost_off_the_stack(table):
    """CR 702.47c, 702.47e."""
    you, them = table(you="Island; hand: Arcane Breeze; Arcane Spark", them="Red-Proof Monk")
    you.cast("Arcane Breeze", "Arcane Spark")
    table.resolve()
    assert (them.graveyard, you["Arcane Breeze"].now.abilities) == (["Red-Proof Monk"], ("You gain 1 life.",))


def test_a_spell_does_nothing_if_the_spliced_texts_only_target_is_gone(table):
    """CR 702.47d."""
    you, _ = table(you="Book of Keywords; Island; hand: Arcane Breeze; Arcane Spark", them="Grizzly Bears")
    you.cast("Arcane Breeze", "Arcane Spark")
    do(you, "Destroy target permanent.", "Grizzly Bears")
    table.resolve()
    assert you.life == 20


def test_a_copy_of_an_epic_spell_makes_its_own_copies(table):
    """CR 702.50a."""
    you, _ = table(you="Book of Keywords; hand: Epic Blessing", them="")
    you.cast("Epic Blessing")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    table.advance_to(Step.UPKEEP, 3)
    assert you.life == 24


def test_dredge_needs_enough_cards(table):
    """CR 702.52b."""
    you, _ = table(you="Book of Keywords; graveyard: Deep Dredger", them="")
    you.will(True)
    do(you, "Draw a card.")
    assert (you.hand, you.answers) == (["Plains"], [True])
    you.answers.clear()


def test_bloodthirst_x_counts_the_damage_to_all_opponents(table):
    """CR 702.54b."""
    you, _, _ = table(you="Book of Keywords; hand: Very Bloodthirsty", them="", third="")
    do(you, "~ deals 2 damage to each player.")
    resolve(you, "Very Bloodthirsty")
    assert you.size("Very Bloodthirsty") == "5/5"


def test_a_countered_spell_does_not_haunt(table):
    """CR 702.55a."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; hand: Haunting Blessing", them="")
    you.cast("Haunting Blessing")
    do(you, "Counter target spell.")
    assert you.graveyard == ["Haunting Blessing"]


def test_a_card_does_not_recover_from_a_creature_that_dies_with_it(table):
    """CR 702.59a."""
    you, _ = table(you="Book of Keywords; Recovered Ox; Grizzly Bears", them="")
    do(you, "Destroy all creatures.")
    assert you.exile == []


def test_ripple_casts_cards_of_the_same_name(table):
    """CR 702.60a."""
    you, _ = table(you="hand: Rippling Blessing; library: Rippling Blessing; Grizzly Bears", them="")
    you.cast("Rippling Blessing")
    you.will(True, "Rippling Blessing")
    table.resolve()
    assert (you.life, "Grizzly Bears" in you.library[:3]) == (22, True)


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


def test_a_pair_ends_when_one_of_them_phases_out(table):
    """CR 702.95c, 702.95e."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; hand: Bonded Ox", them="")
    you.cast("Bonded Ox")
    you.will(True)
    table.resolve()
    do(you, "Target permanent phases out.", "Grizzly Bears")
    assert "Flying" not in you["Bonded Ox"].now.abilities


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


def test_undaunted_does_not_count_a_player_who_has_left(table):
    """CR 702.125b."""
    you, _, third = table(you="hand: Undaunted Ox", them="", third="")
    assert you.can_cast("Undaunted Ox")
    third.concede()
    assert not you.can_cast("Undaunted Ox")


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


def test_a_card_is_foretold_only_in_its_owners_turn_but_at_any_time_then(table):
    """CR 702.143a."""
    you, _ = table(you="2 Plains; hand: Foretold Blessing", them="")
    table.advance_to(Step.END)
    assert you.can_activate("Foretold Blessing")
    table.next_turn()
    assert not you.can_activate("Foretold Blessing")


def test_a_daybound_permanent_cannot_be_transformed_by_an_effect(table):
    """CR 702.145b."""
    you, _ = table(you="Book of Keywords; Nightly Ox", them="")
    do(you, "Transform target permanent.", "Nightly Ox")
    assert you.size("Nightly Ox") == "1/1"


def test_a_daybound_permanent_that_gets_its_abilities_back_at_night_transforms(table):
    """CR 702.145c."""
    you, _ = table(you="Book of Keywords; Nightly Ox", them="")
    do(you, "Target permanent loses all abilities until end of turn.", "Nightly Ox")
    do(you, "It becomes night.")
    assert "Nightly Ox" in you.battlefield
    table.advance_to(Step.END)
    table.run(lambda: table.state.turn == 2)
    assert "Nightly Wolf" in you.battlefield


def test_a_daybound_permanent_that_is_turned_face_up_at_night_transforms(table):
    """CR 702.145c."""
    you, _ = table(you="Book of Keywords; library: Nightly Ox", them="")
    do(you, "It becomes night.")
    do(you, "Manifest the top card of your library.")
    do(you, "Turn target face-down creature face up.")
    assert "Nightly Wolf" in you.battlefield


def test_a_compleated_planeswalker_loses_two_loyalty_for_each_symbol_paid_with_life(table):
    """CR 702.150a."""
    you, _ = table(you="hand: Compleated Walker", them="")
    resolve(you, "Compleated Walker")
    assert (you.life, you["Compleated Walker"].counters) == (16, {"loyalty": 1})


def test_reconfigured_equipment_that_loses_its_abilities_is_still_no_creature(table):
    """CR 702.151b."""
    you, _ = table(you="Book of Keywords; Reconfigured Ox; Grizzly Bears", them="")
    you.activate("Reconfigured Ox")
    table.resolve()
    do(you, "Target permanent loses all abilities until end of turn.", "Reconfigured Ox")
    assert (you["Reconfigured Ox"].is_creature, you["Reconfigured Ox"].attached_to) == (False, you["Grizzly Bears"].id)


def test_a_saga_that_read_ahead_skips_chapters_for_the_rest_of_that_turn(table):
    """CR 702.155a."""
    you, _ = table(you="Book of Keywords; hand: Read-Ahead Tale", them="")
    you.cast("Read-Ahead Tale")
    you.will(1)
    table.resolve()
    do(you, "Put two lore counters on target enchantment.")
    assert you.life == 121


def test_backup_grants_only_what_was_printed_below_it(table):
    """CR 702.165a, 702.165c-d."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; hand: Backing Ox", them="")
    you.cast("Backing Ox")
    you.will("Grizzly Bears")
    table.resolve_top()
    do(you, "Target permanent loses all abilities until end of turn.", "Backing Ox")
    table.resolve()
    assert you["Grizzly Bears"].now.abilities == ("Flying",)


def test_a_plotted_instant_is_cast_only_as_a_sorcery(table):
    """CR 702.170d."""
    you, _ = table(you="hand: Plotted Blessing", them="")
    you.activate("Plotted Blessing")
    table.advance_to(Step.UPKEEP, 3)
    assert not you.can_cast("Plotted Blessing", "plot")
    table.advance_to(Step.PRECOMBAT_MAIN)
    assert you.can_cast("Plotted Blessing", "plot")


def test_freerunning_follows_combat_damage_by_a_commander(table):
    """CR 702.173a."""
    you, _ = table(you="2 Forest; hand: Free Runner; command: Grizzly Bears", them="", format=Format.COMMANDER)
    resolve(you, "Grizzly Bears")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert not you.can_cast("Free Runner", "freerunning")
    you.attack("Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.can_cast("Free Runner", "freerunning")


def test_a_gift_is_given_before_the_spells_other_effects(table):
    """CR 702.174j."""
    you, _ = table(you="hand: Gifted Blessing", them="")
    resolve(you, "Gifted Blessing", True)
    assert you.life == 21


def test_a_copy_of_an_impending_permanent_is_a_creature(table):
    """CR 702.176a."""
    you, _ = table(you="Book of Keywords; hand: Impending Ox", them="")
    resolve(you, "Impending Ox", way="impending")
    do(you, "Create a token that's a copy of target permanent.", "Impending Ox")
    assert tokens(you)[0].is_creature


def test_a_permanent_that_returns_can_exhaust_again(table):
    """CR 702.177a."""
    you, _ = table(you="Book of Keywords; Exhausted Ox", them="")
    you.activate("Exhausted Ox")
    table.resolve()
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Exhausted Ox")
    assert you.can_activate("Exhausted Ox")


def test_speed_starts_for_a_new_controller_and_rises_without_the_permanent(table):
    """CR 702.179a, 702.179d, 704.5z."""
    you, them = table(you="Book of Keywords", them="Racing Ox")
    do(you, "Gain control of target permanent.", "Racing Ox")
    do(you, "Destroy target permanent.", "Racing Ox")
    do(you, "Each opponent loses 1 life.")
    assert (you.state.titles, them.state.titles) == ({"speed": 2}, {"speed": 1})


def test_a_tiered_spell_costs_what_its_mode_says(table):
    """CR 702.183a."""
    you, _ = table(you="Plains; hand: Tiered Blessing", them="")
    resolve(you, "Tiered Blessing", "10 life")
    assert (you.life, you["Plains"].tapped) == (30, True)


def test_warp_is_only_from_the_hand(table):
    """CR 702.185a."""
    you, _ = table(you="Creature Scout; library: Warping Ox", them="")
    assert not you.can_cast("Warping Ox", "warp")


def test_mayhem_lasts_only_for_the_turn_of_the_discard(table):
    """CR 702.187b."""
    you, _ = table(you="Book of Keywords; hand: Mayhem Ox", them="")
    do(you, "Discard a card.")
    assert you.can_cast("Mayhem Ox", "mayhem")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert not you.can_cast("Mayhem Ox", "mayhem")


def test_a_land_with_mayhem_is_played_from_the_graveyard(table):
    """CR 702.187c."""
    you, _ = table(you="Book of Keywords; hand: Mayhem Land", them="")
    do(you, "Discard a card.")
    you.play("Mayhem Land")
    assert you.graveyard == []


def test_a_players_turn_would_not_begin_before_those_of_the_players_ahead_of_them(table):
    """CR 702.26n."""
    you, _, third, _ = table(you="Grizzly Bears", them="", third="Book of Keywords", fourth="")
    do(third, "Gain control of target permanent.", "Grizzly Bears")
    do(third, "Target permanent phases out.", "Grizzly Bears")
    third.concede()
    table.next_turn()
    assert you.battlefield == []
    table.next_turn()
    assert you.battlefield == ["Grizzly Bears"]


def test_a_phased_out_permanent_leaves_with_its_owner_and_triggers_nothing(table):
    """CR 702.26k."""
    you, _, _ = table(you="Book of Keywords; Grizzly Bears", them="Blood Artist", third="")
    do(you, "Target permanent phases out.", "Grizzly Bears")
    you.concede()
    table.settle()
    assert (table.stack, table.state.phased_out) == ([], {})


def test_a_stolen_spell_was_not_cast_from_its_controllers_hand(table):
    """CR 702.88a."""
    you, them = table(you="hand: Rebounding Blessing", them="Book of Keywords")
    you.cast("Rebounding Blessing")
    do(them, "Gain control of target spell.")
    table.resolve()
    assert (them.life, you.graveyard) == (21, ["Rebounding Blessing"])


def test_a_spell_cast_with_flashback_can_be_encoded(table):
    """CR 702.34a, 702.99a."""
    you, _ = table(you="Grizzly Bears; Island; Plains; hand: Snapcaster Mage; graveyard: Ciphered Blessing", them="")
    resolve(you, "Snapcaster Mage")
    you.cast("Ciphered Blessing", way="flashback")
    you.will(True, "Grizzly Bears")
    table.resolve()
    assert len(you["Grizzly Bears"].now.abilities) == 1


def test_an_unearthed_creature_that_is_exiled_and_returned_is_free_of_it(table):
    """CR 702.84a."""
    you, _ = table(you="Book of Keywords; graveyard: Unearthed Ox", them="")
    you.activate("Unearthed Ox")
    table.resolve()
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Unearthed Ox")
    table.advance_to(Step.END)
    assert "Unearthed Ox" in you.battlefield


def test_each_instance_of_extort_and_prowess_triggers(table):
    """CR 702.101b, 702.108b."""
    you, them = table(you="Twice Learned; 2 Plains; hand: Plain Blessing", them="")
    you.cast("Plain Blessing")
    you.will(True, True)
    table.resolve()
    assert (you.size("Twice Learned"), them.life) == ("3/3", 18)


def test_each_instance_of_fabricate_and_afterlife_triggers(table):
    """CR 702.123b, 702.135b."""
    you, _ = table(you="Book of Keywords; hand: Twice Mourned", them="")
    resolve(you, "Twice Mourned")
    do(you, "Destroy target permanent.", "Twice Mourned")
    assert len(tokens(you)) == 4


def test_each_instance_of_evolve_compares_for_itself(table):
    """CR 702.100d."""
    you, _ = table(you="Book of Keywords; Twice Evolving; graveyard: Serra Angel", them="")
    do(you, "Return target card from your graveyard to the battlefield.")
    assert you.size("Twice Evolving") == "2/3"


def test_each_instance_of_graft_and_vanishing_works(table):
    """CR 702.58b, 702.63c."""
    you, _ = table(you="hand: Twice Vanishing", them="")
    resolve(you, "Twice Vanishing")
    table.advance_to(Step.UPKEEP, 3)
    assert you["Twice Vanishing"].counters == {"time": 2, "+1/+1": 2}


def test_convoke_pays_for_what_makes_a_spell_cost_more(table):
    """CR 702.51b."""
    you, _ = table(you="4 Grizzly Bears; Spell Tax; hand: Costly Convoker", them="")
    resolve(you, "Costly Convoker")
    assert sum(obj.tapped for obj in you.objects("battlefield")) == 4


def test_delve_pays_for_what_makes_a_spell_cost_more(table):
    """CR 702.66b."""
    you, _ = table(you="Spell Tax; hand: Costly Delver; graveyard: 2 Grizzly Bears", them="")
    resolve(you, "Costly Delver")
    assert you.exile == ["Grizzly Bears", "Grizzly Bears"]


def test_sunburst_can_say_how_much_modular_gives(table):
    """CR 702.44c."""
    you, _ = table(you="Forest; Island; hand: Rainbow Modular", them="")
    resolve(you, "Rainbow Modular")
    assert you.size("Rainbow Modular") == "2/2"


def test_a_copy_of_an_overloaded_spell_is_overloaded_and_needs_no_target(table):
    """CR 702.96b, 707.10."""
    you, them = table(you="Book of Keywords; hand: Sweeping Spark", them="Serra Angel")
    do(you, "Target creature gains shroud until end of turn.")
    you.cast("Sweeping Spark", way="overload")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert them.graveyard == ["Serra Angel"]


def test_a_copy_of_a_kicked_spell_is_kicked_and_a_copy_of_its_permanent_is_not(table):
    """CR 702.33d, 707.2."""
    you, _ = table(you="Book of Keywords; Plains; hand: Kicked Ox", them="")
    you.cast("Kicked Ox", True)
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    do(you, "Create a token that's a copy of target permanent.", "Kicked Ox")
    assert [token.counters for token in tokens(you)] == [{"+1/+1": 1}, {}]


def test_two_instances_of_rebound_cast_the_spell_once(table):
    """CR 702.88c."""
    you, _ = table(you="hand: Twice Rebounding", them="")
    resolve(you, "Twice Rebounding")
    table.advance_to(Step.UPKEEP, 3, resolve=False)
    assert len(table.stack) == 1


def test_nightbound_alone_makes_it_night(table):
    """CR 702.145g."""
    table(you="Nightly Shade", them="")
    assert table.state.night is True


def test_daybound_that_arrives_with_nightbound_makes_it_day(table):
    """CR 702.145d, 702.145g."""
    you, _ = table(you="Book of Keywords; graveyard: Nightly Shade; Nightly Ox", them="")
    do(you, "Return all creature cards from your graveyard to the battlefield.")
    assert table.state.night is False


def test_a_gift_is_given_only_if_its_spell_resolves(table):
    """CR 702.174c, 702.174j."""
    you, them = table(you="Book of Keywords; Gift Watcher; hand: 2 Gifted Blessing", them="")
    you.cast("Gifted Blessing", True)
    do(you, "Counter target spell.")
    assert (you.life, them.hand) == (20, [])
    resolve(you, "Gifted Blessing", True)
    assert you.life == 31


def test_a_warped_permanent_that_left_and_returned_is_not_exiled(table):
    """CR 702.185a."""
    you, _ = table(you="Book of Keywords; hand: Warping Ox", them="")
    resolve(you, "Warping Ox", way="warp")
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Warping Ox")
    table.advance_to(Step.END)
    assert you.exile == []


def test_phasing_neither_attaches_nor_unattaches(table):
    """CR 702.26j."""
    you, _ = table(you="Book of Keywords; Binding Gear; Grizzly Bears", them="")
    you.activate("Binding Gear")
    table.resolve()
    do(you, "Target permanent phases out.", "Grizzly Bears")
    table.advance_to(Step.UPKEEP, 3)
    assert (you.life, you["Binding Gear"].attached_to) == (20, you["Grizzly Bears"].id)


def test_a_target_that_goes_with_a_bargain_or_a_gift_is_needed_only_then(table):
    """CR 702.166d, 702.174m."""
    you, _ = table(you="hand: Gifted Ruin; Bargained Ruin", them="")
    resolve(you, "Gifted Ruin")
    resolve(you, "Bargained Ruin")
    assert you.life == 22


def test_each_instance_of_sunburst_and_bloodthirst_works(table):
    """CR 702.44d, 702.54c."""
    you, _ = table(you="Book of Keywords; Forest; hand: Twice Sunburst", them="")
    do(you, "~ deals 2 damage to each player.")
    resolve(you, "Twice Sunburst")
    assert you.size("Twice Sunburst") == "4/4"


def test_each_instance_of_soulshift_triggers(table):
    """CR 702.46b."""
    you, _ = table(you="Book of Keywords; Twice Shifting; graveyard: Returning Wisp", them="")
    begin(you, "Destroy target permanent.", "Twice Shifting")
    table.resolve_top()
    assert len(table.stack) == 2


def test_each_instance_of_ripple_and_gravestorm_triggers(table):
    """CR 702.60b, 702.69b."""
    you, _ = table(you="hand: Twice Rippling", them="")
    you.cast("Twice Rippling")
    assert len(table.stack) == 5


def test_each_instance_of_undaunted_and_increment_works(table):
    """CR 702.125c, 702.191b."""
    you, them = table(you="Mountain; hand: Twice Undaunted; Lightning Bolt", them="")
    resolve(you, "Twice Undaunted")
    you.cast("Lightning Bolt", them)
    assert len(table.stack) == 3


def test_each_gift_of_a_token_goes_to_the_opponent(table):
    """CR 702.174d, 702.174f, 702.174h-i."""
    you, them = table(you="hand: Treasured Gift; Tasty Gift; Fishy Gift; Many-Armed Gift", them="")
    resolve(you, "Treasured Gift", True)
    resolve(you, "Tasty Gift", True)
    resolve(you, "Fishy Gift", True)
    resolve(you, "Many-Armed Gift", True)
    assert (len(tokens(them)), them["Fish Token"].tapped, them.size("Octopus Token")) == (4, True, "8/8")


def test_a_gift_may_be_an_extra_turn(table):
    """CR 702.174g."""
    you, them = table(you="hand: Timely Gift", them="")
    resolve(you, "Timely Gift", True)
    table.advance_to(Step.UPKEEP, 3)
    assert table.state.active == them.seat


def test_a_variable_in_a_keyword_is_worked_out_as_it_is_needed(table):
    """CR 702.1b."""
    you, _ = table(you="Book of Keywords; 5 Plains; hand: Life Echo", them="")
    resolve(you, "Life Echo")
    table.advance_to(Step.UPKEEP, 3, resolve=False)
    do(you, "You lose 15 life.")
    you.will(True)
    table.resolve()
    assert "Life Echo" in you.battlefield


def test_an_ability_for_the_hand_exists_on_the_battlefield_too(table):
    """CR 702.29b, 702.53b, 702.77b."""
    you, _ = table(you="Book of Keywords; Forest Cycler; Reinforcing Ox; Transmuting Ox; Grizzly Bears", them="")
    do(you, "You gain 1 life for each creature with an activated ability.")
    assert you.life == 23


def test_boasting_is_activating_a_boast_ability(table):
    """CR 702.142b."""
    you, _ = table(you="Boast Watcher", them="")
    you.attack("Boast Watcher")
    you.activate("Boast Watcher")
    table.resolve()
    assert you.life == 31


def test_a_copy_backs_up_with_the_same_abilities(table):
    """CR 702.165b."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; Backing Ox", them="")
    do(you, "Create a token that's a copy of target permanent.", "Backing Ox", "Grizzly Bears")
    assert you["Grizzly Bears"].now.abilities == ("Flying",)


def test_a_foretold_card_was_foretold_whatever_it_is_cast_for(table):
    """CR 702.143c."""
    you, _ = table(you="Book of Keywords; 2 Plains; hand: Foretold Fortune", them="")
    you.activate("Foretold Fortune")
    you.will("Foretold Fortune")
    do(you, "You may cast a spell from among cards you own in exile without paying its mana cost.")
    assert you.life == 31


def test_a_player_with_no_speed_has_a_speed_of_zero(table):
    """CR 702.179f."""
    you, _ = table(you="Book of Keywords", them="")
    do(you, "You gain life equal to your speed.")
    assert you.life == 20


def test_an_effect_does_not_reach_a_permanent_that_is_phased_out(table):
    """CR 702.26e."""
    you, _ = table(you="Book of Keywords; Grizzly Bears", them="")
    do(you, "Target permanent phases out.", "Grizzly Bears")
    do(you, "Creatures you control gain flying.")
    table.advance_to(Step.UPKEEP, 3)
    assert you["Grizzly Bears"].now.abilities == ()
