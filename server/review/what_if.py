"""The lines at any decision, and how two of them fare when they are played to the end many times."""

from collections.abc import Iterator
from random import Random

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

    def compare(self, first: int, second: int, games: int = GAMES) -> Iterator[Comparison]:
        """So far, after each game. Both lines get the same deals of the hidden cards, from the players' real lists."""
        plans, question = [self._line(number).as_played for number in (first, second)], self._question
        rng, results = Random(question.event), list[list[float]]()
        for _ in range(games):
            world = Worlds(self._options.engine, question.seat, rng, open_lists=True)[0]
            lines = [world.play(plan, _MOST_TURNS, 5 * LONGEST_LINE) for plan in plans]
            if all(line.leads for line in lines):
                results.append([chance_of(line.leads[-1]) for line in lines])
                ones, others = (estimate(each, (0, 0, 1, 1)) for each in zip(*results, strict=True))
                gain = estimate([other - one for one, other in results], (-1, 1))
                yield Comparison(len(results), games, (ones, others), gain)
        if not results:
            raise Unusable("those lines cannot be played out")

    def _line(self, number: int) -> Line:
        if number >= len(lines := self._options.lines):
            raise Unusable(f"the decision at event {self._question.event} has {len(lines)} lines, numbered from 0")
        return lines[number]
