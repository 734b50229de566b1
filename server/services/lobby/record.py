"""A player's own record, and their rows for a spreadsheet."""

import gzip
import logging
import time
from collections.abc import Sequence
from functools import partial
from math import inf
from weakref import WeakKeyDictionary

from projections.event_rows import EventRow, event_rows
from server.model.game import Game
from server.model.table import Table
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.record import ExportRecord, Opponents, PlayerRecord, ReadRecord, RecordPart, RecordRows
from server.services.host import Host, in_lobby
from server.services.people import identified
from server.services.records import figures
from server.services.records.games import GameRow, game_rows
from server.services.records.reading import ended_games, folded_summary, open_games
from server.store.database import Unavailable
from server.store.directory import Directory
from server.store.game_summaries import GameSummary, store_summary, stored_summaries
from server.store.listing import Listing
from server.system.errors import Unusable
from server.system.spreadsheets import csv_file
from server.work.loop import in_thread, on_loop
from server.work.slices import Steps
from server.work.suspending import in_slices

MOST_MATCHES = 25_000
"""In a record. The exports have them all."""
READING_SECONDS = 0.25
"""For the games of one reply that have no summary. A client's points come back faster than that spends them."""
MATCHES_A_PART = 200
_PAGE = 50

log = logging.getLogger(__name__)
_damaged = WeakKeyDictionary[Host, set[str]]()
"""The games that could not be read."""


class _Reading:
    """One player's rows, the latest first."""

    def __init__(self, host: Host, player: str) -> None:
        self._host, self._player = host, player
        self._damaged = _damaged.setdefault(host, set())
        self._rows: dict[str, list[GameRow]] = {}
        self.unread: list[Listing] = []
        """The tables with a game that has no summary. Their rows are left out."""

    @property
    def rows(self) -> list[GameRow]:
        return [row for rows in self._rows.values() for row in rows]

    def listing(self, directory: Directory, after: str | None, most: int) -> Steps[str | None]:
        """Takes in so many tables, and says where the next begin."""
        for _ in range(0, most, _PAGE):
            page = directory.seats_of(self._player, after, min(most, _PAGE))
            summaries = self._summaries(page.entries)
            for listing in page.entries:
                missing = self._missing(listing, summaries)
                self._rows[listing.table] = [] if missing else game_rows(listing, summaries, self._player)
                self.unread += [listing] * bool(missing)
            yield
            if (after := page.next) is None:
                break
        return after

    async def summarize(self, seconds: float) -> None:
        """At least one of the unread tables."""
        store, until = self._host.store, time.monotonic() + seconds
        while self.unread:
            listing = self.unread.pop(0)
            table, summaries = await _table(self._host, listing.table), self._summaries([listing])
            for game in self._missing(listing, summaries):
                try:
                    lines = await on_loop(store.reading_lines(game, 0))
                    summaries[game] = await in_slices(partial(folded_summary, table, game, lines))
                    store_summary(store.database, game, summaries[game])
                except Unavailable:
                    raise
                except Unusable:
                    log.exception("a player's record leaves out the damaged game %s", game)
                    self._damaged.add(game)
            self._rows[listing.table] = game_rows(listing, summaries, self._player)
            if time.monotonic() > until:
                break

    def _summaries(self, listings: Sequence[Listing]) -> dict[str, GameSummary]:
        return stored_summaries(self._host.store.database, [game for each in listings for game in ended_games(each)])

    def _missing(self, listing: Listing, summaries: dict[str, GameSummary]) -> list[str]:
        return [game for game in ended_games(listing) if game not in summaries and game not in self._damaged]


@in_lobby
async def read_record(host: Host, client: Client, request: ReadRecord) -> None:
    reading, directory = _Reading(host, identified(client)), await on_loop(host.store.reading_view(Directory))
    await on_loop(reading.listing(directory, None, MOST_MATCHES))
    await reading.summarize(READING_SECONDS)

    def reply() -> bytes:
        rows = figures.counting(reading.rows)
        decks = tuple(dict.fromkeys(row.deck for row in rows))
        kinds = {Opponents.ALL: (False, True), Opponents.PEOPLE: (False,), Opponents.BOTS: (True,)}[request.against]
        chosen = [row for row in rows if row.against_bots in kinds and request.deck in (None, row.deck)]
        return encode(PlayerRecord(figures.summary(chosen), decks, len(reading.unread)))

    client.send(await in_slices(reply))


@in_lobby
async def export_record(host: Host, client: Client, request: ExportRecord) -> None:
    player, directory = identified(client), await on_loop(host.store.reading_view(Directory))
    first = request.after is None
    if request.rows is RecordRows.GAMES:
        reading = _Reading(host, player)
        after = await on_loop(reading.listing(directory, request.after, MATCHES_A_PART))
        await reading.summarize(inf)
        content = await in_slices(partial(csv_file, GameRow, reading.rows, header=first))
    else:
        page, content = directory.seats_of(player, request.after, 1), csv_file(EventRow, (), header=first)
        after = page.next
        for listing in filter(ended_games, page.entries):
            for game in open_games(host.store, await _table(host, listing.table), player):
                content += await in_slices(partial(_events, await on_loop(host.store.reading_game(game))))
    client.send(encode(RecordPart(await in_thread(partial(gzip.compress, content, mtime=0)), after)))


def _events(game: Game | None) -> bytes:
    assert game
    return csv_file(EventRow, event_rows(game.id, game.named_moves()), header=False)


async def _table(host: Host, id: str) -> Table:
    table = await on_loop(host.store.reading(Table, id))
    assert table
    return table
