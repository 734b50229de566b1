"""The lines at any decision, and how two of them fare when they are played to the end many times."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import TypeAlias

from domain.events.move import Move
from server.bots.search.lines import Line
from server.bots.search.worlds import Worlds
from server.protocol.review import Comparison, Lines
from server.review.estimates import chance_of, estimate
from server.review.following import follow
from server.review.options import LONGEST_LINE, Options
from server.review.retracing import Retraced
from server.system.errors import Unusable

GAMES = 200
_MOST_TURNS = 20
"""A game that is still going by then counts as the chance that it has reached."""
_UNPLAYABLE = "those lines cannot be played out"

Pair: TypeAlias = tuple[float, float]
"""What two lines came to in one game: the chance to win that each reached."""


def comparison(results: Sequence[Pair], planned: int) -> Comparison:
    if not results:
        raise Unusable(_UNPLAYABLE)
    ones, others = (estimate(each, (0, 0, 1, 1)) for each in zip(*results, strict=True))
    return Comparison(len(results), planned, (ones, others), estimate([b - a for a, b in results], (-1, 1)))


class WhatIf:
    """At the first decision at or after that event, or else at the last."""

    def __init__(self, game: Retraced, event: int) -> None:
        self._game, self._place = game, game.place_of(event)
        self._question = game.questions[self._place]
        self._options = options = Options(game, self._question)
        options.look_longer()
        options.add_the_rest()

    def lines(self) -> Lines:
        question, place, options = self._question, self._place, self._options
        around = [self._game.questions[max(0, place - 1) : place], self._game.questions[place + 1 : place + 2]]
        previous, following = (near[0].event if near else None for near in around)
        lines = tuple(tuple(follow(options, line).steps) for line in options.lines)
        return Lines(question.event, question.turn, question.step, question.seat, lines, previous, following)

    def moves(self, line: int) -> list[Move]:
        """The game, had it gone that way, to the end of the turn."""
        return [*self._game.moves[: self._question.moves], *follow(self._options, self._line(line)).moves]

    def compare(
        self, first: int, second: int, games: int = GAMES, done: list[Pair | None] | None = None
    ) -> Iterator[Comparison]:
        """So far, after each game. It adds each game to `done`, and goes on after any that are there already."""
        done = [] if done is None else done
        for number in range(len(done), games):
            done.append(self.play_both(first, second, number))
            if done[-1]:
                yield comparison([each for each in done if each], games)
        if not any(done):
            raise Unusable(_UNPLAYABLE)

    def play_both(self, first: int, second: int, number: int) -> Pair | None:
        """In the game of that number. Both lines get the same deal of the hidden cards, from the real lists."""
        question, plans = self._question, [self._line(line).as_played for line in (first, second)]
        world = Worlds(self._options.engine, question.seat, Random(f"{question.event} {number}"), open_lists=True)[0]
        one, other = (world.play(plan, _MOST_TURNS, 5 * LONGEST_LINE).leads for plan in plans)
        return (chance_of(one[-1]), chance_of(other[-1])) if one and other else None

    def _line(self, number: int) -> Line:
        if number >= len(lines := self._options.lines):
            raise Unusable(f"the decision at event {self._question.event} has {len(lines)} lines, numbered from 0")
        return lines[number]
