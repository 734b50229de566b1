"""A rough measure of what a card or permanent is worth, from its characteristics alone."""

from domain.abilities.mana_cost import printed_value
from domain.events.terms import CardType
from domain.events.values import Characteristics


def worth(face: Characteristics) -> float:
    """A land is 1; a 2/2 for two mana is about 4."""
    if CardType.LAND in face.types and CardType.CREATURE not in face.types:
        return 1
    size = max(face.power or 0, 0) + 0.5 * max(face.toughness or 0, 0)
    return 0.5 * printed_value(face.mana_cost) + (size or 1.5) + 0.7 * len(face.abilities)
