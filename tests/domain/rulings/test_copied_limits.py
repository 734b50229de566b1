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
