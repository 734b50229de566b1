"""Life lost this turn, postcombat main phases, and afflict. Only a namesake has the whole of Neheb's text."""

import pytest

from domain.events.combat import DamageDealt
from domain.events.terms import Step

NEHEBS = ["Neheb, the Eternal", "Namesake of Neheb"]
FLORIAN, KIRRI, GARRUK = "Florian, Voldaren Scion", "Kirri, Talented Sprout", "Garruk Wildspeaker"
BOLT = "Mountain; hand: Lightning Bolt"


@pytest.fixture(params=NEHEBS)
def neheb(request):
    return request.param


@pytest.fixture(params=[*NEHEBS, FLORIAN])
def postcombat(request):
    """Triggers at the beginning of each of your postcombat main phases."""
    return request.param


afflicts = pytest.mark.parametrize(
    ("attacker", "afflict"), [("Neheb, the Eternal", 3), ("Frontline Devastator", 2), ("Khenra Eternal", 1)]
)


def test_it_does_not_trigger_if_it_left_before_the_phase(table, postcombat):
    you, them = table(you=postcombat, them="Island; hand: Unsummon")
    you.attack(postcombat)
    table.advance_to(Step.END_COMBAT)
    them.cast("Unsummon")
    table.advance_to(Step.POSTCOMBAT_MAIN, resolve=False)
    assert them.life < 20
    assert (table.stack, you.mana) == ([], "")


def test_it_adds_mana_if_it_leaves_once_it_has_triggered(table, neheb):
    you, them = table(you=neheb, them="Island; hand: Unsummon")
    you.attack(neheb)
    table.advance_to(Step.POSTCOMBAT_MAIN, resolve=False)
    them.cast("Unsummon")
    table.resolve()
    assert you.mana == "{R}" * 4


def test_life_lost_counts_even_if_more_was_gained(table, neheb):
    you, them = table(you=f"{neheb}; Mountain; hand: Firebolt", them="2 Plains; hand: Whitesun's Passage")
    you.cast("Firebolt", at=them)
    table.resolve()
    them.cast("Whitesun's Passage")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, you.mana) == (23, "{R}{R}")


def test_florian_also_counts_life_lost_and_not_the_change_in_life(table):
    yours = f"{FLORIAN}; Mountain; hand: Firebolt; library: Island; Swamp; Forest"
    you, them = table(you=yours, them="2 Plains; hand: Whitesun's Passage")
    you.cast("Firebolt", at=them)
    them.cast("Whitesun's Passage")
    you.will("Swamp")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (you.exile, you.library[0], you.library[-1]) == (["Swamp"], "Island", "Forest")


def test_life_paid_counts_but_not_your_own_loss_nor_an_earlier_turns(table, neheb):
    you, them = table(you=f"{neheb}; Putrid Leech", them="Putrid Leech")
    for turn in (1, 3):
        you.activate("Putrid Leech")
        them.activate("Putrid Leech")
        table.advance_to(Step.POSTCOMBAT_MAIN, turn)
        assert you.mana == "{R}{R}"
        table.advance_to(Step.PRECOMBAT_MAIN, turn + 2)


def test_life_lost_before_it_entered_and_in_response_counts(table, neheb):
    you, them = table(you=f"7 Mountain; hand: {neheb}; 2 Lightning Bolt", them="")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    you.cast(neheb)
    table.advance_to(Step.POSTCOMBAT_MAIN, resolve=False)
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert you.mana == "{R}" * 6


@afflicts
def test_afflict_triggers_once_however_many_block(table, attacker, afflict):
    you, them = table(you=attacker, them="3 Wall of Omens")
    you.attack(attacker)
    them.block(*[("Wall of Omens", attacker)] * 3)
    assert table.stack == [attacker]
    table.advance_to(Step.END_COMBAT)
    assert them.life == 20 - afflict


@afflicts
def test_afflict_does_not_trigger_without_a_block(table, attacker, afflict):
    you, them = table(you=attacker, them="Wall of Omens")
    you.attack(attacker)
    them.block()
    assert (table.stack, them.life) == ([], 20)


@afflicts
def test_afflict_is_not_damage(table, attacker, afflict):
    you, them = table(you=attacker, them="Wall of Omens; 3 Plains; hand: Safe Passage")
    them.cast("Safe Passage")
    you.attack(attacker)
    them.block(("Wall of Omens", attacker))
    table.advance_to(Step.END_COMBAT)
    assert (them.life, table.events(DamageDealt)) == (20 - afflict, [])


@afflicts
@pytest.mark.parametrize("blocker", ["Vampire Nighthawk", "Knight of Meadowgrain"])
def test_afflict_kills_before_a_blocker_with_lifelink_can_help(table, attacker, afflict, blocker):
    you, them = table(you=attacker, them=blocker, life=afflict)
    you.attack(attacker)
    them.block((blocker, attacker))
    with table.ending():
        table.resolve()
    assert (table.state.winners, table.state.step, table.events(DamageDealt)) == (
        (you.seat,),
        Step.DECLARE_BLOCKERS,
        [],
    )


@afflicts
def test_afflict_takes_life_though_the_attacker_is_exiled_in_response(table, attacker, afflict):
    you, them = table(you=attacker, them="Wall of Omens; Plains; hand: Swords to Plowshares")
    you.attack(attacker)
    them.block(("Wall of Omens", attacker))
    them.cast("Swords to Plowshares", at=attacker)
    table.resolve()
    assert (you.exile, them.life) == ([attacker], 20 - afflict)


def test_it_triggers_in_your_turn_though_nothing_attacked(table, postcombat):
    table(you=postcombat, them="")
    table.advance_to(Step.POSTCOMBAT_MAIN, resolve=False)
    assert table.stack == [postcombat]
    table.advance_to(Step.POSTCOMBAT_MAIN, turn=2, resolve=False)
    assert table.stack == []


@pytest.mark.parametrize("answer", ["Nimble Obstructionist", "Stifle"])
def test_the_mana_trigger_uses_the_stack_and_can_be_countered(table, neheb, answer):
    you, them = table(you=neheb, them=f"3 Island; hand: {answer}")
    you.attack(neheb)
    table.advance_to(Step.POSTCOMBAT_MAIN, resolve=False)
    assert (table.stack, you.mana) == ([neheb], "")
    them.cast(answer) if answer == "Stifle" else them.activate(answer, "Draw")
    table.resolve()
    assert (you.mana, them.graveyard) == ("", [answer])


def test_stifle_counters_an_activated_ability_but_not_a_spell_or_a_mana_ability(table):
    you, them = table(you="Prodigal Pyromancer; Forest; Mana Flare; hand: Grizzly Bears", them="Island; hand: Stifle")
    you.cast("Grizzly Bears")
    assert not them.can_cast("Stifle")
    table.resolve()
    you.activate("Prodigal Pyromancer", at=them)
    them.cast("Stifle")
    table.resolve()
    assert (them.life, you["Prodigal Pyromancer"].tapped) == (20, True)


def test_it_triggers_in_every_main_phase_after_the_first(table, neheb):
    you, _ = table(you=f"{neheb}; Aggravated Assault; Mountain", them="")
    for lost in (4, 8, 12):
        you.attack(neheb)
        table.advance_to(Step.POSTCOMBAT_MAIN)
        assert (table.state.turn, you.mana) == (1, "{R}" * lost)
        you.activate("Aggravated Assault")


def test_each_postcombat_main_phase_is_more_than_the_second_main_phase(table):
    yours = f"{KIRRI}; Cautious Survivor; 4 Mountain; hand: Relentless Assault; graveyard: 3 Forest"
    you, _ = table(you=yours, them="")
    you.cast("Relentless Assault")
    you.attack("Cautious Survivor")
    for lands in (1, 2):
        table.advance_to(Step.POSTCOMBAT_MAIN)
        assert (table.state.turn, you.hand, you.life) == (1, ["Forest"] * lands, 22)


@pytest.mark.parametrize("concedes", [False, True])
def test_life_lost_by_a_player_who_has_left_counts(table, neheb, concedes):
    you, them, third = table(you=f"{neheb}; Thermo-Alchemist; {BOLT}", them="", third="", life=9 if concedes else 4)
    you.activate("Thermo-Alchemist")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    if concedes:
        them.concede()
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.state.lost, third.state.lost, you.mana) == (True, False, "{R}" * 5)


def test_cryptborn_horror_also_counts_the_damage_to_a_player_who_has_left(table):
    you, them, _ = table(you="4 Mountain; hand: Lightning Bolt; Cryptborn Horror", them="", third="", life=1)
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    you.cast("Cryptborn Horror")
    table.resolve()
    assert you.size("Cryptborn Horror") == "3/3"


def test_combat_and_other_damage_to_a_player_is_life_lost(table, neheb):
    you, them = table(you=f"{neheb}; {BOLT}", them="")
    you.cast("Lightning Bolt", at=them)
    you.attack(neheb)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, you.mana) == (13, "{R}" * 7)


def test_damage_that_has_infect_or_hits_a_planeswalker_is_not_life_lost(table, neheb):
    you, them = table(you=f"{neheb}; Glistener Elf; {BOLT}", them=GARRUK)
    you.cast("Lightning Bolt", at=GARRUK)
    you.attack("Glistener Elf", at=them)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.state.counters, them.graveyard, you.mana) == ({"poison": 1}, [GARRUK], "")


@afflicts
@pytest.mark.parametrize("removed", [False, True])
def test_the_controller_of_an_attacked_planeswalker_is_afflicted(table, attacker, afflict, removed):
    you, them, third = table(you=f"{attacker}; {BOLT}", them="Wall of Omens", third=f"{GARRUK}; Wall of Omens")
    you.attack(attacker, at=GARRUK)
    third.block(("Wall of Omens", attacker))
    if removed:
        you.cast("Lightning Bolt", at=GARRUK)
    table.resolve()
    assert (you.life, them.life, third.life) == (20, 20, 20 - afflict)


@afflicts
def test_the_protector_of_an_attacked_battle_is_afflicted(table, attacker, afflict):
    yours = f"{attacker}; 4 Swamp; hand: Invasion of Innistrad"
    you, them, third = table(you=yours, them="Wall of Omens; Hill Giant", third="Wall of Omens")
    you.cast("Invasion of Innistrad", third, "Hill Giant")
    table.resolve()
    you.attack(attacker, at="Invasion of Innistrad")
    third.block(("Wall of Omens", attacker))
    table.resolve()
    assert (you.life, them.life, third.life) == (20, 20, 20 - afflict)
