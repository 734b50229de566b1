import pytest

from server.review.curve import Curve
from tests.domain.comprehensive.giants import giants


def test_teammates_each_have_their_teams_chance(table):
    *_, other = giants(table, other="Serra Angel; 5 Plains")
    other.concede()
    first, last = Curve(table.state).points
    assert first.win[0] == first.win[1] == pytest.approx(1 - first.win[2])
    assert (first.win[3] > 0.6, last.win) == (True, (1, 1, 0, 0))
