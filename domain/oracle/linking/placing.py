"""Linking tokens that are created attacking, blocking or attached."""

from msgspec.structs import replace

from domain.abilities.node import Node
from domain.mechanics.placing import CreatePlaced
from domain.oracle.linking.linker import Linker, linked
from domain.oracle.linking.mentions import MADE, Mention, Role


@linked.register
def _placed(effect: CreatePlaced, linker: Linker) -> Node:
    """The token is not its own place, but is what a later "it" means."""
    said, tokens = linker.said, linker.visit(effect.tokens)
    made = said.mentions.pop()
    with linker.within(instruction=effect, role=Role.PERMANENT, harmful=None):
        where = linker.mention(effect.where)
    said.add(Mention(MADE, made.described, made.plural or said.mentions[-1].plural, effect))
    return replace(effect, tokens=tokens, where=where)
