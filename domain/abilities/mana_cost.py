"""Mana symbols and costs (CR 107.4, 202). In a cost that the rules work out, `{B}×300` stands for so many `{B}`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from domain.events.mana import MOST_SYMBOLS, written
from domain.events.terms import Zone
from domain.state.objects import GameObject

_SYMBOL = re.compile(r"\{([^}]+)\}(?:×(\d+))?")


@lru_cache(2**13)
def symbols(cost: str) -> tuple[str, ...]:
    """As they are written: `{2}{G/W}` is `("2", "G/W")`."""
    return tuple(symbol for symbol, _ in _SYMBOL.findall(cost))


@lru_cache(2**13)
def counted(cost: str) -> tuple[tuple[str, int], ...]:
    """`{2}{G}{G}` is `(("2", 1), ("G", 2))`."""
    runs = groupby(_SYMBOL.findall(cost), key=lambda found: found[0])
    return tuple((symbol, sum(int(count or 1) for _, count in run)) for symbol, run in runs)


def tally(cost: str) -> Counter[str]:
    counts = Counter[str]()
    for symbol, count in counted(cost):
        counts[symbol] += count
    return counts


def spelled(parts: Iterable[str]) -> str:
    return "".join(f"{{{part}}}" for part in parts)


def repeated(cost: str, times: int) -> str:
    return cost * times if times <= MOST_SYMBOLS else written((each, count * times) for each, count in counted(cost))


@lru_cache(2**13)
def printed_value(cost: str) -> int:
    """CR 202.3f: a hybrid symbol counts as its largest part."""
    firsts = [(symbol.split("/")[0], count) for symbol, count in counted(cost) if symbol != "X"]
    return sum((int(first) if first.isdigit() else 1) * count for first, count in firsts)


def mana_value(obj: GameObject) -> int:
    """CR 202.3. X is 0 anywhere but on the stack (CR 202.3e)."""
    if obj.now.mana_value is not None:
        return obj.now.mana_value
    cost = obj.now.mana_cost
    return printed_value(cost) + (obj.bindings.x * cost.count("{X}") if obj.zone is Zone.STACK else 0)


@lru_cache(4096)
def totalled(cost: str, x: int = 0, generic_change: int = 0) -> str:
    """A cost with X filled in and its generic parts added up, which a reduction can take no lower than 0."""
    parts = [(str(x) if symbol == "X" else symbol, count) for symbol, count in counted(cost)]
    generic = max(0, sum(int(part) * count for part, count in parts if part.isdigit()) + generic_change)
    return written([(str(generic), min(1, generic)), *(run for run in parts if not run[0].isdigit())])


def swapped(cost: str, symbol: str, new: str, most: int = 1) -> str:
    """With the first so many of a symbol changed into another, or taken off if that is empty."""
    runs = []
    for each, count in counted(cost):
        changed = min(most, count) if each == symbol else 0
        most -= changed
        runs += [(new, changed if new else 0), (each, count - changed)]
    return written(runs)


def adjusted(cost: str, symbols_: str, times: int) -> str:
    """With some colored symbols added so many times, or taken off if that is negative (CR 118.7)."""
    if times >= 0:
        return cost + repeated(symbols_, times)
    for symbol in symbols(symbols_):
        cost = swapped(cost, symbol.removesuffix("/P"), "", -times)  # CR 118.7f
    return cost


def hybrid_ways(cost: str) -> list[str]:
    """CR 601.2b: the costs that it can be with each hybrid symbol announced as one of its halves."""
    ways = [cost]
    for symbol, count in tally(cost).items():
        if "/" in symbol:
            first, second = symbol.split("/")
            splits = ((way, some) for way in ways for some in range(count + 1))
            ways = [swapped(swapped(way, symbol, first, some), symbol, second, count) for way, some in splits]
    return ways


def phyrexian_ways(cost: str, most: int, *, only_most: bool = False) -> Iterator[tuple[str, int]]:
    """CR 107.4f: the mana left to pay if up to `most` symbols are paid with life, with how many are."""
    counts = {symbol: count for symbol, count in tally(cost).items() if symbol.endswith("/P")}
    if not counts:
        yield cost, 0
        return
    symbol, count = counts.popitem()
    fewest = min(count, max(0, most - sum(counts.values()))) if only_most else 0
    for lives in range(fewest, min(count, most) + 1):
        paid = swapped(swapped(cost, symbol, "", lives), symbol, symbol.removesuffix("/P"), count)
        yield from ((rest, lives + more) for rest, more in phyrexian_ways(paid, most - lives, only_most=only_most))


def reduced(cost: str, by: str) -> str:
    """CR 118.7: a colored symbol that is not there to be taken off takes off generic mana instead."""
    left, generic = list(symbols(cost)), 0
    for symbol in symbols(by):
        if symbol in left and not symbol.isdigit() and symbol != "X":
            left.remove(symbol)
        else:
            generic += printed_value(f"{{{symbol}}}")
    return "{X}" * left.count("X") + totalled(spelled(left), 0, -generic)
