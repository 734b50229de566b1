"""A player's own record, and their rows for a spreadsheet."""

import gzip
import logging
import time
from collections import OrderedDict
from functools import partial
from itertools import islice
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
from server.services.records.games import GameRow, finished, game_rows
from server.services.records.reading import games_ended, open_games, own_rows
from server.store.directory import Directory
from server.store.listing import Listing
from server.store.views import every_entry
from server.system.errors import Unusable
from server.system.spreadsheets import csv_file
from server.work.loop import in_thread, on_loop
from server.work.slices import Steps
from server.work.suspending import in_slices

MOST_MATCHES = 5000
"""In a record. The exports have them all."""
MATCHES_KEPT = 4 * MOST_MATCHES
READING_SECONDS = 0.25
"""For one reply. A client's points come back faster than a page that asks every second spends them."""
_MATCHES_A_PART = {RecordRows.GAMES: 20, RecordRows.EVENTS: 1}
_PAGE = 50

log = logging.getLogger(__name__)
_kept = WeakKeyDictionary[Host, OrderedDict[str, list[list[GameRow]]]]()
"""By table, the least recently used first: the rows of each of its games. Only an erasure changes them."""


@in_lobby
async def read_record(host: Host, client: Client, request: ReadRecord) -> None:
    player, directory = identified(client), await on_loop(host.store.reading_view(Directory))
    listings = await on_loop(_latest(directory, player))
    known = await on_loop(_known(host, listings))
    unread, until = [listing for listing in listings if listing.table not in known], time.monotonic() + READING_SECONDS
    while unread:
        table = unread.pop(0).table
        known[table] = await _read(host, table)
        if time.monotonic() > until:
            break

    def reply() -> bytes:
        rows = figures.counting([row for each in listings for row in own_rows(known.get(each.table, []), player)])
        decks = tuple(dict.fromkeys(row.deck for row in rows))
        kinds = {Opponents.ALL: (False, True), Opponents.PEOPLE: (False,), Opponents.BOTS: (True,)}[request.against]
        chosen = [row for row in rows if row.against_bots in kinds and request.deck in (None, row.deck)]
        return encode(PlayerRecord(figures.summary(chosen), decks, len(unread)))

    client.send(await in_slices(reply))


@in_lobby
async def export_record(host: Host, client: Client, request: ExportRecord) -> None:
    player, directory = identified(client), await on_loop(host.store.reading_view(Directory))
    page = directory.seats_of(player, request.after, _MATCHES_A_PART[request.rows])
    listings, first = [listing for listing in page.entries if games_ended(listing)], request.after is None
    if request.rows is RecordRows.GAMES:
        known = await on_loop(_known(host, listings))
        games = [known.get(each.table) or await _read(host, each.table) for each in listings]
        content = csv_file(GameRow, (row for rows in games for row in own_rows(rows, player)), header=first)
    else:
        content = csv_file(EventRow, (), header=first)
        for listing in listings:
            for game in open_games(host.store, await _table(host, listing.table), player):
                content += await in_slices(partial(_events, await on_loop(host.store.reading_game(game))))
    client.send(encode(RecordPart(await in_thread(partial(gzip.compress, content, mtime=0)), page.next)))


def _events(game: Game | None) -> bytes:
    assert game
    return csv_file(EventRow, event_rows(game.id, game.named_moves()), header=False)


def _latest(directory: Directory, player: str) -> Steps[list[Listing]]:
    listings = []
    for listing in islice(every_entry(partial(directory.seats_of, player), _PAGE), MOST_MATCHES):
        listings += [listing] * bool(games_ended(listing))
        yield
    return listings


def _known(host: Host, listings: list[Listing]) -> Steps[dict[str, list[list[GameRow]]]]:
    kept, known = _kept.setdefault(host, OrderedDict()), {}
    for listing in listings:
        games = kept.get(listing.table, [])
        if games and any(row.name != seat.name for row, seat in zip(games[0], listing.seats, strict=False)):
            del kept[listing.table]  # One of its players has been erased.
        elif len(games) >= games_ended(listing):
            kept.move_to_end(listing.table)
            known[listing.table] = games
        yield
    return known


async def _read(host: Host, id: str) -> list[list[GameRow]]:
    kept, table = _kept[host], await _table(host, id)
    games = kept.get(id, [])[:]
    for game in finished(table)[len(games) :]:
        lines = await on_loop(host.store.reading_lines(game.id, 0))
        try:
            games.append(await in_slices(partial(game_rows, table, game, lines, games[-1] if games else ())))
        except Unusable:
            log.exception("a player's record leaves out the damaged game %s", game.id)
            games.append([])
    kept[id] = games
    if len(kept) > MATCHES_KEPT:
        kept.popitem(last=False)
    return games


async def _table(host: Host, id: str) -> Table:
    table = await on_loop(host.store.reading(Table, id))
    assert table
    return table
