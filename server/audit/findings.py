"""What an audit can conclude."""

from enum import StrEnum
from typing import Any

from msgspec import Struct, field

from domain.events.terms import Seat
from server.trust.rules_version import RULES_VERSION, release_name, same_rules
from server.trust.statements import TableRules


class Verdict(StrEnum):
    OK = "ok"
    TAMPERED = "tampered"
    UNVERIFIED = "unverified"
    """Nothing is shown to be wrong, but this Tapedeck cannot show that all is right."""
    UNREADABLE = "unreadable"


class BadMove(Struct, frozen=True):
    move: int
    """0 for the header."""
    expected: Any = None
    """An event as JSON, or else words."""
    recorded: Any = None


class Finding(Exception):
    """Why the archive does not pass."""

    def __init__(self, cause: str, at: BadMove | None = None) -> None:
        super().__init__(cause)
        self.at = at


class Unverifiable(Finding):
    """An honest host could have written this archive, and so could another."""


class DeckDoubt(Unverifiable):
    """These rules find fault with a deck that other rules accepted."""

    def __init__(self, cause: str, rules: str) -> None:
        super().__init__(f"{cause}; {release_name(rules)} accepted it: name its command with --with", BadMove(1))
        self.rules = rules


def deck_fault(cause: str, accepted_by: str) -> Finding:
    """Another version may have other starter decks and formats, and read a list otherwise."""
    return Finding(cause, BadMove(1)) if same_rules(accepted_by) else DeckDoubt(cause, accepted_by)


class Voucher(StrEnum):
    """What ties the signing key to a host. Without one, anybody could have signed with a key of their own."""

    KEY = "key"
    RECEIPTS = "receipts"


class ShuffleCheck(Struct, frozen=True):
    move: int
    seat: Seat
    cards: int
    position: int
    """The first word of the random stream that it read."""
    ok: bool | None
    """None without the secret."""


class PlayerAccount(Struct):
    name: str
    remote: bool
    nonce: bool
    """Whether they had a part in the shuffles."""
    time_used: int = 0
    """In milliseconds, like `time_away`."""
    disconnects: int = 0
    time_away: int = 0
    receipts: bool = False
    """Whether those that were given include this seat's. Their owner can then see that it has their name."""


class Kind(StrEnum):
    TAKEBACK = "takeback"
    REWIND = "rewind"
    RECOVERY = "recovery"
    MANUAL_STEP = "manual_step"
    CORRECTION = "correction"
    ASSIST = "assist"
    FORFEIT = "forfeit"
    DECISION = "decision"
    JUDGE = "judge"
    VOTE = "vote"
    CLOCK = "clock"
    CONNECTION = "connection"
    UPGRADE = "upgrade"
    RESTORE = "restore"


class Incident(Struct, frozen=True):
    """A move that the rules of Magic alone would not have led to."""

    move: int
    turn: int
    at: str
    kind: Kind
    text: str


class UnverifiedMoves(Struct, frozen=True):
    """A run of moves that no version of the rules at hand has made again."""

    first: int
    last: int
    rules: tuple[str, ...]
    """The version that made them, and so can check them. If there are several, the archive does not say which."""


class Report(Struct):
    game: str
    ok: bool = False
    problems: list[str] = field(default_factory=list)
    verdict: Verdict = Verdict.UNREADABLE
    first_bad: BadMove | None = None
    notes: list[str] = field(default_factory=list)
    """What is not wrong, but should be known."""
    moves: int = 0
    key: str | None = None
    """Who signed the archive."""
    vouched_by: list[Voucher] = field(default_factory=list)
    receipts: int = 0
    """How many of the given statements were about this game and agree with the archive."""
    assisted: bool = False
    forked_from: str | None = None
    winners: tuple[Seat, ...] | None = None
    """Only if the verdict is ok."""
    claimed_winners: tuple[Seat, ...] | None = None
    """What the archive says, whatever the verdict."""
    table: TableRules | None = None
    rules: str = RULES_VERSION
    """The version that audited."""
    played_under: tuple[str, ...] = ()
    unverified: list[UnverifiedMoves] = field(default_factory=list)
    players: list[PlayerAccount] = field(default_factory=list)
    shuffles: list[ShuffleCheck] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)
