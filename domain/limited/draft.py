"""A draft or a sealed pool: who holds which pack, and what each seat has taken."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.cards.deck_rules import size_problems
from domain.cards.formats import Deck, DeckFormat
from domain.engine.randomness import Stream
from domain.limited.packs import CUBE_PACK, Cube, Pack, Supply

MOST_SEATS = 8
MOST_IN_A_DECK = 250
BASIC_LANDS = {color: name for name, color in BASIC_LAND_TYPES.items()}
"""By color. A deck may have any number of them besides its pool (CR 100.2b)."""


class DraftKind(StrEnum):
    DRAFT = "draft"
    SEALED = "sealed"


class DraftRules(Struct, frozen=True, forbid_unknown_fields=True):
    kind: DraftKind = DraftKind.DRAFT
    seats: Annotated[int, Meta(ge=2, le=MOST_SEATS)] = MOST_SEATS
    packs: Annotated[int, Meta(ge=1, le=12)] | None = None
    """For each seat. By default three for a draft, and six for sealed."""
    pack_size: Annotated[int, Meta(ge=1, le=30)] | None = None
    """By default a booster's own, or fifteen cards of a cube."""
    pick_seconds: Annotated[int, Meta(ge=10, le=600)] | None = None
    best_of: Literal[1, 3] = 3

    @property
    def pack_count(self) -> int:
        return self.packs or (3 if self.kind is DraftKind.DRAFT else 6)

    def shortage(self, supply: Supply) -> str | None:
        """Why the packs cannot be filled, if they cannot."""
        if not isinstance(supply, Cube):
            return None if supply.layouts else f"too few cards of {supply.name} can be played to fill a booster"
        size = self.pack_size or CUBE_PACK
        if (needed := self.seats * self.pack_count * size) <= len(supply.cards):
            return None
        return (
            f"{self.seats} seats with {self.pack_count} packs of {size} need {needed} cards, "
            f"and the cube has {len(supply.cards)} that can be played"
        )


class Pick(Struct, frozen=True):
    round: int
    pack: Pack
    """As the seat saw it, with the card still in it."""
    card: str


class IllegalPick(ValueError):
    pass


def deal(rules: DraftRules, supply: Supply, key: bytes) -> list[list[Pack]]:
    """For each round, each seat's pack."""
    packs = supply.packs(rules.pack_count * rules.seats, rules.pack_size, Stream(key))
    return [packs[at : at + rules.seats] for at in range(0, len(packs), rules.seats)]


class Draft:
    """Seats pick at their own pace. Packs go to the next seat first, and change direction with each round."""

    def __init__(self, kind: DraftKind, rounds: Sequence[Sequence[Pack]]) -> None:
        seats = range(len(rounds[0]))
        self.round = -1
        self.picks: list[list[Pick]] = [[] for _ in seats]
        self.pools: list[list[str]] = [[] for _ in seats]
        self.queues: list[deque[Pack]] = [deque() for _ in seats]
        self._unopened = deque(rounds)
        if kind is DraftKind.SEALED:
            self.pools = [[name for packs in rounds for name in packs[seat]] for seat in seats]
            self._unopened.clear()
        self._open_next_round()

    @property
    def over(self) -> bool:
        return not any(self.queues)

    @property
    def direction(self) -> int:
        return -1 if self.round % 2 else 1

    def pack(self, seat: int) -> Pack:
        """The one that the seat is to pick from, which is empty while it waits. Its order says nothing."""
        return tuple(sorted(self.queues[seat][0])) if self.queues[seat] else ()

    def pick(self, seat: int, card: str) -> None:
        if card not in (pack := self.pack(seat)):
            raise IllegalPick(f"{card!r} is not in the pack" if pack else "there is no pack to pick from")
        self.queues[seat].popleft()
        self.picks[seat].append(Pick(self.round, pack, card))
        self.pools[seat].append(card)
        at = pack.index(card)
        if rest := pack[:at] + pack[at + 1 :]:
            self.queues[(seat + self.direction) % len(self.queues)].append(rest)
        self._open_next_round()

    def _open_next_round(self) -> None:
        if self.over and self._unopened:
            self.round += 1
            for queue, pack in zip(self.queues, self._unopened.popleft(), strict=True):
                queue.append(pack)


def pool_problems(deck: Sequence[str], pool: Sequence[str]) -> Iterator[str]:
    """Why that deck cannot be built from that pool."""
    yield from size_problems(Deck(tuple(deck)), DeckFormat.LIMITED)
    if len(deck) > MOST_IN_A_DECK:
        yield f"the deck has {len(deck)} cards and may have at most {MOST_IN_A_DECK}"
    yield from outside_pool(deck, pool)


def outside_pool(cards: Sequence[str], pool: Sequence[str]) -> Iterator[str]:
    wanted, own = Counter(cards), Counter(pool)
    for name in wanted - own:
        if name not in BASIC_LANDS.values():
            yield f"the pool has {own[name]} of {name!r}, not {wanted[name]}"
