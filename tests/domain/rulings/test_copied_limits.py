"""A permanent that becomes a copy has new abilities, each with a limit of its own (CR 602.5c)."""

import pytest


def become_a_copy(table, you):
    you.cast("Fleeting Likeness")
    table.resolve()


@pytest.mark.parametrize("healer", ["Daily Healer", "Spent Healer"])
def test_a_copied_ability_can_be_activated_afresh(table, healer):
    you, _ = table(you=f"{healer}; hand: 2 Fleeting Likeness", them=healer)
    for life in (21, 22, 23):
        you.activate(healer)
        table.resolve()
        assert (you.life, you.can_activate(healer)) == (life, False)
        if life < 23:
            become_a_copy(table, you)


@pytest.mark.parametrize(("healer", "answers"), [("Watchful Healer", ()), ("Willing Healer", (True,))])
def test_a_copied_ability_triggers_afresh(table, healer, answers):
    you, _ = table(you=f"{healer}; hand: Fleeting Likeness; 4 Healer's Trinket", them=healer)
    for life in (21, 22):
        you.will(*answers)
        for _ in range(2):
            you.cast("Healer's Trinket")
            table.resolve()
        assert you.life == life
        if life < 22:
            become_a_copy(table, you)


def test_an_ability_from_elsewhere_keeps_its_limit(table):
    you, _ = table(you="Hill Giant; Healer's Gift; hand: Fleeting Likeness", them="Daily Healer")
    you.activate("Hill Giant")
    table.resolve()
    become_a_copy(table, you)
    assert you.can_activate("Daily Healer", "1 life")
    assert not you.can_activate("Daily Healer", "2 life")


@pytest.mark.parametrize("used_as_itself", [True, False])
def test_its_own_ability_is_as_it_left_it_once_the_copy_ends(table, used_as_itself):
    you, _ = table(you="Spent Healer; hand: Fleeting Likeness", them="Spent Healer")
    if used_as_itself:
        you.activate("Spent Healer")
    become_a_copy(table, you)
    you.activate("Spent Healer")
    table.next_turn()
    assert you.can_activate("Spent Healer") is not used_as_itself


def test_a_copied_permission_can_be_used_afresh(table):
    you, _ = table(you="Grave Tutor; hand: Fleeting Likeness; graveyard: 3 Healer's Trinket", them="Grave Tutor")
    you.cast("Healer's Trinket")
    table.resolve()
    become_a_copy(table, you)
    you.cast("Healer's Trinket")
    table.resolve()
    assert not you.can_cast("Healer's Trinket")
