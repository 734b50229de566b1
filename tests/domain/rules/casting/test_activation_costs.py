"""Effects on what an activated ability costs and how often it may be activated."""


def test_a_trigger_may_ask_what_was_paid_for_an_ability_and_copy_it(table):
    you, _ = table(you="Echoing Rings; Blood Font", them="")
    you.activate("Blood Font", "Scry")
    assert len(table.stack) == 1
    you.activate("Blood Font", "Draw")
    table.resolve()
    assert len(you.hand) == 2


def test_only_the_first_such_ability_has_the_other_cost(table):
    you, _ = table(you="First Equip Free; Bonesplitter; Grizzly Bears", them="")
    you.activate("Bonesplitter")
    table.resolve()
    assert you.size("Grizzly Bears") == "4/2"
    assert not you.can_activate("Bonesplitter")


def test_loyalty_costs_are_set_against_each_other_and_may_be_paid_twice(table):
    you, _ = table(you="Loyal Following; Draining Walker", them="")
    you.activate("Draining Walker", "0:")
    table.resolve()
    you.activate("Draining Walker", "-3")
    table.resolve()
    assert you["Draining Walker"].counters == {"loyalty": 1}
    assert not you.can_activate("Draining Walker")


def test_a_mana_ability_may_cost_life_as_well(table):
    you, _ = table(you="Painful Portal; hand: Llanowar Elves", them="")
    you.cast("Llanowar Elves")
    assert you.life == 19


def test_a_borrowed_ability_is_for_once_a_turn_for_each_lender(table):
    you, _ = table(you="Caged Mimic; graveyard: 2 Blood Font", them="")
    for _ in range(2):
        you.activate("Caged Mimic", "Draw")
    assert not you.can_activate("Caged Mimic", "Draw")
    assert you.can_activate("Caged Mimic", "Scry")


def test_a_creature_may_be_safe_from_abilities_but_not_from_spells(table):
    you, _ = table(you="Pinging Stone; 3 Mountain; hand: Lightning Bolt", them="Shy of Abilities")
    assert not you.can_activate("Pinging Stone")
    you.cast("Lightning Bolt", at="Shy of Abilities")
    table.resolve()
    assert table.players[1].graveyard == ["Shy of Abilities"]


def test_a_discount_may_depend_on_the_target(table):
    you, them = table(you="Pinging Stone", them="Serra Angel; Grizzly Bears")
    you.activate("Pinging Stone", at="Grizzly Bears")
    assert not table.stack
    you.activate("Pinging Stone", at="Serra Angel")
    table.resolve()
    assert them["Serra Angel"].damage == 1


def test_an_ability_knows_the_mana_that_was_spent_on_it(table):
    you, _ = table(you="Colorful Idol; Forest; Island", them="")
    you.activate("Colorful Idol")
    table.resolve()
    assert you.life == 22
