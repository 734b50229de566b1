from domain.events.terms import Step
from domain.events.turn import StepBegan


def steps(table):
    return [began.step for began in table.state.this_turn(StepBegan)]


def test_a_turn_with_no_attack_skips_blockers_and_damage(table):
    table(you="", them="")
    table.advance_to(Step.END, turn=2)
    assert " ".join(steps(table)) == (
        "untap upkeep draw precombat_main begin_combat declare_attackers end_combat postcombat_main end"
    )


def test_the_starting_player_of_two_skips_their_first_draw(table):
    you, them = table(you="", them="")
    table.next_turn()
    assert (len(you.hand), len(them.hand)) == (0, 1)


def test_nobody_skips_a_draw_with_three_players(table):
    you, _, _ = table(you="", them="", third="")
    assert len(you.hand) == 1


def test_only_the_active_player_untaps(table):
    you, them = table(you="tapped Plains", them="tapped Swamp")
    assert not you["Plains"].tapped
    assert them["Swamp"].tapped


def test_cleanup_discards_to_seven_and_removes_damage_and_effects(table):
    you, _ = table(you="Shivan Dragon; 2 Mountain; hand: Lightning Bolt; 7 Plains; Island", them="")
    you.cast("Lightning Bolt", at="Shivan Dragon")
    you.activate("Shivan Dragon")
    table.resolve()
    assert (you.size("Shivan Dragon"), you["Shivan Dragon"].damage) == ("6/5", 3)
    you.will("Island")
    table.next_turn()
    assert (you.size("Shivan Dragon"), you["Shivan Dragon"].damage) == ("5/5", 0)
    assert you.graveyard == ["Lightning Bolt", "Island"]


def test_mana_empties_as_a_step_ends(table):
    you, _ = table(you="Mountain", them="")
    you.activate("Mountain")
    assert you.mana == "{R}"
    table.advance_to(Step.BEGIN_COMBAT)
    assert you.mana == ""


def test_one_land_a_turn(table):
    you, _ = table(you="hand: 2 Forest", them="")
    you.play("Forest")
    assert [action.kind for action in you.actions()] == ["mana"]


def test_first_strike_adds_a_damage_step(table):
    you, them = table(you="Fencing Ace; Serra Angel", them="Llanowar Elves")
    you.attack("Fencing Ace", "Serra Angel")
    them.block(("Llanowar Elves", "Fencing Ace"))
    table.advance_to(Step.FIRST_STRIKE_DAMAGE)
    assert (them.life, them.graveyard) == (20, ["Llanowar Elves"])
    table.advance_to(Step.END_COMBAT)
    assert (them.life, you.graveyard) == (16, [])
