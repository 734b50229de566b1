"""Keyword abilities of casting, entering and leaving, up to CR 702.60."""

from domain.events.terms import Purpose, Step
from tests.domain.comprehensive.books import begin, do, newest, resolve, tokens


def test_a_variable_in_a_keyword_is_worked_out_as_it_is_needed(table):
    """CR 702.1b."""
    you, _ = table(you="Book of Keywords; 5 Plains; hand: Life Echo", them="")
    resolve(you, "Life Echo")
    table.advance_to(Step.UPKEEP, 3, resolve=False)
    do(you, "You lose 15 life.")
    you.will(True)
    table.resolve()
    assert "Life Echo" in you.battlefield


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


def test_phasing_neither_attaches_nor_unattaches(table):
    """CR 702.26j."""
    you, _ = table(you="Book of Keywords; Binding Gear; Grizzly Bears", them="")
    you.activate("Binding Gear")
    table.resolve()
    do(you, "Target permanent phases out.", "Grizzly Bears")
    table.advance_to(Step.UPKEEP, 3)
    assert (you.life, you["Binding Gear"].attached_to) == (20, you["Grizzly Bears"].id)


def test_an_effect_does_not_reach_a_permanent_that_is_phased_out(table):
    """CR 702.26e."""
    you, _ = table(you="Book of Keywords; Grizzly Bears", them="")
    do(you, "Target permanent phases out.", "Grizzly Bears")
    do(you, "Creatures you control gain flying.")
    table.advance_to(Step.UPKEEP, 3)
    assert you["Grizzly Bears"].now.abilities == ()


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


def test_an_ability_for_the_hand_exists_on_the_battlefield_too(table):
    """CR 702.29b, 702.53b, 702.77b."""
    you, _ = table(you="Book of Keywords; Forest Cycler; Reinforcing Ox; Transmuting Ox; Grizzly Bears", them="")
    do(you, "You gain 1 life for each creature with an activated ability.")
    assert you.life == 23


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


def test_a_copy_of_a_kicked_spell_is_kicked_and_a_copy_of_its_permanent_is_not(table):
    """CR 702.33d, 707.2."""
    you, _ = table(you="Book of Keywords; Plains; hand: Kicked Ox", them="")
    you.cast("Kicked Ox", True)
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    do(you, "Create a token that's a copy of target permanent.", "Kicked Ox")
    assert [token.counters for token in tokens(you)] == [{"+1/+1": 1}, {}]


def test_a_spell_cast_with_flashback_can_be_encoded(table):
    """CR 702.34a, 702.99a."""
    you, _ = table(you="Grizzly Bears; Island; Plains; hand: Snapcaster Mage; graveyard: Ciphered Blessing", them="")
    resolve(you, "Snapcaster Mage")
    you.cast("Ciphered Blessing", way="flashback")
    you.will(True, "Grizzly Bears")
    table.resolve()
    assert len(you["Grizzly Bears"].now.abilities) == 1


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


def test_sunburst_can_say_how_much_modular_gives(table):
    """CR 702.44c."""
    you, _ = table(you="Forest; Island; hand: Rainbow Modular", them="")
    resolve(you, "Rainbow Modular")
    assert you.size("Rainbow Modular") == "2/2"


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


def test_convoke_pays_for_what_makes_a_spell_cost_more(table):
    """CR 702.51b."""
    you, _ = table(you="4 Grizzly Bears; Spell Tax; hand: Costly Convoker", them="")
    resolve(you, "Costly Convoker")
    assert sum(obj.tapped for obj in you.objects("battlefield")) == 4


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


def test_each_instance_of_graft_and_vanishing_works(table):
    """CR 702.58b, 702.63c."""
    you, _ = table(you="hand: Twice Vanishing", them="")
    resolve(you, "Twice Vanishing")
    table.advance_to(Step.UPKEEP, 3)
    assert you["Twice Vanishing"].counters == {"time": 2, "+1/+1": 2}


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


def test_each_instance_of_ripple_and_gravestorm_triggers(table):
    """CR 702.60b, 702.69b."""
    you, _ = table(you="hand: Twice Rippling", them="")
    you.cast("Twice Rippling")
    assert len(table.stack) == 5
