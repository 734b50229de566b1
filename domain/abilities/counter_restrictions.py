"""Effects that change the rules about counters."""

from domain.abilities.node import Quality


class KeepsCounters(Quality, frozen=True):
    """They can't be removed from it."""

    kind: str


class HoldsAtMost(Quality, frozen=True):
    """CR 704.5r."""

    count: int
    kind: str


class AdaptsAnyway(Quality, frozen=True):
    """The next time, as though it had no +1/+1 counters."""

    @property
    def is_shield(self) -> bool:
        return True
