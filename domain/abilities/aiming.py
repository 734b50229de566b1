"""The targets of a spell or ability, for costs that depend on them (CR 601.2f)."""

from collections.abc import Sequence

from domain.abilities.context import Context
from domain.abilities.filters import Targeting
from domain.abilities.node import Condition, Filter, Node, Reads, Selector
from domain.events.terms import Entity
from domain.state.objects import GameObject


class TargetsOf(Selector, frozen=True):
    """Each of them once. With no spell, those of the ability that is being activated."""

    reads = Reads.ANYTHING
    spell: Selector | None = None

    def select(self, ctx: Context) -> Sequence[Entity]:
        chosen = [obj.bindings for obj in ctx.about(self.spell)] if self.spell else [ctx.bindings]
        return list(dict.fromkeys(target for each in chosen for group in each.targets for target in group))


def depends_on_targets(node: Node) -> bool:
    return node.contains((Targeting, TargetsOf))


class HasTargets(Filter, frozen=True):
    """Even if they have all gone (CR 115.9a)."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(obj.bindings.targets)


class IsTargeted(Condition, frozen=True):
    """The actor is already a target, so what was asked of them "as you activate this ability" is not asked again."""

    def holds(self, ctx: Context) -> bool:
        return ctx.you in TargetsOf().select(ctx)
