"""Playing a land and creating a token are actions. What watches for them is not triggered by the entering."""


def test_playing_a_land_is_neither_doubled_nor_stopped_as_its_entering_is(table):
    you, them = table(you="Echoing Gateway; Surveyor's Tally; hand: Forest", them="Surveyor's Tally")
    you.play("Forest")
    table.resolve()
    assert (you.life, them.life) == (41, 21)


def test_creating_a_token_is_not_doubled(table):
    you, _ = table(you="Echoing Gateway; Surveyor's Tally", them="")
    you.activate("Surveyor's Tally")
    table.resolve()
    assert you.life == 21
