"""Linking named groups, and instructions that are followed for one thing at a time."""

from msgspec.structs import replace

from domain.abilities.effects.flow import IN_TURN
from domain.abilities.effects.in_turn import InTurn
from domain.abilities.named_groups import InGroup
from domain.abilities.node import Node
from domain.abilities.picks import TargetChosen
from domain.oracle.linking.linker import Linker, linked
from domain.oracle.linking.mentions import Mention, Role


@linked.register
def _in_group(among: InGroup, linker: Linker) -> Node:
    count = len(linker.said.mentions)
    with linker.within(role=Role.ANY, besides=None):
        found = among.mapped(linker.visit)
    linker.said.mentions[count:] = [m for m in linker.said.mentions[count:] if isinstance(m.again, TargetChosen)]
    return found


@linked.register
def _in_turn(loop: InTurn, linker: Linker) -> Node:
    """Only a named group carries anything out of the loop."""
    what, said = linker.visit(loop.what), linker.said
    known, moved = said.mentions[:], dict(said.moved)
    said.add(Mention(replace(IN_TURN, players=what.means_players), what, by=loop))
    effect = linker.visit(loop.effect)
    said.mentions, said.moved = known, moved
    return replace(loop, what=what, effect=effect)
