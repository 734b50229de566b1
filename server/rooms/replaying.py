"""Looking back at a table's games."""

from projections.view import Onlooker
from server.protocol.errors import ErrorCode, Rejected
from server.protocol.frames import encode
from server.protocol.replay import Seek
from server.rooms import rights
from server.rooms.handlers import at_table
from server.rooms.match import Match
from server.rooms.members import Client


@at_table
async def seek(match: Match, client: Client, request: Seek) -> None:
    own = match.viewpoint_of(client)
    wanted = Onlooker.EVERYTHING if request.everything else own if request.seat is None else request.seat
    if wanted != own:
        rights.check_full_log(match.host.store, match.table, own)
    if isinstance(wanted, int) and wanted >= len(match.table.seats):
        raise Rejected(ErrorCode.MALFORMED, f"this table has no seat {wanted}")
    if match.game is None:
        raise Rejected(ErrorCode.NOT_NOW, "the game has not begun")
    client.send(encode(await match.game.seek(wanted, request.moment)))
