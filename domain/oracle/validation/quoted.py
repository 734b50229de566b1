"""The rules text inside an ability, which must be understood too."""

from collections.abc import Iterator

from domain.abilities.changes import GainAbilities, LoseAbilities
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.permanents import CreateToken, GetEmblem
from domain.abilities.kinds import Ability
from domain.abilities.permissions import MayPayMore, MayPlay
from domain.abilities.replacements import EntersWithAbility
from domain.abilities.scripts import ManaEffect
from domain.abilities.text_changes import HasFullText
from domain.mechanics.copies import EntersAsCopy


def granted_lines(ability: Ability) -> Iterator[str]:
    """The abilities that it gives to other objects."""
    for node in ability.walk():
        if isinstance(node, GainAbilities | LoseAbilities | HasFullText):
            yield from node.lines or ()
        elif isinstance(node, CreateToken):
            yield from node.token.abilities
        elif isinstance(node, ManaEffect | MayPlay | MayCast | MayPayMore):
            yield from filter(None, (node.rider, isinstance(node, MayPlay) and node.gives))
        elif isinstance(node, EntersWithAbility):
            yield f"When ~ enters, {node.instruction}"
        elif isinstance(node, EntersAsCopy) and node.reflexive:
            yield node.reflexive
        elif isinstance(node, GetEmblem):
            yield from node.abilities
