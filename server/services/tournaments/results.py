"""The results of matches, a row for each player."""

from collections.abc import Iterator
from functools import cache, partial

from msgspec import Struct

from domain.cards.formats import DeckFormat
from server.model.external_tournament import ExternalTournament, TablePaired
from server.model.table_facts import Ending
from server.services.records.games import Outcome
from server.store.listing import Listing
from server.store.store import Store
from server.store.views import every_entry
from server.system.time import utc

_WITHOUT_A_WINNER = {Ending.NO_RESULT: Outcome.NO_RESULT, Ending.ALL_LOST: Outcome.LOSS, Ending.NO_SHOW: Outcome.LOSS}


class Result(Struct, frozen=True):
    match: str
    """The table's id. Its games are this with -1, -2 and so on."""
    ended: str
    format: DeckFormat
    tournament: str | None
    round: str | None
    table: str | None
    player: str | None
    """The stable id; None for a bot, and for somebody who never came or never identified themselves."""
    entrant: str | None
    name: str
    result: Outcome
    won: int
    lost: int
    drawn: int
    ending: Ending


def results(store: Store, tournament: str | None, player: str | None) -> Iterator[Result]:
    """The latest first. With a `player`, the matches that they played, and their opponents' rows too."""
    directory, read = store.directory, cache(partial(store.get, ExternalTournament))
    pages = partial(directory.tables_of, player, True) if player else partial(directory.results, tournament)
    for listing in every_entry(pages):
        if tournament in (None, listing.tournament):
            organised = read(listing.tournament) if listing.tournament else None
            yield from _rows(listing, organised.tables.get(listing.table) if organised else None)


def _rows(listing: Listing, paired: TablePaired | None) -> Iterator[Result]:
    result = listing.result
    assert result is not None
    finished = [game.winners for game in listing.games if game.winners is not None]
    round, label = (paired.round, paired.label) if paired else (None, None)
    if listing.paired:
        round, label = str(listing.paired.round), str(listing.paired.number)
    undecided = _WITHOUT_A_WINNER.get(result.ending, Outcome.DRAW)
    for number, seat in enumerate(listing.seats):
        if name := seat.name or seat.reserved_for:
            yield Result(
                listing.table,
                utc(result.at),
                listing.format,
                listing.tournament,
                round,
                label,
                seat.player,
                seat.entrant or None,
                name,
                undecided if not result.winners else Outcome.WIN if number in result.winners else Outcome.LOSS,
                seat.wins,
                len(finished) - finished.count(()) - seat.wins,
                finished.count(()),
                result.ending,
            )
