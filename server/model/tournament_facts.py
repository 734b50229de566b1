"""The stored facts of a tournament. Times are milliseconds since 1970, and rounds count from 1."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import Seat
from server.model.records import Fact
from server.model.table_facts import BotLevel, MatchEnded, Settings
from server.tournament.matches import Entrant, Group, Result
from server.tournament.schedule import Structure
from server.trust.statements import Signed

MOST_PLAYERS = 2048
MOST_ENTRIES = 2 * MOST_PLAYERS
"""With those who have left."""
MOST_IN_A_ROUND_ROBIN = 32
MOST_ROUNDS = 20
MOST_CANCELLATIONS = 20


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    """What players agree to by entering. Every field is written out, so that a later default changes no tournament."""

    format: DeckFormat = DeckFormat.CASUAL
    settings: Settings = Settings(takebacks=0)
    """Of every table. `listed` puts the tournament, and not its tables, on the public list."""
    structure: Structure = Structure.SWISS
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    """Of Swiss or pods. By default it depends on the number of players."""
    cut: Literal[0, 2, 4, 8, 16, 32, 64] = 0
    """How many go on to single elimination."""
    round_minutes: Annotated[int, Meta(ge=1, le=7 * 24 * 60)] | None = 50
    """Single elimination has no such limit."""
    arrival_minutes: Annotated[int, Meta(ge=1, le=7 * 24 * 60)] = 10
    """Whoever has not sat down by then loses the match, and is dropped."""
    break_seconds: Annotated[int, Meta(ge=0, le=3600)] | None = None
    """From a round's last result until the next is paired. Without it, the organiser pairs each round."""
    late_entries: bool = True
    most_players: Annotated[int, Meta(ge=2, le=MOST_PLAYERS)] = 256

    @property
    def capacity(self) -> int:
        round_robin = self.structure is Structure.ROUND_ROBIN
        return min(self.most_players, MOST_IN_A_ROUND_ROBIN) if round_robin else self.most_players


class TournamentStage(StrEnum):
    REGISTRATION = "registration"
    CHECK_IN = "check_in"
    PLAYING = "playing"
    OVER = "over"


class Presence(StrEnum):
    ACTIVE = "active"
    """They will be paired."""
    EXPECTED = "expected"
    """They have not checked in."""
    DROPPED = "dropped"
    ABSENT = "absent"
    """They did not come to a match."""
    REMOVED = "removed"
    """By the organiser, who alone can let them back in."""


class TournamentOpened(Fact, frozen=True, tag="event.opened"):
    title: str
    organiser: str | None
    """A player's id. A tournament without one runs by itself."""
    secret: str
    foreseeable_packs: bool = False
    """A draft that its decks came from was restored from a backup before its last pick."""


class TournamentCommitted(Fact, frozen=True, tag="event.committed"):
    commitment: Signed
    """Its own, or its first draft's."""
    spare_key: str
    """Its private half."""


class EntrantIdentified(Fact, frozen=True, tag="event.entrant_identified"):
    entrant: Entrant
    player: str


class PublicFact(Fact, frozen=True):
    """It is chained, and goes into the archive. None holds a player's id or name, or anything that a person typed."""

    at: int


class Announced(PublicFact, frozen=True, tag="event.announced"):
    tournament: str
    plan: Plan
    commitment: str
    """The SHA-256 of the secret."""
    drafts: tuple[str, ...] = ()
    """The ids of those that its decks came from. Their seats, in order, are its only entrants."""


class BotEntry(Struct, frozen=True):
    name: str
    level: BotLevel = BotLevel.SMART


class Entered(PublicFact, frozen=True, tag="event.entered"):
    """As the next entrant."""

    bot: BotEntry | None = None


class ListLocked(PublicFact, frozen=True, tag="event.list_locked"):
    entrant: Entrant
    digest: str


class CheckInOpened(PublicFact, frozen=True, tag="event.check_in_opened"):
    pass


class PresenceChanged(PublicFact, frozen=True, tag="event.presence_changed"):
    entrant: Entrant
    presence: Presence


class PairedTable(Struct, frozen=True):
    number: int
    players: Group
    table: str | None
    """None for a bye."""


class RoundPaired(PublicFact, frozen=True, tag="event.round_paired"):
    tables: tuple[PairedTable, ...]
    ends: int | None


class RoundExtended(PublicFact, frozen=True, tag="event.round_extended"):
    ends: int


class RoundCancelled(PublicFact, frozen=True, tag="event.round_cancelled"):
    """The latest, before it had any result. It is drawn again from the same stream, so cancelling is no new draw."""


class NamedTape(Struct, frozen=True):
    game: str
    head: str
    """The last of the game's chain."""
    winners: tuple[Seat, ...] | None
    """None if it was cut short, and so does not count."""


class ResultReported(PublicFact, frozen=True, tag="event.result_reported"):
    """A later one for the same table corrects it."""

    table: str
    result: Result
    ended: MatchEnded
    tapes: tuple[NamedTape, ...]
    absent: tuple[Seat, ...]


class BackupRestored(PublicFact, frozen=True, tag="event.backup_restored"):
    """The store has gone back to a copy that ends here. Later lines and games may have been lost."""

    restore: str


class TournamentEnded(PublicFact, frozen=True, tag="event.ended"):
    """Results can still be corrected."""
