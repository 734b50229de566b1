"""The lists of reports: a view that holds only their ids, and the projection that writes it."""

from collections.abc import Iterator
from enum import StrEnum

from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection
from msgspec import Struct

from server.model.records import DomainEvent
from server.model.report import Report, ReportClosed, ReportMade
from server.store.views import View


class ReportList(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    OPEN_BY = "open_by"

    def of(self, player: str | None) -> str:
        return f"{self}/{player}"


class ListedReport(Struct):
    report: str
    at: int
    by: str | None
    closed: int | None = None


class Reports(View[ListedReport]):
    table = "reports"
    entry = ListedReport

    def lists(self, entry: ListedReport) -> Iterator[tuple[str, int]]:
        if entry.closed is None:
            yield ReportList.OPEN, entry.at
            yield ReportList.OPEN_BY.of(entry.by), entry.at
        else:
            yield ReportList.CLOSED, entry.closed


class ReportsProjection(Projection[Reports]):
    topics = (ReportMade.topic(), ReportClosed.topic())

    def process_event(self, domain_event: DomainEvent, tracking: Tracking) -> None:
        id, fact = domain_event.originator_id.removeprefix(Report.prefix), domain_event.fact
        if isinstance(fact, ReportMade):
            self.view.put(id, ListedReport(id, fact.at, fact.by.player))
        elif isinstance(fact, ReportClosed) and (entry := self.view.get(id)):
            entry.closed = fact.at
            self.view.put(id, entry)
