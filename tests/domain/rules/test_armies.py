"""The work of a turn follows the size of an army, and not its square. Work is counted in calls, never in time."""

import cProfile
from random import Random

import pytest

from domain.events.by_hand import Tokens
from domain.events.inputs import ByHand
from domain.events.objects import CharacteristicsChanged
from domain.events.terms import Purpose
from domain.rules.combat.evasion import why_not_block
from server.bots.policy import Policy


def growth(work):
    """How many times the calls go up when the size does fourfold. The first run only compiles the cards."""

    def calls(size):
        with cProfile.Profile() as profile:
            work(size)
        return sum(entry.callcount for entry in profile.getstats())

    work(2)
    return calls(160) / calls(40)


def all_in(table):
    """Everything attacks, and is blocked by one creature."""
    while table.state.turn == 1:
        if table.prompt.purpose in (Purpose.ATTACKERS, Purpose.BLOCKERS):
            rows = enumerate(table.prompt.combatants)
            table.answer([pick for row, each in rows for pick in (row, row % len(each.candidates))])
        else:
            table.decide()


@pytest.mark.parametrize(
    "creature",
    [
        *(
            "Llanowar Elves",
            "Doomed Traveler",
            "Devoted Retainer",
            "Woodland Changeling",
            "Gravecrawler",
            "Serra Angel",
        ),
        *("Furtive Homunculus", "White Knight", "Bladetusk Boar", "Dutiful Hound"),
    ],
)
def test_a_combat_between_armies(table, creature):
    def fight(size):
        table(you=f"{size} {creature}", them=f"{size} {creature}", life=1000)
        all_in(table)

    assert growth(fight) < 5


def test_an_army_in_which_each_counts_its_kin(table):
    def muster(size):
        you, _ = table(you="Coat of Arms", them="")
        table.apply(ByHand(you.seat, Tokens(size, type_line="Creature - Elf", power=1, toughness=1), (you.seat,)))

    assert growth(muster) < 5


def test_an_army_in_which_each_strengthens_all_takes_work_for_each_pair_and_no_more(table):
    def rally(size):
        (you, _), count = table(you="Goldnight Commander; Hill Giant", them=""), 1 + size // 3
        table.apply(ByHand(you.seat, Tokens(count, type_line="Creature - Elf", power=1, toughness=1), (you.seat,)))
        table.resolve()
        assert {obj.now.power - count for obj in you.objects("battlefield")} == {1, 2, 3}

    assert growth(rally) < 4 * 4


def test_creatures_that_share_a_count_each_get_their_own_answer(table):
    army = "Coat of Arms; 10 Llanowar Elves; 3 Hill Giant; Woodland Changeling; Goldnight Commander; 2 Plains"
    you, _ = table(you=f"{army}; hand: Raise the Alarm", them="2 Llanowar Elves; Serra Angel")
    you.cast("Raise the Alarm")
    table.resolve()
    creatures = [obj for obj in map(table.state.object, table.state.battlefield) if obj.is_creature]
    assert {(obj.controller, obj.now.name, obj.now.power) for obj in creatures} == {
        (0, "Llanowar Elves", 1 + 12 + 2),
        (0, "Hill Giant", 3 + 3 + 2),
        (0, "Woodland Changeling", 2 + 19 + 2),
        (0, "Goldnight Commander", 2 + 3 + 2),
        (0, "Soldier Token", 1 + 3 + 2),
        (1, "Llanowar Elves", 1 + 12),
        (1, "Serra Angel", 4 + 1),
    }


def test_an_army_with_the_same_counters_takes_one_entry_in_the_log(table):
    you, _ = table(you="Cathars' Crusade; 30 Llanowar Elves; 2 Plains; hand: Raise the Alarm", them="")
    you.cast("Raise the Alarm")
    table.resolve()
    assert sorted(len(change.objects) for change in table.events(CharacteristicsChanged)[-1].changes) == [2, 30]


def test_finding_which_of_an_armys_abilities_have_a_target(table):
    assert growth(lambda size: table(you=f"{size} Prodigal Pyromancer", them=f"{size} Llanowar Elves")) < 5


@pytest.mark.parametrize("creature", ["Atog", "Avenging Archer"])
def test_an_army_whose_abilities_find_nothing_to_use(table, creature):
    assert growth(lambda size: table(you=f"{3 * size} {creature}", them="")) < 5


def test_a_crowded_board_is_searched_again_after_each_change(table):
    you, _ = table(you="120 Hill Giant; 2 Avenging Archer; Llanowar Elves; Prodigal Pyromancer", them="")

    def able():
        return sorted(table.state.name(action.object) for action in table.prompt.actions if action.kind == "activate")

    assert able() == ["Prodigal Pyromancer"]
    you.activate("Prodigal Pyromancer", at=you)
    assert able() == ["Avenging Archer"] * 2


def test_an_army_blocks_a_creature_that_all_must_block(table):
    def fight(size):
        table(you=f"{size} Hill Giant; Prized Unicorn", them=f"{size} Llanowar Elves", life=1000)
        all_in(table)

    assert growth(fight) < 5


@pytest.mark.parametrize("bot", [0, 1])
def test_a_bots_attacks_and_blocks(table, bot):
    def fight(size):
        table(you=f"{size} Hill Giant", them=f"{size} Llanowar Elves", life=size)
        while table.prompt and table.state.turn == 1:
            if table.prompt.seat == bot and table.prompt.purpose is not Purpose.PRIORITY:
                table.answer(Policy.FAST.bot(bot, Random(0)).answer(table.engine))
            elif table.prompt.purpose is Purpose.ATTACKERS:
                table.answer([pick for row in range(size) for pick in (row, 0)])
            else:
                table.decide()

    assert growth(fight) < 5


def test_blockers_that_are_judged_together_get_what_each_would_alone(table):
    mixed = (
        "2 Llanowar Elves; Hill Giant; Serra Angel; Giant Spider; Severed Legion; Bladetusk Boar; Furtive Homunculus; "
        "Soltari Foot Soldier; Shu Cavalry; White Knight; Wandering Wolf; Juggernaut; Bog Wraith; Carrion Feeder; Swamp"
    )
    you, them = table(you=mixed, them=f"{mixed}; Wall of Omens", life=100)
    you.attack(*you.possible_attackers())
    them.possible_blockers()
    state = table.state
    offered = {(row.creature, attacker) for row in table.prompt.combatants for attacker in row.candidates}
    assert offered == {
        (blocker.id, attacker)
        for blocker in them.objects("battlefield")
        for attacker in state.attackers
        if blocker.is_creature and not why_not_block(table.engine.game, blocker, state.objects[attacker])
    }
    assert len({row.candidates for row in table.prompt.combatants}) > 6
