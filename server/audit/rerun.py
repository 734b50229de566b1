"""The rules run again on the recorded inputs, and compared with the record event by event."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from domain.engine.engine import Engine, Refused
from domain.engine.randomness import SecretWithheld
from domain.engine.takebacks import is_checkpoint
from domain.events.base import Event
from domain.events.move import Move
from domain.events.upcasting import alike
from domain.state.fold import fold
from domain.state.state import State
from server.audit.findings import BadMove, Finding

_LONGEST_QUOTE = 300


class Miss(NamedTuple):
    """A move that these rules did not make again."""

    move: int
    finding: Finding | None
    """None if it depends on a random draw, and the secret is withheld."""


class _Differs(Exception):
    def __init__(self, ours: Event) -> None:
        self.ours = ours


class _CheckedLog(list[Event]):
    """Takes only the recorded events. The fold appends first, so the state is always the recorded one."""

    recorded: Sequence[Event]
    end = 0
    """The number of the current move's last event."""

    def append(self, event: Event) -> None:
        if len(self) == self.end or not alike(event, self.recorded[len(self)]):
            raise _Differs(event)
        super().append(event)


def misses(key: bytes, moves: Sequence[Move], ours: Callable[[int], bool]) -> Iterator[Miss]:
    """After a miss, the run goes on from the recorded state at the next checkpoint.

    `key` is empty without the secret. `ours` says whether these rules made the move with that number: the run ends at
    the first such move that they refute.
    """
    engine, log = Engine.opening(key, moves[0]), _CheckedLog()
    engine.state.log, log.recorded = log, [event for move in moves for event in move.events]
    blind = False
    for number, move in enumerate(moves, 1):
        log.end += len(move.events)
        try:
            finding = _difference(engine, log, number, move)
        except SecretWithheld:
            finding, blind = None, True
            yield Miss(number, None)
        else:
            if finding is None:
                blind = blind and engine.diverged
                continue
            if blind or not ours(number):
                yield Miss(number, None if blind else finding)
            elif not _follows_a_restart(key, moves, number):
                yield Miss(number, finding)
                return
        if number == len(moves):  # It may be the one that the account found not to fit the game.
            return
        for event in log.recorded[len(log) : log.end]:
            fold(engine.state, event)
        engine = _take_up(key, moves[:number], engine.state, rerun=not blind and ours(number))
        engine.state.log = log  # It may have folded a state of its own.
        blind = blind and engine.diverged


def _difference(engine: Engine, log: _CheckedLog, number: int, move: Move) -> Finding | None:
    ours = None
    try:
        engine.apply(move.input)
    except _Differs as differs:
        ours = differs.ours
    except SecretWithheld:
        raise
    except Exception as error:
        cause = f"refuse its input: {error}" if isinstance(error, Refused) else f"fail on its input: {error!r}"
        at = BadMove(number, "an input that the rules accept", msgspec.to_builtins(move.input))
        return Finding(f"move {number}: the rules {cause}", at)
    if ours is None and len(log) == log.end:
        return None
    theirs = log.recorded[len(log)] if len(log) < log.end else None
    at = BadMove(number, _as_json(ours), _as_json(theirs))
    return Finding(f"move {number}: the rules give {_quote(ours)} where the archive has {_quote(theirs)}", at)


def _follows_a_restart(key: bytes, moves: Sequence[Move], number: int) -> bool:
    """The host may have loaded the game just before this move, and so gone on from the last checkpoint."""
    *before, move = moves[:number]
    try:
        return bool(before) and alike(Engine.resume(key, before).apply(move.input), move.events)
    except Exception:
        return False


def _take_up(key: bytes, moves: Sequence[Move], state: State, *, rerun: bool) -> Engine:
    """Between checkpoints the engine takes only what a server's would that could not reproduce the last moves."""
    if is_checkpoint(moves[-1].events[-1]):
        return Engine.resume(key, moves, state)
    return Engine.resume(key, moves) if rerun else Engine(key, (), state, diverged=True)


def _as_json(event: Event | None) -> Any:
    return msgspec.to_builtins(event) if event else "no further event"


def _quote(event: Event | None) -> str:
    text = msgspec.json.encode(event).decode() if event else "no further event"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
