"""The checks of the play itself: the shuffles, and the rules run again on the recorded inputs."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec

from domain.events.game import CardsPinned, RandomnessUsed
from domain.events.move import Move
from domain.events.objects import Shuffled
from domain.rules.engine import Engine, Refused
from domain.rules.randomness import Stream, canonical_order
from domain.state.fold import fold
from domain.state.state import State
from server.audit.findings import Finding

_LONGEST_QUOTE = 300


def check_shuffles(key: bytes, moves: Sequence[Move]) -> None:
    """This runs no rule, so it holds under every version of them."""
    state, unread = State(), 0
    for move in moves:
        for event in move.events:
            try:
                if isinstance(event, Shuffled):
                    stream, order = Stream(key, event.position), canonical_order(state, event.player)
                    stream.shuffle(order)
                    if event.position != unread or tuple(order) != event.order:
                        raise Finding(f"move {move.number}: the shuffle is not the one that the secret and nonces give")
                    unread = stream.position
                elif isinstance(event, RandomnessUsed):
                    unread = max(unread, event.position)
                fold(state, event)
            except (LookupError, ValueError, TypeError, OverflowError, AssertionError) as error:
                raise Finding(f"move {move.number}: event {event.n} does not fit the game so far") from error


def first_difference(key: bytes, moves: Sequence[Move]) -> str | None:
    """Where these rules part from the record, if they do."""
    pins = [card for move in moves for event in move.events if isinstance(event, CardsPinned) for card in event.cards]
    engine = Engine(key, pins)
    for move in moves:
        try:
            events = engine.apply(move.input)
        except Refused as refused:
            return f"move {move.number}: the rules refuse its input: {refused}"
        except Exception as error:
            return f"move {move.number}: the rules fail on its input: {error!r}"
        if events != move.events:
            ours, theirs = next(pair for pair in zip_longest(events, move.events) if pair[0] != pair[1])
            return f"move {move.number}: the rules give {_quote(ours)} where the archive has {_quote(theirs)}"
    return None


def _quote(event: object) -> str:
    text = msgspec.json.encode(event).decode() if event else "no further event"
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"
