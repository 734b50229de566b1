"""Marks a discard that is a cost, although it is made as a spell or ability resolves (CR 118.12)."""

from msgspec.structs import replace

from domain.abilities.effects.flow import Did, May, Tried, Unless
from domain.abilities.effects.lasting import Reflexive
from domain.abilities.effects.zones import Discard
from domain.abilities.kinds import Ability
from domain.abilities.node import Node


def with_payments_marked(ability: Ability) -> Ability:
    if not (ability.contains(Discard) and ability.contains((Unless, Did, Reflexive))):
        return ability
    asked = ability.contains((Did, Reflexive))

    def visit(node: Node, paying: bool) -> Node:
        if isinstance(node, Discard):
            return replace(node, as_payment=paying)
        offer = asked and isinstance(node, May | Tried)
        return node.mapped(
            lambda part: visit(part, paying or offer or (isinstance(node, Unless) and part is node.cost))
        )

    return ability.mapped(lambda part: visit(part, False))
