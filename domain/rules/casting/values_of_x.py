"""Finding the values that X can have (CR 107.3a) without trying each of thousands."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from domain.abilities.amounts import Statistic, Total
from domain.abilities.mana_cost import mana_value
from domain.abilities.node import Node
from domain.engine.limits import MOST_X
from domain.mechanics.decks import Parity
from domain.state.state import State

ANY_X = range(MOST_X + 1)
FEW_XS = 32
"""So many are simply all tried. No card's text compares X or a mana value with a greater number."""


def greatest(holds: Callable[[int], bool]) -> int:
    """Of a test that, once it fails, fails for every greater number. It is taken to hold for 0."""
    low, high = 0, 1
    while high <= MOST_X and holds(high):
        low, high = high, min(2 * high, MOST_X + 1)
    return low + bisect_left(range(low + 1, high), True, key=lambda x: not holds(x))


def weighs_mana_value(node: Node) -> bool:
    """Whether X in a spell's mana cost could make a difference to it."""
    return any(
        isinstance(part, Parity) or (isinstance(part, Total) and part.statistic is Statistic.MANA_VALUE)
        for part in node.walk()
    )


def numbers_in_play(state: State) -> set[int]:
    """What a text could compare X with."""
    numbers = {len(state.objects), *(player.life for player in state.players)}
    for obj in state.objects.values():
        numbers.update((mana_value(obj), obj.now.power or 0, obj.now.toughness or 0, *obj.counters.values()))
    return numbers


def telling(state: State, values: Sequence[int]) -> Sequence[int]:
    """Those that must be tried. Well above every number in play, only being odd or even tells two values apart."""
    if len(values) <= FEW_XS:
        return values
    enough = max(FEW_XS, bisect_left(values, 2 * max(numbers_in_play(state)) + 2))
    return [*values[:enough], *values[enough:][-2:]]


def trimmed(state: State, values: Sequence[int], holds: Callable[[int], bool]) -> Sequence[int]:
    """From the first for which the test holds to the last."""
    if values and holds(values[0]) and holds(values[-1]):
        return values
    tried = telling(state, values)
    if (first := next(filter(holds, tried), None)) is None:
        return ()
    return values[values.index(first) : values.index(next(filter(holds, reversed(tried)))) + 1]
