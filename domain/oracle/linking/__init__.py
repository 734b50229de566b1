"""Settles what each pronoun refers to, numbers an ability's targets and names its lasting clauses.

It reads the tree in the order of the text. A pronoun with nothing to refer to makes the ability not understood.
"""

from msgspec.structs import replace

from domain.abilities.context import NounPhrase
from domain.abilities.described_objects import Objects
from domain.abilities.kinds import Ability, Activated, Resolving, Spell
from domain.abilities.node import Node
from domain.abilities.picks import Target
from domain.abilities.scripts import Outlasting
from domain.abilities.selectors import Recalled, Remembered, Source
from domain.mechanics.cumulative_upkeep import with_upkeep_told
from domain.oracle.grammar.descriptions import UNPLACED
from domain.oracle.linking import (  # noqa: F401 (they register their nodes)
    abilities,
    flow,
    groups,
    instructions,
    logic,
    nouns,
    placing,
    replacements,
)
from domain.oracle.linking.destinations import confined
from domain.oracle.linking.linker import Linker
from domain.oracle.linking.mentions import Mention
from domain.oracle.linking.payments import with_payments_marked
from domain.oracle.linking.wording import names_of
from domain.oracle.syntax import require
from domain.oracle.tokens import Tokens


def link(ability: Ability, tokens: Tokens) -> Ability:
    spell = isinstance(ability, Spell)
    linker = Linker(spell, has_x=spell or (isinstance(ability, Activated) and "{X}" in ability.cost.mana))
    if not isinstance(ability, Resolving):
        linker.said.add(Mention(Source()))
    found = linker.visit(ability)
    for target in [node for node in found.walk() if isinstance(node, Target)] if linker.harm else ():
        if target.harmful is None and target.slot in linker.harm:
            found = found.substituted(target, replace(target, harmful=linker.harm[target.slot]))
    require(not any(isinstance(node, Objects) and node.places == UNPLACED for node in found.walk()))
    used = {node.name for node in found.walk() if isinstance(node, Recalled) and isinstance(node.name, NounPhrase)}
    require(used <= {node.name for node in found.walk() if isinstance(node, Remembered)})
    referred_to = {nth: noun for nth, noun in enumerate(linker.nouns, 1) if NounPhrase(nth) in used}
    # A spell's bindings also hold what its additional costs have named.
    noun_words = names_of(referred_to, tokens, alone=isinstance(ability, Resolving))
    clause_words = names_of(dict(enumerate(linker.clauses)), tokens, alone=True)

    def finished(node: Node) -> Node:
        """Puts the words in, and drops what no pronoun needs."""
        if isinstance(node, Remembered) and node.name not in used:
            return finished(node.what)
        if isinstance(node, Remembered | Recalled) and isinstance(node.name, NounPhrase):
            node = replace(node, name=replace(node.name, words=noun_words[node.name.nth]))
        elif isinstance(node, Outlasting):
            node = replace(node, words=clause_words[node.nth])
        return node.mapped(finished) if node.contains((Remembered, Recalled, Outlasting)) else node

    return with_upkeep_told(with_payments_marked(confined(found.mapped(finished))))
