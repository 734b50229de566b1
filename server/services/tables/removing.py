"""Getting somebody out of a seat before the first game, and keeping them from one."""

from collections.abc import Iterable

from domain.events.terms import Seat
from projections.view import Onlooker
from server.model.table import Table
from server.model.table_facts import SeatLeft
from server.protocol.endpoints import Client
from server.protocol.frames import Error, encode
from server.protocol.moderation import RemovePlayer
from server.services.people import blocked_by, has_blocked
from server.services.tables import rights, timeouts
from server.services.tables.match import Match, at_table
from server.store.store import Store
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now


@at_table
async def remove_player(match: Match, client: Client, request: RemovePlayer) -> None:
    table = match.table
    if match.seat_of(client) != table.host:
        raise Rejected(ErrorCode.FORBIDDEN, "only the table's host can remove somebody, and only before its first game")
    if request.seat not in table.people or request.seat == table.host:
        raise Rejected(ErrorCode.NOT_NOW, f"no other person sits in seat {request.seat}")
    if request.seat in table.reserved:
        raise Rejected(ErrorCode.FORBIDDEN, "that seat is reserved for its player")
    await vacate(match, SeatLeft(request.seat, removed=True))


async def vacate(match: Match, left: SeatLeft) -> None:
    await match.store(left, tell=False)
    await unseat(match, [left.seat], removed=left.removed)


async def unseat(match: Match, seats: Iterable[Seat], *, removed: bool = False) -> None:
    """Whoever was in one of them goes on as a spectator, if the table allows any."""
    for former in [client for seat in seats for client in match.members.audiences.get(seat, ())]:
        await match.admit(former, Onlooker.SPECTATOR)
        if removed:
            former.send(encode(Error(ErrorCode.REMOVED, "the table's host has removed you from your seat")))
        if not match.table.settings.spectators:
            match.members.remove(former)
    match.tell_status()


async def free_strangers_seats(match: Match) -> int | None:
    """Of those who have stayed away, or keep a full table waiting. Says when the next may be due."""
    table, dues = match.table, []
    for taken in list(table.seats):
        if taken and taken.stranger and taken.seat != table.host and (due := _freed_at(match, taken.seat)) is not None:
            if due > now():
                dues.append(due)
            else:
                await vacate(match, SeatLeft(taken.seat))
    return min(dues, default=None)


def _freed_at(match: Match, seat: Seat) -> int | None:
    if seat not in match.members.audiences:
        return match.members.absent_since(seat) + timeouts.STRANGER
    return match.filled_at + timeouts.STRANGER if seat in match.table.pledges_due else None


async def check_welcome(store: Store, table: Table, player: str | None) -> None:
    """For a seat that is not reserved."""
    if player in table.removed:
        raise Rejected(ErrorCode.FORBIDDEN, "this table's host has removed you, so you cannot sit there again")
    blocked = await blocked_by(store, player)
    for taken in filter(None, table.seats):
        if taken.player in blocked:
            raise Rejected(ErrorCode.FORBIDDEN, f"you have blocked {taken.setup.name}, who sits at this table")
        if player and await has_blocked(store, taken.player, player):
            raise Rejected(ErrorCode.FORBIDDEN, "this table is not open to you")


async def review_tokens(match: Match) -> None:
    """Sends away those who came by a token alone, if its player has since signed out or been banned."""
    revocations = match.host.revocations
    for client, token in list(match.members.tokens.items()):
        try:
            rights.viewpoint_of(match.host.store, match.table, token, None)
        except Rejected as rejection:
            await match.send_away(client, rejection)
    match.revocations = revocations
