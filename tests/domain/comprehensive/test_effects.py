"""CR 609-616."""

import pytest

from domain.events.terms import Purpose, Step, Zone
from tests.domain.comprehensive.workbench import cast, newest, use


def test_mana_spent_as_though_it_had_a_color_has_none(table):
    """CR 609.4b."""
    you, _ = table(you="Any-Color Stone; hand: Skyreach Manta", them="")
    cast(you, "Skyreach Manta")
    assert you.graveyard == ["Skyreach Manta"]


def test_a_shield_checks_its_source_again(table):
    """CR 609.7b, 615.9."""
    you, them = table(you="Workbench; Prodigal Pyromancer", them="Circle of Protection: Red; Plains")
    them.activate("Circle of Protection: Red")
    table.resolve()
    use(you, "becomes white", at="Prodigal Pyromancer")
    you.activate("Prodigal Pyromancer", at=them)
    table.resolve()
    assert them.life == 19


def test_a_static_shield_covers_a_spell_with_the_property(table):
    """CR 609.7c."""
    you, them = table(you="Mountain; hand: Lightning Bolt", them="Red Filter")
    cast(you, "Lightning Bolt", at=them)
    assert them.life == 19


def test_a_card_returns_to_the_zone_that_it_came_from(table):
    """CR 610.3."""
    you, them = table(you="Workbench; hand: Mind Maggot", them="hand: Fog")
    cast(you, "Mind Maggot")
    assert them.exile == ["Fog"]
    use(you, "Destroy all")
    assert them.hand == ["Fog"]


def test_a_permanent_returns_to_its_owner(table):
    """CR 610.3c."""
    you, them = table(you="Workbench; Memnite; 3 Plains; hand: Banisher Priest", them="Workbench")
    use(them, "control of target permanent", at="Memnite")
    cast(you, "Banisher Priest")
    use(you, "Destroy all")
    assert "Memnite" in you.battlefield


def test_what_two_permanents_exiled_returns_together(table):
    """CR 610.3d."""
    you, them = table(you="Workbench; 6 Plains; hand: 2 Banisher Priest", them="2 Soul Warden")
    cast(you, "Banisher Priest")
    cast(you, "Banisher Priest")
    before = them.life
    use(you, "Destroy all")
    table.resolve()
    assert them.life == before + 2


def test_nothing_phases_out_until_what_has_already_happened(table):
    """CR 610.4c."""
    you, them = table(you="Workbench; hand: Brief Dungeon", them="Memnite")
    you.cast("Brief Dungeon")
    table.resolve_top()
    use(you, "Destroy target", at="Brief Dungeon")
    table.resolve()
    assert them.battlefield == ["Memnite"]


def test_a_duration_that_ended_does_not_begin_again_when_control_comes_back(table):
    """CR 611.2b."""
    you, them = table(you="Workbench; hand: Relic Thief", them="Workbench; Sol Ring")
    you.cast("Relic Thief")
    table.resolve_top()
    for player in (them, you):
        use(player, "control of target permanent", at="Relic Thief")
    table.resolve()
    assert "Sol Ring" in them.battlefield


@pytest.mark.parametrize("steps", [[], ["Untap target", "Tap target"]])
def test_a_duration_that_ended_does_not_begin_again_when_its_source_is_tapped_again(table, steps):
    """CR 611.2b."""
    you, them = table(you="Workbench; Heavy Shackles", them="Memnite")
    you.activate("Heavy Shackles")
    for words in steps:
        use(you, words, at="Heavy Shackles")
    table.resolve()
    assert bool(them.battlefield) == bool(steps)


def test_an_amount_is_settled_on_resolution(table):
    """CR 611.2d."""
    you, _ = table(you="Second Workbench; Memnite; hand: Ornithopter", them="")
    use(you, "for each creature")
    cast(you, "Ornithopter")
    assert you.size("Memnite") == "2/2"


def test_a_changed_creature_type_changes_the_tokens_name(table):
    """CR 612.2a."""
    you, _ = table(you="2 Plains; hand: Raise the Alarm; Kin Swap", them="")
    you.cast("Raise the Alarm")
    cast(you, "Kin Swap", "Raise the Alarm", "Soldier", "Elf")
    assert newest(you).now.name == "Elf Token"


def test_a_permanent_gets_a_timestamp_as_it_turns_face_up(table):
    """CR 613.7f."""
    you, _ = table(you="Workbench; hand: Falling Weight; library: Late Flier", them="")
    use(you, "Manifest")
    hidden = newest(you)
    cast(you, "Falling Weight")
    you.activate(hidden)
    assert "Flying" in you["Late Flier"].now.abilities


def test_a_permanent_gets_a_timestamp_as_it_transforms(table):
    """CR 613.7g."""
    you, _ = table(you="Quiet Hill; hand: Falling Weight", them="")
    cast(you, "Falling Weight")
    you.activate("Quiet Hill")
    table.resolve()
    assert "Flying" in you["Windy Hill"].now.abilities


@pytest.mark.parametrize(
    ("order", "flies"), [(["Levitation", "Gravity Sphere"], False), (["Gravity Sphere", "Levitation"], True)]
)
def test_a_player_orders_permanents_that_enter_together_and_disagree(table, order, flies):
    """CR 613.7m."""
    you, _ = table(you="Workbench; Memnite; graveyard: Levitation; Gravity Sphere; Glorious Anthem", them="")
    use(you, "Return all", order)
    assert ("Flying" in you["Memnite"].now.abilities) == flies


def test_nobody_is_asked_to_order_permanents_that_agree(table):
    """CR 613.7m."""
    you, _ = table(you="Workbench; graveyard: Levitation; Concordant Crossroads; Glorious Anthem", them="")
    you.activate("Workbench", "Return all")
    table.run(lambda: not table.stack or table.prompt.purpose is not Purpose.PRIORITY)
    assert table.prompt.purpose is Purpose.PRIORITY


def test_a_permanents_own_effect_comes_before_that_of_what_put_it_there(table):
    """CR 613.7n."""
    you, _ = table(you="Memnite; hand: Dark Return; graveyard: Red Painter", them="")
    cast(you, "Dark Return")
    assert (you["Red Painter"].now.colors, you["Memnite"].now.colors) == ("B", "R")


def test_damage_is_not_redirected_to_a_creature_that_has_left(table):
    """CR 614.9."""
    you, _ = table(you="Workbench; Memnite", them="")
    use(you, "is dealt to target")
    use(you, "Destroy all")
    use(you, "deals 1", at=you)
    assert you.life == 19


def test_two_effects_skip_two_steps(table):
    """CR 614.10a."""
    you, them = table(you="Workbench", them="")
    use(you, "next draw step", at=them)
    use(you, "next draw step", at=them)
    for _ in range(5):
        table.next_turn()
    assert len(them.hand) == 1


def test_a_general_replacement_does_not_apply_to_its_own_source(table):
    """CR 614.12."""
    you, _ = table(you="hand: Sleepy Orb; Memnite", them="")
    cast(you, "Sleepy Orb")
    cast(you, "Memnite")
    assert (you["Sleepy Orb"].tapped, you["Memnite"].tapped) == (False, True)


def test_life_is_not_paid_twice_for_lands_that_enter_together(table):
    """CR 614.12b."""
    you, _ = table(you="Workbench; graveyard: 2 Costly Pool", them="", life=3)
    you.activate("Workbench", "Return all")
    while table.stack:
        table.answer((0,) if table.prompt.purpose is Purpose.YES_OR_NO else ())
    assert you.life == 1


def test_what_is_entering_cannot_be_exiled_as_something_enters(table):
    """CR 614.13a."""
    you, _ = table(you="Workbench; graveyard: Hungry Ghoul; Memnite", them="")
    you.activate("Workbench", "Return all")
    while table.stack:
        table.answer(range(table.prompt.most) if table.prompt.purpose is Purpose.OBJECTS else ())
    assert (you.battlefield, you.exile) == (["Workbench", "Hungry Ghoul", "Memnite"], [])


@pytest.mark.parametrize(("tyrant", "discarded"), [("Hungry Tyrant", []), ("Forgetful Tyrant", ["Fog"])])
def test_a_card_that_is_entering_from_a_hand_is_not_discarded_by_what_enters_with_it(table, tyrant, discarded):
    """CR 614.13a."""
    you, _ = table(you=f"hand: Open Gates; {tyrant}; Memnite; Fog", them="")
    you.cast("Open Gates")
    while table.stack:
        table.answer(range(table.prompt.most) if table.prompt.purpose is Purpose.OBJECTS else ())
    assert (sorted(you.battlefield), you.graveyard) == ([tyrant, "Memnite"], [*discarded, "Open Gates"])


def test_a_land_that_is_entering_is_not_the_top_of_the_library(table):
    """CR 614.13c."""
    you, _ = table(you="Open Library; Library Toll; library: Costly Pool; 2 Fog", them="")
    you.play("Costly Pool", True)
    assert you.exile == ["Fog", "Fog"]
    assert "Costly Pool" in you.battlefield


@pytest.mark.parametrize(
    ("attacker", "blocker", "size"), [("Hill Giant", "Phytohydra", "7/7"), ("Glistener Elf", "Hill Giant", "2/2")]
)
def test_a_replacement_is_an_effect_but_combat_damage_is_not(table, attacker, blocker, size):
    """CR 614.16."""
    you, them = table(you=attacker, them=f"Doubling Season; {blocker}")
    you.attack(attacker)
    them.block((blocker, attacker))
    table.advance_to(Step.END_COMBAT)
    assert them.size(blocker) == size


def test_what_cannot_happen_is_not_replaced(table):
    """CR 614.17c."""
    you, _ = table(you="Workbench; Frozen Fortune; Studious Spring", them="")
    use(you, "gain 2")
    assert you.hand == []


def test_a_static_shield_takes_its_amount_off_each_event(table):
    """CR 615.10."""
    you, _ = table(you="Thin Armor; Hill Giant; Serra Angel; 3 Mountain; hand: Slagstorm", them="")
    cast(you, "Slagstorm", "each creature")
    assert (you["Hill Giant"].damage, you["Serra Angel"].damage) == (2, 2)


def test_each_creature_that_is_there_gets_a_shield_of_its_own(table):
    """CR 615.11."""
    you, _ = table(you="Workbench; Memnite; Llanowar Elves; hand: Prism Elf", them="")
    use(you, "Prevent the next")
    cast(you, "Prism Elf")
    for creature in ("Memnite", "Llanowar Elves", "Prism Elf"):
        use(you, "deals 1", at=creature)
    assert you.graveyard == ["Prism Elf"]


def test_damage_that_cannot_be_prevented_still_has_a_preventions_other_effects(table):
    """CR 615.12."""
    you, _ = table(you="Workbench; Second Workbench; Hill Giant", them="")
    use(you, "shield counter", at="Hill Giant")
    use(you, "can't be prevented")
    use(you, "deals 1", at="Hill Giant")
    assert (you["Hill Giant"].damage, you["Hill Giant"].counters) == (1, {})


def test_the_active_player_chooses_among_replacements_first(table):
    """CR 616.1."""
    _, them = table(you="Fading Avatar; Rest in Peace", them="Workbench; Fading Avatar")
    table.next_turn()
    them.activate("Workbench", "Destroy all")
    table.run(lambda: table.prompt.purpose is Purpose.REPLACEMENT)
    assert table.prompt.seat == them.seat


@pytest.mark.parametrize(("first", "zone"), [("finality", "exile"), ("library", "library")])
def test_a_finality_counter_may_apply_before_another_replacement(table, first, zone):
    """CR 616.1, 122.1h."""
    you, _ = table(you="Workbench; Fading Avatar", them="")
    use(you, "finality counter", at="Fading Avatar")
    use(you, "Destroy all", first)
    assert "Fading Avatar" in getattr(you, zone)


@pytest.mark.parametrize(("first", "tapped"), [("shield counter", False), ("Regenerate", True)])
def test_a_shield_counter_may_apply_before_regeneration(table, first, tapped):
    """CR 616.1, 122.1c."""
    you, _ = table(you="Workbench; Memnite", them="")
    use(you, "shield counter", at="Memnite")
    use(you, "Regenerate")
    use(you, "Destroy all", first)
    assert (you["Memnite"].tapped, bool(you["Memnite"].counters)) == (tapped, tapped)


def test_protection_may_apply_before_a_shield_is_used_up(table):
    """CR 616.1."""
    you, _ = table(you="Workbench; White Knight; Swamp; hand: Black Spark", them="")
    use(you, "Prevent the next")
    cast(you, "Black Spark", "Protection")
    use(you, "deals 1", at="White Knight")
    assert you["White Knight"].damage == 0


def test_who_controls_a_permanent_is_settled_before_how_it_enters(table):
    """CR 616.1b."""
    you, them = table(you="Counter Nursery; hand: Memnite", them="Workbench")
    use(them, "under your control instead")
    cast(you, "Memnite")
    assert them.size("Memnite") == "1/1"


def test_a_copy_loses_the_replacement_that_it_would_have_had(table):
    """CR 616.1c."""
    you, _ = table(you="Wild Pattern; Swamp; hand: Diregraf Ghoul", them="")
    cast(you, "Diregraf Ghoul")
    assert (newest(you).now.name, newest(you).tapped) == ("Wild Pattern", False)


def test_tokens_are_doubled_before_each_makes_its_choice(table):
    """CR 616.1g."""
    you, _ = table(you="Workbench; Doubling Season; Prism Elf", them="")
    use(you, "Create a token that's a copy", "red", "blue")
    for elf in you.objects(Zone.BATTLEFIELD)[-2:]:
        you.activate(elf)
    assert you.mana == "{R}{U}"


def test_one_replacement_can_bring_in_another(table):
    """CR 616.2."""
    you, _ = table(you="Workbench; Studious Spring; Thought Reflection", them="")
    use(you, "gain 2")
    assert (you.life, len(you.hand)) == (20, 4)
