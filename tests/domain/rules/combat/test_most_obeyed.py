"""The search for the most requirements that can be obeyed (CR 508.1d, 509.1c)."""

from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from domain.engine.prompts import Combatant, Crowd, Declare, Quota
from domain.events.terms import Purpose
from domain.rules.combat.most_obeyed import most_obeyed


def declare(combatants, **fields):
    return Declare(tuple(combatants), seat=0, purpose=Purpose.BLOCKERS, **fields)


def obeys(prompt, picks):
    return sum(quota.is_met(prompt.pairs(picks)) for quota in prompt.requirements)


def most_of_all(prompt):
    rows = [[(), *((row, pick) for pick in range(len(it.candidates)))] for row, it in enumerate(prompt.combatants)]
    every = (sum(pairs, ()) for pairs in product(*rows))
    return max(obeys(prompt, picks) for picks in every if not prompt.fault(picks))


def random_prompt(rng):
    creatures, foes = range(10, 10 + rng.randint(1, 4)), range(20, 20 + rng.randint(1, 3))

    def some(among):
        return tuple(sorted(rng.sample(among, rng.randint(1, len(among)))))

    def given():
        return some(creatures) if rng.random() < 0.3 else ()

    rows = [Combatant(id, some(foes)) for id in creatures]
    rows += rows[-1:] * rng.randint(0, 1)
    company = [Quota(some(creatures), tuple(foes), rng.randint(1, 2), given=some(creatures))]
    limit = [Quota(some(creatures), some(foes), most=rng.randint(1, 2), given=given())]
    requirements = [
        Quota(some(creatures), some(foes), rng.choice((1, 1, 2)), rng.choice((None, None, 2)), given())
        for _ in range(rng.randint(1, 6))
    ]
    return declare(
        rows,
        crowds=tuple(Crowd(foe, *rng.choice(((2, None), (1, 1), (3, None)))) for foe in foes if rng.random() < 0.4),
        not_alone=given(),
        restrictions=tuple(company * rng.randint(0, 1) + limit * rng.randint(0, 1)),
        requirements=tuple(requirements),
    )


def test_it_finds_as_many_as_trying_every_declaration_does():
    for seed in range(400):
        prompt = random_prompt(Random(seed))
        most = most_of_all(prompt)
        found, picks = most_obeyed(prompt, lambda *_: True)
        assert (found, obeys(prompt, picks), replace(prompt, obeyed=found).fault(picks)) == (most, most, None), seed


@pytest.mark.parametrize(
    ("blockers", "attackers", "crowd", "must_block", "most"),
    [
        (25, 20, (2, None), False, 12),
        (25, 20, (2, None), True, 37),
        (12, 5, (1, 1), True, 10),
        (20, 9, (3, None), True, 26),
    ],
)
def test_a_large_board_where_every_attacker_must_be_blocked(blockers, attackers, crowd, must_block, most):
    creatures, foes = tuple(range(100, 100 + blockers)), tuple(range(200, 200 + attackers))
    each_blocks = [Quota((id,), foes, 1) for id in creatures] * must_block
    prompt = declare(
        [Combatant(id, foes) for id in creatures],
        crowds=tuple(Crowd(foe, *crowd) for foe in foes),
        requirements=(*each_blocks, *(Quota(creatures, (foe,), 1) for foe in foes)),
    )
    found, picks = most_obeyed(prompt, lambda *_: True)
    assert (found, obeys(prompt, picks), prompt.fault(picks)) == (most, most, None)


def test_the_only_blocker_with_reach_is_kept_for_the_flier_that_must_be_blocked(table):
    you, them = table(you="Gaea's Protector; Soaring Bait", them="Giant Spider; Grizzly Bears")
    you.attack("Gaea's Protector", "Soaring Bait")
    them.possible_blockers()
    assert table.prompt.fault((0, 0)) is not None
    them.block(("Giant Spider", "Soaring Bait"), ("Grizzly Bears", "Gaea's Protector"))


def test_like_foes_do_not_change_what_it_finds():
    for seed in range(150):
        rng, creatures, foes = Random(seed), (10, 11, 12, 13), (20, 21, 22)
        rows = [Combatant(id, rng.choice((foes, foes, foes[:2], foes[2:]))) for id in creatures]
        rows += rows[:1] * rng.randint(0, 1)
        crowd = rng.choice(((2, None), (1, 1), (3, None)))
        lures = [Quota((id,), (foe,), 1) for foe in foes[: rng.randint(0, 2)] for id in creatures[:2]]
        prompt = declare(
            rows,
            crowds=tuple(Crowd(foe, *crowd) for foe in foes[rng.randint(0, 3) :]),
            requirements=(*lures, *(Quota(creatures, (foe,), 1) for foe in foes)),
        )
        assert most_obeyed(prompt, lambda *_: True)[0] == most_of_all(prompt), seed


def test_a_large_board_where_the_first_blockers_must_be_kept_for_fliers():
    creatures, foes = tuple(range(100, 120)), tuple(range(200, 216))
    ground = foes[:10]
    prompt = declare(
        [Combatant(id, foes if id < 106 else ground) for id in creatures],
        crowds=tuple(Crowd(foe, 2) for foe in ground[6:]),
        requirements=tuple(Quota(creatures, (foe,), 1) for foe in foes),
    )
    found, picks = most_obeyed(prompt, lambda *_: True)
    assert (found, obeys(prompt, picks), prompt.fault(picks)) == (16, 16, None)


def test_a_creature_that_can_block_any_number_leaves_out_only_those_with_menace():
    foes = tuple(range(200, 216))
    prompt = declare(
        [Combatant(100, foes)] * len(foes),
        crowds=tuple(Crowd(foe, 2) for foe in foes[:8]),
        requirements=tuple(Quota((100,), (foe,), 1) for foe in foes),
    )
    assert most_obeyed(prompt, lambda *_: True)[0] == 8
