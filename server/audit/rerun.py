"""The rules run again on the recorded inputs, and compared with the record event by event."""

from collections.abc import Callable, Iterator, Sequence
from operator import eq
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple, replace

from domain.engine.engine import Engine, Refused
from domain.engine.randomness import SecretWithheld
from domain.engine.takebacks import is_checkpoint
from domain.events.base import Event, Value
from domain.events.inputs import Answer
from domain.events.move import Move
from domain.events.objects import ObjectMoved
from domain.events.slots import Numbered
from domain.events.upcasting import alike
from domain.state.fold import fold
from domain.state.state import State
from server.audit.findings import BadMove, Finding

_LONGEST_QUOTE = 300


class Miss(NamedTuple):
    """A move that these rules did not make again."""

    move: int
    finding: Finding | None
    """None if these rules cannot tell, as when it depends on a random draw and the secret is withheld."""


class _Differs(Exception):
    def __init__(self, ours: Event) -> None:
        self.ours = ours


class _CheckedLog(list[Event]):
    """Takes only events that match the recorded ones. The fold appends first, so no other reaches the state."""

    recorded: Sequence[Event]
    matches: Callable[[object, object], bool]
    end = 0
    """The number of the current move's last event."""

    def append(self, event: Event) -> None:
        if len(self) == self.end or not self.matches(event, self.recorded[len(self)]):
            raise _Differs(event)
        super().append(event)


def misses(key: bytes, moves: Sequence[Move], ours: Callable[[int], bool], *, first_release: bool) -> Iterator[Miss]:
    """After a miss, the run goes on from the recorded state at the next checkpoint.

    `key` is empty without the secret. `ours` says whether these rules made the move with that number: the run ends at
    the first such move that they refute. Only if the `first_release` ran some of the game can a number stand for
    an ability's words. Such a move is a miss too, and out of order, once a later one shows that the two differ.
    """
    engine, log = Engine.opening(key, moves[0]), _CheckedLog()
    engine.state.log, log.recorded = log, [event for move in moves for event in move.events]
    log.matches = alike if first_release else eq
    blind, numbered = False, list[int]()
    for number, move in enumerate(moves, 1):
        log.end += len(move.events)
        if first_release and not ours(number):
            move = _as_first_release_read_it(move)
        try:
            finding = _difference(engine, log, number, move)
            if first_release and finding is None and (given := tuple(log[-len(move.events) :])) != move.events:
                if ours(number):
                    finding = _invented_number(key, moves, number, given)
                else:
                    numbered.append(number)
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
            elif numbered and not _follows_a_restart(key, _as_made(moves[:number], log), number):
                yield from (Miss(each, None) for each in numbered)
        if number == len(moves):  # It may be the one that the account found not to fit the game.
            return
        for event in log.recorded[len(log) : log.end]:
            fold(engine.state, event)
        engine = _take_up(key, moves[:number], engine.state, rerun=not blind and ours(number))
        engine.state.log = log  # It may have folded a state of its own.
        blind = blind and engine.diverged


def _as_first_release_read_it(move: Move) -> Move:
    """It put a mulligan's cards on the bottom in the order of the options, whatever the order of the picks."""
    match move.input, move.events:
        case Answer(picks=picks) as answer, (ObjectMoved(rule="103.5"), *_):
            return replace(move, input=replace(answer, picks=tuple(sorted(picks))))
    return move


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


def _after_a_restart(key: bytes, moves: Sequence[Move], number: int) -> tuple[Event, ...] | None:
    """The host may have loaded the game just before this move, and so gone on from the last checkpoint."""
    *before, move = moves[:number]
    try:
        return Engine.resume(key, before).apply(move.input) if before else None
    except Exception:
        return None


def _follows_a_restart(key: bytes, moves: Sequence[Move], number: int) -> bool:
    made, recorded = _after_a_restart(key, moves, number), moves[number - 1].events
    return alike(made, recorded) and _keeps_numbers(made, recorded)


def _invented_number(key: bytes, moves: Sequence[Move], number: int, given: tuple[Event, ...]) -> Finding | None:
    """These rules never put a number for an ability's words. They only hand on one that the first release stored."""
    made, recorded = _after_a_restart(key, moves, number), moves[number - 1].events
    if not alike(made, given) or _keeps_numbers(made, recorded):
        return None
    return Finding(f"move {number}: the rules give words where the archive has a number for them", BadMove(number))


def _keeps_numbers(made: Any, recorded: object) -> bool:
    """Of two values of the same shape: whether each number in the record is also in what the rules made."""
    if isinstance(recorded, Numbered):
        return bool(made == recorded)
    if isinstance(recorded, Value):
        return _keeps_numbers(astuple(made), astuple(recorded))
    return not isinstance(recorded, tuple) or all(map(_keeps_numbers, made, recorded))


def _as_made(moves: Sequence[Move], log: Sequence[Event]) -> list[Move]:
    """All but the last with the events that these rules gave them, which have words where the record has numbers."""
    *before, last = moves
    return [*(replace(move, events=tuple(log[event.n - 1] for event in move.events)) for move in before), last]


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
