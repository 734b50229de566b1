"""Triggers that hold only while their source is in some zone."""

from domain.abilities.patterns import While
from domain.events.terms import Zone


class WhileIn(While, frozen=True):
    """ "While ~ is in your graveyard": the ability functions there (CR 113.6b)."""

    places: tuple[Zone, ...]

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.places
