import pytest

from domain.events.stack import SpellCast
from domain.events.terms import ObjectKind


def test_a_clone_copies_what_is_printed_and_its_enters_ability_triggers(table):
    you, them = table(you="4 Island; hand: Clone", them="Pelakka Wurm; Glorious Anthem")
    you.will(True).cast("Clone")
    table.resolve()
    assert (you.size("Pelakka Wurm"), them.size("Pelakka Wurm"), you.life) == ("7/7", "8/8", 27)


def test_a_clone_is_itself_again_in_the_graveyard(table):
    you, _ = table(you="4 Island; 2 Swamp; hand: Clone; Doom Blade", them="Serra Angel")
    you.will(True).cast("Clone")
    table.resolve()
    you.cast("Doom Blade", at=you["Serra Angel"])
    table.resolve()
    assert you.graveyard == ["Clone", "Doom Blade"]


def test_a_copy_of_a_spell_may_have_a_new_target_and_is_not_cast(table):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="2 Island; hand: Twincast")
    you.cast("Lightning Bolt", at=them)
    them.cast("Twincast")
    them.will(True, you)
    table.resolve()
    assert (you.life, them.life, len(table.events(SpellCast))) == (17, 17, 2)
    assert (you.graveyard, them.graveyard) == (["Lightning Bolt"], ["Twincast"])


def test_a_copy_effect_ends_but_a_token_copied_from_it_keeps_the_values(table):
    you, _ = table(you="7 Island; Fencing Ace; hand: Mirrorweave; Cackling Counterpart", them="Serra Angel")
    you.cast("Mirrorweave", at="Serra Angel")
    table.resolve()
    assert you.size("Serra Angel") == "4/4"
    you.cast("Cackling Counterpart")
    table.next_turn()
    assert (you.size("Fencing Ace"), you["Serra Angel"].kind) == ("1/1", ObjectKind.TOKEN)


def test_storm_counts_every_spell_cast_before_it(table):
    you, them = table(you="3 Mountain; hand: Lightning Bolt; Grapeshot", them="")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    you.cast("Grapeshot", at=them)
    table.resolve()
    assert them.life == 20 - 3 - 2


def test_an_embalmed_token_is_a_white_zombie_with_no_mana_cost(table):
    you, _ = table(you="Plains; graveyard: Sacred Cat", them="")
    you.activate("Sacred Cat")
    table.resolve()
    token = you["Sacred Cat"].now
    assert (token.subtypes, token.mana_cost, token.abilities[0]) == (("Cat", "Zombie"), "", "Lifelink")
    assert you.exile == ["Sacred Cat"]


def test_a_stolen_creature_is_summoning_sick_and_goes_back_with_the_aura(table):
    you, them = table(you="4 Island; hand: Control Magic", them="Serra Angel; 2 Island; hand: Into the Roil")
    you.cast("Control Magic")
    table.resolve()
    assert you["Serra Angel"].summoning_sick
    them.cast("Into the Roil", at="Control Magic")
    table.resolve()
    assert "Serra Angel" in them.battlefield


@pytest.mark.parametrize("original", ["Nightmare", "Kozilek's Sentinel"])
def test_a_copy_that_is_given_values_does_not_copy_what_would_define_them(table, original):
    you, _ = table(you="2 Forest; Island; hand: Croaking Counterpart", them=f"{original}; 3 Swamp")
    you.cast("Croaking Counterpart")
    table.resolve()
    assert (you.size(original), you[original].now.colors) == ("1/1", "G")


def test_a_token_copy_of_a_double_faced_permanent_transforms(table):
    you, _ = table(you="3 Island; Tormented Pariah; hand: Cackling Counterpart", them="")
    you.cast("Cackling Counterpart")
    table.next_turn()
    table.next_turn()
    assert you.battlefield[3:] == ["Rampaging Werewolf"] * 2


def test_demonstrating_gives_the_chosen_opponent_a_copy_too(table):
    you, them, third = table(you="4 Plains; hand: Excavation Technique", them="Bonesplitter", third="")
    you.cast("Excavation Technique", True, False, third)
    table.resolve_top()
    assert [table.state.objects[id].controller for id in table.state.stack] == [you.seat, you.seat, third.seat]
    table.resolve()
    assert them.battlefield == ["Treasure Token"] * 2
