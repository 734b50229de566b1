def reverse(table, player):
    player.activate("Backward Clock")
    table.resolve()


def next_active(table):
    table.next_turn()
    return table.state.active


def test_turns_go_the_other_way_until_the_order_is_reversed_again(table):
    you, _, _ = table(you="Backward Clock", them="", third="")
    reverse(table, you)
    assert [next_active(table) for _ in range(3)] == [2, 1, 0]
    reverse(table, you)
    assert next_active(table) == 1


def test_priority_passes_in_the_reversed_order(table):
    you, _, third = table(you="Backward Clock", them="", third="")
    reverse(table, you)
    table.decide()
    assert table.prompt.seat == third.seat


def test_the_players_keep_their_seats(table):
    you, them, third = table(you="Backward Clock; hand: Leftward Gift", them="", third="")
    reverse(table, you)
    you.cast("Leftward Gift")
    table.resolve()
    assert (them.life, third.life) == (21, 20)
