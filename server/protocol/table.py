"""A table, from its seats to the end of its match, and the game as each viewer is sent it."""

from typing import Annotated, ClassVar, TypeAlias

from msgspec import Meta, Struct

from domain.cards.formats import DeckFormat
from domain.events.terms import MAX_PLAYERS, Seat
from domain.events.values import Card, Stops
from projections.view import HistoryLine, Patch, TableView
from server.model.table_facts import BotLevel, Ending, Settings, Stage
from server.protocol.fairness import ClockReading, OpenMotion, Pause
from server.protocol.frames import EnterTable, Id, Name, Reply, Request, RoomRequest
from server.protocol.lobby import DeckChoice
from server.protocol.prompts import WirePrompt
from server.trust.statements import Signed

Hex32: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]


class SeatPlan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`{}` is an open seat; `{"bot": true}` is a bot's, which draws a starter deck unless `deck` gives one."""

    bot: bool = False
    deck: DeckChoice | None = None
    level: BotLevel | None = None
    """A bot's. By default it is `smart`."""


class CreateTable(Request, frozen=True, tag="create_table"):
    """Answered with `table_created`. The creator then takes a seat like anybody else."""

    cost: ClassVar[int] = 100
    creates: ClassVar[int] = 1
    seats: Annotated[tuple[SeatPlan, ...], Meta(min_length=2, max_length=MAX_PLAYERS)]
    format: DeckFormat = DeckFormat.CASUAL
    """Every deck must be legal in it."""
    settings: Settings = Settings()


class TableCreated(Reply, frozen=True, tag="table_created"):
    """The id lets anybody watch; with the invitation, they can take a seat. Links carry both in their fragment."""

    table: str
    invitation: str


class ReadInvitation(Request, frozen=True, tag="read_invitation"):
    """Answered with `invited`, also where spectators are barred. Nothing changes."""

    table: Id
    invitation: Id = ""


class Invited(Reply, frozen=True, tag="invited"):
    table: str
    format: DeckFormat
    settings: Settings
    seats: tuple[str | None, ...]
    """Who sits where."""
    name: str = ""
    """The name that the seat is reserved under, if it is."""
    deck_locked: bool = False
    """The seat comes with its deck."""
    you: Seat | None = None
    """The seat that this socket's player already has."""
    may_ask_assisted: bool = False
    """The table does not allow assisted cards, but its host still can."""
    assisted_asked: bool = False
    host_away: bool = False
    """The table is listed, but none of its players is at it. Until one is back, a seat needs the invitation."""
    rated: bool = False


class AskAssisted(EnterTable, frozen=True, tag="ask_assisted"):
    """Asks the one person seated to allow assisted cards, and names none. Answered with `invited`."""

    invitation: Id = ""


class AllowAssisted(RoomRequest, frozen=True, tag="allow_assisted"):
    """While you are the only person seated and a seat is open. Answered with `table`, which has your new seating."""

    seating: Signed
    """From `seated`."""


class TakeSeat(EnterTable, frozen=True, tag="take_seat"):
    """Takes the first open seat, or the one that the invitation is for. Answered with `seated`, then as `join` is.

    A player who has identified themselves and already sits there is only brought back to their seat.
    """

    cost: ClassVar[int] = 100
    invitation: Id = ""
    """A listed table needs none."""
    name: Name = "Player"
    deck: DeckChoice | None = None
    """Left out if the seat comes with its deck."""
    stops: Stops | None = None
    """By default the usual stops, with `pass_when_idle` if every other seat is a bot's."""
    assisted: bool = False
    """You know that the table allows assisted cards. Needed if it did not when it was made."""
    team: Annotated[int, Meta(ge=0, le=1)] | None = None
    """In a format for teams, take an open seat of this one. Team 0 has the first half of the seats."""


class Seated(Reply, frozen=True, tag="seated"):
    """The token is the seat. It is sent only this once: keep it, and never put it in a link."""

    table: str
    seat: Seat
    token: str
    seating: Signed | None = None
    """The host's word on the deck and the table's rules that you sat down with. Keep it with your receipts."""


class Join(EnterTable, frozen=True, tag="join"):
    """Returns to a seat, by its token or by the socket's identity, or else spectates.

    Answered with `table` and, if a game has begun, `snapshot`; then come `table` and `update` as things happen.
    """

    token: Id | None = None
    receipt: Signed | None = None
    """A seat's latest. If the server has lost that move, it learns that it was restored, and ends the game."""


class LeaveSeat(RoomRequest, frozen=True, tag="leave_seat"):
    """Before the first game has begun. The table closes if no person is left, or if it was already full."""


class PledgeNonce(RoomRequest, frozen=True, tag="pledge"):
    """When the seat has `pledge_due`: the SHA-256 of the text of a new nonce. The first of a seat's devices counts."""

    pledge: Hex32


class GiveNonce(RoomRequest, frozen=True, tag="nonce"):
    """A seat's part in the shuffles: 32 random bytes in hex, sent once `table` has a commitment with their pledge."""

    nonce: Hex32


class OwnDeck(Reply, frozen=True, tag="own_deck"):
    """Sent to a seat between games. One name for each card."""

    main: tuple[str, ...]
    sideboard: tuple[str, ...]
    cards: tuple[Card, ...]
    least: int
    """Cards in the deck."""
    most_sideboard: int | None
    companion: str = ""
    played: tuple[str, ...] = ()
    """The deck of the last game."""


class Sideboard(RoomRequest, frozen=True, tag="sideboard"):
    """Gives the next game's deck, and makes this seat ready. It can be sent again until all are."""

    main: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=1000)] | None = None
    """One name for each card, from those of `own_deck`. Left out, the deck stays as it is."""
    ready: bool = True
    """With false, the seat is not ready, even if it was. The deck is still the one played if time runs out."""


class ConcedeMatch(RoomRequest, frozen=True, tag="concede_match"):
    """Concedes the game being played, if there is one, and all that would follow."""


class AskRematch(RoomRequest, frozen=True, tag="rematch"):
    """After a match. It holds while this socket is at the table. Answered with `table`.

    Once every person has asked, each is sent `table_created`, with an invitation to their own seat at a new table.
    """

    cost: ClassVar[int] = 100
    creates: ClassVar[int] = 1
    wanted: bool = True


class SeatStatus(Struct, frozen=True, omit_defaults=True):
    name: str | None
    """None while the seat is open."""
    bot: bool
    connected: bool
    nonce: str | None
    wins: int = 0
    ready: bool = False
    """It has sideboarded."""
    removable_in: int | None = None
    """In a game without clocks, for a player who is away or has long not answered: milliseconds until the others may
    vote to remove them."""
    takebacks: int | None = None
    """How many more it may ask for in this game; None if there is no limit."""
    reserved: str = ""
    """Whom an open seat waits for."""
    pledge_due: bool = False
    wants_rematch: bool = False
    claimed: bool = False
    """The name is this player's alone."""
    level: BotLevel | None = None
    """A bot's."""


class GameResult(Struct, frozen=True, omit_defaults=True):
    game: str
    winners: tuple[Seat, ...] | None = None
    """Absent while it goes on; empty for a draw."""
    archive: str | None = None
    """Once you may have it: the path of the `.tape`. GET it with `Authorization: Bearer TOKEN`."""


class MatchResult(Struct, frozen=True):
    winners: tuple[Seat, ...]
    ending: Ending


class RoundStatus(Struct, frozen=True, omit_defaults=True):
    """A table's place in a tournament. Times are milliseconds from now."""

    tournament: str
    round: int
    number: int
    arrive_in: int | None = None
    """Until those who have not sat down lose."""
    ends_in: int | None = None
    """Until time is called."""
    last_turn: int | None = None
    """Once it has been: the game is a draw when this turn has ended."""


class TableStatus(Reply, frozen=True, tag="table"):
    """Sent on joining, and again whenever any of it changes."""

    table: str
    format: DeckFormat
    settings: Settings
    stage: Stage
    seats: tuple[SeatStatus, ...]
    you: Seat | None
    """None for a spectator."""
    invitation: str | None = None
    """For seated players, while a seat is open."""
    game: str | None = None
    """The latest game's id, which `export`, `replay` and `audit` take."""
    commitment: Signed | None = None
    decklist: Signed | None = None
    """While a match's later game is shuffled: the host's word on your deck. Keep it with your receipts."""
    games: tuple[GameResult, ...] = ()
    result: MatchResult | None = None
    ends_in: int | None = None
    """Milliseconds until the match goes on without those who have not sideboarded, or not given a nonce. While
    seating, until a table from a queue or a challenge closes."""
    motion: OpenMotion | None = None
    pause: Pause | None = None
    fault: bool = False
    """The engine has failed on the move that the game waits for, so `assist` and `no_result` may be proposed."""
    suspect: str | None = None
    """The card that it was carrying out, if everybody can see that."""
    assisted: bool = False
    """The game has cards that are played by hand."""
    assisted_asked: bool = False
    """A guest has asked for assisted cards, and you can send `allow_assisted`."""
    seating: Signed | None = None
    """After your `allow_assisted`. Keep it in place of your first, if only `rules.assisted` differs."""
    forked_from: str | None = None
    tournament: str | None = None
    host: Seat | None = None
    """Who may `remove_player`, while anybody may."""
    stalled: bool = False
    """The server cannot store moves. Play and clocks go on when it can."""
    round: RoundStatus | None = None
    rated: bool = False
    """Its result counts for ratings, as far as its seats have been taken."""


class Snapshot(Reply, frozen=True, tag="snapshot"):
    """All that this viewer may know. It replaces whatever the client held."""

    moment: int
    """How many updates with something to show this viewer has had."""
    view: TableView
    history: list[HistoryLine]
    head: str
    """In hex, the chain's head after the last move that this viewer made or was shown something of."""
    prompt: WirePrompt | None = None
    """The question that this seat must answer, if there is one."""
    receipt: Signed | None = None
    """For a seat: a receipt for the game so far, which makes up for any that it missed."""
    clocks: ClockReading | None = None
    accepted: tuple[str, ...] = ()
    """For a seat: its last few inputs as they were stored, oldest first, in case it has missed their updates."""


class Update(Reply, frozen=True, tag="update"):
    """One stored move, as this viewer may know it. A move that shows a viewer nothing sends them nothing."""

    moment: int
    """One more than before if the patch or the history has anything in it; otherwise the same."""
    patch: Patch
    head: str
    history: tuple[HistoryLine, ...] = ()
    """Lines to append."""
    prompt: WirePrompt | None = None
    """The question that this seat must now answer. Without one, it has none."""
    accepted: str | None = None
    """If this seat made the move: its input as stored, JSON text, to check and add to the digest of its answers."""
    receipt: Signed | None = None
    """For a seat, when a turn or the game has ended."""
    clocks: ClockReading | None = None
