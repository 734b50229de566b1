"""Ratings: a view of the results, and the projection and the steps that write it.

The projection only marks a match as due. Matches are then rated one at a time, the earliest first, and one that changes
a player's skill makes their next match due. So an amended result gives the ratings that it would have given at first.
"""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeAlias, cast

import msgspec
from eventsourcing.persistence import IntegrityError, PersistenceError, Tracking
from eventsourcing.projection import Projection
from msgspec import Struct

from domain.events.terms import Seat
from server.model.account import Account, ErasureAsked
from server.model.records import DomainEvent
from server.model.skill import Skill, after_match
from server.model.table import Table
from server.model.table_facts import Ending, MatchEnded
from server.store.database import Statement
from server.store.views import Page, View
from server.work.slices import Steps

MATCHES_AT_A_TIME = 100
"""So that nobody waits for the whole of a long correction. A server goes on with it twice a second."""
_DUE = "due"
_PLAYERS = "players"

log = logging.getLogger(__name__)


class Ladder(Struct, frozen=True, array_like=True):
    """A player has a rating on each."""

    format: str
    pod: bool

    @classmethod
    def of(cls, format: str, seats: int) -> "Ladder":
        return cls(str(format), seats > 2)

    def list_of(self, player: str) -> str:
        return f"on/{player}/{int(self.pod)}/{self.format}"


class RatedSeat(Struct, array_like=True):
    player: str
    before: Skill | None = None
    after: Skill | None = None


class RatedMatch(Struct, tag="match", omit_defaults=True):
    table: str
    order: int
    """The place of its first result in the notification log."""
    at: int
    due: bool = True
    unread: bool = True
    """Its table has a result that is not in here yet."""
    ladder: Ladder = Ladder("", False)
    seats: list[RatedSeat] = []
    """Empty if it is not rated."""
    winners: tuple[Seat, ...] | None = None
    """None if it counts for nothing. It keeps its place, since that may be amended too."""
    team_size: int = 1


class RatedPlayer(Struct, tag="player", omit_defaults=True):
    skills: list[tuple[Ladder, Skill]] = []
    erased: bool = False


Entry: TypeAlias = RatedMatch | RatedPlayer


class Ratings(View[Entry]):
    table = "ratings"
    entry = cast(type[Entry], Entry)
    _last_write = ""

    def lists(self, entry: Entry) -> Iterator[tuple[str, int]]:
        if isinstance(entry, RatedPlayer):
            yield _PLAYERS, 0
            return
        if entry.due:
            yield _DUE, entry.order
        for seat in entry.seats:
            yield entry.ladder.list_of(seat.player), entry.order
            yield f"of/{seat.player}", entry.order

    def player(self, player: str) -> RatedPlayer:
        return cast(RatedPlayer | None, self.get(Account.prefix + player)) or RatedPlayer()

    def skill(self, player: str, ladder: Ladder) -> Skill:
        return dict(self.player(player).skills).get(ladder, Skill())

    def matches_of(self, player: str, after: str | None, limit: int) -> Page[RatedMatch]:
        return cast(Page[RatedMatch], self.page(f"of/{player}", after, limit))

    def first_due(self) -> RatedMatch | None:
        return self.first_from(_DUE, 0)

    def first_from(self, name: str, order: int) -> RatedMatch | None:
        sql = f"SELECT entry FROM {self.table} WHERE list = ? AND place > ? ORDER BY place LIMIT 1"
        found = self._database.query(sql, [name, f"{order:016}"])
        return msgspec.json.decode(found[0][0], type=RatedMatch) if found else None

    def last_before(self, name: str, order: int) -> RatedMatch | None:
        return cast(RatedMatch | None, next(iter(self.page(name, f"{order:016}", 1).entries), None))

    def begin(self, application_name: str) -> int:
        position = super().begin(application_name)
        sql = f"SELECT COALESCE(entry, '') FROM {self.table} WHERE list = ?"
        found = self._database.query(sql, [self._tracking_list(application_name)])
        self._last_write = found[0][0] if found else ""
        return position

    def _guards(self, tracking: Tracking) -> list[Statement]:
        """Rating a match does not move the position, so each write leaves a mark, which the next must have seen."""
        mark = f"UPDATE {self.table} SET place = CASE WHEN COALESCE(entry, '') = ? THEN place END, entry = ?"
        values = [self._last_write, secrets.token_hex(8), self._tracking_list(tracking.application_name)]
        return [*super()._guards(tracking), (f"{mark} WHERE list = ?", values)]


class RatingsProjection(Projection[Ratings]):
    topics = (MatchEnded.topic(), ErasureAsked.topic())

    def process_event(self, domain_event: DomainEvent, tracking: Tracking) -> None:
        id, fact = domain_event.originator_id, domain_event.fact
        if isinstance(fact, ErasureAsked):
            self.view.put(id, RatedPlayer(erased=True))
        elif isinstance(fact, MatchEnded):
            table = id.removeprefix(Table.prefix)
            match = cast(RatedMatch | None, self.view.get(table)) or RatedMatch(
                table, tracking.notification_id, fact.at
            )
            match.due = match.unread = True
            self.view.put(table, match)


def rating(view: Ratings, application_name: str, reading: Callable[[str], Steps[Table | None]]) -> Steps[None]:
    """Rates some of the matches that are due. Any number of these may run at once."""
    for _ in range(MATCHES_AT_A_TIME):
        position = view.begin(application_name)
        if (match := view.first_due()) is None:
            return
        if match.unread:
            try:
                _read(match, (yield from reading(match.table)))
            except PersistenceError:
                raise
            except Exception:
                # One damaged table must not stop every rating.
                log.exception("the ratings leave out the result of table %s", match.table)
        _rate(view, match)
        with suppress(IntegrityError):
            view.insert_tracking(Tracking(application_name, position))
        yield


def _read(match: RatedMatch, table: Table | None) -> None:
    if table and table.result and table.rated:
        match.ladder = Ladder.of(table.format, len(table.seats))
        match.team_size = table.format.definition.team_size
        match.seats = match.seats or [RatedSeat(taken.player) for taken in table.seats if taken and taken.player]
        match.winners = None if table.result.ending in (Ending.NO_RESULT, Ending.ALL_LOST) else table.result.winners


def _rate(view: Ratings, match: RatedMatch) -> None:
    match.due = match.unread = False
    view.put(match.table, match)
    befores = [_skill_before(view, match, seat.player) for seat in match.seats]
    afters = befores if match.winners is None else after_match(befores, match.winners, match.team_size)
    for seat, before, after in zip(match.seats, befores, afters, strict=True):
        changed, seat.before, seat.after = after != seat.after, before, after
        if not changed:
            continue
        if following := view.first_from(match.ladder.list_of(seat.player), match.order + 1):
            following.due = True
            view.put(following.table, following)
        elif not (rated := view.player(seat.player)).erased:
            others = [each for each in rated.skills if each[0] != match.ladder]
            skills = others if after == Skill() else [(match.ladder, after), *others]
            view.put(Account.prefix + seat.player, RatedPlayer(skills))


def _skill_before(view: Ratings, match: RatedMatch, player: str) -> Skill:
    last = view.last_before(match.ladder.list_of(player), match.order)
    return next((seat.after for seat in (last.seats if last else ()) if seat.player == player), None) or Skill()
