"""The checks of the play itself: the shuffles, and the rules run again on the recorded inputs."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec

from domain.events.base import Event
from domain.events.game import RandomnessUsed
from domain.events.inputs import Recover
from domain.events.move import Move
from domain.events.objects import Shuffled
from domain.rules.engine import Engine, Refused
from domain.rules.randomness import Stream, canonical_order
from domain.state.state import State
from server.audit.findings import BadMove, Finding, ShuffleCheck, Unverifiable

_LONGEST_QUOTE = 300


class Shuffles:
    """This runs no rule, so it holds under every version of them. Without the stream's key, it only lists them."""

    def __init__(self, key: bytes | None, inherited: int) -> None:
        """A fork's first events are `inherited` from a game with another stream."""
        self._inherited = inherited
        self.checks: list[ShuffleCheck] = []
        self._key = key
        self._unread = 0

    def see(self, state: State, move: int, event: Event) -> None:
        """Before the event is folded."""
        if move == 1 and len(state.log) < self._inherited:
            return
        if isinstance(event, RandomnessUsed):
            self._unread = max(self._unread, event.position)
        elif isinstance(event, Shuffled):
            fair = self._key and self._fair(self._key, state, event)
            ok = None if not fair else (fair.position, fair.order) == (event.position, event.order)
            self.checks.append(ShuffleCheck(move, event.player, len(event.order), event.position, ok))
            if ok is False:
                cause = f"move {move}: the shuffle is not the one that the secret and nonces give"
                raise Finding(cause, BadMove(move, msgspec.to_builtins(fair), msgspec.to_builtins(event)))

    def _fair(self, key: bytes, state: State, event: Shuffled) -> Shuffled:
        stream, order = Stream(key, self._unread), canonical_order(state, event.player)
        stream.shuffle(order)
        fair = msgspec.structs.replace(event, position=self._unread, order=tuple(order))
        self._unread = stream.position
        return fair


def check_rules(key: bytes, moves: Sequence[Move]) -> None:
    """Raises the first place where these rules part from the record."""
    engine = Engine.opening(key, moves[0])
    for number, move in enumerate(moves, 1):
        engine.diverged = isinstance(move.input, Recover)
        try:
            events = engine.apply(move.input)
        except Exception as error:
            cause = f"refuse its input: {error}" if isinstance(error, Refused) else f"fail on its input: {error!r}"
            at = BadMove(number, "an input that the rules accept", msgspec.to_builtins(move.input))
            raise Finding(f"move {number}: the rules {cause}", at) from error
        if events != move.events:
            ours, theirs = next(pair for pair in zip_longest(events, move.events) if pair[0] != pair[1])
            at = BadMove(
                number, *(msgspec.to_builtins(each) if each else "no further event" for each in (ours, theirs))
            )
            raise Finding(f"move {number}: the rules give {_quote(ours)} where the archive has {_quote(theirs)}", at)
    if recovered := next((move.number for move in moves if isinstance(move.input, Recover)), None):
        raise Unverifiable(f"move {recovered}: the host says that it could not resume the game, and these rules can")


def _quote(event: object) -> str:
    text = msgspec.json.encode(event).decode() if event else "no further event"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
