"""Changes of control, seats, and the monarch."""


def test_a_permanent_enters_under_an_opponent_and_a_token_copy_is_its_creators(table):
    you, them, third = table(you="hand: Unwelcome Guest; Guest Double", them="", third="")
    you.cast("Unwelcome Guest")
    you.will(third)
    table.resolve()
    you.cast("Guest Double", at=third["Unwelcome Guest"])
    you.will(them)
    table.resolve()
    assert [player["Unwelcome Guest"].owner for player in (them, third)] == [you.seat, you.seat]
    assert you.battlefield == []


def test_two_players_swap_their_creatures_for_a_turn(table):
    you, them = table(you="Grizzly Bears; hand: Trading Armies", them="Serra Angel")
    you.cast("Trading Armies", at=them)
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Serra Angel"], ["Grizzly Bears"])
    assert you.possible_attackers() == ["Serra Angel"]
    table.next_turn()
    assert you.battlefield == ["Grizzly Bears"]


def test_the_player_to_your_right_takes_their_turn_before_yours(table):
    you, _, third = table(you="Hot Potato", them="", third="")
    you.activate("Hot Potato")
    table.resolve()
    assert (third.battlefield, third.life, you.life) == (["Hot Potato"], 19, 20)


def test_permanents_pass_to_the_left_all_at_once(table):
    you, them, third = table(you="Grizzly Bears; hand: Pass It On", them="Serra Angel", third="")
    you.cast("Pass It On")
    table.resolve()
    assert (you.battlefield, them.battlefield, third.battlefield) == ([], ["Grizzly Bears"], ["Serra Angel"])


def test_each_permanent_goes_to_a_player_drawn_for_it(table):
    you, them = table(you="20 Grizzly Bears; hand: Great Scatter", them="")
    you.cast("Great Scatter")
    table.resolve()
    assert 0 < len(you.battlefield) == 20 - len(them.battlefield) < 20


def test_players_attack_only_in_the_chosen_direction(table):
    you, _, third = table(you="Grizzly Bears; hand: One-Way Street", them="", third="")
    you.cast("One-Way Street")
    you.will("right")
    table.resolve()
    you.possible_attackers()
    assert table.prompt.combatants[0].candidates == (third.seat,)


def test_a_spell_is_exchanged_for_a_permanent(table):
    you, them = table(you="2 Forest; hand: Grizzly Bears", them="Spell Swapper")
    you.cast("Grizzly Bears")
    table.resolve()
    assert ("Spell Swapper" in you.battlefield, them.battlefield, them.life) == (True, ["Grizzly Bears"], 20)


def test_a_card_stays_exiled_until_an_opponent_becomes_the_monarch(table):
    you, them = table(you="hand: Royal Dungeon; Crown Claim", them="Serra Angel; hand: Crown Claim")
    you.cast("Royal Dungeon", at=them["Serra Angel"])
    table.resolve()
    you.cast("Crown Claim")
    table.resolve()
    assert them.battlefield == []
    them.cast("Crown Claim")
    table.resolve()
    assert them.battlefield == ["Serra Angel"]


def test_a_trigger_asks_who_was_the_monarch_as_the_turn_began(table):
    you, them = table(you="Jealous Knight; hand: 2 Crown Claim", them="hand: 2 Crown Claim")
    for player in (you, them, you):
        player.cast("Crown Claim")
        table.resolve()
    assert them.life == 20
    table.next_turn()
    them.cast("Crown Claim")
    table.resolve()
    assert them.life == 18


def test_control_follows_the_crown_which_some_cannot_take(table):
    you, them = table(you="hand: Royal Leash; 2 Crown Claim; Abdication", them="Serra Angel; hand: Crown Claim")
    you.cast("Royal Leash", at=them["Serra Angel"])
    table.resolve()
    holders = []
    for player, card in ((you, "Crown Claim"), (them, "Crown Claim"), (you, "Abdication"), (you, "Crown Claim")):
        player.cast(card)
        table.resolve()
        holders.append("Serra Angel" in you.battlefield)
    assert holders == [True, False, False, False]
