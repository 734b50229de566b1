"""Where a game can go back to, and what the players would remember."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from domain.events.base import Event, Irrevocable
from domain.events.by_hand import StepTaken
from domain.events.game import Asked, Forked, PlayerLost, RandomnessUsed, Returned
from domain.events.objects import LookAllowed, ObjectMoved, Revealed, TurnedFaceUp
from domain.events.players import PlayerControlled, TopCardShown
from domain.events.table import Back, MotionMade
from domain.events.terms import Purpose, Seat, Zone
from domain.events.turn import PriorityPassed
from domain.state.state import State


class Seen(Struct, frozen=True):
    """What going back would not make the players forget."""

    cards: bool
    chance: bool


def is_checkpoint(event: object) -> bool:
    return isinstance(event, Asked) and event.purpose is Purpose.PRIORITY


def checkpoint_at(state: State, number: int) -> int | None:
    """The last of them at or before that event."""
    return next((asked.n for asked in _questions(state, number) if is_checkpoint(asked)), None)


def _questions(state: State, until: int) -> Iterator[Asked]:
    """Newest first, and not those of the game that this one was forked from."""
    history = state.history
    forked, asked = max((fork.n for fork in history.this_game(Forked)), default=0), history.this_game(Asked)
    newest, too_old = history.count_since(Asked, until + 1), history.count_since(Asked, forked)
    return (asked[-1 - back] for back in range(newest, too_old))


def takeback_point(state: State, seat: Seat, back: Back = Back.ACTION) -> int | None:
    """The checkpoint for `Rewind`, or None if there is nothing to take back."""
    if back is Back.TURN:
        this_turn = filter(is_checkpoint, state.this_turn(Asked))
        first = next((asked for asked in this_turn if checkpoint_at(state, asked.n)), None)
        return first.n if first and _outcome(state, first) else None
    for asked in _questions(state, len(state.log)):
        if asked.player == seat and (outcome := _outcome(state, asked)):
            passed = is_checkpoint(asked) and isinstance(outcome, PriorityPassed)
            theirs = not isinstance(outcome, PlayerLost) and not (isinstance(outcome, StepTaken) and outcome.judge)
            if theirs and passed == (back is Back.PASS):
                return checkpoint_at(state, asked.n)
    return None


def _outcome(state: State, asked: Asked) -> Event | None:
    """The first thing that followed from a question and still stands."""
    for event in _after(state, asked.n):
        idle = isinstance(event, Irrevocable | Returned) or (is_checkpoint(asked) and is_checkpoint(event))
        if not idle and event.n not in state.undone:
            return event
    return None


def _after(state: State, number: int) -> Iterator[Event]:
    return map(state.log.__getitem__, range(number, len(state.log)))


def seen_since(state: State, checkpoint: int, asker: Seat | None = None) -> Seen:
    """Undone events count too. Cards that `asker` played from their own hand do not: showing them hurt only them."""
    events = list(_after(state, checkpoint))

    def shows_a_card(event: Event) -> bool:
        if not isinstance(event, ObjectMoved):
            on_top = isinstance(event, TopCardShown) and event.card is not None
            return on_top or isinstance(event, Revealed | TurnedFaceUp | LookAllowed | PlayerControlled)
        if event.origin is Zone.LIBRARY:
            return event.seen_by != ()
        obj = state.objects.get(event.object) or state.former.get(event.object)
        hidden = obj is not None and (obj.seen_by is not None or obj.face_down) and obj.owner != asker
        return hidden and event.seen_by is None

    return Seen(any(map(shows_a_card, events)), any(isinstance(event, RandomnessUsed) for event in events))


def worked_out(state: State, notice: Event) -> Event:
    """A request for a takeback, with where it would lead. Its input lacks that, since the player is sent the input,
    and an event's number counts hidden ones."""
    if not (isinstance(notice, MotionMade) and notice.back):
        return notice
    to = takeback_point(state, notice.player, notice.back) or 0
    seen = seen_since(state, to, notice.player)
    return replace(notice, to=to, seen=seen.cards or seen.chance)
