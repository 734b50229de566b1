"""Whether a fork's inherited events are those of the game that it names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

import msgspec

from domain.engine.takebacks import is_checkpoint
from domain.events.base import Event
from domain.events.game import Omitted
from domain.events.inputs import Start
from domain.events.judging import Judging
from domain.events.move import Move
from domain.events.table import TableEvent
from server.audit.findings import BadMove, Finding, Unverifiable
from server.audit.integrity import Envelope
from server.trust.rules_version import same_rules


@dataclass(frozen=True)
class Lineage:
    """Digests stand for the events, so that an audit of many games need not hold them all."""

    key: str
    exact: bool
    """It is whole, no restore has lost events, and no other rules may have stored them in another form."""
    inherited: bytes | None
    """For a fork, its past."""
    checkpoints: frozenset[bytes]
    """The past that a fork would have from each."""

    @classmethod
    def of(cls, envelope: Envelope, start: Start, moves: Sequence[Move], *, whole: bool) -> Self:
        past = [*_digests(moves[0].events[: start.fork.at])] if start.fork else []
        events = (event for move in moves for event in move.events)
        passed_on = (Omitted(n=each.n) if isinstance(each, TableEvent | Judging) else each for each in events)
        exact = whole and all(map(same_rules, envelope.seal.rules))
        return cls(envelope.header.commitment.key, exact, past[-1] if past else None, frozenset(_digests(passed_on)))


def check_descent(fork: Lineage, parents: Sequence[Lineage]) -> None:
    """`parents` are archives of the game that it names. With another key, one may be anybody's forgery."""
    parents = [parent for parent in parents if parent.key == fork.key] or parents
    if not parents or any(fork.inherited in parent.checkpoints for parent in parents):
        return
    cause = "the fork's past is not that of the game that it names"
    if any(fork.exact and parent.exact and parent.key == fork.key for parent in parents):
        raise Finding(cause, BadMove(1))
    raise Unverifiable(
        f"{cause}, though another key, other rules, a restore or an early archive may explain that", BadMove(1)
    )


def _digests(events: Iterable[Event]) -> Iterator[bytes]:
    """Of the events up to each checkpoint."""
    hashed = sha256()
    for event in events:
        hashed.update(msgspec.json.encode(event))
        if is_checkpoint(event):
            yield hashed.digest()
