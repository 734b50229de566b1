"""General terms and keyword actions (CR 700, 701)."""

from domain.events.objects import Revealed, Shuffled
from domain.events.terms import Purpose, Step
from tests.domain.comprehensive.books import begin, do, newest, resolve, tokens


def test_two_blockers_are_one_event_for_one_ability_and_two_for_another(table):
    """CR 700.1."""
    you, them = table(you="Block Counter", them="2 Grizzly Bears")
    you.attack("Block Counter")
    them.block(("Grizzly Bears", None), ("Grizzly Bears", None))
    table.resolve()
    assert you.life == 41


def test_a_modal_trigger_with_no_legal_mode_is_removed(table):
    """CR 700.2b."""
    you, _ = table(you="hand: Picky Envoy", them="")
    you.cast("Picky Envoy")
    table.resolve_top()
    assert (table.stack, you.battlefield) == ([], ["Picky Envoy"])


def test_a_copy_keeps_the_mode(table):
    """CR 700.2g."""
    you, _ = table(you="Book of Actions; hand: Two-Way Charm", them="")
    you.cast("Two-Way Charm", "10 life")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert you.life == 40


def test_a_hybrid_symbol_counts_once_for_devotion_to_two_colors(table):
    """CR 700.5."""
    you, _ = table(you="Book of Actions; Hybrid Idol", them="")
    do(you, "You gain life equal to your devotion to white and black.")
    assert you.life == 23


def test_artifacts_legends_and_sagas_are_historic(table):
    """CR 700.6."""
    you, _ = table(you="Book of Actions; Neheb, the Eternal; Grizzly Bears; History of Benalia", them="")
    do(you, "You gain 1 life for each historic permanent you control.")
    assert you.life == 23


def test_that_creature_is_the_object_even_when_it_is_no_creature(table):
    """CR 700.7."""
    you, _ = table(you="Book of Actions; Forest", them="")
    do(you, "Target land becomes a 2/2 creature until end of turn. It's still a land.")
    do(you, "Target creature gets +2/+2 until end of turn. Destroy that creature at the beginning of the next upkeep.")
    table.next_turn()
    assert you.graveyard == ["Forest"]


def test_each_creature_fills_one_place_in_the_largest_possible_party(table):
    """CR 700.8a-b."""
    you, _ = table(you="Book of Actions; Party Mimic; Party Monk; Party Priest", them="")
    do(you, "You gain 1 life for each creature in your party.")
    assert you.life == 23


def test_an_opponents_aura_does_not_modify_a_creature(table):
    """CR 700.9."""
    you, them = table(you="Book of Actions; Grizzly Bears; Serra Angel; 2 Plains; hand: Pacifism", them="Giant Spider")
    resolve(you, "Pacifism", "Giant Spider")
    do(you, "Put a +1/+1 counter on target permanent.", "Grizzly Bears")
    do(you, "Destroy each modified creature.")
    assert (you.graveyard, them.graveyard) == (["Grizzly Bears"], [])


def test_only_permanent_cards_count_as_descending(table):
    """CR 700.11."""
    you, _ = table(you="Book of Actions; library: Lightning Bolt; Forest", them="")
    do(you, "Mill a card.")
    do(you, "Create a Food token.")
    do(you, "Destroy target permanent.", "Food Token")
    do(you, "If you descended this turn, you gain 1 life.")
    assert you.life == 20
    do(you, "Mill a card.")
    do(you, "If you descended this turn, you gain 1 life.")
    assert you.life == 21


def test_a_changeling_is_an_outlaw(table):
    """CR 700.12."""
    you, _ = table(you="Book of Actions; Party Mimic; Grizzly Bears; graveyard: Party Mimic", them="")
    do(you, "You gain 1 life for each outlaw you control.")
    assert you.life == 21


def test_targeting_a_card_in_an_opponents_graveyard_is_a_crime(table):
    """CR 700.13."""
    you, _ = table(you="Book of Actions; Crime Watcher; graveyard: Grizzly Bears", them="graveyard: Serra Angel")
    do(you, "Exile target card from a graveyard.", "Grizzly Bears")
    do(you, "Exile target card from a graveyard.")
    assert you.life == 21


def test_what_is_no_aura_or_equipment_cannot_be_attached(table):
    """CR 701.3b."""
    you, _ = table(you="Book of Actions; Grizzly Bears; Sol Ring", them="")
    do(you, "Attach target artifact to target creature.", "Sol Ring")
    assert you["Sol Ring"].attached_to is None


def test_attaching_to_the_same_creature_gives_no_new_timestamp(table):
    """CR 701.3b."""
    you, _ = table(you="Book of Actions; Grizzly Bears; Bonesplitter", them="")
    do(you, "Attach target artifact to target creature.", "Bonesplitter")
    first = you["Bonesplitter"].timestamp
    do(you, "Attach target artifact to target creature.", "Bonesplitter")
    assert you["Bonesplitter"].timestamp == first


def test_doubling_a_life_total_is_gaining_life(table):
    """CR 701.10d."""
    you, _ = table(you="Book of Actions", them="Joyless Idol")
    do(you, "Double your life total.")
    assert you.life == 20
    do(you, "Destroy target permanent.", "Joyless Idol")
    do(you, "Double your life total.")
    assert you.life == 40


def test_unspent_mana_is_doubled_type_by_type(table):
    """CR 701.10f."""
    you, _ = table(you="Book of Actions; 2 Forest; Island", them="")
    you.activate("Forest")
    you.activate("Island")
    do(you, "Double the amount of each type of unspent mana you have.")
    assert (you.mana.count("{U}"), you.mana.count("{G}")) == (2, 2)


def test_tripling_a_negative_power_makes_it_lower(table):
    """CR 701.11c."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "Target creature gets -3/-0 until end of turn.")
    do(you, "Triple target creature's power and toughness until end of turn.")
    assert you.size("Grizzly Bears") == "-3/6"


def test_half_of_an_exchange_does_not_happen(table):
    """CR 701.12a."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="Serra Angel")
    begin(you, "Exchange control of two target creatures.")
    do(you, "Destroy target permanent.", "Serra Angel")
    table.resolve()
    assert "Grizzly Bears" in you.battlefield


def test_life_totals_are_not_exchanged_if_one_player_cannot_gain_life(table):
    """CR 701.12a, 701.12c."""
    you, them = table(you="Book of Actions; Joyless Idol", them="")
    do(you, "You lose 5 life.")
    do(you, "Exchange life totals with target opponent.")
    assert (you.life, them.life) == (15, 20)


def test_neither_fights_if_one_is_no_longer_there(table):
    """CR 701.14b."""
    you, _ = table(you="Book of Actions; Giant Spider", them="Grizzly Bears")
    begin(you, "Target creature fights another target creature.", "Giant Spider", "Grizzly Bears")
    do(you, "Return target permanent to its owner's hand.", "Grizzly Bears")
    table.resolve()
    assert you["Giant Spider"].damage == 0


def test_a_creature_that_fights_itself_deals_twice_its_power(table):
    """CR 701.14c."""
    you, _ = table(you="Book of Actions; Vampire Nighthawk", them="")
    do(you, "Target creature fights target creature.")
    assert you.life == 24


def test_a_creature_goaded_by_every_opponent_still_attacks_one_of_them(table):
    """CR 701.15a-c."""
    _, them, third = table(you="Grizzly Bears", them="Book of Actions", third="Book of Actions")
    do(them, "Goad target creature.")
    do(third, "Goad target creature.")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life + third.life == 38


def test_a_creature_that_loses_its_abilities_stays_goaded(table):
    """CR 701.15b."""
    you, them, third = table(you="Book of Actions; Grizzly Bears", them="Book of Actions", third="")
    do(them, "Goad target creature.")
    do(you, "Target permanent loses all abilities until end of turn.", "Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, third.life) == (20, 18)


def test_investigating_makes_a_clue(table):
    """CR 701.16a."""
    you, _ = table(you="Book of Actions; 2 Plains", them="")
    do(you, "Investigate.")
    you.activate("Clue Token")
    table.resolve()
    assert you.hand == ["Plains"]


def test_more_cards_than_the_library_has_cannot_be_milled_as_a_cost(table):
    """CR 701.17b."""
    you, _ = table(you="Book of Actions; Mill Tortoise", them="")
    assert not you.can_activate("Mill Tortoise")
    do(you, "You may mill eleven cards. If you do, you gain 1 life.")
    assert (you.life, you.graveyard) == (20, [])


def test_a_milled_card_is_found_in_exile(table):
    """CR 701.17c."""
    you, _ = table(you="Book of Actions; Grave Seal; library: Serra Angel", them="")
    do(you, "Mill a card. You gain life equal to the milled card's mana value.")
    assert you.life == 25


def test_regenerating_removes_a_creature_from_combat(table):
    """CR 701.19a."""
    you, them = table(you="Book of Actions; Grizzly Bears", them="")
    you.attack("Grizzly Bears")
    do(you, "Regenerate target creature.")
    do(you, "Destroy target permanent.", "Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, you.graveyard) == (20, [])


def test_a_static_ability_regenerates_every_time(table):
    """CR 701.19b."""
    you, _ = table(you="Book of Actions; Lasting Troll", them="")
    do(you, "Destroy target permanent.", "Lasting Troll")
    do(you, "Destroy target permanent.", "Lasting Troll")
    assert you["Lasting Troll"].tapped


def test_not_even_a_static_ability_saves_what_cannot_be_regenerated(table):
    """CR 701.19c."""
    you, _ = table(you="Book of Actions; Lasting Troll", them="")
    do(you, "Destroy target creature. It can't be regenerated.")
    assert you.graveyard == ["Lasting Troll"]


def test_sacrificing_is_not_destroying(table):
    """CR 701.21a."""
    you, _ = table(you="Book of Actions; Lasting Troll", them="")
    do(you, "Sacrifice a creature.")
    assert you.graveyard == ["Lasting Troll"]


def test_scrying_or_surveilling_zero_is_no_event(table):
    """CR 701.22b, 701.25c."""
    you, _ = table(you="Book of Actions; Action Watcher", them="")
    do(you, "Scry X, where X is the number of creatures you control.")
    do(you, "Surveil X, where X is the number of creatures you control.")
    assert you.life == 20


def test_a_player_scries_and_surveils_with_an_empty_library(table):
    """CR 701.22d, 701.25d."""
    you, _ = table(you="Book of Actions; Action Watcher", them="")
    do(you, "Mill ten cards.")
    do(you, "Scry 1.")
    do(you, "Surveil 1.")
    assert you.life == 22


def test_a_search_for_a_kind_of_card_may_find_nothing(table):
    """CR 701.23b."""
    you, _ = table(you="Book of Actions; library: Grizzly Bears", them="")
    do(you, "Search your library for a creature card, put it into your hand, then shuffle.", [])
    assert you.hand == []


def test_a_search_for_any_card_must_find_one_and_does_not_reveal_it(table):
    """CR 701.23d-e."""
    you, _ = table(you="Book of Actions; library: Grizzly Bears", them="")
    begin(you, "Search your library for a card, put it into your hand, then shuffle.")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert table.prompt.least == 1
    table.resolve()
    assert all(shown.to == (you.seat,) for shown in table.events(Revealed))


def test_two_searches_before_one_shuffle_are_one_search(table):
    """CR 701.23h."""
    you, them = table(you="Book of Actions; library: Grizzly Bears; Forest", them="Search Watcher")
    do(
        you,
        "Search your library for a creature card and put it into your hand. Search your library for a land "
        "card and put it into your graveyard. Then shuffle.",
    )
    assert them.life == 31


def test_a_found_card_is_left_out_of_the_shuffle(table):
    """CR 701.24b."""
    you, them = table(you="Book of Actions; library: Forest; Grizzly Bears", them="Search Watcher")
    do(
        you,
        "Search your library for a creature card, reveal it, then shuffle and put that card on top.",
        "Grizzly Bears",
    )
    assert (you.library[-1], them.life) == ("Grizzly Bears", 31)


def test_a_library_is_shuffled_though_the_card_has_gone(table):
    """CR 701.24c."""
    you, _ = table(you="Book of Actions; Returning Wisp", them="")
    begin(you, "Destroy target permanent.", "Returning Wisp")
    table.resolve_top()
    do(you, "Exile target card from a graveyard.")
    table.resolve()
    assert len(table.events(Shuffled)) == 1


def test_a_library_is_shuffled_though_flashback_exiles_the_spell(table):
    """CR 701.24c."""
    you, _ = table(you="graveyard: Returning Spark", them="")
    resolve(you, "Returning Spark", way="flashback")
    assert (you.exile, len(table.events(Shuffled))) == (["Returning Spark"], 1)


def test_a_library_is_shuffled_though_no_card_goes_into_it(table):
    """CR 701.24d."""
    you, them = table(you="Book of Actions", them="")
    do(you, "Shuffle your graveyard into your library.")
    do(you, "Target player shuffles any number of target cards from their graveyard into their library.", them)
    assert [event.player for event in table.events(Shuffled)] == [0, 1]


def test_an_empty_library_can_be_shuffled(table):
    """CR 701.24e."""
    you, them = table(you="Book of Actions", them="Search Watcher")
    do(you, "Mill ten cards.")
    do(you, "Shuffle your library.")
    assert them.life == 30


def test_transforming_is_not_turning_face_up(table):
    """CR 701.27b, 701.27e."""
    you, _ = table(you="Book of Actions; Turning Cub; Action Watcher", them="")
    do(you, "Transform target permanent.", "Turning Cub")
    assert you.life == 21


def test_nothing_transforms_into_a_sorcery(table):
    """CR 701.27d, 712.10."""
    you, _ = table(you="Book of Actions; Spell-Backed Cub", them="")
    do(you, "Transform target permanent.", "Spell-Backed Cub")
    assert you.size("Spell-Backed Cub") == "1/1"


def test_only_a_permanent_with_its_back_face_up_is_transformed(table):
    """CR 701.27g."""
    you, _ = table(you="Book of Actions; 2 Turning Cub; hand: Akoum Warrior", them="")
    do(you, "Transform target permanent.", "Turning Cub")
    you.play("Akoum Teeth")
    do(you, "You gain 10 life for each transformed permanent you control.")
    assert you.life == 41


def test_fatesealing_sorts_an_opponents_library(table):
    """CR 701.29a."""
    you, them = table(you="Book of Actions", them="library: Grizzly Bears")
    do(you, "Fateseal 1.", True)
    assert them.library[0] == "Grizzly Bears"


def test_a_player_proliferates_with_nothing_to_choose(table):
    """CR 701.34a."""
    you, _ = table(you="Book of Actions; Action Watcher", them="")
    do(you, "Proliferate.")
    assert you.life == 21


def test_being_monstrous_is_not_copied(table):
    """CR 701.37b."""
    you, _ = table(you="Book of Actions; Monstrous Cub", them="")
    you.activate("Monstrous Cub")
    table.resolve()
    do(you, "Create a token that's a copy of target permanent.", "Monstrous Cub")
    you.activate(newest(you))
    table.resolve()
    assert newest(you).counters == {"+1/+1": 2}


def test_a_manifested_morph_turns_up_for_either_cost_and_never_enters(table):
    """CR 701.40c, 708.3, 708.8."""
    you, _ = table(you="Book of Actions; Plains; library: Masked Cub", them="")
    do(you, "Manifest the top card of your library.")
    assert len([action for action in you.actions() if "Turn face up" in action.text]) == 2
    you.activate("", "Turn face up")
    table.resolve()
    assert (you.size("Masked Cub"), you.life) == ("3/3", 20)


def test_a_manifested_instant_is_revealed_and_stays_face_down(table):
    """CR 701.40g."""
    you, _ = table(you="Book of Actions; Action Watcher; library: Lightning Bolt", them="")
    do(you, "Manifest the top card of your library.")
    do(you, "Turn target face-down creature face up.")
    assert (newest(you).face_down, you.life) == (True, 20)
    assert table.events(Revealed)[-1].to is None


def test_two_exertions_end_in_the_same_untap_step(table):
    """CR 701.43b."""
    you, _ = table(you="Weary Runner", them="")
    you.attack("Weary Runner")
    you.activate("Weary Runner")
    you.activate("Weary Runner")
    table.advance_to(Step.UPKEEP, 3)
    assert you["Weary Runner"].tapped
    table.advance_to(Step.UPKEEP, 5)
    assert not you["Weary Runner"].tapped


def test_a_creature_explores_an_empty_library_and_gets_a_counter(table):
    """CR 701.44a-b."""
    you, _ = table(you="Book of Actions; Action Watcher; Grizzly Bears", them="")
    do(you, "Mill ten cards.")
    do(you, "Target creature explores.")
    assert (you.life, you.size("Grizzly Bears")) == (21, "3/3")


def test_the_controller_chooses_which_creature_explores_first(table):
    """CR 701.44d."""
    you, _ = table(you="Book of Actions; Grizzly Bears; Serra Angel; library: Forest; Lightning Bolt", them="")
    you.will(["Serra Angel", "Grizzly Bears"])
    do(you, "Each creature you control explores.")
    assert (you.size("Grizzly Bears"), you.size("Serra Angel")) == ("3/3", "4/4")


def test_learning_may_be_a_discard_and_a_draw(table):
    """CR 701.48a."""
    you, _ = table(you="Book of Actions; hand: Grizzly Bears", them="")
    you.will(True)
    do(you, "Learn.")
    assert (you.graveyard, you.hand) == (["Grizzly Bears"], ["Plains"])


def test_conniving_several_gives_a_counter_for_each_nonland_card(table):
    """CR 701.50e."""
    you, _ = table(you="Book of Actions; Grizzly Bears; library: Lightning Bolt; Forest; Serra Angel", them="")
    do(you, "Target creature connives 3.")
    assert you.size("Grizzly Bears") == "4/4"


def test_a_ring_bearer_is_one_no_longer_once_it_has_changed_hands(table):
    """CR 701.54a."""
    you, them = table(you="Book of Actions; Grizzly Bears", them="Book of Actions")
    do(you, "The Ring tempts you.")
    do(them, "Gain control of target permanent.", "Grizzly Bears")
    do(you, "Gain control of target permanent.", "Grizzly Bears")
    assert you["Grizzly Bears"].now.supertypes == ()


def test_an_action_that_can_do_nothing_still_happens(table):
    """CR 701.54d, 701.57b, 701.62b."""
    you, _ = table(you="Book of Actions; Action Watcher", them="")
    do(you, "Mill ten cards.")
    do(you, "The Ring tempts you.")
    do(you, "Discover 3.")
    do(you, "Manifest dread.")
    assert you.life == 23


def test_a_copy_of_a_suspect_is_not_suspected(table):
    """CR 701.60b."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "Suspect target creature.")
    do(you, "Create a token that's a copy of target permanent.", "Grizzly Bears")
    assert ("Menace" in you["Grizzly Bears"].now.abilities, newest(you).now.abilities) == (True, ())


def test_enduring_zero_makes_no_token(table):
    """CR 701.63b."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    begin(you, "Target creature endures X, where X is the number of lands you control.")
    table.resolve()
    assert (tokens(you), you.size("Grizzly Bears")) == ([], "2/2")


def test_an_infinity_ability_works_once_its_permanent_is_harnessed(table):
    """CR 701.64a, 702.186b."""
    you, _ = table(you="Harness Stone; Grizzly Bears", them="")
    assert you.size("Grizzly Bears") == "2/2"
    you.activate("Harness Stone")
    table.resolve()
    assert you.size("Grizzly Bears") == "3/3"


def test_artifacts_and_creatures_pay_for_waterbending(table):
    """CR 701.67a."""
    you, _ = table(you="Bending Pool; Grizzly Bears", them="")
    you.activate("Bending Pool")
    table.resolve()
    assert (you.life, you["Grizzly Bears"].tapped) == (21, True)


def test_waterbending_pays_for_no_other_part_of_the_cost(table):
    """CR 701.67b."""
    you, _ = table(you="3 Grizzly Bears; hand: Bending Lesson; Plains", them="")
    assert not you.can_cast("Bending Lesson")
    you.play("Plains")
    assert you.can_cast("Bending Lesson")


def test_a_player_with_no_creature_cannot_choose_to_blight(table):
    """CR 701.68b."""
    you, _ = table(you="Book of Actions", them="")
    do(you, "You may blight 1. If you do, you gain 1 life.")
    assert you.life == 20


def test_a_card_that_goes_on_top_of_a_library_as_it_is_shuffled_stays_there(table):
    """CR 701.24g."""
    you, _ = table(you="Book of Actions; Topmost Zombie; Shuffling Giant", them="")
    do(you, "Destroy all creatures.")
    assert you.library[-1] == "Topmost Zombie"


def test_a_pile_may_be_empty(table):
    """CR 700.3d."""
    you, them = table(you="hand: Pile Maker", them="")
    them.will([])
    resolve(you, "Pile Maker")
    assert len(you.hand) in (0, 3)


def test_a_token_enters_as_continuous_effects_will_make_it(table):
    """CR 701.7b."""
    you, _ = table(you="Book of Actions; Tapping Idol", them="")
    do(you, "Create a 1/1 white Soldier creature token.")
    assert newest(you).tapped


def test_two_permanents_of_one_player_are_not_exchanged(table):
    """CR 701.12b."""
    you, them = table(you="Book of Actions; Grizzly Bears; Serra Angel", them="")
    do(you, "Exchange control of two target creatures.")
    assert (them.battlefield, table.state.effects) == ([], {})


def test_fighting_is_not_combat(table):
    """CR 701.14d."""
    you, them = table(you="Book of Actions; Serra Angel", them="Grizzly Bears")
    do(you, "Prevent all combat damage that would be dealt this turn.")
    do(you, "Target creature fights another target creature.", "Serra Angel", "Grizzly Bears")
    assert them.graveyard == ["Grizzly Bears"]


def test_an_exerted_creature_untaps_for_another_controller(table):
    """CR 701.43a."""
    you, them = table(you="Book of Actions", them="Weary Runner")
    do(you, "Gain control of target creature until end of turn.")
    you.activate("Weary Runner")
    do(you, "Tap target creature.")
    table.next_turn()
    assert not them["Weary Runner"].tapped


def test_devotion_is_increased_before_a_god_asks_for_it(table):
    """CR 700.5a."""
    you, _ = table(you="Book of Actions; Doubting God; Devoted Altar", them="")
    assert you["Doubting God"].is_creature
    do(you, "Destroy target permanent.", "Devoted Altar")
    assert not you["Doubting God"].is_creature


def test_four_kinds_of_creature_make_a_full_party(table):
    """CR 700.8c."""
    you, _ = table(you="Book of Actions; 3 Party Mimic; graveyard: Party Priest", them="")
    do(you, "If you have a full party, you gain 1 life.")
    do(you, "Return target card from your graveyard to the battlefield.")
    do(you, "If you have a full party, you gain 1 life.")
    assert you.life == 21


def test_a_planeswalker_was_activated_even_if_it_has_lost_its_abilities(table):
    """CR 700.10."""
    you, _ = table(you="Book of Actions; Garruk Wildspeaker", them="")
    you.activate("Garruk Wildspeaker", "Beast")
    table.resolve()
    do(you, "Target permanent loses all abilities until end of turn.", "Garruk Wildspeaker")
    do(you, "Destroy target planeswalker that was activated this turn.")
    assert you.graveyard == ["Garruk Wildspeaker"]


def test_equipment_becomes_unattached_when_its_creature_leaves(table):
    """CR 701.3d."""
    you, _ = table(you="Book of Actions; Binding Gear; Grizzly Bears", them="")
    you.activate("Binding Gear")
    table.resolve()
    do(you, "Destroy target permanent.", "Grizzly Bears")
    assert you.life == 21


def test_equipment_becomes_unattached_when_it_leaves(table):
    """CR 701.3d."""
    you, _ = table(you="Book of Actions; Binding Gear; Grizzly Bears", them="")
    you.activate("Binding Gear")
    table.resolve()
    do(you, "Destroy target permanent.", "Binding Gear")
    assert you.life == 21


def test_a_dragon_was_beheld_even_if_it_is_gone(table):
    """CR 701.4b."""
    you, _ = table(you="Book of Actions; Shivan Dragon; hand: Beholding Breath", them="")
    you.cast("Beholding Breath", True)
    do(you, "Destroy target permanent.", "Shivan Dragon")
    table.resolve()
    assert you.life == 21


def test_doubling_power_modifies_it_and_does_not_set_it(table):
    """CR 701.10a."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "Double target creature's power until end of turn.")
    do(you, "Target creature has base power and toughness 0/1 until end of turn.")
    assert you.size("Grizzly Bears") == "2/1"


def test_the_answers_for_several_milled_cards_are_added_up(table):
    """CR 701.17d."""
    you, _ = table(you="Book of Actions; library: Serra Angel; Grizzly Bears", them="Doubling Miller")
    do(you, "Mill a card. You gain life equal to the milled card's mana value.")
    assert you.life == 27


def test_a_card_in_a_graveyard_must_be_found(table):
    """CR 701.23b."""
    you, them = table(you="Book of Actions", them="Grizzly Bears; graveyard: Grizzly Bears; library: Grizzly Bears")
    do(
        you,
        "Exile target creature. Search its controller's graveyard, hand, and library for all cards with the "
        "same name as that creature and exile them. Then that player shuffles.",
    )
    assert them.graveyard == []


def test_searching_the_top_of_a_library_is_still_a_search_and_a_shuffle(table):
    """CR 701.23f."""
    you, them = table(you="Book of Actions", them="Shallow Searcher; Search Watcher")
    do(you, "Search your library for a creature card, put it into your hand, then shuffle.")
    assert them.life == 31


def test_two_shuffles_at_once_trigger_twice(table):
    """CR 701.24f."""
    you, them = table(you="Book of Actions; 2 Shuffling Giant", them="Search Watcher")
    do(you, "Destroy all creatures.")
    assert them.life == 40


def test_only_a_double_faced_permanent_transforms(table):
    """CR 701.27c."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "Transform target permanent.", "Grizzly Bears")
    assert (you["Grizzly Bears"].face, you.size("Grizzly Bears")) == (None, "2/2")


def test_a_detained_creature_cannot_make_mana(table):
    """CR 701.35a."""
    you, them = table(you="Book of Actions", them="Llanowar Elves")
    do(you, "Detain target creature.")
    assert not them.can_activate("Llanowar Elves")


def test_a_manifested_card_with_no_mana_cost_cannot_be_turned_up(table):
    """CR 701.40b."""
    you, _ = table(you="Book of Actions; library: Forest", them="")
    do(you, "Manifest the top card of your library.")
    assert not you.can_activate("", "Turn face up")


def test_a_cloaked_instant_stays_face_down_and_a_cloaked_morph_turns_up(table):
    """CR 701.58c, 701.58g."""
    you, _ = table(you="Book of Actions; library: Lightning Bolt; Masked Cub", them="")
    do(you, "Cloak the top card of your library.")
    do(you, "Turn target face-down creature face up.")
    do(you, "Cloak the top card of your library.")
    you.activate("", "Turn face up")
    assert you.battlefield[1:] == ["", "Masked Cub"]


def test_a_new_target_does_not_change_the_mode(table):
    """CR 700.2f."""
    you, them = table(you="hand: Turning Charm", them="Book of Actions; Grizzly Bears")
    you.cast("Turning Charm", "Destroy")
    do(them, "Change the target of target spell with a single target.")
    table.resolve()
    assert (them.graveyard, you.life, them.life) == (["Grizzly Bears"], 20, 20)


def test_goading_twice_is_no_more_than_goading_once(table):
    """CR 701.15d."""
    you, them, third = table(you="Grizzly Bears", them="Book of Actions", third="Book of Actions")
    do(them, "Goad target creature.")
    do(them, "Goad target creature.")
    do(third, "Goad target creature.")
    you.attack("Grizzly Bears", at=them)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == 18


def test_a_card_that_is_revealed_can_be_revealed_again(table):
    """CR 701.20c."""
    you, _ = table(you="hand: Proving Adept; Grizzly Bears", them="Revealing Idol")
    resolve(you, "Proving Adept")
    assert you.battlefield == ["Proving Adept"]


def test_converting_follows_the_rules_of_transforming(table):
    """CR 701.28a, 701.28c-d."""
    you, _ = table(you="Book of Actions; Spell-Backed Cub; Turning Cub; Grizzly Bears", them="")
    do(you, "Convert target creature.", "Spell-Backed Cub")
    do(you, "Convert target creature.", "Grizzly Bears")
    do(you, "Convert target creature.", "Turning Cub")
    assert you.battlefield[1:] == ["Spell-Backed Cub", "Turned Cub", "Grizzly Bears"]


def test_what_cannot_transform_cannot_convert(table):
    """CR 701.28f."""
    you, _ = table(you="Book of Actions; Fixed Idol; Turning Cub", them="")
    do(you, "Convert target creature.")
    assert you.size("Turning Cub") == "1/1"


def test_a_manifested_or_cloaked_card_turns_up_for_its_disguise_cost(table):
    """CR 701.40d, 701.58d."""
    you, _ = table(you="Book of Actions; library: 2 Disguised Cub", them="")
    do(you, "Manifest the top card of your library.")
    do(you, "Cloak the top card of your library.")
    you.activate("", "disguise")
    you.activate("", "disguise")
    assert you.battlefield.count("Disguised Cub") == 2


def test_the_amassed_army_is_the_one_that_was_chosen(table):
    """CR 701.47c."""
    you, _ = table(you="Book of Actions", them="")
    do(you, "Amass Zombies 2. You gain life equal to the amassed Army's power.")
    assert you.life == 22


def test_a_copy_of_a_ring_bearer_is_not_one(table):
    """CR 701.54b."""
    you, _ = table(you="Book of Actions; Grizzly Bears", them="")
    do(you, "The Ring tempts you.")
    do(you, "Create a token that's a copy of target permanent.", "Grizzly Bears")
    assert (you["Grizzly Bears"].now.supertypes, newest(you).now.supertypes) == (("Legendary",), ())


def test_a_villainous_choice_may_be_faced_again(table):
    """CR 701.55c."""
    you, them = table(you="Book of Actions; Choice Doubler", them="")
    do(you, "Target opponent faces a villainous choice — They lose 1 life, or they lose 2 life.")
    assert them.life == 18


def test_airbending_and_earthbending_can_be_watched(table):
    """CR 701.65b, 701.66b."""
    you, _ = table(you="Book of Actions; Bending Watcher; Grizzly Bears; Forest", them="")
    do(you, "Airbend target creature.", "Grizzly Bears")
    do(you, "Earthbend 1.")
    assert you.life == 22
