"""What a companion can ask of a starting deck (CR 702.139)."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from domain.abilities.by_hand import Unread
from domain.abilities.context import Context
from domain.abilities.kinds import Ability, Activated, Triggered
from domain.abilities.mana_cost import mana_value, symbols
from domain.abilities.node import Filter, Passive
from domain.rules.mana.producing import is_mana_trigger
from domain.state.objects import GameObject

_COST_AND_COLON = re.compile(r'[^"]*:')  # CR 602.1


class StartingDeck(NamedTuple):
    cards: list[tuple[GameObject, int]]
    """Each with its number of copies."""
    size: int
    least: int
    """The minimum deck size."""


class Demand(Passive, frozen=True):
    def breaches(self, deck: StartingDeck, ctx: Context) -> Iterator[str]:
        """What does not meet it, each as the subject of a sentence."""
        raise NotImplementedError


class Companion(Ability, frozen=True):
    """The cards of the starting deck that fit `cards` must meet `demand`."""

    cards: tuple[Filter, ...]
    demand: Demand

    def breaches(self, deck: StartingDeck, ctx: Context) -> Iterator[str]:
        fitting = [(card, count) for card, count in deck.cards if all(each.test(card, ctx) for each in self.cards)]
        return self.demand.breaches(deck._replace(cards=fitting), ctx)


class EachFits(Demand, frozen=True):
    must: Filter

    def breaches(self, deck: StartingDeck, ctx: Context) -> Iterator[str]:
        return (card.card for card, _ in deck.cards if not self.must.test(card, ctx))


class DifferentNames(Demand, frozen=True):
    def breaches(self, deck: StartingDeck, ctx: Context) -> Iterator[str]:
        names = Counter[str]()
        for card, count in deck.cards:
            names.update(dict.fromkeys(sorted(card.now.names), count))
        return (f"a deck with {count} cards named {name}" for name, count in names.items() if count > 1)


class SharedType(Demand, frozen=True):
    def breaches(self, deck: StartingDeck, ctx: Context) -> Iterator[str]:
        """The cards that lack the type which most have."""
        for type, _ in Counter(type for card, _ in deck.cards for type in card.now.types).most_common(1):
            yield from (card.card for card, _ in deck.cards if type not in card.now.types)


class AboveMinimumSize(Demand, frozen=True):
    more: int

    def breaches(self, deck: StartingDeck, ctx: Context) -> Iterator[str]:
        if deck.size < deck.least + self.more:
            yield f"a deck of fewer than {deck.least + self.more} cards"


class Parity(Filter, frozen=True):
    odd: bool

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return mana_value(obj) % 2 == self.odd


class NoSymbolTwice(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return len(set(cost := symbols(obj.now.mana_cost))) == len(cost)


class HasActivatedAbility(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        abilities = ctx.game.abilities(obj)
        return bool(abilities.of(Activated)) or any(_COST_AND_COLON.match(each.text) for each in abilities.of(Unread))


class HasManaAbility(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        """CR 605.1."""
        abilities = ctx.game.abilities(obj)
        activated = any(ability.is_mana_ability for ability in abilities.of(Activated))
        return activated or any(map(is_mana_trigger, abilities.of(Triggered)))
