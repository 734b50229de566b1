def test_a_life_total_is_exchanged_with_toughness(table):
    you, them = table(you="Trading Tree", them="")
    you.activate("Trading Tree")
    table.resolve()
    assert (them.life, you.size("Trading Tree")) == (13, "0/20")


def test_nothing_is_exchanged_with_a_creature_that_has_left(table):
    you, them = table(you="Trading Tree; hand: 3 Free Blast", them="")
    you.activate("Trading Tree")
    for _ in range(3):
        you.cast("Free Blast", at="Trading Tree")
    table.resolve()
    assert them.life == 20


def test_each_life_total_is_handed_out_once(table):
    you, them = table(you="hand: Free Blast; Free Reversal", them="")
    you.cast("Free Reversal")
    you.cast("Free Blast", at=you)
    you.will("20")
    table.resolve()
    assert (you.life, them.life) == (20, 15)
