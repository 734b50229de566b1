"""Talk at a table. The players' is stored, as a dispute may turn on it; the spectators' is not, and stays with them."""

from collections.abc import Iterable

from projections.view import Onlooker
from server.model.table_facts import Said
from server.protocol.endpoints import Client
from server.protocol.fairness import ChatLine, Say
from server.services.people import usable_name
from server.services.tables.match import Match, at_table
from server.services.tables.members import SpectatorLine
from server.services.tables.status import chat_line
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now

MAX_LINES = 1000
"""For each player at a table."""


@at_table
async def say(match: Match, client: Client, request: Say) -> None:
    members, text = match.members, one_line(request.text, "a message")
    if match.viewpoint_of(client) is Onlooker.SPECTATOR:
        earlier = [each.line for each in members.spectators_chat]
        # A block or a report names a spectator's line by its time, so no two share one.
        at = max(now(), earlier[-1].at + 1 if earlier else 0)
        line = ChatLine(usable_name(match.host.store, request.name, client.player), text, at)
        if _was_said(request, text, (each for each in earlier if each.name == line.name)):
            return
        members.spectators_chat.append(SpectatorLine(line, client.player, client.address))
        members.tell_chat(Onlooker.SPECTATOR, line, client.player)
        return
    seat = match.seat_of(client)
    if _was_said(request, text, (said for said in match.table.chat if said.seat == seat)):
        return
    if sum(said.seat == seat for said in match.table.chat) >= MAX_LINES:
        raise Rejected(ErrorCode.FORBIDDEN, f"a player can send {MAX_LINES} messages at one table")
    said = Said(now(), seat, match.table.name(seat), text)
    await match.store(said, tell=False)
    for viewpoint in members.audiences.keys() - {Onlooker.SPECTATOR}:
        members.tell_chat(viewpoint, chat_line(said), match.table.chat[-1].player)


def _was_said(request: Say, text: str, own: Iterable[Said | ChatLine]) -> bool:
    after = request.unless_said_after
    return after is not None and any(line.text == text and line.at > after for line in own)
