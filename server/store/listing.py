"""What the directory keeps of a table, and the lists that it is on."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Self

from msgspec import Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import Seat
from server.model.judge_calls import Call
from server.model.table import Table
from server.model.table_facts import Ending, MatchEnded, Settings, Stage

_END_OF_TIME = 10**16 - 1


class Shelf(StrEnum):
    ALL = "all"
    OPEN = "open"
    LIVE = "live"
    CALLS = "calls"
    TENDED = "tended"
    """Something can fall due with nobody there: a clock may run out, or the lobby may have to drop the table."""
    PLAYING = "playing"
    PLAYED = "played"
    RESULTS = "results"
    TOURNAMENT = "tournament"

    def of(self, whose: str) -> str:
        return f"{self}/{whose}"


class SeatListing(Struct, frozen=True):
    name: str | None
    """None while it is empty."""
    bot: bool
    player: str | None
    wins: int
    reserved: bool
    reserved_for: str
    entrant: str


class ListedGame(Struct, frozen=True):
    id: str
    ended: bool
    winners: tuple[Seat, ...] | None
    """None unless it was finished."""


class Listing(Struct, frozen=True):
    table: str
    opened: int
    format: DeckFormat
    settings: Settings
    stage: Stage
    seats: tuple[SeatListing, ...]
    games: tuple[ListedGame, ...]
    result: MatchEnded | None
    assisted: bool
    forked_from: str | None
    tournament: str | None
    call: Call | None
    """The open call for a judge. Its text is for judges alone."""

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(
            table.id,
            table.opened,
            table.format,
            table.settings,
            table.stage,
            tuple(_seat(table, seat) for seat in range(len(table.seats))),
            tuple(ListedGame(game.id, game.sealed is not None, game.outcome) for game in table.games),
            table.result,
            table.assisted,
            table.forked_from,
            table.tournament,
            table.docket.call,
        )


def _seat(table: Table, seat: Seat) -> SeatListing:
    taken, reserved = table.seats[seat], table.reserved.get(seat)
    return SeatListing(
        name=taken.setup.name if taken else None,
        bot=taken is not None and seat not in table.people,
        player=taken.player if taken else None,
        wins=table.wins(seat),
        reserved=reserved is not None,
        reserved_for=reserved.name if reserved else "",
        entrant=reserved.entrant if reserved else "",
    )


def shelves(table: Table) -> Iterator[tuple[str, int]]:
    """Each list that the table is on, with its rank there. The highest comes first."""
    result = table.result
    yield Shelf.ALL, table.opened
    if table.settings.listed and table.attended and not result:
        if table.games and table.settings.spectators:
            yield Shelf.LIVE, table.opened
        if table.open_seats:
            yield Shelf.OPEN, table.opened
    if not result and (table.attended or (table.settings.clock and table.games)):
        yield Shelf.TENDED, table.opened
    if (called := table.docket.called) is not None:
        yield Shelf.CALLS, _END_OF_TIME - called
    if table.tournament is not None:
        yield Shelf.TOURNAMENT.of(table.tournament), table.opened
    if result and result.ending is Ending.ABANDONED:
        return
    for player in {taken.player for taken in table.seats if taken and taken.player}:
        yield (Shelf.PLAYED if result else Shelf.PLAYING).of(player), table.opened
    if result:
        yield Shelf.RESULTS, result.at
        if table.tournament is not None:
            yield Shelf.RESULTS.of(table.tournament), result.at
