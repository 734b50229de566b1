"""Combat (CR 506-511), with each evergreen keyword (CR 702)."""

import pytest

from domain.engine.engine import Refused
from domain.events.terms import Purpose, Step


def fight(table, attacker, *blockers, yours="", theirs=""):
    """Goes as far as the block."""
    you, them = table(you=f"{attacker}; {yours}", them="; ".join((*blockers, theirs)))
    you.attack(attacker)
    if blockers:
        them.block(*[(blocker, attacker) for blocker in blockers])
    return you, them


def test_tapped_new_pacified_and_defending_creatures_cannot_attack(table):
    you, _ = table(
        you="Hill Giant; Pacifism; Grizzly Bears; Wall of Omens; Llanowar Elves; Mountain;"
        " hand: Ornithopter; Monastery Swiftspear",
        them="",
    )
    you.activate("Llanowar Elves")
    for card in ("Ornithopter", "Monastery Swiftspear"):
        you.cast(card)
        table.resolve()
    assert you.possible_attackers() == ["Grizzly Bears", "Monastery Swiftspear"]


def test_attacking_taps_a_creature_without_vigilance(table):
    you, them = table(you="Hill Giant; Serra Angel", them="")
    you.attack("Hill Giant", "Serra Angel")
    table.advance_to(Step.END_COMBAT)
    assert (you["Hill Giant"].tapped, you["Serra Angel"].tapped, them.life) == (True, False, 13)


def test_a_creature_that_attacks_if_able_must_be_declared(table):
    you, _ = table(you="Juggernaut; Hill Giant", them="")
    with pytest.raises(Refused):
        you.attack("Hill Giant")
    you.attack("Juggernaut")
    assert you["Juggernaut"].attacking is not None


@pytest.mark.parametrize(
    ("attacker", "theirs", "blockers"),
    [
        (
            "Hill Giant",
            "tapped Grizzly Bears; Gravecrawler; Ornithopter; Wall of Omens",
            ["Ornithopter", "Wall of Omens"],
        ),
        ("Serra Angel", "Hill Giant; Giant Spider; Ornithopter", ["Giant Spider", "Ornithopter"]),
        ("White Knight", "Typhoid Rats; Hill Giant", ["Hill Giant"]),
        ("Boggart Brute", "Hill Giant", []),
        ("Bog Wraith", "Hill Giant; Swamp", []),
        ("Bog Wraith", "Hill Giant; Plains", ["Hill Giant"]),
        ("Juggernaut", "Wall of Omens; Hill Giant", ["Hill Giant"]),
    ],
)
def test_who_can_block(table, attacker, theirs, blockers):
    _, them = fight(table, attacker, theirs=theirs)
    assert them.possible_blockers() == blockers


def test_menace_needs_two_blockers(table):
    you, them = fight(table, "Boggart Brute", theirs="2 Llanowar Elves")
    with pytest.raises(Refused):
        them.block(("Llanowar Elves", "Boggart Brute"))
    them.block(*[("Llanowar Elves", "Boggart Brute")] * 2)
    table.advance_to(Step.END_COMBAT)
    assert (you.battlefield, them.battlefield, them.life) == ([], [], 20)


@pytest.mark.parametrize(
    ("attacker", "blocker", "dead", "lives"),
    [
        ("Grizzly Bears", "Grizzly Bears", (True, True), (20, 20)),
        ("Hill Giant", "Llanowar Elves", (False, True), (20, 20)),
        ("White Knight", "Grizzly Bears", (False, True), (20, 20)),
        ("Grizzly Bears", "White Knight", (True, False), (20, 20)),
        ("White Knight", "Hill Giant", (True, False), (20, 20)),
        ("White Knight", "Knight of Meadowgrain", (True, True), (20, 22)),
        ("Fencing Ace", "Grizzly Bears", (True, True), (20, 20)),
        ("Fencing Ace", "Llanowar Elves", (False, True), (20, 20)),
        ("Typhoid Rats", "Pelakka Wurm", (True, True), (20, 20)),
        ("Typhoid Rats", "Darksteel Colossus", (True, False), (20, 20)),
        ("Bog Wraith", "Voice of All", (False, True), (20, 20)),
        ("Bog Wraith", "White Knight", (False, False), (20, 20)),
        ("Vampire Nighthawk", "Ornithopter", (False, True), (22, 20)),
        ("Pelakka Wurm", "Grizzly Bears", (False, True), (20, 15)),
        ("Ball Lightning", "White Knight", (True, False), (20, 20)),
        ("Ball Lightning", "Darksteel Colossus", (True, False), (20, 20)),
    ],
)
def test_one_attacker_and_one_blocker(table, attacker, blocker, dead, lives):
    you, them = fight(table, attacker, blocker)
    table.advance_to(Step.END_COMBAT)
    assert (bool(you.graveyard), bool(them.graveyard)) == dead
    assert (you.life, them.life) == lives


def test_damage_is_divided_among_blockers_in_any_way(table):
    you, them = fight(table, "Hill Giant", "Wall of Omens", "Giant Spider")
    you.will((1, 2))
    table.advance_to(Step.END_COMBAT)
    assert (them["Wall of Omens"].damage, them["Giant Spider"].damage) == (1, 2)


def test_trample_needs_lethal_damage_for_each_blocker_first(table):
    _, them = fight(table, "Pelakka Wurm", "Grizzly Bears", "Hill Giant")
    table.run(lambda: table.prompt.purpose is Purpose.COMBAT_DAMAGE)
    with pytest.raises(Refused):
        table.answer((3, 2, 2))
    table.answer((3, 3, 1))
    assert (them.life, them.battlefield) == (19, [])


def test_trample_counts_damage_already_dealt(table):
    you, them = fight(table, "Pelakka Wurm", "Wall of Omens", yours="Mountain; hand: Lightning Bolt")
    you.cast("Lightning Bolt", at="Wall of Omens")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 14


def test_with_deathtouch_one_damage_is_lethal_for_trample(table):
    you, them = table(you="Pelakka Wurm; Basilisk Collar; 2 Plains", them="Wall of Omens")
    you.activate("Basilisk Collar")
    you.attack("Pelakka Wurm")
    them.block(("Wall of Omens", "Pelakka Wurm"))
    table.advance_to(Step.END_COMBAT)
    assert (you.life, them.life, them.battlefield) == (27, 14, [])


def test_double_strike_and_trample_go_through_once_the_blocker_is_dead(table):
    _, them = fight(table, "Fencing Ace", "Grizzly Bears", yours="Rancor")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 16


@pytest.mark.parametrize(("attacker", "life"), [("Hill Giant", 20), ("Pelakka Wurm", 13)])
def test_an_attacker_stays_blocked_when_its_blocker_leaves(table, attacker, life):
    _, them = fight(table, attacker, "Sakura-Tribe Elder")
    them.activate("Sakura-Tribe Elder")
    table.advance_to(Step.END_COMBAT)
    assert them.life == life


def test_gaining_flying_after_the_block_does_not_undo_it(table):
    you, them = fight(table, "Hill Giant", "Grizzly Bears", yours="Island; hand: Jump")
    you.cast("Jump", at="Hill Giant")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, them.graveyard) == (20, ["Grizzly Bears"])


def test_a_blocker_that_becomes_tapped_still_deals_damage(table):
    you, _ = fight(table, "Grizzly Bears", "Hill Giant", yours="Icy Manipulator; Plains")
    you.activate("Icy Manipulator", at="Hill Giant")
    table.advance_to(Step.END_COMBAT)
    assert you.graveyard == ["Grizzly Bears"]


@pytest.mark.parametrize(("attacker", "life"), [("White Knight", 18), ("Fencing Ace", 19)])
def test_a_creature_that_struck_first_and_lost_its_abilities_does_not_strike_again(table, attacker, life):
    _, them = fight(table, attacker, theirs="2 Island; hand: Turn to Frog")
    table.advance_to(Step.FIRST_STRIKE_DAMAGE)
    them.cast("Turn to Frog")
    table.advance_to(Step.END_COMBAT)
    assert them.life == life


def test_a_creature_that_changes_controller_leaves_combat(table):
    you, them = fight(table, "Hill Giant", theirs="Vedalken Orrery; 3 Mountain; hand: Act of Treason")
    them.cast("Act of Treason")
    table.advance_to(Step.END_COMBAT)
    assert (you.life, them.life, them["Hill Giant"].attacking) == (20, 20, None)


def test_lifelink_saves_a_player_from_damage_dealt_at_the_same_time(table):
    you, them = table(you="Hill Giant; Grizzly Bears", them="Vampire Nighthawk", life=2)
    you.attack("Hill Giant", "Grizzly Bears")
    them.block(("Vampire Nighthawk", "Grizzly Bears"))
    table.advance_to(Step.END_COMBAT)
    assert (them.life, table.state.winners) == (1, None)


def test_prowess_counts_noncreature_spells_until_end_of_turn(table):
    you, _ = table(you="Monastery Swiftspear; Plains; hand: Ornithopter; Bonesplitter", them="")
    for card in ("Ornithopter", "Bonesplitter"):
        you.cast(card)
        table.resolve()
    assert you.size("Monastery Swiftspear") == "2/3"
    table.next_turn()
    assert you.size("Monastery Swiftspear") == "1/2"


def test_creatures_are_attacking_through_the_end_of_combat_step(table):
    you, them = fight(table, "Hill Giant")
    table.advance_to(Step.END_COMBAT)
    assert you["Hill Giant"].attacking == them.seat
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you["Hill Giant"].attacking is None
