"""The lists of tables. They come from the store, so they are the same on every server that shares it."""

from server.model.table_facts import Stage
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.lobby import AskWatchable, ListedSeat, ListedTable, ListTables, TableGroup, Tables, Watchable
from server.services.host import Host, in_lobby
from server.services.people import blocked_by, identified
from server.services.tables.hosting import stored_table
from server.store.directory import Directory
from server.store.listing import Listing
from server.work.loop import on_loop

PAGE = 20


@in_lobby
async def list_tables(host: Host, client: Client, request: ListTables) -> None:
    directory, group = await on_loop(host.store.reading_view(Directory)), request.group
    match group:
        case TableGroup.OPEN:
            page = directory.open_tables(request.after, PAGE)
        case TableGroup.LIVE:
            page = directory.live_tables(request.after, PAGE)
        case TableGroup.UNFINISHED | TableGroup.FINISHED:
            page = directory.tables_of(identified(client), group is TableGroup.FINISHED, request.after, PAGE)
    blocked = await blocked_by(host.store, client.player) if group is TableGroup.OPEN and page.entries else ()
    listings = (each for each in page.entries if not any(seat.player in blocked for seat in each.seats))
    client.send(encode(Tables(group, tuple(_shown(listing, client.player) for listing in listings), page.next)))


@in_lobby
async def ask_watchable(host: Host, client: Client, request: AskWatchable) -> None:
    table = await stored_table(host, request.table)
    client.send(encode(Watchable(table.settings.spectators and bool(table.games or not table.match_over))))


def _shown(listing: Listing, player: str | None) -> ListedTable:
    """Without the players' ids."""
    result = listing.result
    return ListedTable(
        listing.table,
        listing.opened,
        listing.format,
        listing.settings,
        listing.stage,
        tuple(ListedSeat(seat.name, seat.bot, seat.wins) for seat in listing.seats),
        next((at for at, seat in enumerate(listing.seats) if player and seat.player == player), None),
        tuple(game.id for game in listing.games if game.ended),
        result.winners if result else (),
        result.ending if result else None,
        listing.assisted,
        listing.forked_from is not None,
        listing.tournament is not None,
        host_away=listing.settings.listed and listing.stage is Stage.SEATING and not listing.attended,
        rated=listing.rated,
    )
