"""The players, spectators and judges who are at a table."""

from collections import deque

from domain.events.terms import Seat
from projections.view import Viewpoint
from server.protocol.endpoints import Client
from server.protocol.fairness import ChatLine
from server.protocol.play import Draft
from server.rooms.members import Members


class TableMembers(Members[Viewpoint]):
    def __init__(self) -> None:
        super().__init__()
        self.judges: dict[Client, str] = {}
        """For each who is here as a judge, the hash of their token."""
        self.spectators_chat: deque[ChatLine] = deque(maxlen=50)
        self.drafts: dict[tuple[str, Seat], Draft] = {}
        """For each game and seat, the last half-made answer."""
        self.want_rematch: set[Client] = set()
        self.rematch: str | None = None
        """The id of the table that they last agreed on."""

    def seats(self) -> set[Seat]:
        return {viewpoint for viewpoint in self.audiences if isinstance(viewpoint, int)}

    def wants_rematch(self, seat: Seat) -> bool:
        return not self.want_rematch.isdisjoint(self.audiences.get(seat, ()))

    def remove(self, client: Client) -> None:
        self.judges.pop(client, None)
        self.want_rematch.discard(client)
        super().remove(client)
