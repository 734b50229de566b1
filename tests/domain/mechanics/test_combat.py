import pytest

from domain.engine.engine import Refused
from domain.events.terms import Step


def test_everything_that_can_must_block_a_lure(table):
    you, them = table(you="Prized Unicorn; Giant Spider", them="Fencing Ace; Wall of Omens; Gravecrawler")
    you.attack("Prized Unicorn", "Giant Spider")
    with pytest.raises(Refused, match="must attack or block"):
        them.block(("Fencing Ace", "Prized Unicorn"))
    with pytest.raises(AssertionError, match="cannot be declared against"):
        them.block(("Fencing Ace", "Giant Spider"))
    them.block(("Fencing Ace", "Prized Unicorn"), ("Wall of Omens", "Prized Unicorn"))


def test_one_blocker_of_their_choice_satisfies_must_be_blocked(table):
    you, them = table(you="Gaea's Protector", them="Fencing Ace; Wall of Omens")
    you.attack("Gaea's Protector")
    with pytest.raises(Refused, match="must be blocked"):
        them.block()
    them.block(("Wall of Omens", "Gaea's Protector"))


def test_an_attack_tax_is_paid_for_each_attacker_or_the_attack_is_declared_again(table):
    you, _them = table(you="3 Plains; 2 Serra Angel", them="Ghostly Prison")
    you.attack("Serra Angel", "Serra Angel")
    assert table.state.attackers == []


def test_an_attack_tax_can_be_paid(table):
    you, them = table(you="3 Plains; Serra Angel", them="Ghostly Prison")
    you.will(True).attack("Serra Angel")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, sum(land.tapped for land in you.objects("battlefield"))) == (16, 2)


def test_a_creature_that_cannot_attack_alone_needs_company(table):
    you, _ = table(you="Mogg Flunkies; Fencing Ace", them="")
    with pytest.raises(Refused, match="alone"):
        you.attack("Mogg Flunkies")
    you.attack("Mogg Flunkies", "Fencing Ace")
    assert len(table.state.attackers) == 2


def test_a_creature_may_block_several_attackers(table):
    you, them = table(you="2 Llanowar Elves", them="Palace Guard")
    first, second = you.objects("battlefield")
    you.attack(first, second)
    them.block(("Palace Guard", first), ("Palace Guard", second))
    them.will((0, 1))
    table.advance_to(Step.END_COMBAT)
    assert (them.life, them["Palace Guard"].damage, you["Llanowar Elves"].id) == (20, 2, first.id)


def test_a_goaded_creature_attacks_someone_else(table):
    you, _, third = table(you="4 Mountain; hand: Disrupt Decorum", them="Serra Angel", third="")
    you.cast("Disrupt Decorum")
    table.advance_to(Step.END_COMBAT, turn=2)
    assert (you.life, third.life) == (20, 16)


def test_redirected_damage_is_dealt_to_the_creature(table):
    you, them = table(you="3 Plains; Serra Angel; hand: Pariah", them="Mountain; hand: Lightning Bolt")
    you.cast("Pariah")
    table.resolve()
    them.cast("Lightning Bolt", at=you)
    table.resolve()
    assert (you.life, you["Serra Angel"].damage) == (20, 3)


def test_the_player_picks_between_two_alike_redirections(table):
    you, them = table(you="6 Plains; Serra Angel; Pelakka Wurm; hand: 2 Pariah", them="Mountain; hand: Lightning Bolt")
    for creature in ("Serra Angel", "Pelakka Wurm"):
        you.cast("Pariah", at=creature)
        table.resolve()
    you.will(you.objects("battlefield")[-1])
    them.cast("Lightning Bolt", at=you)
    table.resolve()
    assert you["Pelakka Wurm"].damage == 3
