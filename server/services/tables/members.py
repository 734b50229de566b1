"""The players, spectators and judges who are at a table."""

from collections import deque
from typing import NamedTuple

from domain.events.terms import Seat
from projections.view import Viewpoint
from server.protocol.endpoints import Client
from server.protocol.fairness import Chat, ChatLine
from server.protocol.frames import encode
from server.protocol.play import Draft
from server.rooms.members import Members


class SpectatorLine(NamedTuple):
    """Who said it is kept for blocks and reports."""

    line: ChatLine
    player: str | None
    address: str | None


class TableMembers(Members[Viewpoint]):
    def __init__(self) -> None:
        super().__init__()
        self.judges: dict[Client, str] = {}
        """For each who is here as a judge, the hash of their token."""
        self.spectators_chat: deque[SpectatorLine] = deque(maxlen=50)
        self.addresses: dict[Seat, str | None] = {}
        """Where each seat last came from. It is stored only in a report."""
        self.blocked: dict[Client, frozenset[str]] = {}
        self.tokens: dict[Client, str] = {}
        """Of those who are in a seat by its token, and not as its player."""
        self.drafts: dict[tuple[str, Seat], Draft] = {}
        """For each game and seat, the last half-made answer."""
        self.want_rematch: set[Client] = set()
        self.rematch: str | None = None
        """The id of the table that they last agreed on."""

    def seats(self) -> set[Seat]:
        return {viewpoint for viewpoint in self.audiences if isinstance(viewpoint, int)}

    def wants_rematch(self, seat: Seat) -> bool:
        return not self.want_rematch.isdisjoint(self.audiences.get(seat, ()))

    def tell_chat(self, viewpoint: Viewpoint, line: ChatLine, speaker: str | None) -> None:
        frame = encode(Chat((line,)))
        for client in self.audiences.get(viewpoint, ()):
            if speaker not in self.blocked.get(client, ()):
                client.send(frame)

    def remove(self, client: Client) -> None:
        self.judges.pop(client, None)
        self.blocked.pop(client, None)
        self.tokens.pop(client, None)
        self.want_rematch.discard(client)
        super().remove(client)
