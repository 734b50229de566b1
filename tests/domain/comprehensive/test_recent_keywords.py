"""Keyword abilities of casting, entering and leaving, from CR 702.136."""

import pytest

from domain.events.terms import Format, Step
from tests.domain.comprehensive.books import do, resolve, tokens


def test_boasting_is_activating_a_boast_ability(table):
    """CR 702.142b."""
    you, _ = table(you="Boast Watcher", them="")
    you.attack("Boast Watcher")
    you.activate("Boast Watcher")
    table.resolve()
    assert you.life == 31


def test_a_card_is_foretold_only_in_its_owners_turn_but_at_any_time_then(table):
    """CR 702.143a."""
    you, _ = table(you="2 Plains; hand: Foretold Blessing", them="")
    table.advance_to(Step.END)
    assert you.can_activate("Foretold Blessing")
    table.next_turn()
    assert not you.can_activate("Foretold Blessing")


def test_a_foretold_card_was_foretold_whatever_it_is_cast_for(table):
    """CR 702.143c."""
    you, _ = table(you="Book of Keywords; 2 Plains; hand: Foretold Fortune", them="")
    you.activate("Foretold Fortune")
    you.will("Foretold Fortune")
    do(you, "You may cast a spell from among cards you own in exile without paying its mana cost.")
    assert you.life == 31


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


def test_nightbound_alone_makes_it_night(table):
    """CR 702.145g."""
    table(you="Nightly Shade", them="")
    assert table.state.night is True


def test_daybound_that_arrives_with_nightbound_makes_it_day(table):
    """CR 702.145d, 702.145g."""
    you, _ = table(you="Book of Keywords; graveyard: Nightly Shade; Nightly Ox", them="")
    do(you, "Return all creature cards from your graveyard to the battlefield.")
    assert table.state.night is False


def test_a_compleated_planeswalker_loses_two_loyalty_for_each_symbol_paid_with_life(table):
    """CR 702.150a."""
    you, _ = table(you="hand: Compleated Walker", them="")
    resolve(you, "Compleated Walker")
    assert (you.life, you["Compleated Walker"].counters) == (16, {"loyalty": 1})


@pytest.mark.parametrize(("first", "loyalty"), [("twice that many", 6), ("Compleated", 2)])
def test_its_controller_orders_compleated_among_other_effects_on_its_counters(table, first, loyalty):
    """CR 616.1, 702.150a."""
    you, _ = table(you="Doubling Season; hand: Compleated Walker", them="")
    you.cast("Compleated Walker")
    you.will(first)
    table.resolve()
    assert you["Compleated Walker"].counters == {"loyalty": loyalty}


def test_a_permanents_effect_on_its_own_counters_applies_as_it_enters(table):
    """CR 614.12."""
    you, _ = table(you="hand: Eager Hound", them="")
    resolve(you, "Eager Hound")
    assert you["Eager Hound"].counters == {"+1/+1": 2}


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


def test_a_copy_backs_up_with_the_same_abilities(table):
    """CR 702.165b."""
    you, _ = table(you="Book of Keywords; Grizzly Bears; Backing Ox", them="")
    do(you, "Create a token that's a copy of target permanent.", "Backing Ox", "Grizzly Bears")
    assert you["Grizzly Bears"].now.abilities == ("Flying",)


def test_a_target_that_goes_with_a_bargain_or_a_gift_is_needed_only_then(table):
    """CR 702.166d, 702.174m."""
    you, _ = table(you="hand: Gifted Ruin; Bargained Ruin", them="")
    resolve(you, "Gifted Ruin")
    resolve(you, "Bargained Ruin")
    assert you.life == 22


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


def test_a_gift_is_given_only_if_its_spell_resolves(table):
    """CR 702.174c, 702.174j."""
    you, them = table(you="Book of Keywords; Gift Watcher; hand: 2 Gifted Blessing", them="")
    you.cast("Gifted Blessing", True)
    do(you, "Counter target spell.")
    assert (you.life, them.hand) == (20, [])
    resolve(you, "Gifted Blessing", True)
    assert you.life == 31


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


def test_a_player_with_no_speed_has_a_speed_of_zero(table):
    """CR 702.179f."""
    you, _ = table(you="Book of Keywords", them="")
    do(you, "You gain life equal to your speed.")
    assert you.life == 20


def test_a_tiered_spell_costs_what_its_mode_says(table):
    """CR 702.183a."""
    you, _ = table(you="Plains; hand: Tiered Blessing", them="")
    resolve(you, "Tiered Blessing", "10 life")
    assert (you.life, you["Plains"].tapped) == (30, True)


def test_warp_is_only_from_the_hand(table):
    """CR 702.185a."""
    you, _ = table(you="Creature Scout; library: Warping Ox", them="")
    assert not you.can_cast("Warping Ox", "warp")


def test_a_warped_permanent_that_left_and_returned_is_not_exiled(table):
    """CR 702.185a."""
    you, _ = table(you="Book of Keywords; hand: Warping Ox", them="")
    resolve(you, "Warping Ox", way="warp")
    do(you, "Exile target permanent, then return it to the battlefield under its owner's control.", "Warping Ox")
    table.advance_to(Step.END)
    assert you.exile == []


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
