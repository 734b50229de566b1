"""What a drafter thinks of a card before the draft begins, from its characteristics and the trees of its text alone."""

import math
from collections.abc import Callable, Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import combinations
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.effects.library import Search
from domain.abilities.effects.mana import AddMana, Spelled
from domain.abilities.filters import OfSubtype
from domain.abilities.kinds import Activated
from domain.abilities.mana_cost import symbols
from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.cards.facts import CardFacts
from domain.events.terms import COLORS
from domain.events.values import Card, Characteristics
from domain.limited.packs import Booster, Supply
from domain.oracle import reader
from server.bots.drafting.features import features
from server.bots.drafting.power import power
from server.bots.valuing.traits import traits
from server.cards.pinning import compiled_or_assisted

PAIRS = ["".join(pair) for pair in combinations(COLORS, 2)]
UNPLAYABLE = -10.0
_USUAL_RATE, _LEAST_RATE = 0.04, 0.01
"""Copies in a booster: of an uncommon, and of a rare."""
_FOR_RARITY, _FOR_APPEAL = 0.25, 0.25
_FOR_A_CREATURE, _FOR_TOUGHNESS, _FOR_MANA = 0.9, 0.15, -0.22
"""Games between bots show that a deck needs these more than prices alone say."""
_FOR_APPEAL_IN_A_CUBE = 1.5
"""A cube's cards do much that prices made for games of creatures miss."""
_FOR_EARLY_MANA = 1.3
_WORST, _BOMB = -3, 1.8
"""Of a surplus. Above the second, pricing is less sure, and more counts for less."""
_A_BODY = 2
"""The least price of tokens that make a card count as a creature."""

Ratings: TypeAlias = Callable[[str], "Rated"]


class Rated(Struct, frozen=True, dict=True):
    name: str
    appeal: float
    """How much drafters at large want it, whatever their deck. An average card has 0, and the best of a set about 1."""
    strength: float = UNPLAYABLE
    """How much it helps a deck of forty cards, in mana beyond its cost."""
    cost: int = 0
    needs: tuple[str, ...] = ()
    """For each symbol of its cost that only colored mana pays, the colors that can pay it."""
    land: bool = False
    creature: bool = False
    """Or it makes one."""
    makes: str = ""
    """The colors of mana that a land offers for any spell."""

    def castable(self, colors: str) -> bool:
        return all(any(color in colors for color in need) for need in self.needs)

    @cached_property
    def pairs(self) -> list[str]:
        """Of colors whose decks it could go in."""
        return [pair for pair in PAIRS if (set(pair) <= set(self.makes) if self.land else self.castable(pair))]

    @cached_property
    def colors(self) -> list[str]:
        return [color for color in COLORS if color in "".join(self.needs)]


class Weights(Struct, frozen=True):
    """A network with one hidden layer, whose units are added to a plain weighted sum. All are in thousandths."""

    units: list[int]
    features: dict[str, list[int]]
    """For each, its weight in the sum and then in each unit."""


def ratings(cards: Mapping[str, CardFacts], supply: Supply) -> Ratings:
    """By name. A set's better cards are its rarer ones, which a booster's rates tell and a cube does not."""
    rates = supply.rates() if isinstance(supply, Booster) else {}

    @cache
    def rate(name: str) -> Rated:
        card = rated(cards[name])
        if card.appeal == UNPLAYABLE:
            return card
        if name not in rates:
            return replace(card, strength=card.strength + _FOR_APPEAL_IN_A_CUBE * card.appeal)
        rarity = _FOR_RARITY * math.log(_USUAL_RATE / min(max(rates[name], _LEAST_RATE), 2 * _USUAL_RATE))
        return replace(card, appeal=card.appeal + rarity, strength=card.strength + _FOR_APPEAL * rarity)

    return rate


@lru_cache(2**12)
def rated(facts: CardFacts) -> Rated:
    card, not_understood = compiled_or_assisted(facts)
    if card is None or not_understood is not None or "Basic" in card.faces[0].supertypes:
        return Rated(facts.name, UNPLAYABLE, land="Land" in facts.faces[0].type_line)
    does, appeal = power(card), _appeal(card)
    own, surplus = traits(does.face), max(does.surplus, _WORST)
    parts = (symbol.split("/") for symbol in symbols(does.face.mana_cost))
    creature = own.creature or (does.face.toughness is None and does.price.bodies > _A_BODY)
    strength = min(surplus, _BOMB + math.log1p(max(surplus - _BOMB, 0))) + _FOR_APPEAL * appeal
    strength += _FOR_A_CREATURE * (creature - 0.6) + _FOR_MANA * (min(does.cost, 7) - 3)
    strength += _FOR_TOUGHNESS * own.creature * (min(does.face.toughness or 2, 6) - 2.5)
    strength += _FOR_EARLY_MANA * (not own.land and not creature) * own.mana * max(2 - does.cost, 0)
    return Rated(
        facts.name,
        appeal,
        strength,
        round(does.cost),
        tuple("".join(each) for each in parts if all(part in COLORS or part == "C" for part in each)),
        own.land,
        creature,
        _makes(does.face) if own.land else "",
    )


def _appeal(card: Card) -> float:
    known = weights()
    rows = [
        [value * weight for weight in known.features[name]]
        for name, value in features(card).items()
        if name in known.features
    ]
    plain, *units = (sum(column) / 1000 for column in zip(*rows, strict=True))
    return plain + sum(max(unit, 0) * weight / 1000 for unit, weight in zip(units, known.units, strict=True))


def _makes(land: Characteristics) -> str:
    made = ""
    for ability in reader.abilities(land.abilities).of(Activated):
        if ability.cost.mana or ability.script.restriction or ability.only_if:
            continue
        for node in ability.script.walk():
            if isinstance(node, AddMana):
                made += "".join(node.kind.choices) if isinstance(node.kind, Spelled) else COLORS
            elif isinstance(node, Search):
                types = [part.subtype for part in node.walk() if isinstance(part, OfSubtype)]
                made += "".join(BASIC_LAND_TYPES.get(each, "") for each in types) if types else COLORS
    return "".join(color for color in COLORS if color in made)


@cache
def weights() -> Weights:
    """`python -m bench.drafting fit` writes them."""
    return msgspec.json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=Weights)
