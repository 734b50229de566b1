"""Talk in the lobby."""

from server.model.finding import SaidInLobby
from server.model.records import Blank
from server.protocol import finding as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.services.finding.live_lobby import KeptLine, LiveLobby, in_lobby_room, shown_line
from server.services.finding.requests import acknowledge
from server.services.finding.series import Limit, next_event
from server.services.people import SIGNED_OUT
from server.store.store import Conflict
from server.system.names import one_line
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now

PLAYERS_LINES = (
    Limit(5, 15, "a player can send 5 lines in 15 seconds"),
    Limit(1000, 86_400, "a player can send 1,000 lines a day"),
)
ADDRESSES_LINES = Limit(30, 60, "one address can send 30 lines a minute")
"""Anybody can become a new guest."""


@in_lobby_room
async def say_in_lobby(lobby: LiveLobby, client: Client, request: wire.SayInLobby) -> None:
    text, by = one_line(request.text, "a message"), await lobby.person_of(client)
    times = [kept.line.at for kept in lobby.lines if client.address and kept.address == client.address]
    if len(times) >= ADDRESSES_LINES.facts:
        ADDRESSES_LINES.check(times[-ADDRESSES_LINES.facts])
    said = SaidInLobby(now(), by.name, text, by.claimed)
    event = next_event(lobby.store, by.player, said, PLAYERS_LINES)
    # An erasure begins by ending the series with a blank, so a line that is under way either is erased or conflicts.
    last = lobby.store.last_event(event.originator_id)
    if last and isinstance(last.fact, Blank):
        raise Rejected(ErrorCode.SIGNED_OUT, SIGNED_OUT)
    try:
        await lobby.host.committer.commit(event)
    except Conflict:
        raise Rejected(ErrorCode.SIGNED_OUT, SIGNED_OUT) from None
    line = shown_line(by.player, said)
    lobby.lines.append(KeptLine(line, event.originator_version, client.address))
    await lobby.members.tell_each(encode(wire.LobbyChat((line,))), by.player)
    acknowledge(client)
