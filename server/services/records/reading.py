"""Reading the rows from the store. A game's moves are folded when its rows are first asked for."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from projections.event_rows import EventRow, event_rows
from server.model.game import Game
from server.model.table import Table
from server.services.records.games import GameRow, finished, game_rows
from server.services.tables.rights import full_log_refusal
from server.store.listing import Listing
from server.store.store import Store
from server.store.views import every_entry


def played_tables(store: Store, tournament: str | None, player: str | None, limit: int | None) -> list[str]:
    """The ids of those with a finished game, the newest first."""
    tournament = None if tournament is None else store.tournament(tournament).id
    listings = every_entry(partial(store.directory.seats_of, player) if player else store.directory.tables)
    played = (each.table for each in listings if tournament in (None, each.tournament) and games_ended(each))
    return list(islice(played, limit))


def games_ended(listing: Listing) -> int:
    return sum(game.ended for game in listing.games)


def rows_of(store: Store, id: str, player: str | None) -> list[GameRow]:
    """The latest game first. With a `player`, only their own."""
    table, games = _table(store, id), list[list[GameRow]]()
    for game in finished(table):
        games.append(game_rows(table, game, _game(store, game.id).lines, games[-1] if games else ()))
    return own_rows(games, player)


def own_rows(games: list[list[GameRow]], player: str | None) -> list[GameRow]:
    return [row for rows in reversed(games) for row in rows if not player or player == row.player]


def events_of(store: Store, id: str, player: str | None) -> Iterator[EventRow]:
    for game in open_games(store, _table(store, id), player):
        yield from event_rows(game, _game(store, game).named_moves())


def open_games(store: Store, table: Table, player: str | None) -> list[str]:
    """Events show every card, so a `player` gets them only of the games whose archives they may have."""
    if player and ((seat := table.seat_of_player(player)) is None or full_log_refusal(store, table, seat)):
        return []
    return [game.id for game in reversed(finished(table))]


def _table(store: Store, id: str) -> Table:
    table = store.table(id)
    assert table
    return table


def _game(store: Store, game: str) -> Game:
    stored = store.game(game)
    assert stored
    return stored
