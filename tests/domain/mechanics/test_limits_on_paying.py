"""What X may be, and what a spell may be paid with."""

from domain.events.terms import Format


def announce(table, player, card):
    actions = player.actions()
    table.answer((next(n for n, action in enumerate(actions) if action.object == player[card].id),))


def test_x_can_have_an_upper_limit(table):
    you, _ = table(you="5 Forest; hand: Counted Blessing", them="")
    announce(table, you, "Counted Blessing")
    assert (table.prompt.least, table.prompt.most) == (0, 2)


def test_a_kicker_can_need_an_x(table):
    you, _ = table(you="3 Forest; hand: Eager Diver", them="")
    announce(table, you, "Eager Diver")
    table.answer((0,))
    assert (table.prompt.least, table.prompt.most) == (1, 3)


def test_only_some_sources_may_pay(table):
    you, _ = table(you="2 Forest; Llanowar Elves; hand: 2 Creature-Fed Myr", them="")
    you.cast("Creature-Fed Myr")
    table.resolve()
    assert (you["Llanowar Elves"].tapped, you.can_cast("Creature-Fed Myr")) == (True, False)


def test_the_commander_tax_can_be_life(table):
    you, _ = table(you="command: Blood-Taxed Angel", them="", format=Format.COMMANDER)
    for _ in range(3):
        you.cast("Blood-Taxed Angel")
        table.resolve()
        you.activate("Blood-Taxed Angel")
        table.resolve()
    assert you.life == 14


def test_each_instance_of_backup_is_a_backup_ability(table):
    you, _ = table(you="hand: Triple Backup", them="")
    you.cast("Triple Backup")
    table.resolve()
    assert (you.size("Triple Backup"), you.life) == ("3/3", 22)
