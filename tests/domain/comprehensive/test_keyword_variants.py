"""CR 702: several instances of one keyword, variants, and the abilities that watch a keyword."""

import pytest

from domain.abilities.mana_cost import mana_value
from domain.engine.prompts import ActionKind
from domain.events.terms import Step
from tests.domain.comprehensive.books import do, newest, resolve

BOOK = "Book of Variants"


def test_more_instances_of_a_combat_keyword_add_nothing(table):
    """CR 702.2f, 702.4e, 702.7d, 702.19g, 702.90f."""
    you, them = table(you="Twice Deadly", them="Memnite")
    you.attack("Twice Deadly")
    them.block(("Memnite", "Twice Deadly"))
    you.will((1, 1))
    table.advance_to(Step.END_COMBAT)
    assert (you.life, them.state.counters) == (24, {"poison": 3})


def test_menace_twice_still_needs_only_two_blockers(table):
    """CR 702.111c."""
    you, them = table(you="Twice Menacing", them="2 Memnite")
    you.attack("Twice Menacing")
    them.block(("Memnite", None), ("Memnite", None))
    assert you["Twice Menacing"].blocked


def test_phasing_twice_phases_once(table):
    """CR 702.26p."""
    you, _ = table(you="Twice Phasing", them="")
    present = [you.battlefield]
    table.advance_to(Step.UPKEEP, 3)
    assert [*present, you.battlefield] == [[], ["Twice Phasing"]]


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize(
    ("spell", "zone"),
    [("Twice Convoking", "battlefield"), ("Twice Delving", "graveyard"), ("Twice Improvising", "battlefield")],
)
def test_a_card_pays_for_one_mana_however_many_instances_there_are(table, spell, zone, count):
    """CR 702.51d, 702.66c, 702.126c."""
    you, _ = table(you=f"hand: {spell}; {zone}: {count} Memnite", them="")
    assert you.can_cast(spell) == (count == 2)


def test_reading_ahead_twice_is_one_choice(table):
    """CR 702.155c."""
    you, _ = table(you="hand: Twice Reading Ahead", them="")
    you.will(2)
    resolve(you, "Twice Reading Ahead")
    assert you.life == 30


@pytest.mark.parametrize("source", ["Twice Withering", "Infecting Pinger"])
def test_a_source_that_has_left_still_deals_its_damage_as_counters(table, source):
    """CR 702.80b, 702.80d, 702.90d."""
    you, them = table(you=f"{BOOK}; {source}", them="Hill Giant")
    you.activate(source, at="Hill Giant")
    do(you, "Destroy", source)
    table.resolve()
    assert them["Hill Giant"].counters == {"-1/-1": 1}


@pytest.mark.parametrize(("card", "host"), [("Twice Equipping", "Memnite"), ("Twice Fortifying", "Wastes")])
def test_either_of_two_abilities_attaches(table, card, host):
    """CR 702.6d, 702.67c."""
    you, _ = table(you=f"{card}; Memnite; 5 Wastes", them="")
    assert len(you.actions(ActionKind.ACTIVATE)) == 2
    you.activate(card, "Pay 1 life")
    table.resolve()
    assert (you[card].attached_to, you.life) == (you[host].id, 19)


def test_an_aura_that_spares_itself_falls_to_another_instance_of_protection(table):
    """CR 702.16n."""
    you, _ = table(you=f"{BOOK}; Grizzly Bears; Plains; hand: White Ward of Its Own", them="")
    resolve(you, "White Ward of Its Own")
    assert you.graveyard == []
    do(you, "Target creature gains protection")
    assert you.graveyard == ["White Ward of Its Own"]


def test_protection_that_spares_what_is_attached_lets_nothing_more_be_attached(table):
    """CR 702.16p."""
    you, _ = table(
        you="Attaching Spirit; Memnite; 3 Plains; hand: Pacifism; Late Blessing Aura; graveyard: Pacifism", them=""
    )
    resolve(you, "Pacifism", "Memnite")
    resolve(you, "Late Blessing Aura", "Memnite")
    you.activate("Attaching Spirit", "Return", at="Memnite")
    table.resolve()
    assert (you.battlefield.count("Pacifism"), you.graveyard) == (1, ["Pacifism"])


def test_losing_banding_loses_bands_with_other(table):
    """CR 702.22b."""
    you, _ = table(you=f"{BOOK}; Pack Den; Grizzly Bears", them="")
    assert you["Grizzly Bears"].now.abilities
    do(you, "Target creature loses banding")
    assert not you["Grizzly Bears"].now.abilities


def test_vanishing_without_a_number_waits_for_a_time_counter(table):
    """CR 702.63b."""
    you, _ = table(you=f"{BOOK}; Bare Vanisher", them="")
    do(you, "Put a time", "Bare Vanisher")
    table.advance_to(Step.UPKEEP, 3)
    assert you.graveyard == ["Bare Vanisher"]


def test_a_paired_creature_does_not_pair_again(table):
    """CR 702.95d."""
    you, _ = table(you="Bonded Ox; hand: Memnite; Bonded Ox", them="")
    you.will(True)
    resolve(you, "Memnite")
    you.cast("Bonded Ox")
    table.resolve_top()
    assert (table.stack, newest(you).now.abilities.count("Flying")) == ([], 0)


def test_nothing_evolves_from_what_is_no_longer_a_creature(table):
    """CR 702.100c."""
    you, _ = table(you=f"{BOOK}; Cloudfin Raptor; hand: Memnite", them="")
    you.cast("Memnite")
    table.resolve_top()
    do(you, "Target permanent becomes an enchantment", "Memnite")
    table.resolve()
    assert you["Cloudfin Raptor"].counters == {}


def test_a_fused_spell_is_both_halves_and_is_followed_from_the_left(table):
    """CR 702.102b-d, 709.4d."""
    you, _ = table(you="Forest; 2 Island; hand: Two-Step", them="")
    you.cast("Two-Step // Back-Step", way="fuse")
    spell = you["Two-Step // Back-Step"]
    assert (mana_value(spell), spell.now.colors, you.actions(ActionKind.MANA)) == (3, "UG", [])
    table.resolve()
    assert (you.hand, you.graveyard[0]) == ([], "Plains")


def test_a_bestowed_aura_on_what_is_no_longer_a_creature_becomes_one(table):
    """CR 702.103f."""
    you, _ = table(you=f"{BOOK}; Memnite; hand: Bestowed Ox", them="")
    resolve(you, "Bestowed Ox", way="bestow")
    do(you, "Target permanent becomes an enchantment", "Memnite")
    assert (you["Bestowed Ox"].attached_to, you["Bestowed Ox"].is_creature) == (None, True)


def test_being_renowned_is_not_copied(table):
    """CR 702.112b."""
    you, _ = table(you=f"{BOOK}; Renowned Ox", them="")
    you.attack("Renowned Ox")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    do(you, "Create a token that's", "Renowned Ox")
    assert ["Flying" in ox.now.abilities for ox in you.objects("battlefield")[1:]] == [True, False]


def test_emerge_may_be_from_an_artifact(table):
    """CR 702.119b."""
    you, _ = table(you="Hill Giant; tapped Mind Stone; hand: Artifact Emerger", them="")
    resolve(you, "Artifact Emerger", way="emerge")
    assert you.battlefield == ["Hill Giant", "Artifact Emerger"]


@pytest.mark.parametrize("card", ["Small Cart", "Brightfield Glider"])
def test_a_creature_crews_or_saddles_as_it_is_tapped(table, card):
    """CR 702.122b, 702.171c."""
    you, _ = table(you=f"{card}; Crew Ledger", them="")
    you.activate(card)
    table.resolve_top()
    assert (you.life, len(table.stack)) == (21, 1)


def test_being_saddled_is_not_copied(table):
    """CR 702.171b."""
    you, _ = table(you=f"{BOOK}; Fervor; Brightfield Glider; Hill Giant", them="")
    you.activate("Brightfield Glider")
    table.resolve()
    do(you, "Create a token that's", "Brightfield Glider")
    you.attack("Brightfield Glider", "Brightfield Glider")
    assert len(table.stack) == 1


def test_two_players_have_the_citys_blessing_and_triggers_see_what_it_changes(table):
    """CR 702.131c-d."""
    you, them = table(you="Giant Ledger; 8 Forest; hand: Ascending Ox", them="Ascending Ox; 9 Forest")
    resolve(you, "Ascending Ox")
    assert (you.life, you.size("Ascending Ox"), them.size("Ascending Ox")) == (21, "4/4", "4/4")


def test_mentoring_and_training_can_be_watched(table):
    """CR 702.134c, 702.149c."""
    you, _ = table(you="Mentor Ledger; Training Ledger", them="")
    you.attack("Mentor Ledger", "Training Ledger")
    table.resolve()
    assert (you.life, you.size("Training Ledger")) == (22, "3/3")


@pytest.mark.parametrize(("zone", "way", "life"), [("hand", "", 20), ("graveyard", "escape", 21)])
def test_only_what_escaped_has_what_it_escapes_with(table, zone, way, life):
    """CR 702.138b-c."""
    you, _ = table(you=f"graveyard: Fog; {zone}: Escaping Ledger", them="")
    resolve(you, "Escaping Ledger", way=way)
    assert (you.life, you["Escaping Ledger"].now.power) == (life, life - 19)


def test_an_effect_on_a_mutating_spell_goes_on_to_the_creature(table):
    """CR 702.140f."""
    you, _ = table(you=f"{BOOK}; Grizzly Bears; hand: Plain Mutant", them="")
    you.cast("Plain Mutant", way="mutate")
    do(you, "Target spell or permanent becomes white", "Plain Mutant")
    you.will("Under")
    table.resolve()
    assert you["Grizzly Bears"].now.colors == "W"


def test_a_nightbound_permanent_turns_back_only_for_the_day(table):
    """CR 702.145e-f, 731.1a."""
    you, _ = table(you=f"{BOOK}; Nightly Ox; Night Ledger", them="")
    do(you, "It becomes night")
    do(you, "Transform")
    assert you.battlefield[1] == "Nightly Wolf"
    do(you, "It becomes day")
    do(you, "It becomes day")
    assert (you.battlefield[1], you.life) == ("Nightly Ox", 22)


def test_two_instances_of_blitz_draw_one_card(table):
    """CR 702.152b."""
    you, _ = table(you=f"{BOOK}; hand: Blitzing Ox", them="")
    resolve(you, "Blitzing Ox", way="blitz")
    do(you, "Destroy", "Blitzing Ox")
    assert you.hand == ["Plains"]


@pytest.mark.parametrize("zone", ["battlefield", "graveyard"])
def test_a_material_comes_from_either_zone_and_is_remembered(table, zone):
    """CR 702.167b-c."""
    you, _ = table(you=f"Crafting Stone; {zone}: Hill Giant", them="")
    you.activate("Crafting Stone")
    table.resolve()
    assert (you.battlefield, you.life) == (["Crafted Golem"], 24)


def test_the_x_of_a_disguise_cost_reaches_the_trigger(table):
    """CR 702.168e."""
    you, _ = table(you="5 Forest; hand: Variable Disguise", them="")
    resolve(you, "Variable Disguise", way="disguise")
    you.activate("", "Turn face up", 2)
    table.resolve()
    assert you.life == 22


def test_a_cases_abilities_trigger_and_are_activated_only_once_it_is_solved(table):
    """CR 702.169c-d."""
    you, _ = table(you="Case of the Late Reward; Memnite", them="")
    assert (you.life, you.can_activate("Case of the Late Reward")) == (20, False)
    table.next_turn()
    assert (you.life, you.can_activate("Case of the Late Reward")) == (21, True)


def test_beginning_to_exhaust_ends_a_permission_that_needs_none_to_have_been_activated(table):
    """CR 702.177b."""
    you, _ = table(you="Refueling Ox", them="")
    for turn in (3, 5):
        you.activate("Refueling Ox")
        assert not you.can_activate("Refueling Ox")
        table.advance_to(Step.UPKEEP, turn)
    assert you.life == 22


@pytest.mark.parametrize(("card", "way", "life"), [("Warping Ox", "warp", 21), ("Memnite", "", 20)])
def test_a_spell_was_warped_if_it_was_cast_for_its_warp_cost(table, card, way, life):
    """CR 702.185c."""
    you, _ = table(you=f"Warp Ledger; hand: {card}", them="")
    resolve(you, card, way=way)
    you.activate("Warp Ledger")
    table.resolve()
    assert you.life == life


def test_a_sneaked_creature_attacks_what_the_returned_one_did(table):
    """CR 702.190b."""
    you, them = table(you="Swamp; Grizzly Bears; hand: Splinter, Hamato Yoshi", them="Idle Walker")
    you.attack("Grizzly Bears", at="Idle Walker")
    table.advance_to(Step.DECLARE_BLOCKERS)
    resolve(you, "Splinter, Hamato Yoshi", way="sneak")
    assert (newest(you).attacking, newest(you).tapped) == (them["Idle Walker"].id, True)


@pytest.mark.parametrize(("zone", "way"), [("hand", ""), ("graveyard", "escape")])
def test_only_what_escaped_has_the_ability_that_it_escapes_with(table, zone, way):
    """CR 702.138d."""
    you, _ = table(you=f"graveyard: Fog; {zone}: Escaping Flier", them="")
    resolve(you, "Escaping Flier", way=way)
    assert ("Flying" in you["Escaping Flier"].now.abilities) == bool(way)


def test_a_band_shares_no_abilities(table):
    """CR 702.22g."""
    you, them = table(you="Band Leader; Grizzly Bears", them="Memnite")
    you.will(["Band Leader"], ["Grizzly Bears"]).attack("Band Leader", "Grizzly Bears")
    assert you["Grizzly Bears"].band
    them.possible_blockers()
    assert table.prompt.combatants[0].candidates == (you["Grizzly Bears"].id,)
