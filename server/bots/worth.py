"""A rough measure of what a card or permanent is worth, from its characteristics alone."""

from functools import lru_cache

from domain.abilities.mana_cost import printed_value
from domain.abilities.selectors import Attached
from domain.events.terms import CardType
from domain.events.values import Characteristics
from domain.oracle import reader
from domain.oracle.hints import is_harmful


@lru_cache(2**13)
def worth(face: Characteristics) -> float:
    """A land is 1; a 2/2 for two mana is about 4."""
    if CardType.LAND in face.types and CardType.CREATURE not in face.types:
        return 1
    size = max(face.power or 0, 0) + 0.5 * max(face.toughness or 0, 0)
    return 0.5 * printed_value(face.mana_cost) + (size or 1.5) + 0.7 * len(face.abilities)


@lru_cache(2**10)
def harms_its_host(face: Characteristics) -> bool:
    """Whether it is an Aura that is bad to wear. Its enchant ability alone, which is what targets, cannot tell."""
    lines = reader.abilities(face.abilities).lines if "Aura" in face.subtypes else []
    verdicts = (is_harmful(ability) for _, ability in lines if ability.contains(Attached))
    return next((verdict for verdict in verdicts if verdict is not None), False)
