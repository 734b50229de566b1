"""What an audit can conclude."""

from enum import StrEnum

from msgspec import Struct, field


class Verdict(StrEnum):
    OK = "ok"
    TAMPERED = "tampered"
    UNVERIFIED = "unverified"
    """Nothing is shown to be wrong, but this Tapedeck cannot show that all is right."""
    UNREADABLE = "unreadable"


class Finding(Exception):
    """Why the archive does not pass. Each check stands on those before it, so the first finding ends the audit."""

    verdict = Verdict.TAMPERED


class Unverifiable(Finding):
    verdict = Verdict.UNVERIFIED


class Report(Struct):
    game: str
    ok: bool = False
    problems: list[str] = field(default_factory=list)
    verdict: Verdict = Verdict.UNREADABLE
    notes: list[str] = field(default_factory=list)
    """What is not wrong, but should be known."""
    moves: int = 0
    key: str | None = None
    """Who signed the archive. Anybody can sign with a new key: only receipts tie it to the host that was played on."""
    receipts: int = 0
    """How many of the given statements were about this game and agree with the archive."""
