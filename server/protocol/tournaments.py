"""Tournaments: finding one, playing in it and running it. Rounds and table numbers count from 1."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from domain.events.terms import MAX_PLAYERS, Seat
from server.model.table_facts import Ending
from server.model.tournament import Tournament
from server.model.tournament_facts import Plan, Presence, TournamentStage
from server.protocol.frames import Count, Enter, Id, Name, Reply, Request, RoomRequest
from server.protocol.lobby import DeckChoice
from server.tournament.matches import Entrant, Group, Result


class CreateTournament(Request, frozen=True, tag="create_tournament"):
    """Answered with `tournament_created`. The socket's player is its organiser."""

    cost: ClassVar[int] = 100
    creates: ClassVar[int] = 10
    title: Name
    plan: Plan = Plan()


class TournamentCreated(Reply, frozen=True, tag="tournament_created"):
    tournament: str


class ListTournaments(Request, frozen=True, tag="list_tournaments"):
    """Answered with `tournaments`: a page of the listed ones or of one's own, newest first."""

    cost: ClassVar[int] = 5
    own: bool = False
    after: Id | None = None


class ListedTournament(Struct, frozen=True):
    tournament: str
    title: str
    opened: int
    plan: Plan
    stage: TournamentStage
    entries: int


class Tournaments(Reply, frozen=True, tag="tournaments"):
    tournaments: tuple[ListedTournament, ...]
    next: str | None = None


class JoinTournament(Enter, frozen=True, tag="join_tournament"):
    """Anybody may. `tournament` and `own_entry` come now, and again whenever they change."""

    tournament: Id

    @property
    def room(self) -> str:
        return Tournament.prefix + self.tournament


class Acknowledged(Reply, frozen=True, tag="acknowledged"):
    """Answers `join_tournament`, and each request that changes a tournament once the change is stored."""


class Register(RoomRequest, frozen=True, tag="register"):
    """Enters under the profile's name. Until one has been paired, it can be sent again with another deck."""

    cost: ClassVar[int] = 100
    creates: ClassVar[int] = 1
    deck: DeckChoice


class CheckIn(RoomRequest, frozen=True, tag="check_in"):
    """Also to come back after dropping, or after missing a match."""


class Drop(RoomRequest, frozen=True, tag="drop"):
    """From the rounds to come. A match that is paired already is still to be played or conceded."""


class OpenCheckIn(RoomRequest, frozen=True, tag="open_check_in"):
    """From then on, only those who check in are paired."""


class PairRound(RoomRequest, frozen=True, tag="pair_round"):
    cost: ClassVar[int] = 200
    round: Count
    """The next one's number, so that sending this twice pairs only one."""


class CancelRound(RoomRequest, frozen=True, tag="cancel_round"):
    """The latest, until it has a result. Its matches end with none, and it can be paired again."""

    cost: ClassVar[int] = 200
    round: Count


class ExtendRound(RoomRequest, frozen=True, tag="extend_round"):
    """At every table where time has not been called."""

    cost: ClassVar[int] = 200
    minutes: Annotated[int, Meta(ge=1, le=24 * 60)]


class SetResult(RoomRequest, frozen=True, tag="set_result"):
    """Ends that table's match, or corrects its result. Whoever has the most games wins."""

    cost: ClassVar[int] = 100
    table: Id
    wins: Annotated[tuple[Annotated[int, Meta(ge=0, le=2)], ...], Meta(max_length=MAX_PLAYERS)]
    """By seat."""
    draws: Annotated[int, Meta(ge=0, le=10)] = 0
    all_lose: bool = False


class SetPlaying(RoomRequest, frozen=True, tag="set_playing"):
    """The organiser removes a player, or checks one in or lets one back."""

    entrant: Count
    playing: bool


class EndTournament(RoomRequest, frozen=True, tag="end_tournament"):
    """Between rounds, or before the first. It reveals the secret, and releases the lists and the tapes."""


class ReadRound(RoomRequest, frozen=True, tag="read_round"):
    """Answered with `round`."""

    round: Count


class ExportStandings(RoomRequest, frozen=True, tag="export_standings"):
    """Answered with `tournament_file`, which is CSV."""

    cost: ClassVar[int] = 100


class ExportTournament(RoomRequest, frozen=True, tag="export_tournament"):
    """For its organiser and players, once it is over. Answered with `tournament_file`: one part of the archive."""

    part: Annotated[int, Meta(ge=0, lt=2**53)] = 0
    """The `next` of the part before."""


class TournamentFile(Reply, frozen=True, tag="tournament_file"):
    name: str
    content: bytes
    next: int | None = None
    """The part to ask for and append."""


class ShownPairing(Struct, frozen=True, omit_defaults=True):
    number: int
    players: Group
    """Places in the tournament's `players`, by seat."""
    table: str | None = None
    """None for a bye."""
    result: Result | None = None
    ending: Ending | None = None
    corrected: bool = False
    games: tuple[str, ...] = ()


class ShownRound(Reply, frozen=True, tag="round"):
    number: int
    elimination: bool
    pairings: tuple[ShownPairing, ...]


class ShownPlayer(Struct, frozen=True, omit_defaults=True):
    name: str
    presence: Presence
    bot: bool = False


class ShownStanding(Struct, frozen=True):
    """Percentages run from 0 to 1."""

    entrant: Entrant
    points: int
    wins: int
    losses: int
    draws: int
    omw: float
    gw: float
    ogw: float


class TournamentStatus(Reply, frozen=True, tag="tournament"):
    """The same for everybody."""

    tournament: str
    title: str
    plan: Plan
    stage: TournamentStage
    commitment: str
    """The SHA-256 of the secret from which the pairings are drawn."""
    head: str
    """Of the tournament's chain. An archive whose chain lacks it was rewritten."""
    players: tuple[ShownPlayer, ...]
    standings: tuple[ShownStanding, ...]
    """The best first."""
    more_rounds: bool
    round: ShownRound | None = None
    """The latest."""
    scored_rounds: int = 0
    """Those before any cut. It is known once the first is paired, like the next."""
    bracket_rounds: int = 0
    ends_in: int | None = None
    """Milliseconds until time is called."""
    goes_on_in: int | None = None
    """Milliseconds until the next round is paired, or the tournament ends."""
    can_cancel: bool = False
    """The organiser could cancel the latest round."""
    restored: bool = False
    """The server went back to a backup before the end, so the audit is `unverified`."""
    foreseeable_packs: bool = False
    """Its draft is `foreseeable`, with the same effect."""


class OwnEntry(Reply, frozen=True, tag="own_entry"):
    organiser: bool = False
    admitted: bool = False
    """You could register, check in or come back now."""
    entrant: Entrant | None = None
    deck: str = ""
    """The title of your list."""
    deck_locked: bool = False
    table: str | None = None
    """Where you have a match to play. `take_seat` there needs no invitation and no deck."""
    seat: Seat | None = None
