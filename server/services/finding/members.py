"""Who is in the lobby."""

import asyncio

from server.protocol.endpoints import Client
from server.protocol.finding import NamedPlayer
from server.rooms.members import Members
from server.system.time import now

GRACE = 30_000
"""Milliseconds for which an offer outlasts its player's last socket, as over a reload or a restart."""
_SENDS_AT_ONCE = 100


class LobbyMembers(Members[str]):
    """By player."""

    def __init__(self) -> None:
        super().__init__()
        self.named: dict[str, NamedPlayer] = {}
        self.blocked: dict[str, frozenset[str]] = {}

    def remove(self, client: Client) -> None:
        player = self.viewpoints.get(client)
        super().remove(client)
        if player is not None and player not in self.audiences:
            self.named.pop(player, None)
            self.blocked.pop(player, None)

    async def tell_each(self, frame: bytes, speaker: str | None = None) -> None:
        """But for those who have blocked the speaker. Other rooms go on meanwhile."""
        for sent, (client, player) in enumerate(list(self.viewpoints.items()), 1):
            if speaker not in self.blocked.get(player, ()):
                client.send(frame)
            if sent % _SENDS_AT_ONCE == 0:
                await asyncio.sleep(0)

    def has_gone(self, player: str) -> bool:
        return player not in self.audiences and self.absent_since(player) + GRACE <= now()

    def forget_those_gone(self) -> None:
        """The room may be open for months."""
        self._left_at = {player: at for player, at in self._left_at.items() if at + GRACE > now()}
