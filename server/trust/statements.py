"""What the host signs. Each statement has a tag, so that a signature on one kind never passes for another.

A field with a default came with version 2, and is missing from what release 0.1.0 signed.
"""

from hashlib import sha256
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.cards.house_rules import NO_HOUSE_RULES, HouseRules
from domain.events.game_rules import GameRules
from domain.events.terms import Format, Seat
from domain.events.values import Stops

VERSION = 2
"""Of a commitment, and of the archive that holds it."""


class Signed(Struct, frozen=True):
    """A statement and its Ed25519 signature. Verify the UTF-8 bytes of `text`, then parse it as JSON."""

    text: str
    key: str
    """The public key, in hex."""
    signature: str
    """In hex."""

    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()


class Statement(Struct, frozen=True, tag_field="type"):
    pass


class TableRules(Struct, frozen=True):
    """What the players agree to by sitting down."""

    seats: int
    format: DeckFormat
    best_of: int
    assisted: bool
    time: int | None
    """Seconds on each person's clock, for the whole match."""
    increment: int
    forked_from: str | None
    house_rules: HouseRules = NO_HOUSE_RULES

    @property
    def game(self) -> GameRules:
        return self.format.game_rules(self.seats, self.house_rules)


class SentList(Struct, frozen=True):
    text: str
    commanders: tuple[str, ...] = ()


class Seating(Statement, frozen=True, tag="seating"):
    """The host's word to one player about what they sat down with. Every commitment at that table names it."""

    table: str
    seat: Seat
    salt: str
    """Keeps the others from guessing the deck from this statement's digest."""
    rules: TableRules
    sent: str | SentList | None
    """The starter deck or the list, as the player gave it. None if the seat came with its deck."""
    deck: tuple[str, ...]
    sideboard: tuple[str, ...]
    """Without the companion."""
    commanders: tuple[str, ...]
    companion: str
    stops: Stops | None
    """As the player gave them. None if they gave none, and so have the usual ones."""

    def with_assisted(self) -> Self:
        return replace(self, rules=replace(self.rules, assisted=True))


class GameStatement(Statement, frozen=True):
    game: str


class CommittedSeat(Struct, frozen=True):
    name: str
    life: int
    deck: str
    """A salted hash of the deck."""
    remote: bool
    """Whether the seat is asked for a nonce. Seats that the host runs give none."""
    pledge: str | None
    """The SHA-256 of the nonce that it will give."""
    seating: str | None = None
    """The SHA-256 of the text of its player's seating."""
    checked_by: str | None = None
    """The version of the rules that accepted its deck, if that is not the commitment's."""


class TableTerms(Struct, frozen=True):
    """What the table allows beyond the rules of the game."""

    assisted: bool = False
    clocks: tuple[int | None, ...] | None = None
    """The milliseconds that each seat starts the game with."""
    increment: int = 0


class MatchPlace(Struct, frozen=True):
    """Where a game stands in its match."""

    table: str
    rules: TableRules
    number: int
    """From 1."""
    wins: tuple[int, ...]
    """Each seat's, before this game."""
    chooser: Seat | None
    """Who chooses who starts. If None, a player drawn at random."""


class Commitment(GameStatement, frozen=True, tag="commitment"):
    """Everything about a game's start that the host chooses, fixed before it sees any nonce."""

    rules: str
    secret: str
    """The SHA-256 of the secret."""
    format: Format
    seats: tuple[CommittedSeat, ...]
    terms: TableTerms
    start: str
    """A salted hash of the first move's whole input: who starts, a set position, and whatever else it may hold."""
    version: int = 1
    cards: str | None = None
    """A salted hash of the pinned cards."""
    match: MatchPlace | None = None
    """None for a game that no table hosted, such as a simulation."""
    spare_key: str | None = None
    """It signs for this game alone, if the host loses its own key."""
    chain: str | None = None
    """The SHA-256 of the chain's key, which a seal gives while it withholds the secret."""


class Decklist(GameStatement, frozen=True, tag="decklist"):
    """The host's word to one seat about the deck that it has committed to, after sideboarding."""

    seat: Seat
    deck: tuple[str, ...]


class Receipt(GameStatement, frozen=True, tag="receipt"):
    """The host's word to one seat about the game so far.

    It names its move by hashes and not by number: a count of moves would tell of others' hidden choices.
    """

    seat: Seat
    turn: int
    head: str
    nonce: str | None
    """None if the game began without one from this seat."""
    answers: str
    """The digest of everything accepted from that seat."""
    final: bool
    """The game ended with this move."""
    move: str | None = None
    """A keyed hash of the move's number. It tells an archive that stops too early from one that differs."""
    winners: tuple[Seat, ...] | None = None


class Seal(GameStatement, frozen=True, tag="seal", omit_defaults=True):
    """The end of an archive."""

    rules: tuple[str, ...]
    """Every version of the rules that ran the game."""
    lines: tuple[str, ...]
    """A digest of the header and of each move, which finds the first edited line."""
    head: str
    secret: str | None
    """None while the match goes on."""
    chain: str = ""
    """Until then, the chain's key. It foretells nothing, and with it the receipts can be checked."""

    def chain_key(self) -> bytes:
        return bytes.fromhex(self.chain)


class FinalStanding(Struct, frozen=True):
    entrant: int
    points: int
    omw: float
    gw: float
    ogw: float


class TournamentCommitment(Statement, frozen=True, tag="tournament_commitment"):
    """Signed before anybody enters. A tournament that follows a draft goes by the draft's commitment instead."""

    tournament: str
    spare_key: str
    """It signs for this tournament alone, if the host loses its own key."""


class TournamentSeal(Statement, frozen=True, tag="tournament_seal"):
    """The end of a tournament's log."""

    tournament: str
    head: str
    secret: str
    standings: tuple[FinalStanding, ...]
    """The best first."""
