"""Which card a bot takes. It knows only the packs that it has been shown and what it took from them."""

from collections.abc import Callable, Sequence
from math import exp

from domain.events.terms import COLORS
from domain.limited.draft import Pick
from domain.limited.packs import Pack
from server.bots.drafting.rating import PAIRS, UNPLAYABLE, Rated, Ratings

_SETTLED = 0.5
"""The share of its picks after which a bot keeps to its colors."""
_DECK_IN_MIND = 0.3
"""The share of its picks over which it comes to care more for a card's strength than for its appeal."""
_FOR_APPEAL = 2.5
_SPARE = -1.0
"""The strength of a card that can be had at any time."""
_LATE = 3
"""From this pick of a round on, a good card in the pack says that the neighbors do not want its colors."""
_SIGNAL = 0.15
_CREATURES, _CHEAP_CREATURES, _EXPENSIVE, _MOST_EXPENSIVE = 0.45, 0.14, 5, 5
_DUAL_LAND = -0.4
"""Its strength in a deck of its colors."""


def choose(pack: Pack, earlier: Sequence[Pick], total: int, rate: Ratings) -> str:
    value = valuing(earlier, total, rate)
    return max(pack, key=lambda name: value(rate(name)))


def valuing(earlier: Sequence[Pick], total: int, rate: Ratings) -> Callable[[Rated], float]:
    """How much it wants a card after those picks. `total` is about how many the draft has."""
    pool = [rate(pick.card) for pick in earlier]
    settled = min(len(pool) / (_SETTLED * total), 1)
    for_strength = min(len(pool) / (_DECK_IN_MIND * total), 1)
    signals = _signals(earlier, rate)
    claims = {pair: _SIGNAL * (1 - len(pool) / total) * sum(signals[color] for color in pair) for pair in PAIRS}
    for card in pool:
        for pair in card.pairs if card.needs else ():
            claims[pair] += max(card.strength - _SPARE, 0.1)
    best = max(PAIRS, key=claims.__getitem__)
    deck = [card for card in pool if not card.land and best in card.pairs]
    patience = 7 - 5.5 * settled

    def value(card: Rated) -> float:
        if card.appeal == UNPLAYABLE:
            return UNPLAYABLE
        strength = _DUAL_LAND if card.land else card.strength + settled * _need(card, deck, len(pool))
        gain = (1 - for_strength) * _FOR_APPEAL * card.appeal + for_strength * strength - _SPARE
        # A card of three colors, or a land of one, has no pair to go in.
        behind = claims[best] - max((claims[pair] for pair in card.pairs), default=0)
        used = exp(-behind / patience)
        # Even a poor card of its own colors is of more use than one that it will never play.
        return gain * (0.03 + 0.97 * used) + 0.6 * settled * used

    return value


def _signals(earlier: Sequence[Pick], rate: Ratings) -> dict[str, float]:
    """How much of each color has come late from the side that passes in the first and third rounds."""
    signals = dict.fromkeys(COLORS, 0.0)
    number = 0
    for at, pick in enumerate(earlier):
        number = number + 1 if at and earlier[at - 1].round == pick.round else 0
        if number >= _LATE and pick.round % 2 == 0:
            for card in map(rate, pick.pack):
                for color in card.colors:
                    signals[color] += max(card.strength - _SPARE / 2, 0) / len(card.colors)
    return signals


def _need(card: Rated, deck: Sequence[Rated], picks: int) -> float:
    """What the deck so far lacks: creatures, and cheap ones above all."""
    creatures = [each for each in deck if each.creature] if card.creature else []
    short = card.creature and len(creatures) < _CREATURES * picks
    cheap = card.creature and card.cost <= 2 and sum(each.cost <= 2 for each in creatures) < _CHEAP_CREATURES * picks
    heavy = card.cost >= _EXPENSIVE and sum(each.cost >= _EXPENSIVE for each in deck) >= _MOST_EXPENSIVE
    return 0.5 * short + 0.35 * cheap - 0.8 * heavy
