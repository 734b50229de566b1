"""The lobby in its room: requests go to their handlers, and the queues are paired in between."""

from collections import defaultdict
from contextlib import suppress

from server.model.finding import MatchKind, OfferEnd
from server.protocol.endpoints import Client
from server.protocol.finding import LOBBY_ROOM
from server.protocol.frames import RoomRequest
from server.rooms.hosted import Hosted, Timer
from server.services.finding.live_lobby import LiveLobby, in_lobby_room
from server.services.finding.offers import ends_in
from server.services.finding.pairing import Waiting, grouping
from server.services.host import Host
from server.services.people import is_admitted
from server.store.database import Unavailable
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.work.loop import on_loop

ROUND = 1000
"""Milliseconds between one pairing of the queues and the next."""
ENDED_AT_ONCE = 100


class LobbyRooms:
    name, prefix = "lobby", LOBBY_ROOM

    def __init__(self, host: Host) -> None:
        self._host = host

    def check(self, id: str) -> None:
        if id != LOBBY_ROOM:
            raise Rejected(ErrorCode.NO_SUCH_TABLE, f"there is no table {id!r} on this server")

    async def load(self, id: str) -> Hosted:
        return HostedLobby(LiveLobby(self._host))


class HostedLobby(Hosted):
    def __init__(self, lobby: LiveLobby) -> None:
        self.members, self.linger = lobby.members, lobby.host.linger
        self._lobby = lobby
        self._last_round = 0

    async def handle(self, client: Client, request: RoomRequest) -> None:
        was_member = client in self.members.viewpoints
        try:
            await self._lobby.review()
            await in_lobby_room.handle(self._lobby, client, request)
        except Unavailable:
            if not was_member:
                self.members.remove(client)
            raise Rejected(ErrorCode.UNAVAILABLE, "the server's database is away: try again in a moment") from None

    async def advance(self) -> Timer | None:
        lobby = self._lobby
        # The clock may be set back.
        if abs(now() - self._last_round) >= ROUND and lobby.host.outage.since is None:
            self._last_round = now()
            with suppress(Unavailable):
                await lobby.review()
                await self._end_offers()
                await self._pair()
        await lobby.publish()
        return Timer(ROUND / 1000) if self.members or lobby.offers else None

    async def _end_offers(self) -> None:
        lobby = self._lobby
        if lobby.offers:
            lobby.store.caught_up(lobby.store.moderation)
        ends = [(player, why) for player in lobby.offers if (why := self._end_of(player))]
        for first in range(0, len(ends), ENDED_AT_ONCE):
            await lobby.end_offers(dict(ends[first : first + ENDED_AT_ONCE]))
        lobby.members.forget_those_gone()

    def _end_of(self, player: str) -> OfferEnd | None:
        lobby = self._lobby
        if lobby.members.has_gone(player) or not is_admitted(lobby.store, player):
            return OfferEnd.LEFT
        return OfferEnd.EXPIRED if ends_in(lobby.offers[player].made) <= 0 else None

    async def _pair(self) -> None:
        lobby, members, at = self._lobby, self._lobby.members, now()
        queues: dict[MatchKind, list[Waiting]] = defaultdict(list)
        for player, (_, made, rating) in lobby.offers.items():
            if made.to is None and player in members.named:
                queues[made.kind].append(Waiting(rating, player, (at - made.at) / 1000, members.blocked[player]))
        for kind, queue in queues.items():
            for group in await on_loop(grouping(queue, kind.seats)):
                # One of them may have been erased, or have blocked another from elsewhere. The next round will know.
                for player in group:
                    await lobby.refresh(player)
                if all(player in members.named and members.blocked[player].isdisjoint(group) for player in group):
                    await lobby.seat([members.named[player] for player in group], kind)
