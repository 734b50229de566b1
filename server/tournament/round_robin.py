"""Everybody plays everybody, by the circle method."""

from collections.abc import Collection, Sequence

from server.tournament.matches import Entrant, Group


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2


def pair_round_robin(circle: Sequence[Entrant], round: int, active: Collection[Entrant]) -> list[Group]:
    """`round` counts from 0. Whoever would meet a player who has dropped has a bye."""
    even: list[Entrant | None] = [*circle, *[None] * (len(circle) % 2)]
    places = [even[0], *even[1 + round :], *even[1 : 1 + round]]
    pairs = ((places[at], places[-1 - at]) for at in range(len(places) // 2))
    groups = (tuple(each for each in pair if each is not None and each in active) for pair in pairs)
    return sorted(filter(None, groups), key=len, reverse=True)
