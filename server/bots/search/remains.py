"""What a line leaves behind, by which it can be seen to have given something up for nothing."""

from collections import Counter
from collections.abc import Hashable

from msgspec import Struct

from domain.events.objects import Revealed
from domain.events.terms import Seat
from domain.state.state import State


class Remains(Struct, frozen=True):
    others: Hashable
    """All that matters but the player's permanents and hand."""
    permanents: Counter[Hashable]
    cards: Counter[str]
    """In their hand and on the battlefield."""

    @classmethod
    def of(cls, state: State, seat: Seat) -> "Remains":
        player, objects = state.players[seat], state.objects
        own, theirs = Counter[Hashable](), Counter[Hashable]()
        cards = Counter(objects[id].now.name for id in player.hand)
        for obj in map(objects.__getitem__, (*state.battlefield, *state.exile, *state.command)):
            look = obj.now, obj.zone, obj.controller, tuple(obj.counters.items()), obj.attached_to
            if obj.controller == seat and obj.id in state.battlefield:
                own[look] += 1
                cards[obj.now.name] += 1
            elif obj.id not in state.exile or obj.facts or obj.counters or obj.face_down:
                theirs[look, obj.tapped] += 1
        hands = tuple(len(each.hand) for each in state.players if each is not player)
        players = tuple((it.life, tuple(it.counters.items()), tuple(it.library[-1:])) for it in state.players)
        looks = state.history.count_since(Revealed, 0)  # In another guess, a look may find something.
        return cls((frozenset(theirs.items()), hands, players, len(state.effects), looks), own, cards)

    def is_within(self, other: "Remains") -> bool:
        """It has nothing that the other lacks."""
        return self.others == other.others and self.permanents <= other.permanents and self.cards <= other.cards
