"""Each person's part in the shuffles. To send either request again, or from a second device, does no harm."""

from server.model.table_facts import NonceGiven, Stage
from server.protocol.endpoints import Client
from server.protocol.table import GiveNonce, PledgeNonce
from server.services.tables.match import Match, at_table
from server.system.rejections import ErrorCode, Rejected
from server.trust.secret import pledge_of


@at_table
async def pledge_nonce(match: Match, client: Client, request: PledgeNonce) -> None:
    await match.pledge(match.seat_of(client), request.pledge)


@at_table
async def give_nonce(match: Match, client: Client, request: GiveNonce) -> None:
    table, seat = match.table, match.seat_of(client)
    if table.game is None or table.game.pledges.get(seat) != pledge_of(request.nonce):
        raise Rejected(ErrorCode.NOT_NOW, "a nonce comes after the commitment, which must hold its pledge")
    if table.stage is Stage.SHUFFLING and seat in table.game.nonces_due:
        await match.store(NonceGiven(seat, request.nonce), tell=False)
