"""What a drafter thinks of a card before the draft begins, from its characteristics and the trees of its text alone."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.kinds import Activated, Named, Resolving, Triggered
from domain.abilities.mana_cost import printed_value, symbols
from domain.cards.facts import CardFacts
from domain.cards.mana import SPLIT, mana_made
from domain.events.terms import COLORS, CardType
from domain.events.values import Card, Characteristics
from domain.limited.packs import Booster, Supply
from domain.oracle import reader
from server.bots.drafting.power import power
from server.bots.intent import intent_of
from server.bots.valuing.traits import traits
from server.cards.decks import compiled_or_assisted

UNPLAYABLE = -10.0
_USUAL_RATE, _LEAST_RATE = 0.04, 0.01
"""Copies in a booster: of an uncommon, and of a rare."""
_FOR_RARITY = 0.22

Ratings: TypeAlias = Callable[[str], "Rated"]


class Rated(Struct, frozen=True):
    name: str
    rating: float
    """The order of first picks. An average card has 0, and the best of a set about 1."""
    strength: float = UNPLAYABLE
    """How much it helps a deck, in mana beyond its cost. Bodies and removal count for more here than in the rating."""
    cost: int = 0
    needs: tuple[str, ...] = ()
    """For each symbol of its cost that only colored mana pays, the colors that can pay it."""
    land: bool = False
    creature: bool = False
    """Or it makes one."""
    makes: str = ""
    """The colors of mana that a land offers."""

    def castable(self, colors: str) -> bool:
        return all(any(color in colors for color in need) for need in self.needs)


def ratings(cards: Mapping[str, CardFacts], supply: Supply) -> Ratings:
    """By name. A set's better cards are its rarer ones, which a booster's rates tell and a cube does not."""
    rates = supply.rates() if isinstance(supply, Booster) else {}

    @cache
    def rate(name: str) -> Rated:
        card = rated(cards[name])
        if card.rating == UNPLAYABLE or name not in rates:
            return card
        rarity = _FOR_RARITY * math.log(_USUAL_RATE / min(max(rates[name], _LEAST_RATE), 2 * _USUAL_RATE))
        return replace(card, rating=card.rating + rarity, strength=card.strength + rarity)

    return rate


@lru_cache(2**12)
def rated(facts: CardFacts) -> Rated:
    card, not_understood = compiled_or_assisted(facts)
    if card is None or not_understood is not None or "Basic" in card.faces[0].supertypes:
        return Rated(facts.name, UNPLAYABLE, land="Land" in facts.faces[0].type_line)
    face, weights = _main_face(card), _weights()
    own, surplus = traits(face), _surplus(card)
    appeal = sum(weights.get(name, 0) * value for name, value in features(card).items())
    parts = (symbol.split("/") for symbol in symbols(face.mana_cost))
    return Rated(
        facts.name,
        appeal,
        surplus + appeal,
        own.cost + 2 * face.mana_cost.count("{X}"),
        tuple("".join(each) for each in parts if all(part in COLORS or part == "C" for part in each)),
        own.land,
        own.creature or _makes_creatures(face),
        "".join(color for color in COLORS if color in own.colors + mana_made(facts)) if own.land else "",
    )


def features(card: Card) -> dict[str, float]:
    """What the weights apply to. Each kind of node counts as one, so a new mechanic is judged by its parts."""
    face = _main_face(card)
    own, does, found = traits(face), power(face), defaultdict[str, float](float)
    cost, lines = min(own.cost, 8), [line for each in card.faces for line in reader.abilities(each.abilities).lines]
    kind = "land" if own.land else "creature" if own.creature else "permanent" if own.permanent else "spell"
    found |= {
        "any": 1,
        f"{kind} costing {min(cost, 6)}": 1,
        f"{kind} surplus": _surplus(card) / 2,
        f"{kind} removal": does.removal / (1 + cost),
        f"{kind} effects": min(does.effects / (1 + cost), 2),
        f"{kind} nodes": math.log1p(sum(1 for _, ability in lines for _ in ability.walk())) / 2,
        f"{kind} lines": min(len({line for line, _ in lines}), 4) / 2,
        "attack for its cost": min((face.power or 0) / (1 + cost), 2),
        "toughness for its cost": min((face.toughness or 0) / (1 + cost), 2),
        "colors": min(len(face.colors), 3),
        "colored symbols": min(len(own.needs), 4) / 2,
        "second face": len(card.faces) > 1,
        "legendary": "Legendary" in face.supertypes,
        "aura": "Aura" in face.subtypes,
        "evasive": own.evasive,
        "keywords": min(own.keywords, 3),
        f"{kind} mana": min(own.mana, 2),
        "land colors": own.land * min(len(set(own.colors) - {"C"}), 3),
        "land types": own.land * min(len(face.subtypes), 2),
        "land enters tapped": own.land and own.enters_tapped,
        "other cost": own.has_other_cost,
        "from graveyard": own.works_from_graveyard,
    }
    found |= {f"type {each}": 1 for each in face.types} | {f"color {each}": 1 for each in face.colors}
    for _, ability in lines:
        found |= {f"node {type(node).__name__}": 1 for node in ability.walk()}
        found |= {
            f"node {type(node).__name__} {type(part).__name__}": 1
            for node in ability.walk()
            for part in node.children()
        }
        found |= {f"node {type(node).__name__} for its cost": 2 / (1 + cost) for node in ability.walk()}
        if isinstance(ability, Named) and ability.name.isalpha():
            found[f"keyword {ability.name}"] = 1
        if isinstance(ability, Resolving):
            found[f"{kind} {type(ability).__name__} {intent_of(ability.script).use.name}".lower()] = 1
        if isinstance(ability, Activated) and not ability.is_mana_ability:
            found[f"activation costing {min(printed_value(ability.cost.mana), 4)}"] = 1
        if isinstance(ability, Triggered):
            found[f"trigger {type(ability.patterns[0]).__name__}"] = 1
    return found


def _main_face(card: Card) -> Characteristics:
    return max(card.faces, key=_face_surplus) if card.layout in SPLIT else card.faces[0]


def _surplus(card: Card) -> float:
    """A second face is a second use."""
    return _face_surplus(_main_face(card)) + 0.6 * (len(card.faces) > 1)


def _face_surplus(face: Characteristics) -> float:
    own = traits(face)
    if own.land:
        return 0
    cost = own.cost + 2 * face.mana_cost.count("{X}") if face.mana_cost else 6
    price = 0.9 + 0.85 * cost + 0.45 * max(cost - 5, 0)
    return max(-3, min(power(face).total + 0.9 * min(own.mana, 2) - price, 3.5))


def _makes_creatures(face: Characteristics) -> bool:
    nodes = (node for _, ability in reader.abilities(face.abilities).lines for node in ability.walk())
    tokens = (token for node in nodes if isinstance(token := getattr(node, "token", None), Characteristics))
    return any(CardType.CREATURE in token.types for token in tokens)


@cache
def _weights() -> dict[str, float]:
    """`python -m bench.drafting fit` writes them."""
    return msgspec.json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=dict[str, float])
