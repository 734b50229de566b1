"""Copies (CR 707), and the keywords and state-based actions that bear on them."""

from projections.viewer import Viewer
from tests.domain.comprehensive.books import begin, do, newest, resolve, tokens


def test_a_copy_of_a_bestowed_spell_whose_target_is_gone_is_a_creature(table):
    """CR 702.103c, 702.103e."""
    you, _ = table(you="Book of Faces; Grizzly Bears; hand: Bestowed Ox", them="")
    you.cast("Bestowed Ox", way="bestow")
    begin(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve_top()
    do(you, "Destroy target permanent.", "Grizzly Bears")
    table.resolve()
    assert tokens(you)[0].is_creature


def test_foretold_cards_are_revealed_as_their_owner_leaves(table):
    """CR 702.143f."""
    you, them, _ = table(you="2 Plains; hand: Foretold Blessing", them="", third="")
    you.activate("Foretold Blessing")
    you.concede()
    assert any("Foretold Blessing" in line.text for line in Viewer.after(them.seat, table.moves).history)


def test_foretold_cards_are_revealed_as_the_game_ends(table):
    """CR 702.143f."""
    you, them = table(you="2 Plains; hand: Foretold Blessing", them="")
    you.activate("Foretold Blessing")
    them.concede()
    assert any("Foretold Blessing" in line.text for line in Viewer.after(them.seat, table.moves).history)


def test_a_copy_of_a_daybound_spell_transforms_at_night(table):
    """CR 702.145c, 707.10g."""
    you, _ = table(you="Book of Faces; hand: Nightly Ox", them="")
    do(you, "It becomes night.")
    you.cast("Nightly Ox")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    assert tokens(you)[0].now.name == "Nightly Wolf"


def test_only_a_chapter_ability_keeps_a_saga_that_is_told(table):
    """CR 704.5s, 714.4."""
    you, _ = table(you="Book of Faces; hand: Watchful Tale; Plain Blessing", them="")
    resolve(you, "Watchful Tale")
    you.cast("Plain Blessing")
    do(you, "Put two lore counters on target enchantment.")
    assert (you.life, you.graveyard) == (31, ["Watchful Tale"])


def test_a_copy_of_an_animated_land_is_only_a_land(table):
    """CR 707.2."""
    you, _ = table(you="Book of Faces; Forest; hand: Plain Mimic", them="")
    do(you, "Target land becomes a 2/2 creature until end of turn. It's still a land.")
    you.cast("Plain Mimic")
    you.will(True)
    table.resolve()
    assert (newest(you).now.name, newest(you).is_creature) == ("Forest", False)


def test_a_copy_of_a_face_down_creature_is_a_face_up_nameless_one(table):
    """CR 707.2, 708.2."""
    you, _ = table(you="Book of Faces; library: Masked Cub; hand: Plain Mimic", them="")
    do(you, "Manifest the top card of your library.")
    you.cast("Plain Mimic")
    you.will(True)
    table.resolve()
    copy = newest(you)
    assert (copy.now.name, copy.now.power, copy.face_down, you.can_activate(copy)) == ("", 2, False, False)


def test_a_copy_does_not_follow_what_it_copied(table):
    """CR 707.2b."""
    you, _ = table(you="Book of Faces; Grizzly Bears; Serra Angel", them="")
    do(you, "Create a token that's a copy of target permanent.", "Grizzly Bears")
    do(you, "Target permanent becomes a copy of another target permanent.", "Grizzly Bears", "Serra Angel")
    assert tokens(you)[0].now.name == "Grizzly Bears"


def test_a_creature_becomes_a_copy_of_the_one_that_was_chosen_before(table):
    """CR 707.2."""
    you, _ = table(you="Book of Faces; Grizzly Bears; Serra Angel", them="")
    you.will("Serra Angel")
    do(you, "Choose a creature. Target creature becomes a copy of that creature until end of turn.", "Grizzly Bears")
    assert you.battlefield.count("Serra Angel") == 2


def test_a_face_down_copy_turns_up_for_the_cost_that_it_copied(table):
    """CR 707.3, 708.10."""
    you, _ = table(you="Book of Faces; Costly Mask; Forest; library: Sol Ring", them="")
    do(you, "Manifest the top card of your library.")
    masked = newest(you)
    do(you, "Target permanent becomes a copy of another target permanent.", masked, "Costly Mask")
    assert masked.now.name == ""
    you.activate(masked, "Turn face up")
    assert masked.now.name == "Costly Mask"


def test_a_morph_that_copies_a_creature_without_morph_cannot_turn_itself_up(table):
    """CR 707.3."""
    you, _ = table(you="Book of Faces; Grizzly Bears; 3 Plains; hand: Masked Cub", them="")
    resolve(you, "Masked Cub", way="morph")
    do(you, "Target permanent becomes a copy of another target permanent.", newest(you), "Grizzly Bears")
    assert not you.can_activate("", "Turn face up")
    do(you, "Turn target face-down creature face up.")
    assert newest(you).now.name == "Grizzly Bears"


def test_a_new_copy_effect_leaves_other_effects_and_its_added_ability_is_copiable(table):
    """CR 707.4, 707.9a."""
    you, _ = table(you="Book of Faces; Shifting Mimic; hand: Plain Mimic; graveyard: Grizzly Bears", them="")
    do(you, "Target creature gets +3/+3 until end of turn.")
    shifter = you["Shifting Mimic"]
    do(you, "Return target card from your graveyard to the battlefield.")
    assert (shifter.now.name, shifter.now.power) == ("Grizzly Bears", 5)
    do(you, "Create a token that's a copy of target permanent.", shifter)
    assert len(tokens(you)[0].now.abilities) == 1


def test_a_copy_enters_as_its_text_says(table):
    """CR 707.5."""
    you, _ = table(you="hand: Slow Fader; Plain Mimic", them="")
    resolve(you, "Slow Fader")
    you.cast("Plain Mimic")
    you.will(True)
    table.resolve()
    assert (newest(you).tapped, newest(you).counters) == (True, {"fade": 2})


def test_a_copy_makes_its_own_choice_as_it_enters(table):
    """CR 707.6."""
    you, _ = table(you="hand: Tribal Totem; Plain Mimic", them="")
    you.will("ed")
    resolve(you, "Tribal Totem")
    you.will(True, "reen")
    resolve(you, "Plain Mimic")
    assert newest(you).now.colors == "G"


def test_what_becomes_a_copy_has_made_no_choice(table):
    """CR 707.6."""
    you, _ = table(you="Book of Faces; Grizzly Bears; hand: Tribal Totem", them="")
    you.will("ed")
    resolve(you, "Tribal Totem")
    bear = you["Grizzly Bears"]
    do(you, "Target permanent becomes a copy of another target permanent.", "Grizzly Bears", "Tribal Totem")
    assert "R" not in bear.now.colors


def test_a_copys_linked_abilities_know_only_its_own_exiled_card(table):
    """CR 707.7."""
    you, them = table(you="Book of Faces; hand: Banishing Ox", them="Grizzly Bears; Serra Angel")
    you.will("Grizzly Bears")
    resolve(you, "Banishing Ox")
    do(you, "Create a token that's a copy of target permanent.", "Banishing Ox")
    do(you, "Destroy target permanent.", newest(you))
    assert (them.battlefield, them.exile) == (["Serra Angel"], ["Grizzly Bears"])


def test_a_token_copy_of_a_back_face_enters_with_that_face_up(table):
    """CR 707.8a, 712.8e."""
    you, _ = table(you="Book of Faces; Costly Cub", them="")
    do(you, "Transform target permanent.", "Costly Cub")
    do(you, "Create a token that's a copy of target permanent.", "Costly Wolf")
    assert newest(you).now.name == "Costly Wolf"
    do(you, "Transform target permanent.", newest(you))
    assert newest(you).now.name == "Costly Cub"


def test_a_clone_of_a_back_face_has_no_mana_value_and_cannot_transform(table):
    """CR 707.8, 712.8e, 712.9."""
    you, _ = table(you="Book of Faces; Costly Cub; hand: Plain Mimic", them="")
    do(you, "Transform target permanent.", "Costly Cub")
    you.will(True)
    resolve(you, "Plain Mimic")
    do(you, "Transform target permanent.", newest(you))
    do(you, "You gain life equal to target permanent's mana value.", newest(you))
    assert (newest(you).now.name, you.life) == ("Costly Wolf", 20)


def test_a_token_copy_of_a_clone_of_a_double_faced_card_has_one_face(table):
    """CR 707.8a."""
    you, _ = table(you="Book of Faces; Costly Cub; graveyard: Plain Mimic", them="")
    you.will(True)
    do(you, "Create a token that's a copy of target creature card in your graveyard.")
    do(you, "Transform target permanent.", newest(you))
    assert newest(you).now.name == "Costly Cub"


def test_a_copy_with_an_added_type_keeps_changeling(table):
    """CR 707.9d."""
    you, _ = table(you="Party Mimic; hand: Roguish Mimic", them="")
    you.will(True)
    resolve(you, "Roguish Mimic")
    assert newest(you).now.every_creature_type


def test_a_second_copy_effect_cancels_the_first_ones_extra_counters(table):
    """CR 707.9e."""
    you, _ = table(you="Plain Mimic; Grizzly Bears; hand: Growing Mimic", them="")
    you.will(True, "Plain Mimic", True, "Grizzly Bears")
    resolve(you, "Growing Mimic")
    assert (newest(you).now.name, newest(you).counters) == ("Grizzly Bears", {})


def test_a_copy_of_a_copy_has_its_exceptions(table):
    """CR 707.9b."""
    you, _ = table(you="Book of Faces; Grizzly Bears; hand: Roguish Mimic", them="")
    you.will(True)
    resolve(you, "Roguish Mimic")
    do(you, "Create a token that's a copy of target permanent.", newest(you))
    assert set(newest(you).now.subtypes) == {"Bear", "Rogue"}


def test_a_second_copy_effect_cancels_the_first_ones_trigger(table):
    """CR 707.9g."""
    you, _ = table(you="Plain Mimic; Grizzly Bears; hand: Reflexive Mimic", them="")
    you.will(True, "Plain Mimic", True, "Grizzly Bears")
    resolve(you, "Reflexive Mimic")
    assert (newest(you).now.name, you.life) == ("Grizzly Bears", 20)


def test_a_copy_knows_what_was_sacrificed_for_the_original(table):
    """CR 707.10."""
    you, _ = table(you="Book of Faces; Serra Angel; hand: Thrown Ox", them="")
    you.cast("Thrown Ox")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert you.life == 28


def test_no_mana_was_spent_on_a_copy(table):
    """CR 707.10."""
    you, _ = table(you="Book of Faces; Forest; hand: Green Infusion", them="")
    you.cast("Green Infusion")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert you.life == 21


def test_a_copy_of_a_spell_that_is_returned_to_a_hand_ceases_to_exist(table):
    """CR 707.10a, 704.5e."""
    you, _ = table(you="Book of Faces; hand: Plain Blessing", them="")
    you.cast("Plain Blessing")
    begin(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve_top()
    do(you, "Return target spell to its owner's hand.", table.state.objects[table.state.stack[-1]])
    table.resolve()
    assert (you.hand, you.life) == ([], 21)


def test_a_copy_of_an_ability_has_its_source_and_counts_as_the_same_ability(table):
    """CR 707.10b."""
    you, _ = table(you="Book of Faces; Counting Ox", them="")
    you.activate("Counting Ox")
    do(you, "Copy target activated ability you control.")
    table.resolve()
    assert (you.size("Counting Ox"), you.life) == ("3/3", 30)


def test_a_copy_may_keep_a_target_that_is_illegal(table):
    """CR 707.10c."""
    you, them = table(you="Book of Faces; Mountain; hand: Lightning Bolt", them="Grizzly Bears")
    you.cast("Lightning Bolt", "Grizzly Bears")
    do(you, "Target creature gains shroud until end of turn.")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    assert (you.life, them.life, them.graveyard) == (20, 20, [])


def test_a_copy_of_a_double_faced_spell_becomes_a_double_faced_token(table):
    """CR 707.10f-g."""
    you, _ = table(you="Book of Faces; 3 Plains; hand: Costly Cub", them="")
    you.cast("Costly Cub")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    do(you, "Transform target permanent.", tokens(you)[0])
    assert tokens(you)[0].now.name == "Costly Wolf"


def test_a_copy_of_a_flip_cards_spell_can_flip(table):
    """CR 707.10, 710.2."""
    you, _ = table(you="Book of Faces; 2 Forest; hand: Flipping Monk", them="")
    you.cast("Flipping Monk")
    do(you, "Copy target spell. You may choose new targets for the copy.")
    table.resolve()
    you.activate(tokens(you)[0])
    table.resolve()
    assert tokens(you)[0].now.name == "Flipped Sage"


def test_an_ability_finds_its_source_after_that_becomes_a_copy(table):
    """CR 707.11."""
    you, _ = table(you="Book of Faces; Counting Ox; Grizzly Bears", them="")
    ox = you["Counting Ox"]
    you.activate(ox)
    do(you, "Target permanent becomes a copy of another target permanent.", ox, "Grizzly Bears")
    table.resolve()
    assert (ox.now.name, ox.now.power) == ("Grizzly Bears", 3)


def test_a_copy_of_a_double_faced_card_that_is_cast_can_transform(table):
    """CR 707.12, 712.9."""
    you, _ = table(you="Book of Faces; graveyard: Costly Cub", them="")
    you.will("Costly Cub")
    do(you, "Exile target card from your graveyard. Copy it. You may cast the copy without paying its mana cost.")
    do(you, "Transform target permanent.", "Costly Cub")
    assert newest(you).now.name == "Costly Wolf"


def test_a_copy_of_a_room_that_is_cast_has_both_doors(table):
    """CR 707.12, 709.3c, 709.5d."""
    you, _ = table(you="Book of Faces; graveyard: Left Den", them="")
    you.will("Left Den", "Left Den")
    do(you, "Exile target card from your graveyard. Copy it. You may cast the copy without paying its mana cost.")
    you.activate("Left Den")
    table.resolve()
    assert you.life == 31
