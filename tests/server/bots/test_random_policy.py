from collections import Counter
from random import Random

import pytest

from domain.engine.prompts import (
    Action,
    ActionKind,
    Choose,
    ChooseAction,
    ChooseNumber,
    Combatant,
    Crowd,
    Declare,
    Divide,
    Option,
)
from domain.events.terms import Purpose
from server.bots.random_policy import RandomPolicy

TRIES = 3000
OPTIONS = (Option("a"), Option("b"), Option("c"))
MANA = Action(ActionKind.MANA, 20)


def shares(prompt):
    policy = RandomPolicy(Random(1))
    counts = Counter(policy.decide(prompt) for _ in range(TRIES))
    assert [fault for picks in counts if (fault := prompt.fault(picks))] == []
    return pytest.approx({picks: count / TRIES for picks, count in counts.items()}, abs=0.03)


def priority(*actions):
    return ChooseAction(actions, seat=0, purpose=Purpose.PRIORITY)


def test_it_always_plays_a_land():
    lands = Action(ActionKind.PLAY_LAND, 11), Action(ActionKind.PLAY_LAND, 12)
    assert shares(priority(Action(ActionKind.CAST, 10), *lands)) == {(1,): 0.5, (2,): 0.5}


def test_it_acts_four_times_in_five_counting_each_card_once_and_never_makes_mana():
    ways = Action(ActionKind.CAST, 10), Action(ActionKind.CAST, 10, "Overload")
    assert shares(priority(*ways, Action(ActionKind.ACTIVATE, 11), MANA)) == {(): 0.2, (0,): 0.2, (1,): 0.2, (2,): 0.4}
    assert shares(priority(MANA)) == {(): 1}


def test_it_keeps_its_hand_and_leaves_payment_triggers_and_damage_to_the_engine():
    assert shares(Choose(OPTIONS[:2], seat=0, purpose=Purpose.MULLIGAN)) == {(0,): 1}
    assert shares(ChooseAction((MANA,), seat=0, purpose=Purpose.PAYMENT)) == {(): 1}
    assert shares(Choose(OPTIONS, 3, 3, seat=0, purpose=Purpose.TRIGGER_ORDER, default=(0, 1, 2))) == {(0, 1, 2): 1}
    assert shares(Divide(OPTIONS, 4, seat=0, purpose=Purpose.COMBAT_DAMAGE, default=(1, 1, 2))) == {(1, 1, 2): 1}


def test_half_its_creatures_attack_and_never_a_planeswalker():
    prompt = Declare((Combatant(10, (30, 1)), Combatant(11, (1,))), required=(11,), seat=0, purpose=Purpose.ATTACKERS)
    assert shares(prompt) == {(0, 1, 1, 0): 0.5, (1, 0): 0.5}


def test_it_blocks_three_times_in_ten_but_not_alone_against_menace():
    blockers = Combatant(10, (20, 21)), Combatant(11, (20,))
    assert shares(Declare(blockers[:1], seat=0, purpose=Purpose.BLOCKERS)) == {(): 0.7, (0, 0): 0.15, (0, 1): 0.15}
    against_menace = Declare(blockers, (Crowd(20, 2),), seat=0, purpose=Purpose.BLOCKERS)
    assert shares(against_menace) == {(): 0.805, (0, 1): 0.15, (0, 0, 1, 0): 0.045}


def test_a_declaration_that_breaks_a_constraint_becomes_the_default():
    prompt = Declare((Combatant(10, (1,)),), not_alone=(10,), seat=0, purpose=Purpose.ATTACKERS)
    assert shares(prompt) == {(): 1}


def test_every_other_choice_is_uniform():
    third = {(0,): 1 / 3, (1,): 1 / 3, (2,): 1 / 3}
    assert shares(Choose(OPTIONS, seat=0, purpose=Purpose.TARGETS)) == third
    assert shares(ChooseNumber(0, 2, seat=0, purpose=Purpose.NUMBER)) == third
    division = Divide(OPTIONS[:2], 4, least=1, seat=0, purpose=Purpose.DIVISION)
    assert shares(division) == {(1, 3): 1 / 3, (2, 2): 1 / 3, (3, 1): 1 / 3}
