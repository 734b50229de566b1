"""Settles what each pronoun refers to, and numbers an ability's targets and lasting clauses.

It reads the tree in the order of the text. A pronoun with nothing to refer to makes the ability not understood.
"""

from domain.abilities.kinds import Ability, Activated, Resolving, Spell
from domain.abilities.node import Node
from domain.abilities.selectors import Objects, Recalled, Remembered, Source
from domain.oracle.grammar.descriptions import UNPLACED
from domain.oracle.linking import abilities, flow, instructions, nouns  # noqa: F401 (they register their kinds of node)
from domain.oracle.linking.destinations import confined
from domain.oracle.linking.linker import Linker
from domain.oracle.linking.mentions import Mention
from domain.oracle.syntax import require


def link(ability: Ability) -> Ability:
    spell = isinstance(ability, Spell)
    linker = Linker(spell, has_x=spell or (isinstance(ability, Activated) and "{X}" in ability.cost.mana))
    if not isinstance(ability, Resolving):
        linker.said.add(Mention(Source()))
    found = linker.visit(ability)
    require(not any(isinstance(node, Objects) and node.places == UNPLACED for node in found.walk()))
    used = {node.name for node in found.walk() if isinstance(node, Recalled)}
    noted = {node.name for node in found.walk() if isinstance(node, Remembered)}
    require(used & set(linker.names) <= noted)

    def tidy(node: Node) -> Node:
        """Drops the notes that no pronoun needs."""
        if isinstance(node, Remembered) and node.name not in used:
            return tidy(node.what)
        return node.mapped(tidy) if node.contains(Remembered) else node

    return confined(found.mapped(tidy))
