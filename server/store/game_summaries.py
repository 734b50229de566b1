"""A cache of what records need of each finished game, since folding a game takes far longer than reading this."""

import logging
from collections.abc import Sequence

import msgspec
from eventsourcing.persistence import PersistenceError
from msgspec import Struct

from projections.seat_result import SeatResult
from server.store.database import Database, Unavailable

TABLE = "game_summaries"
FORMAT = 1
"""Raise it when a summary's fields or their meanings change: each game is then summarized again."""

log = logging.getLogger(__name__)


class SeatSummary(Struct, frozen=True, array_like=True, gc=False):
    description: str
    """Of its deck, for want of a title."""
    list: str
    colors: str
    result: SeatResult
    colors_seen: str
    """Its opponents', in this game alone."""


class GameSummary(Struct, frozen=True, array_like=True, gc=False):
    """It holds no name or title, so it never changes, not even by an erasure."""

    ended: str
    void: bool
    """It was ended with no result."""
    seats: tuple[SeatSummary, ...]


_decode = msgspec.json.Decoder(GameSummary).decode


def stored_summaries(database: Database, games: Sequence[str]) -> dict[str, GameSummary]:
    """Of those of these games that have one."""
    if not games:
        return {}
    sql = f"SELECT game, summary FROM {TABLE} WHERE format = ? AND game IN ({','.join('?' * len(games))})"
    try:
        found = database.query(sql, [FORMAT, *games])
    except Unavailable:
        if not database.has_table(TABLE):
            return {}
        found = database.query(sql, [FORMAT, *games])
    return {game: _decode(summary) for game, summary in found}


def store_summary(database: Database, game: str, summary: GameSummary) -> None:
    """If the database cannot take it, it is only worked out again later."""
    values = [game, FORMAT, msgspec.json.encode(summary).decode()]
    insert = f"INSERT INTO {TABLE} VALUES (?, ?, ?) ON CONFLICT DO NOTHING", values
    columns = "game TEXT, format INTEGER, summary TEXT NOT NULL, PRIMARY KEY (game, format)"
    try:
        try:
            database.change(insert, durable=False)
        except Unavailable:
            database.change((f"CREATE TABLE IF NOT EXISTS {TABLE} ({columns})", ()), insert, durable=False)
    except PersistenceError as error:
        log.debug("the summary of %s is not stored: %s", game, error)
