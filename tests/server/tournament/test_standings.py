from fractions import Fraction

from server.tournament.matches import BYE, Outcome, Pairing, Result
from server.tournament.standings import standings

W, D, L = Outcome.WIN, Outcome.DRAW, Outcome.LOSS


def played(one, other, wins, losses, draws=0):
    outcomes = (W, L) if wins > losses else (L, W) if wins < losses else (D, D)
    return Pairing(1, (one, other), Result(outcomes, (wins, losses), draws))


def rows(players, *rounds):
    return {row.entrant: row for row in standings(range(players), rounds)}


def test_a_win_gives_three_points_and_a_draw_one_for_matches_and_for_games():
    table = rows(3, [played(0, 1, 2, 1)], [played(0, 2, 1, 1, 1)])
    assert (table[0].points, table[0].mw, table[0].gw) == (4, Fraction(4, 6), Fraction(10, 18))


def test_each_players_percentages_are_floored_before_the_mean_is_taken():
    table = rows(3, [played(0, 1, 2, 0)], [played(0, 2, 1, 1)])
    assert (table[1].mw, table[1].gw) == (Fraction(33, 100), Fraction(33, 100))
    assert table[0].omw == (Fraction(33, 100) + Fraction(1, 3)) / 2
    assert table[0].ogw == (Fraction(33, 100) + Fraction(1, 2)) / 2


def test_a_bye_is_a_win_of_two_games_and_no_opponent():
    table = rows(2, [Pairing(1, (0,), BYE)], [played(0, 1, 0, 2)])
    assert (table[0].points, table[0].gw, table[0].omw) == (3, Fraction(1, 2), 1)
    assert table[1].omw == Fraction(1, 2)


def test_a_player_who_dropped_counts_by_the_rounds_that_they_played():
    table = rows(4, [played(0, 1, 2, 0), played(2, 3, 2, 0)], [played(1, 3, 2, 0)])
    assert table[1].omw == (1 + Fraction(33, 100)) / 2


def test_a_double_loss_gives_nobody_points_and_a_match_under_way_does_not_count():
    table = rows(2, [Pairing(1, (0, 1), Result((L, L), (0, 0)))], [Pairing(1, (0, 1))])
    assert [(row.points, row.opponents) for row in table.values()] == [(0, [1]), (0, [0])]


def test_ties_break_by_opponents_matches_then_own_games_then_opponents_games():
    def higher(*rounds):
        return next(entrant for entrant in rows(6, *rounds) if entrant in (0, 2))

    assert higher([played(0, 1, 2, 0), played(2, 3, 2, 1)], [played(3, 4, 2, 0)]) == 2
    assert higher([played(0, 1, 2, 1), played(2, 3, 2, 0)], [played(1, 4, 2, 0), played(3, 5, 2, 1)]) == 2
    assert higher([played(0, 1, 2, 0), played(2, 3, 2, 0)], [played(1, 4, 2, 1), played(3, 5, 2, 0)]) == 2


def test_everybody_else_in_a_pod_is_an_opponent():
    table = rows(3, [Pairing(1, (0, 1, 2), Result((L, W, L), (0, 1, 0)))])
    assert (table[1].points, table[0].omw) == (3, (1 + Fraction(33, 100)) / 2)
