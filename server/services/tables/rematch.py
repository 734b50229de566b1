"""Another match between the same players, once every person at the table has asked for one."""

from domain.events.terms import Seat
from server.model.table import Table
from server.model.table_facts import Stage
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.table import AskRematch, TableCreated
from server.services.tables.hosting import stored_table
from server.services.tables.match import Match, at_table
from server.services.tables.seating import rematch_table
from server.system.rejections import ErrorCode, Rejected


@at_table
async def ask_rematch(match: Match, client: Client, request: AskRematch) -> None:
    table, members, seat = match.table, match.members, match.seat_of(client)
    if table.tournament or table.fork:
        raise Rejected(ErrorCode.FORBIDDEN, "a tournament's match or a forked game has no rematch: create a table")
    if not (table.match_over and table.games):
        raise Rejected(ErrorCode.NOT_NOW, "a rematch can be asked for once a match has been played")
    if not request.wanted:
        members.want_rematch -= members.audiences[seat]
    elif agreed := await _waiting_for(match, seat):
        _invite(client, agreed, seat)
    else:
        members.want_rematch.add(client)
        if all(map(members.wants_rematch, table.people)):
            await _open(match)
    match.tell_status()


async def _waiting_for(match: Match, seat: Seat) -> Table | None:
    """A rematch that was agreed, for somebody whose invitation was lost with their connection."""
    agreed = await stored_table(match.host, match.members.rematch) if match.members.rematch else None
    return agreed if agreed and agreed.stage is Stage.SEATING and not agreed.seats[seat] else None


async def _open(match: Match) -> None:
    members, table = match.members, rematch_table(match.table)
    await match.host.committer.insist(table)
    for seat in match.table.people:
        for client in members.audiences[seat] & members.want_rematch:
            _invite(client, table, seat)
    members.rematch, members.want_rematch = table.id, set()


def _invite(client: Client, table: Table, seat: Seat) -> None:
    client.send(encode(TableCreated(table.id, table.reserved[seat].invitation)))
