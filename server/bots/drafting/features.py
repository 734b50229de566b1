"""The numbers about a card that the weights of `rating.py` apply to."""

import math
from collections.abc import Iterator

from msgspec.structs import asdict

from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost
from domain.abilities.kinds import Ability, Activated, Named, Resolving, Standing, Static, Triggered
from domain.abilities.mana_cost import printed_value
from domain.abilities.node import Effect
from domain.abilities.replacements import EntersTapped
from domain.abilities.selectors import Source
from domain.events.values import Card
from domain.oracle import reader
from server.bots.drafting.power import power
from server.bots.intent import intent_of
from server.bots.valuing.traits import traits


def features(card: Card) -> dict[str, float]:
    """Each kind of node counts as one, so a new mechanic is judged by its parts."""
    does = power(card)
    face, own, cost = does.face, traits(does.face), min(max(does.cost, 0), 8)
    lines = [line for each in card.faces for line in reader.abilities(each.abilities).lines]
    kind = "land" if own.land else "creature" if own.creature else "permanent" if own.permanent else "spell"
    found: dict[str, float] = {
        "any": 1,
        f"{kind} costing {min(round(cost), 7)}": 1,
        f"{kind} nodes": math.log1p(sum(1 for _, ability in lines for _ in ability.walk())) / 2,
        f"{kind} lines": min(len({line for line, _ in lines}), 4) / 2,
        f"{kind} for its cost": min(max(does.price.total, 0) / (1 + cost), 3),
        "attack for its cost": min((face.power or 0) / (1 + cost), 2),
        "toughness for its cost": min((face.toughness or 0) / (1 + cost), 2),
        "cheaper than printed": min(max(own.cost - does.cost, 0), 4) / 2,
        "colors": min(len(face.colors), 3),
        "colored symbols": min(len(own.needs), 4) / 2,
        "second face": len(card.faces) > 1,
        "legendary": "Legendary" in face.supertypes,
        "aura": "Aura" in face.subtypes,
        "evasive": own.evasive,
        "keywords": min(own.keywords, 3),
        f"{kind} mana": min(own.mana, 2),
        "mana for its cost": (not own.land) * min(own.mana + own.stored_mana, 3) / (1 + cost),
        "other cost": own.has_other_cost,
        "from graveyard": own.works_from_graveyard,
    }
    for low in (-3, -1.5, 0, 1, 2):
        found[f"{kind} surplus over {low}"] = min(max(does.surplus - low, 0), 1.5)
    for part, worth in asdict(does.price).items():
        found[f"{kind} price of {part}"] = min(max(worth, -2), 6) / 3
        found[f"{kind} price of {part} for its cost"] = min(max(worth, 0) / (1 + cost), 2.5)
    if own.land:
        colors, tapped = min(len(set(own.colors) - {"C"}), 3), _is_always_tapped([ability for _, ability in lines])
        found |= {f"land of {colors} colors{', tapped' * tapped}": 1, "land types": min(len(face.subtypes), 2)}
    found |= {f"type {each}": 1 for each in face.types} | {f"color {each}": 1 for each in face.colors}
    for _, ability in lines:
        found |= dict.fromkeys(_marks(ability, kind), 1)
        found |= {f"node {type(node).__name__} for its cost": 2 / (1 + cost) for node in ability.walk()}
    return found


def _is_always_tapped(abilities: list[Ability]) -> bool:
    effects = (effect for ability in abilities if isinstance(ability, Static) for effect in ability.effects)
    return any(effect == Standing(Source(), (EntersTapped(),)) for effect in effects)


def _marks(ability: Ability, kind: str) -> Iterator[str]:
    for node in ability.walk():
        yield f"node {type(node).__name__}"
        yield from (f"node {type(node).__name__} {type(part).__name__}" for part in node.children())
        if isinstance(node, Effect) and not node.is_compound:
            yield f"node {type(ability).__name__} {type(node).__name__} of a {kind}"
    if isinstance(ability, Named) and ability.name.isalpha():
        yield f"keyword {ability.name}"
    if isinstance(ability, AlternativeCost | AdditionalCost):
        yield f"cost {ability.keyword}"
    if isinstance(ability, Resolving):
        yield f"{kind} {type(ability).__name__} {intent_of(ability.script).use.name}".lower()
    if isinstance(ability, Activated) and not ability.is_mana_ability:
        yield f"activation costing {min(printed_value(ability.cost.mana), 4)}"
    if isinstance(ability, Triggered):
        yield f"trigger {type(ability.patterns[0]).__name__}"
