"""What the directory keeps of a table, and the lists that it is on."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import Seat
from server.model.judge_calls import Call
from server.model.table import is_rated
from server.model.table_facts import Ending, MatchEnded, Paired, Settings, Stage

_END_OF_TIME = 10**16 - 1


class TableList(StrEnum):
    ALL = "all"
    OPEN = "open"
    LIVE = "live"
    CALLS = "calls"
    TENDED = "tended"
    """Something can fall due with nobody there: a clock may run out, or the lobby may have to drop the table."""
    PLAYING = "playing"
    PLAYED = "played"
    SEATED = "seated"
    RESULTS = "results"

    def of(self, whose: str) -> str:
        return f"{self}/{whose}"


class SeatListing(Struct, omit_defaults=True):
    name: str | None = None
    """None while it is empty."""
    bot: bool = False
    player: str | None = None
    wins: int = 0
    reserved: bool = False
    reserved_for: str = ""
    entrant: str = ""
    title: str = ""
    """Of its deck. It is for its player alone."""


class ListedGame(Struct, omit_defaults=True):
    id: str
    stage: Stage = Stage.SHUFFLING
    cut_short: bool = False
    winners: tuple[Seat, ...] | None = None
    """None unless it was finished."""

    @property
    def ended(self) -> bool:
        return self.stage is Stage.SIDEBOARDING


class Listing(Struct, omit_defaults=True):
    table: str
    opened: int
    format: DeckFormat
    settings: Settings
    seats: list[SeatListing]
    assisted: bool
    forked_from: str | None
    tournament: str | None
    attended: bool = False
    games: list[ListedGame] = []
    result: MatchEnded | None = None
    call: Call | None = None
    """The open call for a judge. Its text is for judges alone."""
    paired: Paired | None = None

    @property
    def stage(self) -> Stage:
        return Stage.OVER if self.result else self.games[-1].stage if self.games else Stage.SEATING

    @property
    def rated(self) -> bool:
        players, forked = (seat.player for seat in self.seats if seat.name is not None), self.forked_from is not None
        unplayed = self.result and not self.games
        return not unplayed and is_rated(self.settings, players, assisted=self.assisted, forked=forked)

    def lists(self) -> Iterator[tuple[str, int]]:
        result, settings = self.result, self.settings
        yield TableList.ALL, self.opened
        if settings.listed and self.attended and not result:
            if self.games and settings.spectators:
                yield TableList.LIVE, self.opened
            if any(seat.name is None and not seat.reserved for seat in self.seats):
                yield TableList.OPEN, self.opened
        if not result and (self.attended or self.paired or (settings.clock and self.games)):
            yield TableList.TENDED, self.opened
        if self.call:
            yield TableList.CALLS, _END_OF_TIME - self.call.at
        if result and result.ending is Ending.ABANDONED:
            return
        for player in {seat.player for seat in self.seats if seat.player}:
            yield (TableList.PLAYED if result else TableList.PLAYING).of(player), self.opened
            yield TableList.SEATED.of(player), self.opened
        if result:
            yield TableList.RESULTS, result.at
            if self.tournament is not None:
                yield TableList.RESULTS.of(self.tournament), result.at
