"""Where packs come from. docs/limited.md specifies each draw, so that anybody can redo it."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from domain.engine.randomness import WORDS, Stream
from domain.events.terms import COLORS

Pack: TypeAlias = tuple[str, ...]
WEIGHT_BITS = 128
"""A draw takes longer as its weights get longer."""


class SheetCard(Struct, frozen=True, array_like=True):
    name: str
    weight: int
    """Of all its printings on the sheet together."""
    color: str = ""
    """Empty unless it has exactly one."""


class Sheet(Struct, frozen=True, omit_defaults=True, dict=True):
    cards: tuple[SheetCard, ...]
    """In the order of their names."""
    balanced: bool = False
    """Each color is among the cards that a pack takes from it."""
    duplicates: bool = False
    fixed: bool = False
    """A pack takes all of it, and a weight is a number of copies."""

    def gives(self, count: int) -> int:
        """How many cards, when asked for that many."""
        return self._weight if self.fixed else count

    def take(self, count: int, stream: Stream) -> list[str]:
        if self.fixed:
            return [card.name for card in self.cards for _ in range(card.weight)]
        if self.balanced and (shares := self._shares(count)):
            totals = list(accumulate(shares))
            groups = [*range(len(COLORS)), *(_weighted(totals, stream) for _ in range(count - len(COLORS)))]
            return [name for at, group in enumerate(self._groups) for name in group.take(groups.count(at), stream)]
        taken: list[int] = []
        names = []
        for _ in range(count):
            if self.duplicates or len(taken) == len(self.cards):
                taken.clear()
            index = self._draw(taken, stream)
            insort(taken, index)
            names.append(self.cards[index].name)
        return names

    def _draw(self, taken: list[int], stream: Stream) -> int:
        point = _below(self._weight - sum(self.cards[index].weight for index in taken), stream)
        for index in taken:
            if point >= self._totals[index] - self.cards[index].weight:
                point += self.cards[index].weight
        return bisect_right(self._totals, point)

    def _shares(self, count: int) -> list[int] | None:
        """The groups' weights once each color has a card, which keep every group at its rate. None if none can."""
        weights = [group._weight for group in self._groups]
        shares = [count * weight - self._weight for weight in weights[:-1]] + [count * weights[-1]]
        return shares if min(shares) >= 0 else None

    @property
    def _weight(self) -> int:
        return self._totals[-1] if self.cards else 0

    @cached_property
    def _totals(self) -> list[int]:
        return list(accumulate(card.weight for card in self.cards))

    @cached_property
    def _groups(self) -> list["Sheet"]:
        groups = (tuple(card for card in self.cards if card.color == color) for color in (*COLORS, ""))
        return [Sheet(cards, duplicates=self.duplicates) for cards in groups]


class Layout(Struct, frozen=True):
    weight: int
    contents: tuple[tuple[str, int], ...]
    """Each sheet's name, with the number of cards to take from it."""


class Booster(Struct, frozen=True, tag="booster", dict=True):
    name: str
    layouts: tuple[Layout, ...]
    sheets: dict[str, Sheet]

    @property
    def names(self) -> list[str]:
        return sorted({card.name for sheet in self.sheets.values() for card in sheet.cards})

    def rates(self) -> dict[str, float]:
        """About how many of each card a booster has."""
        rates, total = defaultdict[str, float](float), sum(layout.weight for layout in self.layouts)
        for key, sheet in self.sheets.items():
            slots = sum(each.weight * sheet.gives(n) for each in self.layouts for on, n in each.contents if on == key)
            weights = total * sum(card.weight for card in sheet.cards)
            for card in sheet.cards:
                rates[card.name] += slots * card.weight / weights
        return rates

    def can_be_opened(self, most: int) -> bool:
        """Whether every layout gives from one to that many cards. Boosters are read from files."""
        weights = [card.weight for sheet in self.sheets.values() for card in sheet.cards]
        weights += [layout.weight for layout in self.layouts]
        parts = [part for layout in self.layouts for part in layout.contents]
        if not all(0 < weight < 2**WEIGHT_BITS for weight in weights):
            return False
        if any(len(layout.contents) > most for layout in self.layouts):
            return False
        if not all(count >= 0 and key in self.sheets and self.sheets[key].cards for key, count in parts):
            return False
        if not {card.color for sheet in self.sheets.values() for card in sheet.cards} <= {*COLORS, ""}:
            return False
        sizes = [sum(self.sheets[key].gives(count) for key, count in layout.contents) for layout in self.layouts]
        return bool(sizes) and all(0 < size <= most for size in sizes)

    @cached_property
    def _totals(self) -> list[int]:
        return list(accumulate(layout.weight for layout in self.layouts))

    def open(self, stream: Stream) -> Pack:
        layout = self.layouts[_weighted(self._totals, stream)]
        return tuple(name for sheet, count in layout.contents for name in self.sheets[sheet].take(count, stream))

    def packs(self, count: int, size: int | None, stream: Stream) -> list[Pack]:
        """A booster that is too large loses cards at random. One that is too small is filled from another."""
        packs = []
        for _ in range(count):
            cards = list(self.open(stream))
            while size is not None and len(cards) != size:
                more = cards if len(cards) > size else list(self.open(stream))
                stream.shuffle(more)
                cards = cards[:size] if more is cards else cards + more[: size - len(cards)]
            packs.append(tuple(cards))
        return packs

    def without(self, names: Collection[str]) -> Self:
        """A layout goes if it needs a sheet that has no cards left."""
        left = {
            key: tuple(card for card in sheet.cards if card.name not in names) for key, sheet in self.sheets.items()
        }
        sheets = {key: replace(self.sheets[key], cards=cards) for key, cards in left.items() if cards}
        layouts = tuple(layout for layout in self.layouts if all(key in sheets for key, _ in layout.contents))
        return replace(self, layouts=layouts, sheets=sheets)


class Cube(Struct, frozen=True, tag="cube"):
    name: str
    cards: tuple[str, ...]
    """A name for each copy."""

    @property
    def names(self) -> list[str]:
        return sorted(set(self.cards))

    def packs(self, count: int, size: int | None, stream: Stream) -> list[Pack]:
        size = size or CUBE_PACK
        cards = sorted(self.cards)
        stream.shuffle(cards)
        return [tuple(cards[at * size : (at + 1) * size]) for at in range(count)]

    def without(self, names: Collection[str]) -> Self:
        return replace(self, cards=tuple(name for name in self.cards if name not in names))


CUBE_PACK = 15
Supply: TypeAlias = Booster | Cube


def sheet_cards(printings: Iterable[SheetCard]) -> tuple[SheetCard, ...]:
    """One entry for each name, since a pack takes no name twice from a sheet, even in another printing."""
    merged: dict[str, SheetCard] = {}
    for card in printings:
        earlier = merged.get(card.name)
        merged[card.name] = replace(card, weight=card.weight + earlier.weight) if earlier else card
    return tuple(merged[name] for name in sorted(merged) if merged[name].weight)


def _weighted(totals: Sequence[int], stream: Stream) -> int:
    """`totals` are the running totals of the weights."""
    return bisect_right(totals, _below(totals[-1], stream))


def _below(bound: int, stream: Stream) -> int:
    """A sheet's weights can add up to more than a word holds."""
    if bound <= WORDS:
        return stream.below(bound)
    while (number := _below(-(-bound // WORDS), stream) * WORDS + stream.below(WORDS)) >= bound:
        pass
    return number
