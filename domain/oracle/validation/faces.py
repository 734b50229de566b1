"""What the abilities of one face of a card provide to each other."""

import re
from collections.abc import Hashable, Iterator, Sequence

from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost
from domain.abilities.kinds import Ability
from domain.abilities.needs import X_IN_COST, X_IN_CYCLING, X_IN_MORPH, X_OF_SPELL

_KEYWORDS_WITH_X = {
    X_IN_COST: re.compile(r"(Kicker|Foretell|Madness) \{X"),
    X_IN_CYCLING: re.compile(r"Cycling .*\{X\}"),
    X_IN_MORPH: re.compile(r"(Morph|Megamorph|Disguise) .*\{X\}"),
}


def provided(mana_cost: str, abilities: Sequence[tuple[str, Ability]]) -> Iterator[Hashable]:
    """Its links, and what its costs note for the spell."""
    yield X_OF_SPELL
    if "{X}" in mana_cost:
        yield X_IN_COST
    for line, ability in abilities:
        yield from (link for link, keyword in _KEYWORDS_WITH_X.items() if keyword.match(line))
        yield from (link for node in ability.walk() for link in node.links)
        if isinstance(ability, AdditionalCost | AlternativeCost):
            yield from (note for node in ability.walk() for note in node.provides)
        if isinstance(ability, AdditionalCost) and any(cost.has_x for cost in ability.options):
            yield X_IN_COST
