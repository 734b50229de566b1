"""The unit in which a drafter judges cards: about what one more mana buys. A 2/2 is worth 2.9, and costs 3."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from math import floor, sqrt

from msgspec import Struct
from msgspec.structs import astuple

from domain.abilities.keywords import Keyword

CARD, KILL, COUNTER = 1.6, 5.3, 0.95
"""Of drawing a card, of being rid of any one creature, and of a +1/+1 counter."""

_FAIR = (2.0, 2.45, 3.0, 3.85, 4.75, 5.7, 6.9, 8.5, 10.6, 13.5, 17.0)
_KILLED_BY_DAMAGE = (0, 0.32, 0.63, 0.8, 0.9, 0.96, 1)
_KEYWORDS: dict[str, tuple[float, float]] = {
    Keyword.FLYING: (0.3, 0.4),
    Keyword.HORSEMANSHIP: (0.1, 0.4),
    Keyword.SHADOW: (0, 0.3),
    Keyword.DOUBLE_STRIKE: (0.2, 0.6),
    Keyword.INDESTRUCTIBLE: (0.6, 0.25),
    Keyword.LIFELINK: (0.1, 0.24),
    Keyword.FIRST_STRIKE: (0.05, 0.2),
    Keyword.DEATHTOUCH: (1.25, -0.2),
    Keyword.MENACE: (0.05, 0.12),
    Keyword.HASTE: (0.05, 0.1),
    Keyword.VIGILANCE: (0.05, 0.08),
    Keyword.TRAMPLE: (-0.1, 0.09),
    Keyword.REACH: (0.15, 0.03),
    Keyword.FLASH: (0.15, 0.03),
    Keyword.INFECT: (0.2, 0.15),
    Keyword.WITHER: (0.2, 0.03),
    Keyword.DEFENDER: (-0.3, -0.3),
}
"""For having it, and for each point of power."""


class Price(Struct, frozen=True):
    """What something is worth to its controller, by kind."""

    bodies: float = 0
    removal: float = 0
    cards: float = 0
    mana: float = 0
    boosts: float = 0
    life: float = 0
    disruption: float = 0
    other: float = 0

    @property
    def total(self) -> float:
        return float(sum(astuple(self)))

    def __add__(self, more: Price) -> Price:
        return Price(*(a + b for a, b in zip(astuple(self), astuple(more), strict=True)))

    def __mul__(self, factor: float) -> Price:
        return Price(*(factor * part for part in astuple(self)))

    def at_most(self, most: float) -> Price:
        return self * (most / abs(self.total)) if abs(self.total) > most else self

    def repeated(self, times: float) -> Price:
        """What wins the game in a few uses is not needed for more."""
        return self * (times if times <= 1 else 1 + (times - 1) * 1.6 / max(abs(self.total), 1.6))


NOTHING = Price()


def together(prices: Iterable[Price]) -> Price:
    return sum(prices, NOTHING)


def best(prices: Iterable[Price], count: int = 1) -> Price:
    """So many of them. Having the next as a choice is worth a little."""
    ranked = sorted((price for price in prices if price.total > 0), key=lambda price: -price.total)
    return together(ranked[:count]) + together(ranked[count : count + 1]) * 0.15


def fair_price(cost: float) -> float:
    """What an ordinary card gives for that much mana. Many games end before the dearest can be cast."""
    return _between(_FAIR, cost)


def killed_by(damage: float) -> float:
    """The share of the opposing creatures' worth."""
    return _between(_KILLED_BY_DAMAGE, damage)


def affordable(mana: float) -> float:
    """The chance of having that much to spare before the game is decided."""
    return max(0.1, min(1, 1.2 - 0.11 * mana))


def body(power: float, toughness: float) -> float:
    """Either number is worth little without the other."""
    power, toughness = (min(max(size, 0), 6 + 0.3 * (size - 6)) for size in (power, toughness))
    return 0.9 * min(0.5 + 0.5 * power, 1) + 0.26 * power + 0.26 * toughness + 0.48 * sqrt(power * toughness)


def keyword_price(lines: Collection[str], power: float) -> float:
    """Of those among the lines that are keywords of combat."""
    found = (_KEYWORDS[line] for line in lines if line in _KEYWORDS)
    power = min(power, 6)
    twice = 0.4 * power * (Keyword.DOUBLE_STRIKE in lines and Keyword.FLYING in lines)
    return twice + sum(flat + each * power for flat, each in found)


def evasion(power: float) -> float:
    return keyword_price([Keyword.FLYING], power)


def _between(table: tuple[float, ...], at: float) -> float:
    at = min(max(at, 0), len(table) - 1)
    low = min(floor(at), len(table) - 2)
    return table[low] + (at - low) * (table[low + 1] - table[low])
