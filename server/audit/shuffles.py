"""Whether each shuffle is the one that the secret and the nonces give."""

import msgspec

from domain.engine.randomness import Stream, canonical_order
from domain.events.base import Event
from domain.events.game import RandomnessUsed
from domain.events.objects import Shuffled
from domain.state.state import State
from server.audit.findings import BadMove, Finding, ShuffleCheck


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
