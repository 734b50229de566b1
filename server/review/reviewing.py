"""The whole review of a game."""

import logging
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from domain.events.turn import TurnBegan
from server.protocol.review import Mistake, Review
from server.review.curve import Curve
from server.review.luck import luck, result
from server.review.mistakes import costliest, judge
from server.review.retracing import Retraced
from server.review.turning_points import turning_points

MOST_DECISIONS = 2_000

log = logging.getLogger(__name__)


class Judged(NamedTuple):
    mistake: Mistake | None = None
    failed_in: int | None = None
    """The turn of a decision whose lines could not be played."""


def reviews(game: Retraced, done: list[Judged] | None = None) -> Iterator[Review]:
    """First with no decision judged, and then after each. The last is the whole review.

    It adds each decision to `done`, and goes on after any that are there already.
    """
    state, curve, lucks = game.state, Curve(game.state), luck(game.state)
    # Whoever wins in a turn has missed nothing in it.
    won = {(state.turn, seat) for seat in state.winners or ()}
    questions = [it for it in game.questions if not it.idle and (it.turn, it.seat) not in won]
    questions, too_many = questions[:MOST_DECISIONS], questions[MOST_DECISIONS:]
    turns = state.history.this_game(TurnBegan)
    unreproduced = (bisect_right(turns, event, key=attrgetter("n")) for event in game.unreproduced)
    caveats = (
        *_caveat("The chances stand still in {}, where a card has text that today's rules cannot read.", curve.unread),
        *_caveat("Some decisions of {} are not judged, as today's rules would play them differently.", unreproduced),
        *_caveat(f"Only {MOST_DECISIONS:,} decisions are judged, which leaves {{}}.", (it.turn for it in too_many)),
    )
    review = Review(
        tuple(player.name for player in state.players),
        tuple(curve.points),
        tuple(turning_points(game.moves, state, curve.points)),
        tuple(lucks),
        result(state, lucks),
        (),
        len(questions),
        0,
        caveats,
    )
    done = [] if done is None else done
    if not done:
        yield review
    for question in questions[len(done) :]:
        try:
            done.append(Judged(judge(game, question)))
        except Exception:
            # One decision that is past the budget, or whose guess no game could reach, must not cost the others.
            log.debug("a decision could not be judged", exc_info=True)
            done.append(Judged(failed_in=question.turn))
        found = costliest(each.mistake for each in done if each.mistake)
        failed = (each.failed_in for each in done if each.failed_in is not None)
        untried = _caveat("Some decisions of {} are not judged, as their lines could not be played.", failed)
        yield replace(review, mistakes=tuple(found), judged=len(done), caveats=(*caveats, *untried))


def _caveat(sentence: str, turns: Iterable[int]) -> list[str]:
    runs: list[list[int]] = []
    for turn in (numbers := sorted(set(turns))):
        if runs and runs[-1][-1] == turn - 1:
            runs[-1][1:] = [turn]
        else:
            runs.append([turn])
    listed = ", ".join("-".join(map(str, run)) for run in runs)
    return [sentence.format(f"turn{'s' * (len(numbers) > 1)} {listed}")] if runs else []
