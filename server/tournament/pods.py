"""Pods of four by points, in which players who have met are kept apart where one exchange can do that."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, islice, product

from domain.engine.randomness import Stream
from server.tournament.matches import Entrant, Group

POD = 4
REACH = 8
"""How many pods down an exchange is looked for."""


def pod_sizes(players: int) -> list[int]:
    """As many fours as leave only threes. Up to five players share one table."""
    if players <= POD + 1:
        return [players]
    threes = -players % POD
    return [POD] * ((players - 3 * threes) // POD) + [3] * threes


def pair_pods(
    order: Sequence[Entrant], points: Mapping[Entrant, int], met: Counter[Group], stream: Stream
) -> list[Group]:
    """`order` has the most points first. The seats of each pod are drawn, since they decide who follows whom."""
    waiting = iter(order)
    pods = [list(islice(waiting, size)) for size in pod_sizes(len(order))]

    def cost(*some: list[Entrant]) -> tuple[int, int]:
        pairs = [pair for pod in some for pair in combinations(pod, 2)]
        return sum(met[pair] for pair in pairs), sum((points[a] - points[b]) ** 2 for a, b in pairs)

    def improve(upper: list[Entrant], lower: list[Entrant]) -> bool:
        if not (before := cost(upper, lower))[0]:
            return False
        exchanges = [
            ([*upper[:a], lower[b], *upper[a + 1 :]], [*lower[:b], upper[a], *lower[b + 1 :]])
            for a, b in product(range(len(upper)), range(len(lower)))
        ]
        best = min(exchanges, key=lambda both: cost(*both))
        if better := cost(*best) < before:
            upper[:], lower[:] = best
        return better

    near = [(pods[at], pods[at + gap]) for gap in range(1, REACH + 1) for at in range(len(pods) - gap)]
    while sum(improve(*both) for both in near):
        pass
    for pod in pods:
        stream.shuffle(pod)
    return list(map(tuple, pods))
