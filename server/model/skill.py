"""Ratings, by the Plackett-Luce model of the `openskill` library, which rates duels and pods alike."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from domain.events.terms import Seat

PROVISIONAL_MATCHES = 10
_NEWCOMER, _POINTS_A_UNIT = 1500, 40
"""The scale on which ratings are shown."""
_MU, _SIGMA = 25.0, 25 / 3
"""The library's own defaults."""


class Skill(Struct, frozen=True, array_like=True):
    """What a player's matches on one ladder add up to."""

    mu: float = _MU
    sigma: float = _SIGMA
    wins: int = 0
    losses: int = 0
    draws: int = 0

    @property
    def rating(self) -> int:
        return round(_NEWCOMER + _POINTS_A_UNIT * (self.mu - _MU))

    @property
    def provisional(self) -> bool:
        return self.wins + self.losses + self.draws < PROVISIONAL_MATCHES


def after_match(skills: Sequence[Skill], winners: Collection[Seat], team_size: int = 1) -> list[Skill]:
    """By seat, with teammates side by side. The losers tie with each other, and a win that rivals share is a draw."""
    # It is slow to import, and most commands never need it.
    from openskill.models import PlackettLuce

    model = PlackettLuce(mu=_MU, sigma=_SIGMA)
    teams = [range(first, first + team_size) for first in range(0, len(skills), team_size)]
    lost = [bool(winners) and not any(seat in winners for seat in team) for team in teams]
    before = [[model.rating(skills[seat].mu, skills[seat].sigma) for seat in team] for team in teams]
    rated, alone = model.rate(before, ranks=list(map(float, lost))), lost.count(False) == 1
    return [
        Skill(new.mu, new.sigma, old.wins + (alone and not out), old.losses + out, old.draws + (not (alone or out)))
        for team, ratings, out in zip(teams, rated, lost, strict=True)
        for old, new in zip((skills[seat] for seat in team), ratings, strict=True)
    ]
