"""A new game that goes on from a checkpoint of another."""

from collections.abc import Sequence
from hashlib import sha256

from msgspec import Raw, json

from domain.engine.game import Game
from domain.engine.takebacks import is_checkpoint
from domain.events.base import Event
from domain.events.game import Forked, Omitted, StopsSet
from domain.events.inputs import Fork, Start
from domain.events.judging import Judging
from domain.events.move import Move
from domain.events.objects import LibraryArranged, ObjectMoved, Revealed, Shuffled
from domain.events.table import TableEvent
from domain.events.terms import ObjectId, Seat
from domain.rules.zones.zone_changes import shuffle
from domain.state.state import State


def fork_of(game: str, moves: Sequence[Move], event: int) -> tuple[Fork, tuple[Event, ...]] | None:
    """For `Start` and `Engine`: the last checkpoint at or before that event, if there is one, and the past up to it."""
    log = [each for move in moves for each in move.events][: max(0, event)]
    if (at := next((each.n for each in reversed(log) if is_checkpoint(each)), None)) is None:
        return None
    past = tuple(Omitted(n=each.n) if isinstance(each, TableEvent | Judging) else each for each in log[:at])
    return Fork(game, at, digest(past)), past


def digest(past: Sequence[Event | Raw]) -> str:
    """Of its JSON. One call of the encoder for a whole game could not be suspended."""
    hashed = sha256(b"[")
    for place, event in enumerate(past):
        hashed.update(b"," + json.encode(event) if place else json.encode(event))
    hashed.update(b"]")
    return hashed.hexdigest()


def begin_fork(game: Game, start: Start, fork: Fork) -> None:
    """On a state that has folded the past. Nothing triggers on the shuffles."""
    state = game.state
    game.emit(Forked(fork.game, fork.at, tuple(seat.name for seat in start.seats)))
    for seat, setup in enumerate(start.seats):
        game.emit(StopsSet(seat, setup.stops))
    game.setting_up = True
    for seat in state.in_turn_order():
        with game:
            _reshuffle(game, seat)
    game.setting_up = False


def _reshuffle(game: Game, seat: Seat) -> None:
    library = game.state.players[seat].library
    known, before = _known(game.state, seat), library[::-1]
    shuffle(game, seat)
    others = (id for id in library[::-1] if id not in known)
    order = [id if id in known else next(others) for id in before]
    above_bottom = max((place + 1 for place, id in enumerate(order) if id not in known), default=0)
    deepest = max((place + 1 for place, id in enumerate(order[:above_bottom]) if id in known), default=0)
    if known.intersection(order):
        game.emit(LibraryArranged(seat, tuple(order[:deepest]), tuple(order[above_bottom:])))


def _known(state: State, seat: Seat) -> set[ObjectId]:
    """The cards that somebody has seen, or put in their place, since the library was last shuffled."""
    history = state.history
    since = max((each.n for each in history.this_game(Shuffled) if each.player == seat), default=0)
    known = {moved.became for moved in history.since(ObjectMoved, since)}
    known.update(id for shown in history.since(Revealed, since) for id in shown.objects)
    known.update(id for placed in history.since(LibraryArranged, since) for id in placed.top + placed.bottom)
    if (top := state.players[seat].open_top) and top.card:
        known.add(top.card)
    return known
