"""Swiss pairing, as the perfect matching of least cost. docs/trust.md specifies it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from domain.engine.randomness import WORDS, Stream
from server.tournament.matches import Entrant, Group

REACH = 32
"""How far down the order a player's opponent is looked for at first. All pairs of 1,000 players take too long."""

# Each kind of cost outweighs the sum of all the lesser ones.
_POINTS_APART, _BYE_POINTS, _SECOND_BYE, _REMATCH, _CEILING = 2**44, 2**70, 2**80, 2**90, 2**100


def pair_swiss(
    order: Sequence[Entrant], points: Mapping[Entrant, int], met: Counter[Group], stream: Stream
) -> list[Group]:
    """`order` has the most points first, and so has the result, but for a bye, which comes last."""
    groups = _cheapest(order, points, met, stream, REACH)
    if len(order) > REACH + 1 and any(met[group] for group in groups):
        groups = _cheapest(order, points, met, stream, len(order))
    return groups


def _cheapest(
    order: Sequence[Entrant], points: Mapping[Entrant, int], met: Counter[Group], stream: Stream, reach: int
) -> list[Group]:
    # It brings NumPy, which no other command should wait for.
    from rustworkx import PyGraph, max_weight_matching

    bye, costs = len(order), []
    for place, one in enumerate(order):
        for other_place, other in enumerate(order[place + 1 : place + 1 + reach], place + 1):
            cost = met[one, other] * _REMATCH + (points[one] - points[other]) ** 2 * _POINTS_APART
            costs.append((place, other_place, cost))
        if len(order) % 2:
            costs.append((place, bye, met[(one,)] * _SECOND_BYE + points[one] * _BYE_POINTS))
    graph: PyGraph[None, int] = PyGraph()
    # The random part leaves a single cheapest matching, so that an audit does not depend on the library's version.
    graph.extend_from_weighted_edge_list([(a, b, _CEILING - cost - stream.below(WORDS)) for a, b, cost in costs])
    pairs = map(sorted, max_weight_matching(graph, max_cardinality=True, weight_fn=int))
    return [
        tuple(order[place] for place in pair if place != bye)
        for pair in sorted(pairs, key=lambda pair: (bye in pair, pair))
    ]
