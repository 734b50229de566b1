"""Looking back at a game."""

from typing import ClassVar, TypeAlias

from projections.view import HistoryLine, TableView
from server.protocol.frames import Count, Reply, SeatNumber, TableRequest


class Seek(TableRequest, frozen=True, tag="seek"):
    """Asks for an earlier moment of the joined game. Answered with `moment`; live updates go on meanwhile."""

    cost: ClassVar[int] = 10
    moment: Count
    """From 1; past the end means the end."""
    seat: SeatNumber | None = None
    """Whose eyes to look through, if not one's own: only for a player of a match that is over."""
    everything: bool = False
    """Show every hidden card: only for a player of a match that is over."""


class Moment(Reply, frozen=True, tag="moment"):
    """The answer to `seek`. Moments run from 1 to `moments`, and count only what that audience sees."""

    moment: int
    moments: int
    view: TableView
    history: list[HistoryLine]


Requests: TypeAlias = Seek
Replies: TypeAlias = Moment
