"""Reading the rows from the store. A game that has no stored summary is folded when its rows are first asked for."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from domain.state.fold import replay
from projections.event_rows import EventRow, event_rows
from server.model.game import Game
from server.model.table import Table
from server.services.records.games import GameRow, game_rows
from server.services.tables.rights import full_log_refusal
from server.services.tables.summarizing import game_summary
from server.store.game_summaries import GameSummary, store_summary, stored_summaries
from server.store.listing import Listing
from server.store.store import Store
from server.store.views import every_entry
from server.trust.tape import read_moves


def played_tables(store: Store, tournament: str | None, player: str | None, limit: int | None) -> list[Listing]:
    """Those with a finished game, the newest first."""
    tournament = None if tournament is None else store.tournament(tournament).id
    listings = every_entry(partial(store.directory.seats_of, player) if player else store.directory.tables)
    played = (each for each in listings if tournament in (None, each.tournament) and ended_games(each))
    return list(islice(played, limit))


def ended_games(listing: Listing) -> list[str]:
    return [game.id for game in listing.games if game.ended]


def folded_summary(table: Table, id: str, lines: list[bytes]) -> GameSummary:
    """Of the table's game that has that id and those moves."""
    game = next(game for game in table.games if game.id == id)
    return game_summary(table, game, replay(event for move in read_moves(lines) for event in move.events))


def rows_of(store: Store, listing: Listing, player: str | None) -> list[GameRow]:
    """The latest game first. With a `player`, only their own."""
    summaries = stored_summaries(store.database, games := ended_games(listing))
    for game in games:
        if game not in summaries:
            summaries[game] = folded_summary(_table(store, listing.table), game, _game(store, game).lines)
            store_summary(store.database, game, summaries[game])
    return game_rows(listing, summaries, player)


def events_of(store: Store, listing: Listing, player: str | None) -> Iterator[EventRow]:
    for game in open_games(store, _table(store, listing.table), player):
        yield from event_rows(game, _game(store, game).named_moves())


def open_games(store: Store, table: Table, player: str | None) -> list[str]:
    """Events show every card, so a `player` gets them only of the games whose archives they may have."""
    if player and ((seat := table.seat_of_player(player)) is None or full_log_refusal(store, table, seat)):
        return []
    return [game.id for game in reversed(table.games) if game.sealed]


def _table(store: Store, id: str) -> Table:
    table = store.table(id)
    assert table
    return table


def _game(store: Store, game: str) -> Game:
    stored = store.game(game)
    assert stored
    return stored
