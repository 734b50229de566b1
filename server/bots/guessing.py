"""Filling in what a seat cannot see. Everything else in a bot reads only games that come from here."""

from random import Random

from domain.engine.guessing import Guess
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.events.values import Card, Characteristics, Stops
from domain.state.state import State
from projections.knowledge import Knowledge

_LAND_SHARE = 0.4


def _stand_in(face: Characteristics) -> Card:
    return Card(face.name, (face,), ("",))


_ANY_COLOR = ("{T}: Add one mana of any color.",)
_LANDS = [
    _stand_in(Characteristics(name, supertypes=supertypes, types=(CardType.LAND,), abilities=_ANY_COLOR))
    for name, supertypes in (("(a land)", ()), ("(a basic land)", ("Basic",)))
]
_SPELLS = [
    _stand_in(Characteristics(f"(a {n}/{n})", f"{{{n}}}", types=(CardType.CREATURE,), power=n, toughness=n))
    for n in (2, 3, 4)
]


class Guesser:
    """A player knows their own list. Another's hidden cards are taken to be like those that they have shown."""

    def __init__(self, state: State, seat: Seat, *, open_lists: bool = False) -> None:
        """With `open_lists`, they know everybody's list, as they may once the match is over."""
        self._state, self._seat, self._open_lists = state, seat, open_lists
        self._knowledge = knowledge = Knowledge(state, seat)
        self._hidden: list[list[ObjectId]] = [[] for _ in state.players]
        self._shown: list[list[str]] = [[] for _ in state.players]
        for obj in map(state.object, (*state.objects, *state.phased_out)):
            if not knowledge.knows(obj):
                self._hidden[obj.owner].append(obj.id)
            elif obj.card and not obj.commander:
                self._shown[obj.owner].append(obj.card)
        self.own_cards = sorted(self._shown[seat] + [state.object(id).card for id in self._hidden[seat]])

    def guess(self, rng: Random, stops: list[Stops]) -> Guess:
        cards: dict[ObjectId, Card] = {}
        libraries, order = [], dict[ObjectId, int]()
        commanders = set[ObjectId]()
        for player, hidden in zip(self._state.players, self._hidden, strict=True):
            knows_list = self._open_lists or player.seat == self._seat
            ids = sorted(hidden, key=self._in_neutral_order)
            if knows_list:
                for id, (name, is_commander) in zip(ids, self._own(hidden, rng), strict=True):
                    cards[id] = self._state.cards[name]
                    commanders.update([id] * is_commander)
            else:
                cards.update(zip(ids, self._another(player.seat, rng), strict=True))
            loose = [id for id in player.library if not self._knowledge.knows_place_of(id)]
            # By id too, or copies of one card would keep their real order.
            loose.sort(key=lambda id: (cards[id].name if id in cards else self._state.objects[id].card, id))
            rng.shuffle(loose)
            order.update((id, place) for place, id in enumerate(loose))
            placed = iter(loose)
            libraries.append([next(placed) if id in order else id for id in player.library])
        return Guess(self._seat, cards, libraries, order, rng.randbytes(16), stops, frozenset(commanders))

    def _in_neutral_order(self, id: ObjectId) -> tuple[bool, ObjectId]:
        """A library's ids follow its cards' names, so they must not be sorted in among the others."""
        return self._state.object(id).zone is Zone.LIBRARY, id

    def _own(self, hidden: list[ObjectId], rng: Random) -> list[tuple[str, bool]]:
        """The name of each, and whether it is a commander."""
        cards = sorted((obj.card, obj.commander) for obj in map(self._state.object, hidden))
        rng.shuffle(cards)
        return cards

    def _another(self, seat: Seat, rng: Random) -> list[Card]:
        repeats = not self._state.rules.commanders  # CR 903.5b
        shown = [self._state.cards[name] for name in sorted(set(self._shown[seat])) if repeats]
        lands = _LANDS + [card for card in shown if CardType.LAND in card.faces[0].types]
        spells = _SPELLS * 2 + [card for card in shown if CardType.LAND not in card.faces[0].types]
        return [rng.choice(lands if rng.random() < _LAND_SHARE else spells) for _ in self._hidden[seat]]
