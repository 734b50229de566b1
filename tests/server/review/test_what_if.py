import pytest

from domain.state.fold import replay
from server.review.estimates import estimate
from server.review.retracing import Retraced
from server.review.what_if import WhatIf
from server.system.errors import Unusable
from tests.server.review.stories import miss_lethal, reviewed
from tests.story import KEY


def test_a_mistakes_line_is_listed_can_be_stepped_through_and_wins_when_played_out(table):
    miss_lethal(table)
    game = Retraced(table.moves, KEY)
    mistake = reviewed(game).mistakes[0]
    decision = WhatIf(game, mistake.event)
    lines = decision.lines()
    assert (lines.event, lines.lines[0][0], lines.lines[mistake.line]) == (
        mistake.event,
        mistake.played,
        mistake.better,
    )
    assert lines.previous < lines.event < lines.next
    assert replay(event for move in decision.moves(mistake.line) for event in move.events).winners == (0,)
    *_, comparison = decision.compare(0, mistake.line, games=12)
    assert (comparison.games, comparison.wins[1].mean, comparison.gain.low > 0) == (12, pytest.approx(1), True)
    done = []
    first, second = decision.compare(0, mistake.line, 2)
    assert [next(decision.compare(0, mistake.line, 2, done)) for _ in range(2)] == [first, second]
    with pytest.raises(Unusable, match="lines, numbered from 0"):
        decision.moves(len(lines.lines))


def test_the_opponent_plays_their_real_list_when_lines_are_played_out(table):
    table(life=3, Ann="Doomed Traveler; hand: Plains", Bob="Mountain; hand: 30 Lightning Bolt")
    anns_question = table.state.waiting.n
    table.next_turn()
    *_, comparison = WhatIf(Retraced(table.moves, KEY), anns_question).compare(0, 1, games=4)
    assert [wins.mean for wins in comparison.wins] == pytest.approx([0, 0], abs=1e-9)


def test_intervals_agree_with_the_textbook_and_a_run_of_wins_is_not_certain():
    half, every = estimate([0, 1] * 100, (0, 0, 1, 1)), estimate([1] * 200, (0, 0, 1, 1))
    assert (half.low, half.high, every.low, every.high) == pytest.approx((0.431, 0.569, 0.977, 1), abs=0.002)
