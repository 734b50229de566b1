"""The lobby's lists, the judges' queue and the results: a view of the tables, and the projection that writes it."""

from collections.abc import Iterator

from eventsourcing.persistence import Tracking
from eventsourcing.projection import Projection
from msgspec.structs import replace

from server.model import table_facts as facts
from server.model.judge_calls import JudgingFact
from server.model.records import DomainEvent
from server.model.table import Table
from server.model.table_facts import Stage
from server.store.listing import ListedGame, Listing, SeatListing, TableList
from server.store.views import Page, View
from server.trust.texts import erased_name

PAGE = 50


class Directory(View[Listing]):
    """Each list has the newest table first, unless it says otherwise."""

    table = "listings"
    format = 3
    entry = Listing

    def lists(self, entry: Listing) -> Iterator[tuple[str, int]]:
        return entry.lists()

    def tables(self, after: str | None = None, limit: int = PAGE) -> Page[Listing]:
        return self.page(TableList.ALL, after, limit)

    def open_tables(self, after: str | None = None, limit: int = PAGE) -> Page[Listing]:
        """Listed and attended, with a seat that anybody may take."""
        return self.page(TableList.OPEN, after, limit)

    def live_tables(self, after: str | None = None, limit: int = PAGE) -> Page[Listing]:
        """Listed and attended, under way, and open to spectators."""
        return self.page(TableList.LIVE, after, limit)

    def tables_of(self, player: str, over: bool, after: str | None = None, limit: int = PAGE) -> Page[Listing]:
        return self.page((TableList.PLAYED if over else TableList.PLAYING).of(player), after, limit)

    def seats_of(self, player: str, after: str | None = None, limit: int = PAGE) -> Page[Listing]:
        """Their tables, whether or not they are over."""
        return self.page(TableList.SEATED.of(player), after, limit)

    def calls(self, after: str | None = None, limit: int = PAGE) -> Page[Listing]:
        """Tables with an open judge call, the longest waiting first."""
        return self.page(TableList.CALLS, after, limit)

    def results(self, tournament: str | None = None, after: str | None = None, limit: int = PAGE) -> Page[Listing]:
        """Matches that have ended, the latest result first. Abandoned tables are not matches."""
        return self.page(TableList.RESULTS if tournament is None else TableList.RESULTS.of(tournament), after, limit)


class DirectoryProjection(Projection[Directory]):
    topics = tuple(
        kind.topic()
        for kind in (
            *(facts.TableOpened, facts.SeatReserved, facts.SeatTaken, facts.SeatLeft, facts.AttendanceChanged),
            *(facts.GameCommitted, facts.GameStarted, facts.GameSealed, facts.MatchEnded),
            *(facts.AssistedAllowed, facts.WentAssisted, facts.Restored, facts.PlayerErased, JudgingFact),
        )
    )

    def process_event(self, domain_event: DomainEvent, tracking: Tracking) -> None:
        id, fact = domain_event.originator_id.removeprefix(Table.prefix), domain_event.fact
        listing = _opened(id, fact) if isinstance(fact, facts.TableOpened) else self.view.get(id)
        assert listing
        match fact:
            case facts.TableOpened():
                listing.paired = fact.paired
            case facts.SeatReserved():
                seat = listing.seats[fact.seat]
                seat.reserved, seat.reserved_for, seat.entrant = True, fact.name, fact.entrant
            case facts.SeatTaken():
                seat = listing.seats[fact.seat]
                seat.name, seat.bot, seat.player = fact.setup.name, not fact.token_hash, fact.player
                seat.title = fact.title
            case facts.SeatLeft():
                seat = listing.seats[fact.seat]
                seat.name, seat.bot, seat.player, seat.title = None, False, None, ""
            case facts.AttendanceChanged():
                listing.attended = fact.attended
            case facts.AssistedAllowed():
                listing.settings, listing.assisted = replace(listing.settings, assisted=True), True
            case facts.WentAssisted():
                listing.assisted = True
            case facts.GameCommitted():
                listing.games.append(ListedGame(fact.game))
            case facts.GameStarted():
                listing.games[-1].stage = Stage.PLAYING
            case facts.GameSealed():
                game = listing.games[-1]
                game.stage, game.winners = Stage.SIDEBOARDING, None if game.cut_short else fact.winners
                for winner in game.winners or ():
                    listing.seats[winner].wins += 1
            case facts.MatchEnded():
                listing.result, listing.games = fact, _started(listing.games)
            case facts.Restored():
                listing.games = _started(listing.games)
            case facts.PlayerErased():
                for at in fact.seats:
                    seat, name = listing.seats[at], erased_name(at)
                    seat.name, seat.reserved_for, seat.title = seat.name and name, seat.reserved_for and name, ""
                if listing.call and listing.call.seat in fact.seats:
                    listing.call = replace(listing.call, text="")
            case JudgingFact():
                listing.call = fact.call_after(listing.call)
                if fact.ends_match and listing.stage is Stage.PLAYING:
                    listing.games[-1].cut_short = True
        self.view.put(id, listing)


def _opened(id: str, fact: facts.TableOpened) -> Listing:
    seats, parent = [SeatListing() for _ in range(fact.seats)], fact.fork.game if fact.fork else None
    return Listing(id, fact.at, fact.format, fact.settings, seats, fact.settings.assisted, parent, fact.tournament)


def _started(games: list[ListedGame]) -> list[ListedGame]:
    return [game for game in games if game.stage is not Stage.SHUFFLING]
