"""Shuffles for comparing two versions of a deck. Only simulations use them, and no archive is made of such a game."""

import hmac
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Self, TypeAlias

from domain.events.objects import CardsCreated, Shuffled
from domain.events.terms import ObjectId, Seat, Zone
from domain.state.state import State

Copy: TypeAlias = tuple[str, int]
"""A card's name, and which of its copies this is."""


class PairedKey(bytes):
    """A key of the random stream under which each shuffle sorts the cards by a random number of their own.

    That number does not depend on what else is in the library. So two games with this key have the cards that they
    share in the same order after each shuffle, even if they have drawn or fetched different ones before it.
    """

    places: Mapping[Copy, Copy]
    """In the first seat's deck, the copies that go by the number of another."""

    @classmethod
    def of(cls, key: bytes, first: Sequence[str], played: Sequence[str]) -> Self:
        """Where the list that is `played` differs from the `first` version, its cards lie where the old ones did."""
        paired, old, new = cls(key), set(_copies(first)), set(_copies(played))
        swaps = list(zip(sorted(new - old), sorted(old - new), strict=False))
        # Both ways, so that no two share a number if a card that was taken out is sideboarded in.
        paired.places = dict(swaps) | {out: added for added, out in swaps}
        return paired

    def shuffled(self, state: State, seat: Seat) -> list[ObjectId]:
        earlier = sum(shuffle.player == seat for shuffle in state.history.this_game(Shuffled))
        dealt: dict[ObjectId, Copy] = {}
        for made in state.history.this_game(CardsCreated):
            if (made.owner, made.zone) == (seat, Zone.LIBRARY):
                dealt.update(enumerate(_copies(made.cards), made.first))

        def number(id: ObjectId) -> bytes:
            while was := state.object(id).was:
                id = was
            copy = dealt.get(id, ("", id))
            name, nth = self.places.get(copy, copy) if seat == 0 else copy
            return hmac.digest(self, f"{seat} {earlier} {nth} {name}".encode(), "sha256")

        return sorted(state.players[seat].library, key=number)


def _copies(cards: Iterable[str]) -> list[Copy]:
    met, copies = Counter[str](), []
    for name in cards:
        copies.append((name, met[name]))
        met[name] += 1
    return copies
