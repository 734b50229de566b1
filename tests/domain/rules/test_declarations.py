"""Restrictions, requirements and costs that bear on a whole declaration, and bands (CR 508.1, 509.1, 702.22)."""

import pytest

from domain.engine.engine import Refused
from domain.events.terms import Purpose, Step
from server.bots.bot import legal_declaration


def test_a_limit_leaves_room_only_for_a_creature_that_must_attack(table):
    you, _ = table(you="2 Eager Raider; Grizzly Bears", them="Narrow Bridge")
    for attackers in (["Eager Raider"] * 2, ["Grizzly Bears"], []):
        with pytest.raises(Refused):
            you.attack(*attackers)
    you.attack("Eager Raider")
    assert len(table.state.attackers) == 1


def test_the_search_finds_the_requirements_on_a_board_too_large_to_try_everything(table):
    you, _ = table(you="Mob Rule Banner; Eager Raider; 12 Grizzly Bears", them="")
    you.possible_attackers()
    assert len(table.prompt.pairs(table.prompt.default)) == 13


def test_a_bot_keeps_as_much_of_its_attack_as_a_limit_allows(table):
    you, _ = table(you="3 Grizzly Bears", them="Narrow Bridge")
    you.possible_attackers()
    assert legal_declaration(table.prompt, (0, 0, 1, 0, 2, 0)) == (0, 0)


def test_a_creature_can_need_company(table):
    you, _ = table(you="Timid Raider; Grizzly Bears; Serra Angel", them="")
    with pytest.raises(Refused):
        you.attack("Timid Raider", "Grizzly Bears")
    you.attack("Timid Raider", "Serra Angel")
    assert len(table.state.attackers) == 2


def test_either_nobody_attacks_or_all_do(table):
    you, _ = table(you="Mob Rule Banner; Grizzly Bears; Serra Angel", them="")
    with pytest.raises(Refused):
        you.attack("Grizzly Bears")
    assert table.prompt.fault(()) is None


@pytest.mark.parametrize(("attacker", "legal"), [("Duel Seeker", [1]), ("Vast Kraken", [0, 3])])
def test_an_attacker_can_demand_a_number_of_blockers(table, attacker, legal):
    you, them = table(you=attacker, them="3 Grizzly Bears")
    you.attack(attacker)
    them.possible_blockers()
    assert [count for count in range(4) if not table.prompt.fault((0, 0, 1, 0, 2, 0)[: 2 * count])] == legal


def test_costs_to_attack_need_not_be_generic_mana(table):
    you, _ = table(you="Hungry Drake; Forest", them="Blood Toll Gate")
    you.will(True).attack("Hungry Drake")
    assert (you.life, you.graveyard, len(table.state.attackers)) == (18, ["Forest"], 1)


def test_evasion_can_be_overlooked(table):
    you, them = table(you="Serra Angel; Band Leader; Bog Sneak", them="Swamp; Dried Marsh; Dragon Watcher")
    you.attack("Serra Angel", "Band Leader", "Bog Sneak")
    them.possible_blockers()
    assert [table.state.name(id) for id in table.prompt.combatants[0].candidates] == ["Serra Angel", "Bog Sneak"]


def test_another_player_can_choose_the_blocks(table):
    you, them = table(you="Serra Angel; hand: Battle Planner", them="Band Leader")
    you.cast("Battle Planner")
    you.attack("Serra Angel")
    you.block(("Band Leader", "Serra Angel"))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.graveyard == ["Band Leader"]


def test_a_band_is_blocked_as_one_and_its_controller_divides_the_damage(table):
    you, them = table(you="Band Leader; Grizzly Bears; Serra Angel", them="Grizzly Bears")
    you.will(["Band Leader"], ["Grizzly Bears"]).attack("Band Leader", "Grizzly Bears", "Serra Angel")
    them.block(("Grizzly Bears", "Grizzly Bears"))
    table.run(lambda: table.prompt.purpose is Purpose.COMBAT_DAMAGE)
    assert table.prompt.seat == you.seat
    you.will((0, 2))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, you.graveyard, them.graveyard) == (16, ["Grizzly Bears"], ["Grizzly Bears"])
    assert not you["Band Leader"].band


def test_blockers_that_band_with_each_other_divide_the_attackers_damage(table):
    you, them = table(you="Grizzly Bears", them="Pack Den; 2 Grizzly Bears")
    you.attack("Grizzly Bears")
    them.block(("Grizzly Bears", None), ("Grizzly Bears", None))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (you.graveyard, them.graveyard) == (["Grizzly Bears"], [])
