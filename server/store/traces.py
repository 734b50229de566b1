"""Where each player has left their name or their words: a view for downloads and erasures, and its projection."""

from collections.abc import Iterator

from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection
from msgspec import Struct

from server.model.account import Account, ErasureAsked, ErasureDone
from server.model.draft_pod import DrafterSeated
from server.model.game import TextKept
from server.model.judge_calls import JudgingFact
from server.model.records import DomainEvent, Fact
from server.model.report import ReportMade
from server.model.table_facts import SeatReserved, SeatTaken
from server.model.tournament_facts import EntrantIdentified
from server.store.views import Page, View

_UNFINISHED = "erasing"
_FOLLOWED: list[type[Fact]] = [
    SeatTaken,
    SeatReserved,
    EntrantIdentified,
    DrafterSeated,
    TextKept,
    JudgingFact,
    ReportMade,
    ErasureAsked,
    ErasureDone,
]


class Trace(Struct):
    originator: str
    """The id of an aggregate, with its prefix."""
    since: int
    """Its place in the notification log."""
    players: list[str]
    erasing: bool = False
    """It is an account whose erasure is not finished."""


class Traces(View[Trace]):
    table = "traces"
    entry = Trace

    def lists(self, entry: Trace) -> Iterator[tuple[str, int]]:
        for player in entry.players:
            yield f"of/{player}", entry.since
        if entry.erasing:
            yield _UNFINISHED, entry.since

    def of(self, player: str, after: str | None, limit: int) -> Page[Trace]:
        """Unlike the directory, it has the seats that they left and the tables that closed."""
        return self.page(f"of/{player}", after, limit)

    def to_erase(self, limit: int) -> list[str]:
        return [each.originator.removeprefix(Account.prefix) for each in self.page(_UNFINISHED, None, limit).entries]


class TracesProjection(Projection[Traces]):
    topics = tuple(kind.topic() for kind in _FOLLOWED)

    def process_event(self, domain_event: DomainEvent, tracking: Tracking) -> None:
        id, players = domain_event.originator_id, set[str]()
        match fact := domain_event.fact:
            case ErasureAsked() | ErasureDone():
                self.view.put(id, Trace(id, tracking.notification_id, [], isinstance(fact, ErasureAsked)))
            case ReportMade():
                players = fact.players
            case SeatTaken(player=str(player)) | SeatReserved(player=str(player)):
                players = {player}
            case EntrantIdentified(player=player) | DrafterSeated(player=player):
                players = {player}
            case TextKept(author=str(player)) | JudgingFact(author=str(player)):
                players = {player}
        if players:
            trace = self.view.get(id) or Trace(id, tracking.notification_id, [])
            trace.players = sorted({*trace.players, *players})
            self.view.put(id, trace)
