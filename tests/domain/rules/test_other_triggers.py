"""Abilities that trigger when other abilities do (CR 603.3b)."""


def test_it_goes_on_the_stack_above_the_ability_whoever_controls_them(table):
    you, them = table(you="Stern Examiner", them="Grizzly Bears; hand: Stinging Arrival")
    table.next_turn()
    them.cast("Stinging Arrival")
    them.will("Grizzly Bears")
    table.resolve()
    assert "Grizzly Bears" in them.battlefield
    assert you.battlefield == ["Stern Examiner"]


def test_the_active_players_goes_above_it_too(table):
    you, them = table(you="Stern Examiner; hand: Stinging Arrival", them="Grizzly Bears")
    you.cast("Stinging Arrival")
    you.will("Grizzly Bears")
    table.resolve()
    assert them.battlefield == ["Grizzly Bears"]


def test_any_of_the_attackers_may_be_the_cause(table):
    you, _ = table(you="Echoing Banner; Grizzly Bears; Cheering Leader", them="")
    you.attack("Grizzly Bears", "Cheering Leader")
    table.resolve()
    assert you.life == 22


def test_a_creature_that_stays_home_is_not_the_cause(table):
    you, _ = table(you="Echoing Banner; Grizzly Bears; Cheering Leader", them="")
    you.attack("Grizzly Bears")
    table.resolve()
    assert you.life == 21
