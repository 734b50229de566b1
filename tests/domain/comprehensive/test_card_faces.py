"""Face-down objects and cards with more than one set of characteristics (CR 708 to 722, 730)."""

from domain.events.terms import Step
from projections.viewer import Viewer
from tests.domain.comprehensive.books import begin, do, newest, resolve, tokens


def test_effects_and_counters_stay_as_a_creature_turns_down_and_up(table):
    """CR 708.2a, 708.8."""
    you, _ = table(you="Book of Faces; Serra Angel", them="")
    do(you, "Target creature gets +3/+3 until end of turn.")
    do(you, "Turn target creature face down.")
    assert you.size("") == "5/5"
    do(you, "Turn target face-down creature face up.")
    assert you.size("Serra Angel") == "7/7"


def test_turning_a_cloaked_creature_face_down_leaves_its_ward(table):
    """CR 708.2b."""
    you, _ = table(you="Book of Faces; library: Grizzly Bears", them="")
    do(you, "Cloak the top card of your library.")
    do(you, "Turn target creature face down.")
    assert newest(you).now.abilities == ("Ward {2}",)


def test_a_clone_that_is_turned_face_down_and_up_is_still_a_copy(table):
    """CR 708.8."""
    you, _ = table(you="Book of Faces; Costly Mask; Forest; hand: Plain Mimic", them="")
    you.will(True)
    resolve(you, "Plain Mimic")
    do(you, "Turn target creature face down.", newest(you))
    you.activate("", "Turn face up")
    assert newest(you).now.name == "Costly Mask"


def test_a_token_that_was_turned_face_down_can_be_turned_face_up(table):
    """CR 708.8."""
    you, _ = table(you="Book of Faces; Costly Mask; Forest", them="")
    do(you, "Create a token that's a copy of target permanent.", "Costly Mask")
    do(you, "Turn target creature face down.", newest(you))
    you.activate("", "Turn face up")
    assert newest(you).now.name == "Costly Mask"


def test_a_face_down_permanent_is_revealed_as_it_returns_to_a_hand(table):
    """CR 708.9."""
    you, them = table(you="Book of Faces; library: Serra Angel", them="")
    do(you, "Manifest the top card of your library.")
    do(you, "Return target permanent to its owner's hand.", newest(you))
    assert any("Serra Angel" in line.text for line in Viewer.after(them.seat, table.moves).history)


def test_a_face_down_spell_is_revealed_as_it_returns_to_a_hand(table):
    """CR 708.9."""
    you, them = table(you="Book of Faces; 3 Plains; hand: Masked Cub", them="")
    you.cast("Masked Cub", way="morph")
    do(you, "Return target spell to its owner's hand.")
    assert any("Masked Cub" in line.text for line in Viewer.after(them.seat, table.moves).history)


def test_face_down_permanents_are_revealed_as_their_owner_leaves(table):
    """CR 708.9."""
    you, them, _ = table(you="Book of Faces; library: Forest; Serra Angel", them="", third="")
    do(you, "Manifest the top card of your library.")
    you.concede()
    assert any("Serra Angel" in line.text for line in Viewer.after(them.seat, table.moves).history)


def test_face_down_permanents_are_revealed_as_the_game_ends(table):
    """CR 708.9."""
    you, them = table(you="Book of Faces; library: Serra Angel", them="")
    do(you, "Manifest the top card of your library.")
    them.concede()
    assert any("Serra Angel" in line.text for line in Viewer.after(them.seat, table.moves).history)


def test_a_face_down_component_is_revealed_as_its_owner_leaves(table):
    """CR 708.9."""
    you, them, _ = table(you="Book of Faces; hand: Plain Mutant; library: Forest; Serra Angel", them="", third="")
    do(you, "Manifest the top card of your library.")
    you.cast("Plain Mutant", way="mutate")
    you.will("Over")
    table.resolve()
    you.concede()
    assert any("Serra Angel" in line.text for line in Viewer.after(them.seat, table.moves).history)


def test_naming_one_half_of_a_split_card_leaves_the_other(table):
    """CR 709.3a, 709.4a."""
    you, _ = table(you="Plains; Forest; hand: Named Ban; Left Blessing", them="")
    you.will("Left Blessing")
    resolve(you, "Named Ban")
    assert (you.can_cast("Left Blessing"), you.can_cast("Right Blessing")) == (False, True)


def test_either_half_of_a_copy_of_a_split_card_can_be_cast(table):
    """CR 709.3c."""
    you, _ = table(you="Book of Faces; graveyard: Left Blessing", them="")
    begin(you, "Exile target card from your graveyard. Copy it. You may cast the copy without paying its mana cost.")
    you.will("Left Blessing", "Right Blessing")
    table.resolve()
    assert you.life == 30


def test_a_split_card_has_the_types_of_both_halves(table):
    """CR 709.4c."""
    you, _ = table(you="Book of Faces; graveyard: Left Blessing", them="")
    do(you, "You gain 1 life for each card type among cards in your graveyard.")
    assert you.life == 22


def test_a_split_card_has_the_mana_value_of_both_halves(table):
    """CR 709.4b."""
    you, _ = table(you="Book of Faces; graveyard: Left Blessing", them="")
    do(you, "You gain life equal to the mana value of target card in your graveyard.")
    assert you.life == 23


def test_a_room_that_was_not_cast_is_locked(table):
    """CR 709.5d."""
    you, _ = table(you="Book of Faces; graveyard: Left Den", them="")
    do(you, "Return target card from your graveyard to the battlefield.")
    assert (newest(you).now.name, you.life) == ("", 20)


def test_a_copy_of_a_room_spell_has_both_doors(table):
    """CR 709.5b, 709.5h-i."""
    you, _ = table(you="Book of Faces; hand: Left Den", them="")
    you.cast("Left Den")
    begin(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    you.activate(tokens(you)[0])
    table.resolve()
    assert you.life == 32


def test_a_flip_card_is_not_legendary_in_a_graveyard(table):
    """CR 710.2."""
    you, _ = table(you="Book of Faces; graveyard: Flipping Monk", them="")
    do(you, "Return all legendary cards from your graveyard to your hand.")
    assert you.hand == []


def test_a_flipped_permanent_stays_flipped_until_it_leaves(table):
    """CR 710.4."""
    you, _ = table(you="Book of Faces; Flipping Monk", them="")
    you.activate("Flipping Monk")
    table.resolve()
    you.activate("Flipped Sage")
    table.resolve()
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Flipped Sage")
    assert "Flipping Monk" in you.battlefield


def test_a_leveler_can_level_up_beyond_its_last_band(table):
    """CR 711.4."""
    you, _ = table(you="Growing Novice", them="")
    you.activate("Growing Novice")
    table.resolve()
    you.activate("Growing Novice")
    table.resolve()
    assert (you.size("Growing Novice"), you.can_activate("Growing Novice")) == ("3/3", True)


def test_a_modal_card_can_transform_and_has_the_mana_value_of_the_face_that_is_up(table):
    """CR 712.3, 712.8f."""
    you, _ = table(you="Book of Faces; Modal Cub", them="")
    do(you, "Transform target permanent.", "Modal Cub")
    do(you, "You gain life equal to target permanent's mana value.", "Modal Wolf")
    assert you.life == 24


def test_a_double_faced_card_returns_with_its_front_face_up(table):
    """CR 712.8a, 712.14."""
    you, _ = table(you="Book of Faces; Costly Cub", them="")
    do(you, "Transform target permanent.", "Costly Cub")
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Costly Wolf")
    assert newest(you).now.name == "Costly Cub"


def test_a_double_faced_card_that_is_a_copy_transforms_beneath_the_copy(table):
    """CR 712.9."""
    you, _ = table(you="Book of Faces; Costly Cub; Grizzly Bears", them="")
    cub = you["Costly Cub"]
    do(you, "Target creature becomes a copy of another target creature until end of turn.", cub, "Grizzly Bears")
    do(you, "Transform target permanent.", cub)
    assert cub.now.name == "Grizzly Bears"
    table.next_turn()
    assert cub.now.name == "Costly Wolf"


def test_a_double_faced_card_that_entered_as_a_copy_is_still_one_when_it_has_transformed(table):
    """CR 712.9."""
    you, _ = table(you="Book of Faces; Grizzly Bears; hand: Two-Faced Mimic", them="")
    you.will(True)
    resolve(you, "Two-Faced Mimic")
    do(you, "Transform target permanent.", newest(you))
    assert (newest(you).now.name, newest(you).face) == ("Grizzly Bears", 1)


def test_a_card_with_one_face_cannot_enter_transformed(table):
    """CR 712.14a."""
    you, _ = table(you="Book of Faces; graveyard: Grizzly Bears", them="")
    do(you, "Return target creature card from your graveyard to the battlefield transformed.")
    assert you.graveyard == ["Grizzly Bears"]


def test_a_land_whose_front_face_is_a_sorcery_does_not_return(table):
    """CR 712.14b."""
    you, _ = table(you="Book of Faces; hand: Modal Blessing", them="")
    you.play("Modal Meadow")
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Modal Meadow")
    assert you.exile == ["Modal Blessing"]


def test_a_face_down_double_faced_card_cannot_transform(table):
    """CR 712.15a."""
    you, _ = table(you="Book of Faces; library: Costly Cub", them="")
    do(you, "Manifest the top card of your library.")
    do(you, "Transform target permanent.", newest(you))
    do(you, "Turn target face-down creature face up.")
    assert newest(you).now.name == "Costly Cub"


def test_a_double_faced_permanent_cannot_be_turned_face_down(table):
    """CR 712.16."""
    you, _ = table(you="Book of Faces; Costly Cub", them="")
    do(you, "Turn target creature face down.")
    assert not you["Costly Cub"].face_down


def test_effects_stay_with_a_permanent_that_transforms(table):
    """CR 712.18."""
    you, _ = table(you="Book of Faces; Costly Cub", them="")
    do(you, "Target creature gets +3/+3 until end of turn.")
    do(you, "Transform target permanent.", "Costly Cub")
    assert you.size("Costly Wolf") == "6/6"


def test_an_adventures_name_can_be_chosen(table):
    """CR 712.19, 715.5."""
    you, _ = table(you="hand: Named Ban; Questing Ox", them="")
    you.will("Ox's Quest")
    resolve(you, "Named Ban")
    assert (you.can_cast("Ox's Quest"), you.can_cast("Questing Ox")) == (False, True)


def test_one_replacement_effect_moves_both_melded_cards(table):
    """CR 712.21d."""
    you, _ = table(you="Book of Faces; Upper Half; Lower Half", them="Grave Seal")
    you.activate("Upper Half")
    table.resolve()
    do(you, "Destroy target permanent.", "Whole Horror")
    assert sorted(you.exile) == ["Lower Half", "Upper Half"]


def test_a_melded_permanent_counts_as_one_creature_destroyed(table):
    """CR 712.21e."""
    you, _ = table(you="Book of Faces; Upper Half; Lower Half", them="")
    you.activate("Upper Half")
    table.resolve()
    before = you.life
    do(you, "Destroy all creatures. You gain 1 life for each creature destroyed this way.")
    assert you.life == before + 1


def test_two_lore_counters_at_once_tell_two_chapters(table):
    """CR 714.2b."""
    you, _ = table(you="Book of Faces; hand: Short Tale", them="")
    resolve(you, "Short Tale")
    do(you, "Put two lore counters on target enchantment.")
    assert (you.life, you.graveyard) == (131, ["Short Tale"])


def test_a_chapter_is_told_again_once_its_counter_was_removed(table):
    """CR 714.2b."""
    you, _ = table(you="Book of Faces; hand: Short Tale", them="")
    resolve(you, "Short Tale")
    do(you, "Remove all counters from target enchantment.")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert you.life == 22


def test_a_saga_with_no_chapters_gets_no_counter_and_stays(table):
    """CR 714.2d, 714.3c, 714.4."""
    you, _ = table(you="Book of Faces; hand: Short Tale", them="")
    resolve(you, "Short Tale")
    do(you, "Target enchantment loses all abilities.")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert you["Short Tale"].counters == {"lore": 1}


def test_what_enters_with_no_abilities_gets_no_lore_or_loyalty(table):
    """CR 306.5b, 614.12, 714.3a."""
    you, _ = table(you="Humility; hand: Walking Tale; Walking Captain; Short Tale", them="")
    for name in ("Walking Tale", "Walking Captain", "Short Tale"):
        resolve(you, name)
    assert (you["Walking Tale"].counters, you["Short Tale"].counters) == ({}, {"lore": 1})
    assert you.graveyard == ["Walking Captain"]


def test_a_copy_of_an_adventure_leaves_nothing_to_cast(table):
    """CR 715.3c-d."""
    you, _ = table(you="Book of Faces; hand: Questing Ox", them="")
    you.cast("Ox's Quest")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert (you.life, you.exile, you.can_cast("Ox's Quest")) == (22, ["Questing Ox"], False)


def test_a_countered_adventure_goes_to_the_graveyard(table):
    """CR 715.3d."""
    you, _ = table(you="Book of Faces; hand: Questing Ox", them="")
    you.cast("Ox's Quest")
    do(you, "Counter target spell.")
    assert you.graveyard == ["Questing Ox"]


def test_the_player_who_controlled_an_adventure_may_cast_the_card(table):
    """CR 715.3d."""
    you, them = table(you="hand: Questing Ox", them="Book of Faces")
    you.cast("Ox's Quest")
    do(them, "Gain control of target spell.")
    table.resolve()
    assert not you.can_cast("Questing Ox")
    table.next_turn()
    assert them.can_cast("Questing Ox")


def test_a_classs_level_is_not_copied(table):
    """CR 716.2b, 716.2d."""
    you, _ = table(you="Book of Faces; Cheap Class; Grizzly Bears", them="")
    you.activate("Cheap Class")
    table.resolve()
    do(you, "Create a token that's a copy of target permanent.", "Cheap Class")
    assert (you.size("Grizzly Bears"), you.can_activate(newest(you))) == ("3/3", True)


def test_level_counters_are_nothing_to_a_class(table):
    """CR 716.4."""
    you, _ = table(you="Book of Faces; Cheap Class; Grizzly Bears", them="")
    do(you, "Put two level counters on target enchantment.")
    assert you.size("Grizzly Bears") == "2/2"


def test_a_copy_of_a_prototyped_spell_is_prototyped(table):
    """CR 718.3c."""
    you, _ = table(you="Book of Faces; Forest; hand: Early Model", them="")
    you.cast("Early Model", way="prototype")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    assert (tokens(you)[0].now.power, tokens(you)[0].now.colors) == (1, "G")


def test_a_prototype_returns_at_its_full_size(table):
    """CR 718.4."""
    you, _ = table(you="Book of Faces; Forest; hand: Early Model", them="")
    resolve(you, "Early Model", way="prototype")
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Early Model")
    assert you.size("Early Model") == "9/9"


def test_a_copy_of_a_solved_case_is_unsolved(table):
    """CR 719.3b."""
    you, _ = table(you="Book of Faces; Blank Case; Grizzly Bears", them="")
    table.advance_to(Step.END)
    do(you, "Create a token that's a copy of target permanent.", "Blank Case")
    assert you.size("Grizzly Bears") == "3/3"


def test_a_countered_omen_is_a_creature_card_in_the_graveyard(table):
    """CR 720.3d, 720.4."""
    you, _ = table(you="Book of Faces; hand: Omen Ox", them="")
    you.cast("Ox's Omen")
    do(you, "Counter target spell.")
    assert you.graveyard == ["Omen Ox"]


def test_the_name_of_an_omen_or_a_prepare_spell_can_be_chosen(table):
    """CR 720.5, 722.5."""
    you, _ = table(you="hand: 2 Named Ban; Omen Ox; Ready Scholar", them="")
    resolve(you, "Ready Scholar")
    you.will("Ox's Omen", "Ready Blessing")
    resolve(you, "Named Ban")
    resolve(you, "Named Ban")
    assert (you.can_cast("Ox's Omen"), you.can_cast("Ready Blessing")) == (False, False)


def test_a_copy_has_the_prepare_spell_without_its_own_exceptions(table):
    """CR 722.2b, 722.3c."""
    you, _ = table(you="Book of Faces; hand: Ready Scholar", them="")
    resolve(you, "Ready Scholar")
    resolve(you, "Ready Blessing")
    do(you, "Create a token that's a copy of target creature, except it's a 3/3 green Frog.")
    assert (you.can_cast("Ready Blessing"), you["Ready Blessing"].now.colors) == (True, "")


def test_the_prepare_spell_is_for_whoever_controls_the_permanent(table):
    """CR 722.3c."""
    you, them = table(you="hand: Ready Scholar", them="Book of Faces")
    resolve(you, "Ready Scholar")
    do(them, "Gain control of target permanent.", "Ready Scholar")
    assert (you.can_cast("Ready Blessing"), them.can_cast("Ready Blessing")) == (False, True)


def test_the_prepare_spell_is_made_again_as_its_permanent_phases_in(table):
    """CR 722.3c."""
    you, _ = table(you="Book of Faces; hand: Ready Scholar", them="")
    resolve(you, "Ready Scholar")
    do(you, "Target permanent phases out.", "Ready Scholar")
    assert not you.can_cast("Ready Blessing")
    table.advance_to(Step.UPKEEP, 3)
    assert you.can_cast("Ready Blessing")


def test_a_prepare_spell_cannot_be_cast_from_the_hand(table):
    """CR 722.3, 722.4."""
    you, _ = table(you="hand: Ready Scholar", them="")
    assert not you.can_cast("Ready Blessing")


def test_a_creature_that_mutates_over_a_face_down_one_is_not_turned_face_up(table):
    """CR 730.2e."""
    you, _ = table(you="Book of Faces; Action Watcher; hand: Plain Mutant; library: Grizzly Bears", them="")
    do(you, "Manifest the top card of your library.")
    you.cast("Plain Mutant", way="mutate")
    you.will("Over")
    table.resolve()
    assert (you["Plain Mutant"].face_down, you.life) == (False, 20)


def test_a_merged_permanent_with_an_instant_in_it_cannot_be_turned_face_up(table):
    """CR 730.2g."""
    you, _ = table(you="Book of Faces; hand: Plain Mutant; library: Lightning Bolt", them="")
    do(you, "Manifest the top card of your library.")
    you.cast("Plain Mutant", way="mutate")
    you.will("Over")
    table.resolve()
    do(you, "Turn target creature face down.")
    do(you, "Turn target face-down creature face up.")
    assert newest(you).face_down


def test_a_flip_card_in_a_merged_permanent_flips(table):
    """CR 730.2h."""
    you, _ = table(you="Flipping Monk; hand: Plain Mutant", them="")
    you.cast("Plain Mutant", way="mutate")
    you.will("Under")
    table.resolve()
    you.activate("Flipping Monk")
    table.resolve()
    assert you.size("Flipped Sage") == "3/3"


def test_a_merged_permanent_with_a_double_faced_card_in_it_cannot_be_turned_face_down(table):
    """CR 730.2j."""
    you, _ = table(you="Book of Faces; Costly Cub; hand: Plain Mutant", them="")
    you.cast("Plain Mutant", way="mutate")
    you.will("Over")
    table.resolve()
    do(you, "Turn target creature face down.")
    assert not newest(you).face_down
