"""Single elimination. The winner of table N takes seed N's place in the next round, so the bracket is fixed."""

from collections.abc import Mapping, Sequence

from server.tournament.matches import Entrant, Group, Outcome, Pairing


def bracket_rounds(players: int, seats: int) -> int:
    rounds = 1
    while seats**rounds < players:
        rounds += 1
    return rounds


def pair_bracket(seeds: Mapping[int, Entrant], tables: int, seats: int, ranking: Sequence[Entrant]) -> dict[int, Group]:
    """By table. Seeds count from 1, and go along the tables and back: of eight, the first meets the last.

    The player who is higher in the `ranking` has the earlier seat.
    """
    groups = {}
    for table in range(1, tables + 1):
        places = (row * tables + (tables + 1 - table if row % 2 else table) for row in range(seats))
        if players := [seeds[place] for place in places if place in seeds]:
            groups[table] = tuple(sorted(players, key=ranking.index))
    return groups


def advancing(pairing: Pairing) -> Entrant | None:
    """Of those who draw, the higher seed. After a double loss, nobody."""
    outcomes = pairing.result.outcomes if pairing.result else ()
    return next(
        (pairing.players[outcomes.index(each)] for each in (Outcome.WIN, Outcome.DRAW) if each in outcomes), None
    )
