"""A tournament's rounds: how many there are, what the next one is, and the ranking that they lead to."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from domain.engine.randomness import Stream
from server.tournament.bracket import advancing, bracket_rounds, pair_bracket
from server.tournament.matches import BYE, Entrant, Group, Pairing, meetings
from server.tournament.pods import POD, pair_pods
from server.tournament.round_robin import pair_round_robin, round_robin_rounds
from server.tournament.standings import Standing, standings
from server.tournament.swiss import pair_swiss


class Structure(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    PODS = "pods"
    ELIMINATION = "elimination"

    @property
    def seats(self) -> int:
        return POD if self is Structure.PODS else 2

    @property
    def takes_latecomers(self) -> bool:
        return self in (Structure.SWISS, Structure.PODS)


@dataclass
class Schedule:
    structure: Structure
    planned: int | None = None
    """Rounds of Swiss or of pods. By default it depends on the number of players."""
    cut: int = 0
    """How many then go on to single elimination."""
    rounds: list[list[Pairing]] = field(default_factory=list)

    def add(self, groups: dict[int, Group]) -> None:
        self.rounds.append([Pairing(number, each, BYE if len(each) == 1 else None) for number, each in groups.items()])

    def players(self, round: int) -> list[Entrant]:
        """`round` counts from 0."""
        return sorted(entrant for pairing in self.rounds[round] for entrant in pairing.players)

    @cached_property
    def scored_rounds(self) -> int:
        """Those before any cut, which alone give points. It is known once the first round is paired."""
        return self._scored_rounds(len(self.players(0)))

    @property
    def has_cut(self) -> bool:
        """Whether single elimination has begun."""
        return bool(self.rounds) and len(self.rounds) > self.scored_rounds

    @property
    def bracket_rounds(self) -> int:
        """Until the cut, as many as are planned."""
        players = len(self.players(self.scored_rounds)) if self.has_cut else self.cut
        return bracket_rounds(players, self.structure.seats) if players else 0

    @property
    def round_is_over(self) -> bool:
        return not self.rounds or all(pairing.result for pairing in self.rounds[-1])

    def can_go_on(self, active: Collection[Entrant]) -> bool:
        """Whether another round is to come after this one, with these players."""
        if self.rounds and len(self.rounds) >= self.scored_rounds + self.bracket_rounds:
            return False
        if self.has_cut and self.round_is_over:
            return bool(self._survivors(active))
        return len(active) > 1

    def is_bracket_next(self, active: int) -> bool:
        return len(self.rounds) >= (self.scored_rounds if self.rounds else self._scored_rounds(active))

    def next_round(self, active: Collection[Entrant], streams: Callable[[int], Stream]) -> dict[int, Group]:
        """By table. `streams` gives the random stream of a round, counted from 1, or with 0 that of the lots."""
        number, seats = len(self.rounds) + 1, self.structure.seats
        if self.is_bracket_next(len(active)):
            ranking = [row.entrant for row in self._scores(active, streams(0))]
            if self.has_cut:
                tables: int = seats ** (self.scored_rounds + self.bracket_rounds - number)
                return pair_bracket(self._survivors(active), tables, seats, ranking)
            best = [entrant for entrant in ranking if entrant in active][: self.cut or None]
            # A bracket of pods that was not full would have tables of two.
            best = best[:POD] if seats == POD and len(best) < self.cut else best
            return pair_bracket(dict(enumerate(best, 1)), seats ** (bracket_rounds(len(best), seats) - 1), seats, best)
        if self.structure is Structure.ROUND_ROBIN:
            circle = _by_lot(self.players(0) if self.rounds else active, streams(0))
            return dict(enumerate(pair_round_robin(circle, number - 1, active), 1))
        points = {row.entrant: row.points for row in self._scores(active, streams(0))}
        order, stream = sorted(active), streams(number)
        stream.shuffle(order)
        order.sort(key=lambda entrant: -points[entrant])
        pair = pair_pods if self.structure is Structure.PODS else pair_swiss
        return dict(enumerate(pair(order, points, meetings(self.rounds), stream), 1))

    def ranking(self, active: Collection[Entrant], lots: Stream) -> list[Standing]:
        """Of those who have played or are waiting to. Whoever got further after the cut stands higher."""
        reached: dict[Entrant | None, int] = {}
        for round in range(self.scored_rounds, len(self.rounds)) if self.rounds else ():
            reached |= dict.fromkeys(self.players(round), round + 1)
            reached |= dict.fromkeys(map(advancing, self.rounds[round]), round + 2)
        return sorted(self._scores(active, lots), key=lambda row: -reached.get(row.entrant, 0))

    def _scores(self, active: Collection[Entrant], lots: Stream) -> list[Standing]:
        entrants = {*active, *(entrant for round in range(len(self.rounds)) for entrant in self.players(round))}
        return standings(_by_lot(entrants, lots), self.rounds[: self.scored_rounds] if self.rounds else ())

    def _survivors(self, active: Collection[Entrant]) -> dict[int, Entrant]:
        winners = ((pairing.number, advancing(pairing)) for pairing in self.rounds[-1])
        return {table: winner for table, winner in winners if winner is not None and winner in active}

    def _scored_rounds(self, players: int) -> int:
        halvings = bracket_rounds(players, 2)
        return {
            Structure.SWISS: self.planned or halvings,
            Structure.PODS: self.planned or max(2, halvings - 1),
            Structure.ROUND_ROBIN: round_robin_rounds(players),
            Structure.ELIMINATION: 0,
        }[self.structure]


def _by_lot(entrants: Collection[Entrant], lots: Stream) -> Sequence[Entrant]:
    """Each entrant's lot is the word at their own number, so a late entry changes nobody else's."""
    drawn = [lots.below(2**32) for _ in range(max(entrants, default=0) + 1)]
    return sorted(entrants, key=lambda entrant: (drawn[entrant], entrant))
