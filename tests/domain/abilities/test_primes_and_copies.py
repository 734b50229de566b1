import pytest


@pytest.mark.parametrize(("lands", "gained"), [(1, 0), (2, 1), (4, 0), (5, 1), (9, 0)])
def test_a_number_may_be_prime(table, lands, gained):
    you, _ = table(you="; ".join(["Forest"] * lands) + "; hand: Prime Lesson", them="")
    you.cast("Prime Lesson")
    table.resolve()
    assert you.life == 20 + gained


def test_an_activation_is_told_by_its_targets(table):
    you, _ = table(you="Echoing Mentor; Life Dial; Forest", them="")
    you.activate("Life Dial", "Target", at=you)
    table.resolve()
    you.activate("Life Dial", "{X}", 1)
    table.resolve()
    assert you.life == 23


def test_an_activation_is_told_by_the_x_in_its_cost(table):
    you, _ = table(you="Life Dial; Forest; Forest; hand: Variable Echo", them="")
    you.cast("Variable Echo")
    table.resolve()
    you.activate("Life Dial", "Target", at=you)
    table.resolve()
    you.activate("Life Dial", "{X}", 2)
    table.resolve()
    assert you.life == 25


def test_the_player_who_loses_control_has_the_trigger(table):
    you, them = table(you="hand: Any Theft", them="Echoing Mentor")
    you.cast("Any Theft", at=them["Echoing Mentor"])
    table.resolve()
    assert (you.life, them.life) == (20, 25)


def test_only_the_creatures_may_be_denied_regeneration(table):
    you, _ = table(you="Forest; Serra Angel; hand: Free Mending; Free Ruin", them="")
    for card in ("Free Mending", "Free Ruin"):
        you.cast(card)
        table.resolve()
    assert you.battlefield == ["Forest"]


def test_tripling(table):
    you, _ = table(you="Serra Angel; hand: Free Tripling", them="")
    you.cast("Free Tripling", at=you["Serra Angel"])
    table.resolve()
    assert you.size("Serra Angel") == "12/12"


@pytest.mark.parametrize(("land", "life"), [("Plains", 21), ("Forest", 20)])
def test_a_creature_may_share_a_color_with_mana(table, land, life):
    you, _ = table(you=f"Land Fort; Serra Angel; {land}", them="")
    you.activate(land)
    table.resolve()
    assert you.life == life


def test_a_second_player_is_not_the_first(table):
    you, them = table(you="hand: Two Gifts", them="")
    you.will(you).cast("Two Gifts")
    table.resolve()
    assert (you.life, them.life) == (20, 22)


def test_a_copy_was_not_cast_and_so_noted_nothing(table):
    you, _ = table(you="Serra Angel; hand: Remembered Might; Free Twin", them="")
    you.cast("Remembered Might")
    you.cast("Free Twin")
    table.resolve()
    assert you.life == 21
