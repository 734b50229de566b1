"""Points and tiebreaks, as in the Magic Tournament Rules, appendix C. Fractions keep equal records equal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from server.tournament.matches import Entrant, Outcome, Round

POINTS = {Outcome.WIN: 3, Outcome.DRAW: 1, Outcome.LOSS: 0}
"""For a match, and also for a game."""
FLOOR = Fraction(33, 100)


@dataclass
class Standing:
    entrant: Entrant
    outcomes: list[Outcome] = field(default_factory=list)
    opponents: list[Entrant] = field(default_factory=list)
    game_points: int = 0
    games: int = 0
    omw: Fraction = Fraction()
    """The mean of the opponents' match-win percentages, or 0 with no opponent. `ogw` is the same for games."""
    ogw: Fraction = Fraction()

    @property
    def points(self) -> int:
        return sum(POINTS[outcome] for outcome in self.outcomes)

    @property
    def mw(self) -> Fraction:
        return _percentage(self.points, len(self.outcomes))

    @property
    def gw(self) -> Fraction:
        return _percentage(self.game_points, self.games)


def standings(entrants: Sequence[Entrant], rounds: Iterable[Round]) -> list[Standing]:
    """The best first. Those who tie on everything stay in the order given. A match counts once it has a result."""
    rows = {entrant: Standing(entrant) for entrant in entrants}
    for pairing in (pairing for pairings in rounds for pairing in pairings):
        if result := pairing.result:
            for entrant, outcome, wins in zip(pairing.players, result.outcomes, result.wins, strict=True):
                row = rows[entrant]
                row.outcomes.append(outcome)
                row.opponents += (other for other in pairing.players if other != entrant)
                row.game_points += wins * POINTS[Outcome.WIN] + result.draws * POINTS[Outcome.DRAW]
                row.games += result.games
    mw, gw = {each: row.mw for each, row in rows.items()}, {each: row.gw for each, row in rows.items()}
    for row in rows.values():
        row.omw, row.ogw = _mean([mw[each] for each in row.opponents]), _mean([gw[each] for each in row.opponents])
    return sorted(rows.values(), key=lambda row: (row.points, row.omw, row.gw, row.ogw), reverse=True)


def _percentage(points: int, played: int) -> Fraction:
    return max(FLOOR, Fraction(points, POINTS[Outcome.WIN] * played or 1))


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction()) / (len(values) or 1)
