"""The stored facts of a table. Times are milliseconds since 1970."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from domain.cards.formats import DeckFormat
from domain.cards.house_rules import NO_HOUSE_RULES, HouseRules
from domain.events.inputs import Fork, Input, SeatSetup, Start
from domain.events.terms import Seat
from domain.events.values import Card
from server.model.records import Fact
from server.trust.rules_version import FIRST_RELEASE
from server.trust.statements import Signed, TableRules, TableTerms

MAX_GAMES = 10
"""Drawn games do not count towards a match, which therefore needs some other end."""


class Clock(Struct, frozen=True, forbid_unknown_fields=True):
    """In seconds."""

    time: Annotated[int, Meta(ge=1, le=4 * 3600)]
    """For each person, for the whole match."""
    increment: Annotated[int, Meta(ge=0, le=600)] = 0
    """Added as each of their turns begins."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Every field is written out, so that a later default changes no stored table."""

    best_of: Literal[1, 3] = 1
    clock: Clock | None = None
    listed: bool = False
    """The lobby shows the table, and anybody may take an open seat."""
    spectators: bool = True
    delay: Annotated[int, Meta(ge=0, le=1800)] = 0
    """Seconds that spectators are kept behind the game."""
    assisted: bool = False
    """Decks may hold cards that are not fully supported."""
    takebacks: Annotated[int, Meta(ge=0, le=20)] = 3
    """How many each player may ask for in a game. Against bots alone, any but 0 means no limit."""
    house_rules: HouseRules | UnsetType = UNSET
    """Left out where there are none, since the client of release 0.1.0 refuses a setting that it does not know."""

    @property
    def house(self) -> HouseRules:
        return NO_HOUSE_RULES if self.house_rules is UNSET else self.house_rules

    def rules(self, seats: int, format: DeckFormat, forked_from: str | None = None) -> TableRules:
        time, increment = (self.clock.time, self.clock.increment) if self.clock else (None, 0)
        return TableRules(seats, format, self.best_of, self.assisted, time, increment, forked_from, self.house)


class BotLevel(StrEnum):
    EASY = "easy"
    FAST = "fast"
    SMART = "smart"
    HARD = "hard"


class Stage(StrEnum):
    SEATING = "seating"
    SHUFFLING = "shuffling"
    """The host has committed, and waits for the `nonce` of each person who has pledged one."""
    PLAYING = "playing"
    SIDEBOARDING = "sideboarding"
    OVER = "over"


class Ending(StrEnum):
    PLAYED = "played"
    CONCEDED = "conceded"
    TIME = "time"
    REMOVED = "removed"
    JUDGE = "judge"
    NO_RESULT = "no_result"
    ALL_LOST = "all_lost"
    """A judge gave every player a loss."""
    ABANDONED = "abandoned"
    """The table closed before its first game."""
    NO_SHOW = "no_show"
    """Somebody did not come to a tournament's table. With no winner, nobody did, and all lose."""
    ROUND_OVER = "round_over"
    """A tournament's round ran out of time, so the match went by the games won so far."""


class Score(Struct, frozen=True):
    wins: tuple[int, ...]
    """Games, by seat."""
    draws: int

    @property
    def leaders(self) -> tuple[Seat, ...]:
        """Nobody, unless one is ahead alone."""
        most = max(self.wins)
        return (self.wins.index(most),) if self.wins.count(most) == 1 else ()


class Paired(Struct, frozen=True):
    """A table's place in a tournament that this server runs."""

    tournament: str
    round: int
    number: int
    arrive_by: int
    round_ends: int | None


class TableOpened(Fact, frozen=True, tag="table.opened"):
    at: int
    seats: int
    invitation: str
    format: DeckFormat
    settings: Settings
    tournament: str | None = None
    fork: Fork | None = None
    """Its one game goes on from there, so no seat brings a deck."""
    paired: Paired | None = None


class SeatReserved(Fact, frozen=True, tag="table.seat_reserved"):
    """Only this invitation takes the seat."""

    seat: Seat
    invitation: str
    name: str = ""
    """The name that its player must sit under, if there is one."""
    entrant: str = ""
    """The organiser's own id for that player."""
    setup: SeatSetup | None = None
    """The deck, if it is locked; `cards` and `sideboard` go with it."""
    cards: tuple[Card, ...] = ()
    sideboard: tuple[str, ...] = ()
    checked_by: str = FIRST_RELEASE
    player: str | None = None
    """The id of the player who takes it with no invitation."""


class PlayersFound(Fact, frozen=True, tag="table.players_found"):
    """By the lobby. The table closes unless they have all sat down in time."""

    arrive_by: int


class SeatMissed(Fact, frozen=True, tag="table.seat_missed"):
    """Its player did not come in time."""

    seat: Seat


class RoundEndMoved(Fact, frozen=True, tag="table.round_end_moved"):
    ends: int


class RoundDelayed(Fact, frozen=True, tag="table.round_delayed"):
    """The server could not serve the table, so the time to arrive and the round's end are that much later."""

    since: int
    until: int

    def moved(self, deadline: int) -> int:
        return deadline + self.until - self.since if deadline > self.since else deadline


class TimeCalled(Fact, frozen=True, tag="table.time_called"):
    """The game being played is the match's last, and a draw unless it ends by that turn."""

    at: int
    last_turn: int


class SeatTaken(Fact, frozen=True, tag="table.seat_taken"):
    seat: Seat
    setup: SeatSetup
    token_hash: str | None
    """None for a bot."""
    cards: tuple[Card, ...]
    """The deck's cards as they were checked, whatever becomes of the card data before the game begins."""
    sideboard: tuple[str, ...] = ()
    player: str | None = None
    """The stable id of whoever had identified themselves."""
    seating: str | None = None
    """The digest of the statement that its player was given."""
    checked_by: str = FIRST_RELEASE
    """The version of the rules that accepted the deck."""
    level: BotLevel = BotLevel.SMART
    """A bot's."""
    title: str = ""
    """Of a person's deck, if they gave it one. It is for their own record."""
    claimed: bool = False
    """The name is its player's alone."""
    stranger: bool = False
    """They came from the lobby, with no invitation."""
    sign_outs: int = 0
    """As in the player's account then. The token ends with the next."""


class SeatLeft(Fact, frozen=True, tag="table.seat_left"):
    seat: Seat
    removed: bool = False
    """By the table's host, so its player cannot come back."""


class AssistedAsked(Fact, frozen=True, tag="table.assisted_asked"):
    """Somebody invited has a deck that only an assisted table takes."""


class AssistedAllowed(Fact, frozen=True, tag="table.assisted_allowed"):
    """The only person seated changed the table's rules, and so has a new seating."""

    seat: Seat
    seating: Signed


class AttendanceChanged(Fact, frozen=True, tag="table.attendance_changed"):
    """The lobby shows a listed table only while somebody is at it."""

    attended: bool


class NoncePledged(Fact, frozen=True, tag="table.nonce_pledged"):
    """For the next game."""

    seat: Seat
    pledge: str


class GameCommitted(Fact, frozen=True, tag="table.game_committed"):
    """The match's next game is fixed but for the nonces. The table's later facts are about that game."""

    game: str
    secret: str
    rules: str
    start: Start
    commitment: Signed
    terms: TableTerms
    spare_key: str | None = None
    """The private half. Unlike the secret, it is never revealed."""


class NonceGiven(Fact, frozen=True, tag="table.nonce_given"):
    seat: Seat
    nonce: str


class GameStarted(Fact, frozen=True, tag="table.game_started"):
    """Stored together with the game's first move."""

    at: int


class RulesChanged(Fact, frozen=True, tag="table.rules_changed"):
    """The server was upgraded in mid-game."""

    rules: str


class Restored(Fact, frozen=True, tag="table.restored"):
    """The store went back to an earlier copy, so no secret or nonce that the table holds can be used."""

    restore: str
    """The store's latest, which the table has now dealt with."""
    suffix: str
    """For the ids of later games, so that none has the id of a game that was lost."""


class MoveFailed(Fact, frozen=True, tag="table.move_failed"):
    """The engine raised. Feeding `input` to the game as it was before move `number` reproduces that."""

    number: int
    input: Input
    traceback: str
    suspect: str | None = None
    """The card, known to all, that the engine was carrying out."""


class WentAssisted(Fact, frozen=True, tag="table.went_assisted"):
    """The players agreed to play a card by hand."""


class GameSealed(Fact, frozen=True, tag="table.game_sealed"):
    """Stored together with the game's last move."""

    at: int
    winners: tuple[Seat, ...]
    seal: Signed
    chooser: Seat | None = None
    """Who chooses to play or draw in the next game."""
    clocks: tuple[int | None, ...] | None = None
    """The milliseconds that each seat has left."""


class Sideboarded(Fact, frozen=True, tag="table.sideboarded"):
    seat: Seat
    setup: SeatSetup
    sideboard: tuple[str, ...]
    ready: bool = True


class MatchEnded(Fact, frozen=True, tag="table.match_ended"):
    """A second one amends the result."""

    at: int
    winners: tuple[Seat, ...]
    ending: Ending
    score: Score | None = None
    """If an organiser gave one, in place of the games'."""


class Said(Fact, frozen=True, tag="table.said"):
    at: int
    seat: Seat
    name: str
    text: str
    player: str | None = None
    """Not stored: the table fills it in from the seat."""


class PlayerErased(Fact, frozen=True, tag="table.player_erased"):
    """Stored as the table's earlier facts are written over."""

    player: str
    seats: tuple[Seat, ...]
    """Those that have lost their names."""
