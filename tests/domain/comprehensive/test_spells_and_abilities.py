"""CR 601-608."""

import pytest

from domain.engine.prompts import ActionKind
from domain.events.objects import ObjectMoved, Verb
from domain.events.terms import Step, Zone
from tests.domain.comprehensive.workbench import cast, newest, use


def test_a_target_that_must_be_chosen_is(table):
    """CR 601.2c."""
    you, them = table(you="Mountain; hand: Lightning Bolt", them="Memnite; Banner Carrier")
    cast(you, "Lightning Bolt")
    assert them.graveyard == ["Banner Carrier"]


def test_a_choice_made_while_casting_can_give_a_spell_flash(table):
    """CR 601.3b."""
    you, _ = table(you="Quick Auras; Memnite; 2 Mountain; hand: Nyxborn Rollicker", them="", step=Step.UPKEEP)
    assert you.can_cast("Nyxborn Rollicker", "bestow")
    assert not you.can_cast("Nyxborn Rollicker")


def test_a_land_with_morph_can_be_cast_as_a_creature_spell_but_not_played(table):
    """CR 601.3e."""
    you, _ = table(you="Beast Library; 3 Plains; library: Masked Cave", them="")
    assert len(you.actions(ActionKind.CAST)) == 1
    assert not you.actions(ActionKind.PLAY_LAND)


def test_more_modes_may_be_chosen_along_with_the_kicker_that_allows_them(table):
    """CR 601.4."""
    you, _ = table(you="Plains; hand: Kicked Choices", them="")
    cast(you, "Kicked Choices", True, ["life", "Draw"])
    assert (you.life, you.hand) == (21, ["Plains"])


def test_once_each_turn_holds_for_a_new_controller(table):
    """CR 602.5b."""
    you, them = table(you="Putrid Leech", them="Workbench")
    you.activate("Putrid Leech")
    use(them, "control of target permanent", at="Putrid Leech")
    assert not them.can_activate("Putrid Leech")


def test_a_reflexive_trigger_is_not_doubled(table):
    """CR 603.2d."""
    you, _ = table(you="Panharmonicon; hand: Eager Manticore", them="")
    cast(you, "Eager Manticore", True, False)
    assert you.life == 29


def test_entering_tapped_is_not_becoming_tapped(table):
    """CR 603.2e."""
    you, _ = table(you="Sleepy Orb; hand: Brass Alarm", them="")
    you.play("Brass Alarm")
    assert you["Brass Alarm"].tapped
    assert table.stack == []


def test_what_is_done_once_each_turn_no_longer_triggers(table):
    """CR 603.2h."""
    you, _ = table(you="Workbench; Once-a-Day Tonic", them="")
    use(you, "gain 2", True)
    table.resolve()
    use(you, "gain 2")
    assert (you.hand, table.stack) == (["Plains"], [])


def test_a_mode_with_no_legal_target_cannot_be_chosen(table):
    """CR 603.3c."""
    you, _ = table(you="hand: Two-Way Knight", them="")
    cast(you, "Two-Way Knight")
    assert you.life == 24


def test_a_trigger_from_anywhere_does_not_look_back(table):
    """CR 603.6c."""
    you, _ = table(you="Workbench; Humility; Serra Avatar", them="")
    use(you, "Destroy all")
    table.resolve()
    assert "Serra Avatar" in you.library


def test_a_delayed_trigger_misses_what_happened_before_it_was_made(table):
    """CR 603.7a."""
    you, _ = table(you="Workbench; hand: Twin Summoner", them="")
    you.cast("Twin Summoner")
    table.resolve_top()
    use(you, "Destroy all")
    table.resolve()
    assert "Human Token" in you.battlefield


def test_a_delayed_trigger_is_controlled_by_whoever_resolved_the_spell(table):
    """CR 603.7d."""
    you, them = table(you="hand: Slow Debt", them="Workbench")
    you.cast("Slow Debt")
    use(them, "control of target spell")
    table.next_turn()
    assert (you.life, them.life) == (20, 17)


def test_a_state_trigger_sees_a_moment_within_a_resolution(table):
    """CR 603.8."""
    you, _ = table(you="Workbench; hand: Empty-Hand Bell; Fog", them="")
    cast(you, "Empty-Hand Bell")
    use(you, "Discard your hand")
    assert (you.hand, table.stack) == (["Plains"], ["Empty-Hand Bell"])


def test_a_state_trigger_that_is_countered_triggers_again(table):
    """CR 603.8."""
    you, _ = table(you="Workbench; hand: Lonely Crocodile", them="")
    you.cast("Lonely Crocodile")
    table.resolve_top()
    use(you, "Counter target activated")
    assert table.stack == ["Lonely Crocodile"]


def test_conceding_is_losing_the_game(table):
    """CR 603.9."""
    you, _, third = table(you="Parting Bell", them="", third="")
    third.concede()
    table.answer()
    table.resolve()
    assert you.life == 21


def test_a_permanent_sees_itself_phase_out(table):
    """CR 603.10b."""
    you, _ = table(you="Workbench; Parting Bell", them="")
    use(you, "phases out", at="Parting Bell")
    table.resolve()
    assert you.life == 30


def test_a_countered_spell_is_seen_as_it_was_on_the_stack(table):
    """CR 603.10e."""
    you, them = table(you="Parting Bell; hand: Memnite", them="Workbench")
    you.cast("Memnite")
    use(them, "Counter target spell")
    table.resolve()
    assert you.life == 120


@pytest.mark.parametrize("card", ["Deathrite Shaman", "Practice Walker"])
def test_an_ability_with_a_target_or_a_loyalty_cost_is_no_mana_ability(table, card):
    """CR 605.1a, 605.5a."""
    you, _ = table(you=f"{card}; graveyard: Forest", them="")
    you.activate(card)
    assert (table.stack, you.mana) == ([card], "")


def test_a_mana_ability_cannot_pay_for_itself(table):
    """CR 605.3c."""
    you, _ = table(you="Izzet Signet; hand: Lightning Bolt", them="")
    assert not you.can_cast("Lightning Bolt")


def test_a_planeswalker_that_changed_hands_has_still_been_used_this_turn(table):
    """CR 606.3."""
    you, them = table(you="Workbench; Practice Walker", them="Workbench")
    you.activate("Practice Walker")
    table.resolve()
    for player in (them, you):
        use(player, "control of target permanent", at="Practice Walker")
    assert not you.can_activate("Practice Walker")


def test_a_copy_does_not_return_what_its_former_ability_exiled(table):
    """CR 607.2a."""
    you, them = table(you="Workbench; Second Jail Keeper; hand: Jail Keeper", them="Sol Ring")
    cast(you, "Jail Keeper")
    keeper = newest(you)
    use(you, "becomes a copy", keeper, you["Second Jail Keeper"])
    use(you, "Destroy target", at=keeper)
    table.resolve()
    assert them.exile == ["Sol Ring"]


def test_a_copy_of_a_kicked_creature_was_not_kicked(table):
    """CR 607.2i."""
    you, _ = table(you="Workbench; 4 Forest; hand: Gnarlid Pack", them="")
    cast(you, "Gnarlid Pack", True)
    use(you, "Create a token that's a copy")
    assert [pack.now.power for pack in you.objects(Zone.BATTLEFIELD)[-2:]] == [3, 2]


def test_the_exiled_card_is_each_of_them(table):
    """CR 607.3."""
    you, _ = table(you="Imprinting Mold", them="Memnite; Ornithopter")
    for words in ("Exile", "Exile", "Create"):
        you.activate("Imprinting Mold", words)
        table.resolve()
    assert you.battlefield == ["Imprinting Mold", "Memnite", "Ornithopter"]


def test_gained_abilities_are_linked_only_to_those_that_came_with_them(table):
    """CR 607.5."""
    you, _ = table(you="Necrotic Ooze; graveyard: Shelf Burner; Stone Collector; library: Hill Giant", them="Memnite")
    for words, target in (("top card", None), ("Exile target", "Memnite"), ("exiled with", None)):
        you.activate("Necrotic Ooze", words, at=target)
        table.resolve()
    assert (you.battlefield, you.exile) == (["Necrotic Ooze", "Memnite"], ["Hill Giant"])


def test_a_copied_ability_knows_nothing_of_another_abilitys_choice(table):
    """CR 607.5a."""
    you, _ = table(you="Workbench; Prism Elf; 4 Plains; hand: Voice of All", them="")
    you.will("red")
    cast(you, "Voice of All")
    voice = newest(you)
    use(you, "becomes a copy", voice, you["Prism Elf"])
    you.activate(voice)
    assert you.mana == ""


def test_a_creature_that_has_left_fights_nothing(table):
    """CR 608.2b."""
    you, them = table(you="Workbench; Hill Giant; Forest; hand: Prey Upon", them="Memnite")
    you.cast("Prey Upon")
    use(you, "owner's hand", at="Hill Giant")
    table.resolve()
    assert them.battlefield == ["Memnite"]


def test_everybody_takes_the_first_action_before_anybody_takes_the_second(table):
    """CR 608.2e."""
    you, _ = table(you="Second Workbench; Memnite; hand: Fog", them="Memnite; hand: Fog")
    use(you, "Each player discards")
    assert [move.verb for move in table.events(ObjectMoved)[-4:]] == [Verb.DISCARD] * 2 + [Verb.SACRIFICE] * 2


def test_a_creature_that_has_left_still_attacked(table):
    """CR 608.2i."""
    you, _ = table(you="Workbench; Memnite; 2 Plains; hand: Rally Discount", them="")
    assert not you.can_cast("Rally Discount")
    you.attack("Memnite")
    use(you, "Destroy all")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.can_cast("Rally Discount")


def test_a_creature_of_two_colors_is_not_nonblack(table):
    """CR 608.2j."""
    you, _ = table(you="2 Swamp; Putrid Leech; hand: Doom Blade", them="")
    assert not you.can_cast("Doom Blade")


def test_that_creature_is_still_meant_when_it_is_no_longer_one(table):
    """CR 608.2k."""
    you, them = table(you="Memnite; Quick Auras; hand: Turn to Woods", them="Gentle Wall")
    you.attack("Memnite")
    them.block(("Gentle Wall", "Memnite"))
    cast(you, "Turn to Woods", at="Memnite")
    assert you.hand == ["Memnite"]


def test_a_spell_that_leaves_the_stack_goes_on_resolving(table):
    """CR 608.2m."""
    you, _ = table(you="hand: Vanishing Lesson", them="")
    cast(you, "Vanishing Lesson")
    assert (you.exile, you.hand) == (["Vanishing Lesson"], ["Plains"])
