"""What the host signs. Each statement has a tag, so that a signature on one kind never passes for another."""

from msgspec import Struct

from domain.events.terms import Format, Seat


class Signed(Struct, frozen=True):
    """A statement and its Ed25519 signature. Verify the UTF-8 bytes of `text`, then parse it as JSON."""

    text: str
    key: str
    """The public key, in hex."""
    signature: str
    """In hex."""


class Statement(Struct, frozen=True, tag_field="type"):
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


class TableTerms(Struct, frozen=True):
    """What the table allows beyond the rules of the game."""

    assisted: bool = False
    clocks: tuple[int | None, ...] | None = None
    """The milliseconds that each seat starts the game with."""
    increment: int = 0


class Commitment(Statement, frozen=True, tag="commitment"):
    """Everything about a game's start that the host chooses, fixed before it sees any nonce."""

    rules: str
    secret: str
    """The SHA-256 of the secret."""
    format: Format
    seats: tuple[CommittedSeat, ...]
    terms: TableTerms
    start: str
    """A salted hash of the first move's whole input: who starts, a set position, and whatever else it may hold."""


class Receipt(Statement, frozen=True, tag="receipt"):
    """The host's word to one seat about the game so far.

    It names its move by the chain's head and not by number: a count of moves would tell of others' hidden choices.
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


class Seal(Statement, frozen=True, tag="seal"):
    """The end of an archive."""

    rules: tuple[str, ...]
    """Every version of the rules that ran the game."""
    lines: tuple[str, ...]
    """A digest of the header and of each move, which finds the first edited line."""
    head: str
    secret: str | None
    """None while play goes on."""
