"""A few doublers make an amount of any size. To spell one out at once would stop the whole server."""

import pytest

from domain.engine.limits import MOST_ALIKE, Overrun


def cast_and_play_on(table, card, life):
    you, _ = table(you=f"Grizzly Bears; hand: {card}", them="", life=life)
    you.cast(card)
    table.resolve()
    table.next_turn()
    table.next_turn()


@pytest.mark.parametrize("life", [2**70, MOST_ALIKE + 1])
@pytest.mark.parametrize("card", ["Endless Honors", "Endless Rot", "Endless Echo", "Endless Reading", "Endless Toll"])
def test_a_move_that_would_list_too_many_of_one_thing_is_given_up(table, card, life):
    with pytest.raises(Overrun, match="100,000"):
        cast_and_play_on(table, card, life)
