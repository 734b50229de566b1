"""The targets of a spell or ability, for costs that depend on them (CR 601.2f)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.filters import Targeting
from domain.abilities.node import Node, Reads, Selector
from domain.events.terms import Entity


class TargetsOf(Selector, frozen=True):
    """Each of them once. With no spell, those of the ability that is being activated."""

    reads = Reads.ANYTHING
    spell: Selector | None = None

    def select(self, ctx: Context) -> Sequence[Entity]:
        chosen = [obj.bindings for obj in ctx.about(self.spell)] if self.spell else [ctx.bindings]
        return list(dict.fromkeys(target for each in chosen for group in each.targets for target in group))


def depends_on_targets(node: Node) -> bool:
    return node.contains((Targeting, TargetsOf))
