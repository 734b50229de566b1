"""A deck of forty from a pool: two colors if they have enough spells, a curve, and lands in proportion."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from domain.cards.formats import DeckFormat
from domain.events.terms import COLORS
from domain.limited.draft import BASIC_LANDS
from server.bots.drafting.rating import PAIRS, UNPLAYABLE, Rated, Ratings

_SPELLS, _CREATURES = 23, 16
_LOW_CURVE = 2.9
"""A deck whose spells cost less on average has one more of them, and one land fewer."""
_ROOM = {4: 6, 5: 4, 6: 2}
"""How many spells of each higher cost a deck has room for."""
_MISSING_SPELL, _THIRD_COLOR = 3, 9
_MOST_DUAL_LANDS = 6
_CHOICES = [*PAIRS, *("".join(colors) for colors in combinations(COLORS, 3))]


def build(pool: Sequence[str], rate: Ratings) -> list[str]:
    cards = sorted(map(rate, pool), key=lambda card: card.name)
    playable = [card for card in cards if not card.land and card.appeal > UNPLAYABLE]
    options = {colors: _spells([card for card in playable if card.castable(colors)]) for colors in _CHOICES}

    def worth(colors: str) -> float:
        chosen = options[colors][:_SPELLS]
        lacking = _MISSING_SPELL * (_SPELLS - len(chosen)) + _THIRD_COLOR * (len(colors) - 2)
        return sum(value for value, _ in chosen) - lacking

    colors = max(PAIRS, key=worth)
    if len(options[colors]) < _SPELLS - 1:
        colors = max(options, key=worth)
    spells = [card for _, card in options[colors]]
    if sum(card.cost for card in spells[:_SPELLS]) >= _LOW_CURVE * _SPELLS:
        spells = spells[:_SPELLS]
    return [card.name for card in spells] + _lands(spells, cards, colors)


def lands_for(spells: Sequence[str], pool: Sequence[str], rate: Ratings) -> list[str]:
    """The lands that bring these spells to forty cards."""
    unused = sorted((Counter(pool) - Counter(spells)).elements())
    return _lands([rate(name) for name in spells], [rate(name) for name in unused], COLORS)


def _spells(candidates: list[Rated]) -> list[tuple[float, Rated]]:
    """The best first, each with what it added to those before it."""
    chosen: list[tuple[float, Rated]] = []
    costs, creatures = Counter[int](), 0

    def value(card: Rated) -> float:
        cost = min(card.cost, max(_ROOM))
        crowded = max(costs[cost] + 1 - _ROOM.get(cost, _SPELLS), 0)
        wanted = card.creature and creatures < _CREATURES
        return card.strength + 0.8 * wanted + 0.4 * (wanted and cost <= 2 and costs[cost] < 5) - 0.7 * crowded

    while candidates and len(chosen) <= _SPELLS:
        card = max(candidates, key=value)
        chosen.append((value(card), card))
        candidates.remove(card)
        costs[min(card.cost, max(_ROOM))] += 1
        creatures += card.creature
    return chosen


def _lands(spells: Sequence[Rated], pool: Sequence[Rated], colors: str) -> list[str]:
    symbols = Counter(need for card in spells for need in card.needs if len(need) == 1 and need in COLORS)
    for need in (need for card in spells for need in card.needs if len(need) > 1):
        symbols[max(need, key=lambda color: (color in colors, symbols[color]))] += 1
    symbols = symbols or Counter(colors[0])
    room = max(DeckFormat.LIMITED.definition.least - len(spells), 0)
    duals = [card for card in pool if card.land and sum(color in card.makes for color in symbols) > 1]
    duals = sorted(duals, key=lambda card: -card.appeal)[: min(_MOST_DUAL_LANDS, room)]
    sources = Counter(color for card in duals for color in card.makes)
    lands = [card.name for card in duals]
    while len(lands) < room:
        # Less than in proportion, since a second color needs more sources than its share of the symbols.
        color = max(symbols, key=lambda color: symbols[color] ** 0.5 / (sources[color] + 0.5))
        sources[color] += 1
        lands.append(BASIC_LANDS[color])
    return lands
