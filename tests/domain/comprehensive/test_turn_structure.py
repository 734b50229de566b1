"""CR 500-514."""

import pytest

from domain.events.terms import Purpose, Step
from tests.domain.comprehensive.workbench import cast, newest, use


def test_until_end_of_combat_lasts_through_that_step(table):
    """CR 500.5a, 511.2."""
    you, _ = table(you="Combat Statue", them="", step=Step.BEGIN_COMBAT)
    you.activate("Combat Statue")
    table.advance_to(Step.END_COMBAT)
    assert you["Combat Statue"].is_creature
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert not you["Combat Statue"].is_creature


def test_a_trigger_of_the_untap_step_is_ordered_with_those_of_the_upkeep(table):
    """CR 502.4, 503.1a."""
    table(you="", them="tapped Waking Page; Phyrexian Arena")
    table.run(lambda: table.prompt.purpose is Purpose.TRIGGER_ORDER)
    assert (table.state.turn, table.state.step, len(table.prompt.options)) == (2, Step.UPKEEP, 2)


def test_after_their_upkeep_begins_with_the_draw_step(table):
    """CR 503.2."""
    _, them = table(you="", them="hand: After Upkeep", step=Step.UPKEEP)
    assert not them.can_cast("After Upkeep")
    table.advance_to(Step.PRECOMBAT_MAIN)
    assert them.can_cast("After Upkeep")


def test_an_added_main_phase_is_not_precombat(table):
    """CR 505.1a, 505.4."""
    you, _ = table(you="3 Plains; 4 Mountain; hand: History of Benalia; Relentless Assault", them="")
    cast(you, "History of Benalia")
    cast(you, "Relentless Assault")
    table.advance_to(Step.END)
    assert you["History of Benalia"].counters == {"lore": 1}


def test_a_battle_that_is_a_creature_cannot_attack(table):
    """CR 506.3, 508.1a."""
    you, _ = table(you="Workbench; March of the Machines; Fervor; Memnite; 2 Plains; hand: Costly Siege", them="")
    cast(you, "Costly Siege")
    use(you, "becomes an artifact", at="Costly Siege")
    assert you["Costly Siege"].is_creature
    assert you.possible_attackers() == ["Memnite"]


def test_only_a_creature_enters_attacking(table):
    """CR 506.3a."""
    you, _ = table(you="Second Workbench", them="", step=Step.DECLARE_ATTACKERS)
    use(you, "Treasure")
    assert (newest(you).now.name, table.state.attackers) == ("Treasure Token", [])


def test_a_creature_that_enters_under_a_defenders_control_is_not_attacking(table):
    """CR 506.3b."""
    you, them = table(you="Hanweir Garrison", them="Workbench")
    use(them, "under your control instead")
    you.attack("Hanweir Garrison")
    table.resolve()
    assert len(them.battlefield) == 3
    assert len(table.state.attackers) == 1


def test_a_creature_does_not_enter_attacking_a_player_who_has_left(table):
    """CR 506.3c."""
    you, _, third = table(you="Grudging Raider", them="", third="")
    you.attack("Grudging Raider", at=third)
    third.concede()
    table.resolve()
    assert (newest(you).now.name, newest(you).attacking) == ("Human Token", None)


def test_an_attacker_that_regenerates_leaves_combat_and_was_still_dealt_the_damage(table):
    """CR 506.4, 614.8."""
    you, them = table(you="Workbench; Scarred Fungus", them="")
    use(you, "Regenerate")
    you.attack("Scarred Fungus")
    use(you, "deals 1", at="Scarred Fungus")
    table.advance_to(Step.END_COMBAT)
    assert (you.life, them.life, you.graveyard) == (21, 20, [])


def test_a_planeswalker_that_was_something_else_for_a_moment_is_no_longer_attacked(table):
    """CR 506.4."""
    you, them = table(you="Workbench; Memnite; Quick Auras; hand: Turn to Woods", them="Practice Walker")
    you.attack("Memnite", at="Practice Walker")
    cast(you, "Turn to Woods", at="Practice Walker")
    use(you, "Destroy target", at="Turn to Woods")
    table.advance_to(Step.END_COMBAT)
    assert them["Practice Walker"].counters == {"loyalty": 5}


def test_a_planeswalker_that_changed_hands_and_came_back_is_no_longer_attacked(table):
    """CR 506.4."""
    you, them = table(you="Workbench; Memnite", them="Workbench; Practice Walker")
    you.attack("Memnite", at="Practice Walker")
    for player in (you, them):
        use(player, "control of target permanent", at="Practice Walker")
    table.advance_to(Step.END_COMBAT)
    assert them["Practice Walker"].counters == {"loyalty": 5}


def test_a_restriction_that_comes_too_late_leaves_an_attacker_in_combat(table):
    """CR 506.4a."""
    you, them = table(you="Memnite; Quick Auras; 2 Plains; hand: Pacifism", them="")
    you.attack("Memnite")
    cast(you, "Pacifism")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 19


def test_a_creature_no_longer_attacks_a_planeswalker_that_has_left(table):
    """CR 506.4c."""
    you, them = table(you="Workbench; Memnite", them="Practice Walker; Border Snare")
    you.attack("Memnite", at="Practice Walker")
    assert them.can_activate("Border Snare")
    use(you, "Destroy target", at="Practice Walker")
    assert you["Memnite"].attacking
    assert not them.can_activate("Border Snare")


def test_a_creature_attacks_alone_even_if_others_enter_attacking(table):
    """CR 506.5."""
    you, them = table(you="Akrasan Squire; Hanweir Garrison", them="")
    you.attack("Hanweir Garrison")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 15


def test_before_combat_damage_ends_with_the_declare_attackers_step_if_nobody_attacks(table):
    """CR 506.7e."""
    you, _ = table(you="hand: Early Trick", them="", step=Step.DECLARE_ATTACKERS)
    assert you.can_cast("Early Trick")
    table.advance_to(Step.END_COMBAT)
    assert not you.can_cast("Early Trick")


def test_before_combat_damage_ends_with_the_first_main_phase_if_combat_is_skipped(table):
    """CR 506.7e."""
    you, _ = table(you="Workbench; hand: Early Trick", them="")
    use(you, "next combat", at=you)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert not you.can_cast("Early Trick")


@pytest.mark.parametrize("attackers", [["Memnite"], []])
def test_after_blockers_are_declared_needs_a_declare_blockers_step(table, attackers):
    """CR 506.7f."""
    you, _ = table(you="Memnite; hand: Late Trick", them="")
    you.attack(*attackers)
    table.advance_to(Step.END_COMBAT)
    assert you.can_cast("Late Trick") == bool(attackers)


def test_a_creature_that_must_attack_this_turn_does_so_in_each_combat(table):
    """CR 508.1d."""
    you, them = table(you="Workbench; Serra Angel; 4 Mountain; hand: Relentless Assault", them="")
    use(you, "attacks this turn")
    cast(you, "Relentless Assault")
    table.advance_to(Step.END)
    assert them.life == 12


def test_a_creature_need_not_attack_if_that_has_a_cost(table):
    """CR 508.1d."""
    you, _ = table(you="2 Plains; Juggernaut", them="Ghostly Prison")
    assert you.possible_attackers()
    assert not table.prompt.fault(())


def test_an_attack_triggers_once_and_by_what_the_attackers_then_were(table):
    """CR 508.2a, 508.3d."""
    you, _ = table(you="Workbench; Attack Bell; Memnite; Ornithopter", them="")
    you.attack("Memnite", "Ornithopter")
    use(you, "becomes white", at="Memnite")
    table.resolve()
    assert you.life == 21


def test_attacking_a_planeswalker_is_not_attacking_its_controller(table):
    """CR 508.3a."""
    you, _ = table(you="Memnite", them="Border Toll; Practice Walker")
    you.attack("Memnite", at="Practice Walker")
    assert table.stack == []


def test_being_attacked_triggers_once(table):
    """CR 508.3b."""
    you, them = table(you="Memnite; Grizzly Bears", them="Watched Walls")
    you.attack("Memnite", "Grizzly Bears")
    table.resolve()
    assert them.life == 21


def test_a_creature_that_enters_attacking_pays_no_tax_and_triggers_nothing(table):
    """CR 508.4c, 508.3a."""
    you, them = table(you="Hanweir Garrison; 2 Plains", them="Ghostly Prison; Border Toll")
    you.will(True)
    you.attack("Hanweir Garrison")
    table.advance_to(Step.END_COMBAT)
    assert (you.life, them.life) == (19, 16)


def test_the_defending_player_is_whom_the_creature_attacked_before_it_left_combat(table):
    """CR 508.5."""
    you, them, third = table(you="Workbench; Ulamog's Crusher", them="2 Plains", third="2 Plains")
    you.attack("Ulamog's Crusher", at=third)
    use(you, "from combat")
    table.resolve()
    assert (len(them.battlefield), third.battlefield) == (2, [])


def test_the_steps_go_on_once_an_attacker_has_been_declared(table):
    """CR 508.8."""
    you, _ = table(you="Workbench; Memnite", them="")
    you.attack("Memnite")
    use(you, "Destroy all")
    table.advance_to(Step.COMBAT_DAMAGE)
    assert table.state.turn == 1


def test_a_creature_that_enters_attacking_keeps_the_steps_from_being_skipped(table):
    """CR 508.8."""
    you, them = table(you="Second Workbench", them="", step=Step.DECLARE_ATTACKERS)
    use(you, "Human")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 19


def test_a_creature_that_must_block_a_menace_brings_a_second_blocker(table):
    """CR 509.1c."""
    you, them = table(you="Boggart Brute", them="Dutiful Hound; Memnite")
    you.attack("Boggart Brute")
    them.possible_blockers()
    assert table.prompt.fault(())
    assert len(table.prompt.pairs(table.prompt.default)) == 2


def test_blocks_triggers_once_and_blocks_a_creature_triggers_for_each(table):
    """CR 509.3a-b."""
    you, them = table(you="Memnite; Grizzly Bears", them="Tallying Wall")
    you.attack("Memnite", "Grizzly Bears")
    them.block(("Tallying Wall", "Memnite"), ("Tallying Wall", "Grizzly Bears"))
    table.resolve()
    assert them.life == 41


@pytest.mark.parametrize(
    ("words", "life"), [(["becomes blocked"], 21), (["Saproling"], 31), (["Saproling", "Saproling"], 41)]
)
def test_becoming_blocked_triggers_once_and_for_each_creature_that_blocks(table, words, life):
    """CR 509.3c-d."""
    you, them = table(you="Tallying Ox", them="Workbench")
    you.attack("Tallying Ox")
    table.advance_to(Step.DECLARE_BLOCKERS)
    for each in words:
        use(them, each)
    table.resolve()
    assert you.life == life


@pytest.mark.parametrize(("early", "life"), [(True, 21), (False, 20)])
def test_a_blocker_that_changes_later_triggers_nothing(table, early, life):
    """CR 509.3f."""
    you, them = table(you="Workbench; White Watcher", them="Memnite")
    if early:
        use(you, "becomes white", at="Memnite")
    you.attack("White Watcher")
    them.block(("Memnite", "White Watcher"))
    use(you, "becomes white", at="Memnite")
    table.resolve()
    assert you.life == life


def test_a_creature_that_entered_attacking_is_not_blocked(table):
    """CR 509.3g."""
    you, _ = table(you="Attack Bell; Hanweir Garrison", them="")
    you.attack("Hanweir Garrison")
    table.advance_to(Step.DECLARE_BLOCKERS)
    assert you.life == 321


def test_a_creature_that_enters_blocking_ignores_evasion(table):
    """CR 509.4b."""
    you, them = table(you="Serra Angel", them="Workbench")
    you.attack("Serra Angel")
    table.advance_to(Step.DECLARE_BLOCKERS)
    use(them, "Saproling")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 20


def test_a_negative_power_assigns_no_damage(table):
    """CR 510.1a."""
    you, them = table(you="Workbench; Vampire Nighthawk", them="")
    use(you, "-5/-0")
    you.attack("Vampire Nighthawk")
    table.advance_to(Step.END_COMBAT)
    assert (you.life, them.life) == (20, 20)


def test_a_blocker_divides_its_damage_among_the_attackers(table):
    """CR 510.1d."""
    you, them = table(you="Memnite; Llanowar Elves", them="Palace Guard")
    you.attack("Memnite", "Llanowar Elves")
    them.block(("Palace Guard", "Memnite"), ("Palace Guard", "Llanowar Elves"))
    them.will((0, 1))
    table.advance_to(Step.END_COMBAT)
    assert you.graveyard == ["Llanowar Elves"]


def test_a_creature_that_gains_first_strike_too_late_still_deals_damage(table):
    """CR 510.4."""
    you, them = table(you="Workbench; White Knight; Memnite", them="")
    you.attack("White Knight", "Memnite")
    table.advance_to(Step.FIRST_STRIKE_DAMAGE)
    use(you, "first strike", at="Memnite")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 17


def test_damage_is_removed_from_a_permanent_that_is_phased_out(table):
    """CR 514.2."""
    you, them = table(you="Workbench", them="Hill Giant")
    use(you, "deals 1", at="Hill Giant")
    use(you, "phases out", at="Hill Giant")
    table.next_turn()
    assert them["Hill Giant"].damage == 0
