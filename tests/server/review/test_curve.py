import re
from pathlib import Path
from random import Random

import pytest

from domain.cards.formats import DeckFormat
from domain.events.inputs import Concede, Rewind
from domain.oracle import reader
from domain.state.fold import replay
from server.bots.random_policy import RandomPolicy
from server.review.curve import Curve
from server.review.retracing import Retraced
from server.review.reviewing import reviews
from server.tools.simulation import begin, lineups, play_out
from server.trust.tape import Tape
from tests.server.review.stories import review_of
from tests.story import KEY

RELEASED = Path(__file__).parents[2] / "released" / "0.1.0"


@pytest.mark.parametrize("format", [None, DeckFormat.COMMANDER])
def test_every_turn_has_a_point_that_knows_nothing_of_what_came_later(format):
    recording = begin(lineups([], format)[0], seed=3)
    state = recording.engine.state
    play_out(recording, [RandomPolicy(Random(3))] * len(state.players), last_turn=12)
    points = Curve(state).points
    assert {point.turn for point in points} == set(range(1, state.turn + 1))
    for point in points:
        assert (len(point.win), sum(point.win)) == (len(state.players), pytest.approx(1))
        assert Curve(replay(state.log[: point.event])).points[-1] == point


def test_the_better_board_has_the_better_chance_and_the_winner_ends_with_all(table):
    ann, _ = table(Ann="Serra Angel; 5 Plains", Bob="Plains")
    table.apply(Concede(ann.seat))
    first, last = Curve(table.state).points
    assert (first.win[0] > 0.7, last.win) == (True, (0, 1))


def test_a_turn_that_was_taken_back_counts_as_it_was_played_again(table):
    table(Ann="", Bob="")
    checkpoint = table.state.waiting.n
    table.next_turn()
    table.apply(Rewind(checkpoint, 0))
    returned = len(table.state.log)
    table.next_turn()
    assert [(point.turn, point.event > returned) for point in Curve(table.state).points] == [(1, False), (2, True)]


def test_a_card_that_cannot_be_read_holds_the_curve_still_and_the_review_says_so(table, monkeypatch):
    def refuse(*_):
        raise reader.Unsupported("", "")

    table(Ann="", Bob="")
    table.next_turn()
    monkeypatch.setattr("server.review.curve.strengths", refuse)
    review = next(reviews(Retraced(table.moves, KEY)))
    assert [point.win for point in review.chances] == [(0.5, 0.5)] * 2
    assert "stand still in turns 1-2" in review.caveats[0]


def test_a_turning_point_names_the_moment_that_did_it(table):
    ann, _ = table(Ann="4 Plains; hand: Day of Judgment", Bob="2 Serra Angel; 4 Plains")
    ann.cast("Day of Judgment")
    table.next_turn()
    [swing] = review_of(table).turning_points
    assert (swing.seat, swing.turn, swing.after - swing.before > 0.15) == (ann.seat, 1, True)
    assert swing.text.startswith("Ann casts Day of Judgment; ")
    assert table.state.object(table.state.log[swing.event - 1].object).card == "Serra Angel"
    assert "points)" not in swing.text


def test_a_moment_that_did_only_part_of_a_swing_says_how_much(table):
    ann, bob = table(Ann="6 Mountain; hand: 6 Lightning Bolt", Bob="6 Vampire Nighthawk; 3 Swamp")
    for _ in range(6):
        ann.cast("Lightning Bolt", at=bob["Vampire Nighthawk"])
        table.resolve()
    table.next_turn()
    [swing] = review_of(table).turning_points
    part, whole = map(int, re.search(r"\((\d+) of the (\d+) points\)$", swing.text).groups())
    assert (whole, 0 < part < whole) == (round(100 * swing.after) - round(100 * swing.before), True)


@pytest.mark.parametrize("name", ["files/sim-1", "sqlite/assisted-1", "sqlite/fork-1", "sqlite/judged-1"])
def test_the_first_releases_tapes_are_reviewed(name):
    game = Retraced.of(Tape.read(RELEASED / f"{name}.tape"), name)
    review = next(reviews(game))
    assert {point.turn for point in review.chances} >= set(range(1, game.state.turn + 1))
    assert len(game.questions) > len(game.unreproduced)
