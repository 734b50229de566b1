"""What one player knows of the hidden cards: those that they can see, and those that they saw and can still follow."""

from collections.abc import Iterable, Sequence
from heapq import merge
from operator import attrgetter

from domain.events.base import Event
from domain.events.game import RandomnessUsed
from domain.events.objects import LibraryArranged, ObjectMoved, Revealed, Shuffled
from domain.events.players import PlayerControlled
from domain.events.terms import ObjectId, ObjectKind, Seat, Zone
from domain.events.turn import PriorityPassed
from domain.state.objects import GameObject
from domain.state.state import State
from projections.sight import Sight

_HIDDEN = (Zone.HAND, Zone.LIBRARY)
_TELLING = (ObjectMoved, Revealed, Shuffled, LibraryArranged, PlayerControlled)


class Knowledge:
    """Where there is doubt, it knows less than the player could."""

    def __init__(self, state: State, seat: Seat) -> None:
        self.seat = seat
        self._state, self._sight = state, Sight(seat)
        self._followed: dict[ObjectId, GameObject] = {}
        """Cards that they saw, and whose place they still know."""
        self._searched: set[ObjectId] = set()
        """Those that they are looking through now, which tells them nothing of the order."""
        self._last_pass = max((passed.n for passed in state.history.this_game(PriorityPassed)[-1:]), default=0)
        events: list[Sequence[Event]] = [state.history.since_start(kind) for kind in _TELLING]
        for event in merge(*events, key=attrgetter("n")):
            self._follow(event)
        self._sight.follow_control(state, len(state.log))
        for player in state.players:
            if (top := player.open_top) and top.card and self._sight.among(top.to):
                self._followed[top.card] = state.objects[top.card]

    def knows(self, card: GameObject) -> bool:
        """Whether they can name it."""
        if card.kind is not ObjectKind.CARD or card.id in self._followed or card.id in self._searched:
            return True
        return self._sight.may_look(card)

    def knows_place_of(self, card: ObjectId) -> bool:
        """In a library."""
        return card in self._followed

    def _follow(self, event: Event) -> None:
        match event:
            case ObjectMoved() if event.zone in _HIDDEN or event.origin in _HIDDEN:
                self._moved(event)
            case Revealed():
                self._revealed(event)
            case PlayerControlled():  # They see what that player sees, but not what that player saw (CR 723.4).
                self._sight.follow_control(self._state, event.n)
            case Shuffled(player):
                self._forget(self._followed_in(player, Zone.LIBRARY))
                self._searched = {id for id in self._searched if self._state.object(id).owner != player}
            case LibraryArranged(player, top, bottom):
                if player != self.seat or isinstance(self._state.log[event.n - 2], RandomnessUsed):
                    self._forget(id for pile in (top, bottom) if pile[1:] for id in pile)

    def _moved(self, event: ObjectMoved) -> None:
        old, new = self._state.object(event.object), self._state.object(event.became)
        seen = self._sight.may_look(old) or self._sight.may_look(new)
        if old.zone is Zone.HAND and not self._sight.knows(old):
            held = self._followed_in(old.owner, Zone.HAND)
            if not seen:
                self._forget(held)  # It could have been any of them.
            elif old.id not in held:  # It could have been the copy that they knew of.
                self._forget([id for id in held if self._followed[id].card == old.card][:1])
        if (self._followed.pop(old.id, None) or seen) and new.zone in _HIDDEN and not self._sight.knows(new):
            self._followed[new.id] = new
            if new.zone is Zone.LIBRARY and event.batch and self._was_ordered_unseen(event):
                self._forget(id for id, card in self._followed.items() if card.timestamp >= event.batch)

    def _was_ordered_unseen(self, event: ObjectMoved) -> bool:
        """Of cards that went into a library together (CR 401.4)."""
        return event.controller != self.seat or isinstance(self._state.log[event.batch - 2], RandomnessUsed)

    def _revealed(self, event: Revealed) -> None:
        cards = [card for card in map(self._state.object, event.objects) if card.zone in _HIDDEN]
        in_library = [card for card in cards if card.zone is Zone.LIBRARY]
        if not self._sight.among(event.to):
            self._forget(card.id for card in in_library)  # Whoever looks may put them in another order.
        elif in_library[1:] and len(in_library) >= len(self._state.players[in_library[0].owner].library):
            self._searched.update(event.objects if event.n > self._last_pass else ())
        else:
            self._followed.update((card.id, card) for card in cards)

    def _followed_in(self, owner: Seat, zone: Zone) -> list[ObjectId]:
        return [id for id, card in self._followed.items() if (card.owner, card.zone) == (owner, zone)]

    def _forget(self, ids: Iterable[ObjectId]) -> None:
        for id in list(ids):
            self._followed.pop(id, None)
