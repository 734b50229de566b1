"""Mana symbols and costs (CR 107.4, 202)."""

import re
from functools import cache, lru_cache

from domain.events.terms import Zone
from domain.state.objects import GameObject


@cache
def symbols(cost: str) -> tuple[str, ...]:
    """`{2}{G/W}` is `("2", "G/W")`."""
    return tuple(re.findall(r"\{([^}]+)\}", cost))


def spelled(parts: "str | list[str] | tuple[str, ...]") -> str:
    return "".join(f"{{{part}}}" for part in parts)


@cache
def printed_value(cost: str) -> int:
    """CR 202.3f: a hybrid symbol counts as its largest part."""
    firsts = [symbol.split("/")[0] for symbol in symbols(cost) if symbol != "X"]
    return sum(int(first) if first.isdigit() else 1 for first in firsts)


def mana_value(obj: GameObject) -> int:
    """CR 202.3. X is 0 anywhere but on the stack (CR 202.3e)."""
    if obj.now.mana_value is not None:
        return obj.now.mana_value
    cost = obj.now.mana_cost
    return printed_value(cost) + (obj.bindings.x * cost.count("{X}") if obj.zone is Zone.STACK else 0)


@lru_cache(4096)
def totalled(cost: str, x: int = 0, generic_change: int = 0) -> str:
    """A cost with X filled in and its generic parts added up, which a reduction can take no lower than 0."""
    parts = [str(x) if symbol == "X" else symbol for symbol in symbols(cost)]
    generic = max(0, sum(int(part) for part in parts if part.isdigit()) + generic_change)
    return spelled([str(generic)] * bool(generic) + [part for part in parts if not part.isdigit()])


def adjusted(cost: str, symbols_: str, times: int) -> str:
    """With some colored symbols added so many times, or taken off if that is negative (CR 118.7)."""
    if times >= 0:
        return cost + symbols_ * times
    for symbol in symbols(symbols_):
        cost = cost.replace(f"{{{symbol}}}", "", -times)
    return cost


def reduced(cost: str, by: str) -> str:
    """CR 118.7: a colored symbol that is not there to be taken off takes off generic mana instead."""
    left, generic = list(symbols(cost)), 0
    for symbol in symbols(by):
        if symbol in left and not symbol.isdigit() and symbol != "X":
            left.remove(symbol)
        else:
            generic += printed_value(f"{{{symbol}}}")
    return "{X}" * left.count("X") + totalled(spelled(left), 0, -generic)
