import pytest

from domain.events.terms import Step


@pytest.mark.parametrize(
    ("attackers", "damage"),
    [
        ("Accorder Paladin; Grizzly Bears", 6),
        ("Akrasan Squire", 2),
        ("Akrasan Squire; Grizzly Bears", 3),
        ("Frenzy Sliver", 2),
        ("Blade Instructor; Grizzly Bears", 6),
        ("Blade Instructor; Hill Giant", 6),
        ("Wings of the Guard", 2),
        ("Marchesa's Emissary", 3),
        ("Apprentice Sharpshooter; Grizzly Bears", 4),
        ("Apprentice Sharpshooter; Llanowar Elves", 2),
        ("Shock Brigade", 2),
        ("Voice of Victory", 3),
    ],
)
def test_unblocked_attackers_deal_what_their_keywords_add_up_to(table, attackers, damage):
    you, them = table(you=attackers, them="")
    you.attack(*attackers.split("; "))
    table.advance_to(Step.END)
    assert (20 - them.life, you.battlefield) == (damage, attackers.split("; "))


@pytest.mark.parametrize(
    ("attacker", "blockers", "size", "first_blocker", "life"),
    [
        ("Devoted Retainer", 2, "2/2", "2/4", 20),
        ("Benalish Cavalry", 2, "2/2", "1/3", 20),
        ("Frost Giant", 1, "4/4", "2/4", 20),
        ("Frost Giant", 3, "8/8", "2/4", 20),
        ("Khenra Eternal", 2, "2/2", "2/4", 19),
    ],
)
def test_keywords_that_trigger_on_being_blocked(table, attacker, blockers, size, first_blocker, life):
    you, them = table(you=attacker, them=f"{blockers} Giant Spider")
    you.attack(attacker)
    them.block(*[("Giant Spider", attacker)] * blockers)
    table.resolve()
    assert (you.size(attacker), them.size("Giant Spider"), them.life) == (size, first_blocker, life)


def test_rampage_gives_nothing_once_the_blocker_is_gone(table):
    you, them = table(you="Frost Giant", them="Mogg Fanatic")
    you.attack("Frost Giant")
    them.block(("Mogg Fanatic", "Frost Giant"))
    them.activate("Mogg Fanatic", at=you)
    table.resolve()
    assert you.size("Frost Giant") == "4/4"


def test_flanking_spares_a_blocker_with_flanking(table):
    you, them = table(you="Benalish Cavalry", them="Benalish Cavalry")
    you.attack("Benalish Cavalry")
    them.block(("Benalish Cavalry", "Benalish Cavalry"))
    assert table.stack == []


@pytest.mark.parametrize(
    ("attacker", "blockers"),
    [
        ("Severed Legion", ["Ornithopter", "Typhoid Rats"]),
        ("Bladetusk Boar", ["Ornithopter", "Hill Giant"]),
        ("Furtive Homunculus", ["Ornithopter", "Typhoid Rats", "Shu Cavalry"]),
        ("Soltari Foot Soldier", ["Soltari Foot Soldier"]),
        ("Shu Cavalry", ["Shu Cavalry"]),
        ("Dryad Sophisticate", []),
        ("Bog Wraith", ["Ornithopter", "Typhoid Rats", "Hill Giant", "Shu Cavalry"]),
    ],
)
def test_evasion(table, attacker, blockers):
    you, them = table(
        you=attacker, them="Ornithopter; Typhoid Rats; Hill Giant; Soltari Foot Soldier; Shu Cavalry; Shivan Reef"
    )
    you.attack(attacker)
    assert them.possible_blockers() == blockers


def test_annihilator_is_for_the_player_attacked(table):
    you, them, third = table(you="Ulamog's Crusher", them="3 Forest", third="3 Forest")
    you.attack("Ulamog's Crusher", at=third)
    table.resolve()
    assert (len(them.battlefield), len(third.battlefield)) == (3, 1)


def test_keywords_that_follow_combat_damage_to_a_player(table):
    attackers = ("Culling Drone", "Virulent Sliver", "Virulent Sliver", "Bilious Skulldweller")
    you, them = table(you="; ".join(attackers), them="")
    you.attack(*attackers)
    table.advance_to(Step.END)
    assert (them.exile, them.state.counters, them.life) == (["Plains"], {"poison": 5}, 15)


def test_a_creature_becomes_renowned_once(table):
    you, _ = table(you="Topan Freeblade", them="")
    for turn in (1, 3):
        you.attack("Topan Freeblade")
        table.advance_to(Step.PRECOMBAT_MAIN, turn + 2)
    assert you.size("Topan Freeblade") == "3/3"


def test_wither_deals_its_damage_as_counters(table):
    you, them = table(you="Sickle Ripper", them="Wall of Omens")
    you.attack("Sickle Ripper")
    them.block(("Wall of Omens", "Sickle Ripper"))
    table.next_turn()
    assert them["Wall of Omens"].counters == {"-1/-1": 2}


def test_a_provoked_creature_untaps_and_blocks(table):
    you, them = table(you="Goblin Grappler", them="tapped Giant Spider")
    you.will(True).attack("Goblin Grappler")
    table.advance_to(Step.END)
    assert (them.life, you.graveyard) == (20, ["Goblin Grappler"])


def test_melee_counts_the_opponents_attacked_and_dethrone_only_the_leader(table):
    you, them, third = table(you="Wings of the Guard; Marchesa's Emissary; Mogg Fanatic", them="", third="")
    you.activate("Mogg Fanatic", at=them)
    table.resolve()
    table.run(lambda: table.prompt.purpose == "attackers")
    table.answer((0, 1, 1, 0))
    table.advance_to(Step.END)
    assert (them.life, third.life) == (17, 17)


def test_firebent_mana_lasts_until_combat_ends(table):
    you, _ = table(you="Fire Sages", them="")
    you.attack("Fire Sages")
    table.advance_to(Step.END_COMBAT)
    assert you.mana == "{R}"
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.mana == ""


def test_myriad_attacks_the_other_opponents_until_end_of_combat(table):
    you, them, third = table(you="Wyrm's Crossing Patrol", them="", third="")
    you.will([third]).attack("Wyrm's Crossing Patrol", at=them)
    assert table.state.object(table.state.stack[-1]).now.abilities == ("Myriad",)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, third.life, you.battlefield) == (19, 19, ["Wyrm's Crossing Patrol"])


def test_myriad_with_no_token_leaves_nothing_to_exile(table):
    you, _ = table(you="Wyrm's Crossing Patrol", them="")
    you.attack("Wyrm's Crossing Patrol")
    table.resolve()
    assert not table.state.effects


def test_encore_sends_a_token_at_each_opponent(table):
    you, them, third = table(you="4 Mountain; graveyard: Impulsive Pilferer", them="", third="")
    you.activate("Impulsive Pilferer", "Encore")
    table.advance_to(Step.END)
    assert (them.life, third.life, you.battlefield[4:]) == (19, 19, ["Treasure Token"] * 2)


def test_a_decayed_creature_attacks_once_and_never_blocks(table):
    you, them = table(you="3 Island; hand: Falcon Abomination", them="Hill Giant")
    you.cast("Falcon Abomination")
    table.next_turn()
    them.attack("Hill Giant")
    assert you.possible_blockers() == ["Falcon Abomination"]
    table.next_turn()
    you.attack("Zombie Token")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (them.life, you.battlefield[3:]) == (18, ["Falcon Abomination"])


def test_a_sneaked_creature_enters_attacking(table):
    you, them = table(you="Swamp; Grizzly Bears; hand: Splinter, Hamato Yoshi", them="")
    you.attack("Grizzly Bears")
    table.advance_to(Step.DECLARE_BLOCKERS)
    you.cast("Splinter, Hamato Yoshi", way="sneak")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, you.hand) == (19, ["Grizzly Bears"])


def test_a_flavor_word_that_begins_like_a_keyword_is_not_that_keyword(table):
    you, them = table(you="Spore Carrier", them="")
    you.attack("Spore Carrier")
    table.next_turn()
    assert (them.life, them.state.counters) == (18, {})
