"""Creatures that enter a combat or change places in it, and effects that look to another turn."""

from domain.events.terms import Step


def test_a_token_can_enter_blocking(table):
    you, them = table(you="Serra Angel", them="hand: Sudden Sapling")
    you.attack("Serra Angel")
    table.advance_to(Step.DECLARE_BLOCKERS)
    them.cast("Sudden Sapling", at="Serra Angel")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, them.battlefield) == (20, [])


def test_each_opponent_is_attacked_by_a_token_of_their_own(table):
    you, second, third = table(you="Border Captain", second="", third="")
    you.attack("Border Captain", at=second)
    table.advance_to(Step.END_COMBAT)
    assert (second.life, third.life) == (17, 19)


def test_an_attack_can_be_turned_on_another_player(table):
    you, second, third = table(you="Hill Giant", second="hand: Wrong Turn", third="")
    you.attack("Hill Giant", at=second)
    second.cast("Wrong Turn", at="Hill Giant")
    second.will(True, third)
    table.advance_to(Step.END_COMBAT)
    assert (second.life, third.life) == (20, 17)


def test_a_blocker_can_be_moved_to_another_attacker(table):
    you, them = table(you="Hill Giant; Grizzly Bears; hand: Changed Orders", them="Serra Angel")
    you.attack("Hill Giant", "Grizzly Bears")
    them.block(("Serra Angel", "Hill Giant"))
    you.cast("Changed Orders", at="Serra Angel")
    you.will("Grizzly Bears")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, you.battlefield) == (17, ["Hill Giant"])


def test_blockers_can_trade_attackers(table):
    you, them = table(you="Hill Giant; Grizzly Bears; hand: Crossed Paths", them="Serra Angel; Atog")
    you.attack("Hill Giant", "Grizzly Bears")
    them.block(("Serra Angel", "Hill Giant"), ("Atog", "Grizzly Bears"))
    you.cast("Crossed Paths", ["Serra Angel", "Atog"])
    table.advance_to(Step.END_COMBAT)
    assert you.battlefield == ["Hill Giant"]


def test_a_later_pronoun_means_the_card_and_not_what_it_attacks(table):
    you, them = table(you="Raid Recruiter; hand: Hill Giant", them="")
    you.will(True)
    you.attack("Raid Recruiter")
    table.advance_to(Step.END)
    assert (them.life, you.hand) == (15, ["Hill Giant"])


def test_a_token_can_take_its_size_from_another_creature(table):
    you, _ = table(you="Twin Engine", them="")
    you.attack("Twin Engine")
    table.resolve()
    assert you.size("Twin") == "3/4"


def test_an_owner_splits_creatures_between_the_ends_of_a_library(table):
    you, them = table(you="Hill Giant; Grizzly Bears; Serra Angel", them="hand: Scattering Gust")
    you.attack("Hill Giant", "Grizzly Bears", "Serra Angel")
    them.cast("Scattering Gust")
    you.will(["Hill Giant", "Serra Angel"], ["Serra Angel", "Hill Giant"])
    table.resolve()
    assert (you.library[0], you.library[-2:]) == ("Grizzly Bears", ["Hill Giant", "Serra Angel"])


def test_a_creature_rests_for_a_turn_after_it_attacks(table):
    you, _ = table(you="Slow Turtle; Grizzly Bears", them="")
    you.attack("Slow Turtle")
    for able in (False, True):
        table.next_turn()
        table.next_turn()
        assert ("Slow Turtle" in you.possible_attackers()) is able


def test_a_delayed_trigger_can_wait_for_the_next_turn(table):
    you, them = table(you="Long Way Round", them="")
    you.attack("Long Way Round")
    table.next_turn()
    table.next_turn()
    assert them.life == 20
    table.next_turn()
    assert them.life == 15


def test_a_truce_lasts_two_turns_and_lets_triggered_abilities_target(table):
    you, them = table(you="hand: Short Truce; Stinging Arrival", them="Grizzly Bears; Atog")
    you.cast("Short Truce")
    table.resolve()
    you.cast("Stinging Arrival")
    you.will("Atog")
    table.resolve()
    assert them.battlefield == ["Grizzly Bears"]
    table.next_turn()
    assert not them.possible_attackers()
    table.next_turn()
    assert you.possible_attackers()


def test_a_permanent_remembers_only_the_latest_player(table):
    you, second, third = table(you="Marking Wisp", second="", third="")
    you.will(third)
    you.attack("Marking Wisp", at=third)
    table.advance_to(Step.END_COMBAT)
    assert (second.life, third.life) == (20, 18)


def test_being_blocked_by_several_triggers_once(table):
    you, them = table(you="Outnumbered Duelist", them="Grizzly Bears; Hill Giant; Atog")
    you.attack("Outnumbered Duelist")
    them.block(*((blocker, "Outnumbered Duelist") for blocker in them.battlefield))
    table.resolve()
    assert you.life == 21


def test_counters_stop_at_their_cap(table):
    you, _ = table(you="Wind-Up Horse", them="")
    for _ in range(2):
        you.activate("Wind-Up Horse")
        you.will(3)
        table.resolve()
    assert you.size("Wind-Up Horse") == "4/3"
