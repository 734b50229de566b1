"""The lobby's open offers and its latest lines: two views that hold no names or words, and their projections."""

from collections.abc import Iterator

from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection
from msgspec import Struct

from server.model.account import Account, ErasureAsked
from server.model.finding import OfferEnded, OfferMade, SaidInLobby, TableFound
from server.model.records import DomainEvent
from server.store.views import Page, View

LINES_KEPT = 100
_OPEN = "open"
_LATEST = "latest"


class Offer(Struct, frozen=True):
    player: str
    number: int
    """The version of its fact."""
    made: OfferMade | None
    """None once it has ended."""


class Offers(View[Offer]):
    table = "offers"
    entry = Offer

    def lists(self, entry: Offer) -> Iterator[tuple[str, int]]:
        if made := entry.made:
            yield _OPEN, made.at
            if made.to:
                yield f"to/{made.to}", made.at

    def open(self, after: str | None, limit: int) -> Page[Offer]:
        return self.page(_OPEN, after, limit)

    def challenges_to(self, player: str, limit: int) -> list[Offer]:
        return self.page(f"to/{player}", None, limit).entries


class OffersProjection(Projection[Offers]):
    topics = tuple(kind.topic() for kind in (OfferMade, OfferEnded, TableFound, ErasureAsked))

    def process_event(self, domain_event: DomainEvent, tracking: Tracking) -> None:
        player, fact = domain_event.originator_id.partition("/")[2], domain_event.fact
        self.view.put(player, Offer(player, domain_event.originator_version, fact if type(fact) is OfferMade else None))


class LatestLines(View[list[tuple[str, int]]]):
    """One entry, which has each line's player and version."""

    table = "lobby_lines"
    entry = list[tuple[str, int]]

    def lists(self, entry: list[tuple[str, int]]) -> Iterator[tuple[str, int]]:
        yield _LATEST, 0

    def latest(self) -> list[tuple[str, int]]:
        """Oldest first."""
        return self.get(_LATEST) or []


class LatestLinesProjection(Projection[LatestLines]):
    topics = (SaidInLobby.topic(), ErasureAsked.topic())

    def process_event(self, domain_event: DomainEvent, tracking: Tracking) -> None:
        id, lines = domain_event.originator_id, self.view.latest()
        if isinstance(domain_event.fact, SaidInLobby):
            said = id.removeprefix(SaidInLobby.prefix), domain_event.originator_version
            self.view.put(_LATEST, [*lines, said][-LINES_KEPT:])
        elif isinstance(domain_event.fact, ErasureAsked):
            self.view.put(_LATEST, [line for line in lines if Account.prefix + line[0] != id])
