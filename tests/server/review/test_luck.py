import pytest

from server.review.luck import land_odds, luck
from tests.story import Table


def after_drawing(top):
    table = Table()
    table(Ann="6 Plains", Bob=f"6 Plains; library: {top}")
    table.next_turn()
    return luck(table.state)


def test_a_draw_is_measured_against_the_rest_of_the_library():
    (ann, lucky), (_, unlucky) = after_drawing("Serra Angel; Plains"), after_drawing("Plains; Serra Angel")
    assert (lucky.cards, lucky.lands, lucky.expected_lands, lucky.odds) == pytest.approx((1, 0, 11 / 12, 1 / 12))
    assert (lucky.best.card, lucky.worst, unlucky.lands) == ("Serra Angel", None, 1)
    assert lucky.own_draws == pytest.approx(-ann.all_draws)
    assert lucky.own_draws + 11 * unlucky.own_draws == pytest.approx(0, abs=1e-9)


def test_a_card_whose_place_was_known_is_no_luck(table):
    ann, _ = table(Ann="Island; hand: Preordain", Bob="")
    ann.cast("Preordain")
    table.resolve()
    assert (len(ann.hand), luck(table.state)[0].cards) == (1, 0)


@pytest.mark.parametrize(("drawn", "odds"), [(0, 0.0216), (1, 0.1427), (5, 0.0828)])
def test_the_odds_of_a_hand_are_those_of_one_as_far_from_average(drawn, odds):
    assert land_odds(60, 24, 7, drawn) == pytest.approx(odds, abs=1e-4)
