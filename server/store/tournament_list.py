"""The public list of tournaments and each player's own: a view, and the projection that writes it."""

from collections.abc import Iterator
from hashlib import sha256

from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection
from msgspec import Struct

from server.model import tournament_facts as facts
from server.model.records import DomainEvent, Fact
from server.model.tournament import Tournament
from server.model.tournament_facts import Plan, TournamentStage
from server.store.views import Page, View

_LISTED = "listed"
_STAGES: dict[type[facts.PublicFact], TournamentStage] = {
    facts.CheckInOpened: TournamentStage.CHECK_IN,
    facts.TournamentEnded: TournamentStage.OVER,
}
_FOLLOWED: list[type[Fact]] = [
    facts.Announced,
    facts.TournamentOpened,
    facts.Entered,
    facts.EntrantIdentified,
    facts.RoundPaired,
    facts.RoundCancelled,
    *_STAGES,
]


class TournamentListing(Struct, omit_defaults=True):
    """A tournament or, with a `player`, only that player's link to it. So an entry does not grow with its players."""

    tournament: str
    opened: int = 0
    player: str | None = None
    title: str = ""
    plan: Plan = Plan()
    stage: TournamentStage = TournamentStage.REGISTRATION
    entries: int = 0
    rounds: int = 0


class TournamentList(View[TournamentListing]):
    table = "tournaments"
    entry = TournamentListing

    def lists(self, entry: TournamentListing) -> Iterator[tuple[str, int]]:
        yield f"of/{entry.player}" if entry.player else _LISTED if entry.plan.settings.listed else "other", entry.opened

    def listed(self, after: str | None, limit: int) -> Page[TournamentListing]:
        return self.page(_LISTED, after, limit)

    def of(self, player: str, after: str | None, limit: int) -> Page[TournamentListing]:
        """Those that they organise or have entered."""
        links = self.page(f"of/{player}", after, limit)
        return Page([found for link in links.entries if (found := self.get(link.tournament))], links.next)


class TournamentListProjection(Projection[TournamentList]):
    topics = tuple(kind.topic() for kind in _FOLLOWED)

    def process_event(self, domain_event: DomainEvent, tracking: Tracking) -> None:
        id, fact = domain_event.originator_id.removeprefix(Tournament.prefix), domain_event.fact
        listing, player = self.view.get(id) or TournamentListing(id), None
        match fact:
            case facts.Announced():
                listing.opened, listing.plan = fact.at, fact.plan
            case facts.TournamentOpened():
                listing.title, player = fact.title, fact.organiser
            case facts.Entered():
                listing.entries += 1
            case facts.EntrantIdentified():
                player = fact.player
            case facts.RoundPaired() | facts.RoundCancelled():
                listing.rounds += 1 if isinstance(fact, facts.RoundPaired) else -1
                listing.stage = TournamentStage.PLAYING if listing.rounds else TournamentStage.REGISTRATION
            case facts.PublicFact():
                listing.stage = _STAGES[type(fact)]
        self.view.put(id, listing)
        if player:
            # An id is part of a page's `next`, which clients see.
            self.view.put(
                f"{id}/{sha256(player.encode()).hexdigest()[:16]}", TournamentListing(id, listing.opened, player)
            )
