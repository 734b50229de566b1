"""Cumulative upkeep that is not only mana, and other prices that a player may pay."""


def upkeeps(table, you, count):
    for _ in range(count):
        table.next_turn()
        you.will(True)
        table.next_turn()
        you.answers.clear()


def test_a_cumulative_sacrifice_is_paid_in_full_or_not_at_all(table):
    you, _ = table(you="4 Forest; hand: Hungry Construct", them="")
    you.cast("Hungry Construct")
    upkeeps(table, you, 3)
    assert you.battlefield == ["Forest"]


def test_an_opponent_gains_life_for_each_age_counter(table):
    you, them = table(you="hand: Generous Wall", them="")
    you.cast("Generous Wall")
    upkeeps(table, you, 2)
    assert them.life == 23


def test_lands_are_taken_for_as_long_as_there_are_enough(table):
    you, them = table(you="hand: Land Thief", them="4 Island")
    you.cast("Land Thief")
    upkeeps(table, you, 3)
    assert (you.battlefield, them.battlefield) == (["Island"] * 3, ["Island"])


def test_mana_and_life_are_paid_for_each_age_counter(table):
    you, _ = table(you="2 Swamp; hand: Costly Darkness", them="")
    you.cast("Costly Darkness")
    upkeeps(table, you, 3)
    assert (you.life, you.graveyard) == (17, ["Costly Darkness"])


def test_any_player_may_pay(table):
    you, them = table(you="hand: Rhystic Growth", them="Island")
    you.cast("Rhystic Growth")
    them.will(True)
    table.resolve()
    assert (you.life, them["Island"].tapped) == (20, True)


def test_there_are_no_more_modes_than_different_players_to_target(table):
    you, left, right = table(you="hand: Spiteful Modes", left="", right="")
    you.cast("Spiteful Modes")
    table.run(lambda: table.prompt.text == "Choose the modes.")
    assert table.prompt.most == 2
    you.will(["2 life", "4 life"], right)
    table.resolve()
    assert (left.life, right.life) == (16, 18)


def test_a_cost_is_paid_only_with_cards_that_go_together(table):
    you, _ = table(you="Matching Chimes; hand: Forest; Island; 2 Swamp", them="")
    you.activate("Matching Chimes")
    assert (you.hand, you.can_activate("Matching Chimes")) == (["Forest", "Island"], False)


def upkeep(table, player, *answers):
    table.next_turn()
    player.will(*answers)
    table.next_turn()


def test_paying_a_cumulative_upkeep_triggers_and_declining_does_not(table):
    you, _ = table(you="3 Forest; hand: Paid Slumber", them="")
    you.cast("Paid Slumber")
    upkeeps(table, you, 2)
    upkeep(table, you, False)
    assert (you.life, you.graveyard) == (23, ["Paid Slumber"])


def test_a_cumulative_upkeep_that_cannot_be_paid_in_full_is_not_paid(table):
    you, _ = table(you="hand: Mind Tax", them="")
    you.cast("Mind Tax")
    upkeeps(table, you, 4)
    assert (you.life, len(you.exile)) == (15, 6)


def test_each_counter_of_a_cumulative_upkeep_may_go_on_another_creature(table):
    you, them = table(you="hand: Kindly Ancient", them="Grizzly Bears; Hill Giant")
    you.cast("Kindly Ancient")
    upkeep(table, you, True, "Hill Giant")
    upkeep(table, you, True, "Hill Giant", "Grizzly Bears")
    assert (them.size("Hill Giant"), them.size("Grizzly Bears")) == ("5/5", "3/3")
