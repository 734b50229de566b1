"""Which card a bot takes. It knows only the packs that it has been shown and what it took from them."""

from collections.abc import Sequence
from itertools import combinations

from domain.events.terms import COLORS
from domain.limited.draft import Pick
from domain.limited.packs import Pack
from server.bots.drafting.rating import Rated, Ratings

PAIRS = ["".join(pair) for pair in combinations(COLORS, 2)]

_SETTLED = 0.5
"""The share of its picks after which a bot cares for nothing but its deck."""
_LATE = 3
"""From this pick of a round on, a good card in the pack says that the neighbors do not want its colors."""
_SIGNAL = 0.12
_CREATURES, _EXPENSIVE, _MOST_EXPENSIVE = 0.4, 5, 6


def choose(pack: Pack, earlier: Sequence[Pick], total: int, rate: Ratings) -> str:
    """`total` is about how many picks the draft has."""
    pool = [rate(pick.card) for pick in earlier]
    settled = min(len(pool) / (_SETTLED * total), 1)
    signals = _signals(earlier, rate)
    claims = {pair: sum(_merit(card) for card in pool if card.needs and card.castable(pair)) for pair in PAIRS}
    claims = {pair: claim + _SIGNAL * sum(signals[color] for color in pair) for pair, claim in claims.items()}
    best = max(PAIRS, key=claims.__getitem__)
    deck = [card for card in pool if not card.land and card.castable(best)]

    def value(card: Rated) -> float:
        own = (1 - settled) * 3 * card.rating + settled * card.strength
        fits = [pair for pair in PAIRS if (set(pair) <= set(card.makes) if card.land else card.castable(pair))]
        behind = claims[best] - max((claims[pair] for pair in fits), default=0)
        # A card of three colors, or a land of none, has no pair to go in.
        unused = 1 if not fits else min(behind / 4, 1)
        return own + settled * (_need(card, deck, len(pool)) - 5 * unused) - 0.3 * min(behind, 3) * (1 - settled)

    return max(pack, key=lambda name: value(rate(name)))


def _merit(card: Rated) -> float:
    return max(0.2, 1 + 0.5 * card.strength)


def _signals(earlier: Sequence[Pick], rate: Ratings) -> dict[str, float]:
    """How much of each color has come late from the side that passes in the first and third rounds."""
    signals = dict.fromkeys(COLORS, 0.0)
    number = 0
    for at, pick in enumerate(earlier):
        number = number + 1 if at and earlier[at - 1].round == pick.round else 0
        if number >= _LATE and pick.round % 2 == 0:
            for card in map(rate, pick.pack):
                colors = {color for need in card.needs for color in need if color in COLORS}
                for color in colors:
                    signals[color] += max(card.strength, 0) / len(colors)
    return signals


def _need(card: Rated, deck: Sequence[Rated], picks: int) -> float:
    """What the deck so far lacks: creatures, and cheap ones above all."""
    if card.land:
        return -0.3
    short = card.creature and sum(each.creature for each in deck) < _CREATURES * picks
    cheap = card.creature and card.cost <= 2 and sum(each.creature and each.cost <= 2 for each in deck) < picks / 8
    heavy = card.cost >= _EXPENSIVE and sum(each.cost >= _EXPENSIVE for each in deck) >= _MOST_EXPENSIVE
    return 0.4 * short + 0.4 * cheap - 0.8 * heavy
