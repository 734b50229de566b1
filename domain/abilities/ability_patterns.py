"""Happenings that are about what an activated ability costs."""

from domain.abilities.context import Context
from domain.abilities.kinds import Activated
from domain.abilities.node import Match
from domain.abilities.patterns import Narrowed
from domain.events.stack import AbilityActivated


class CostingX(Narrowed, frozen=True):
    """The ability that is activated has {X} in its activation cost."""

    def match(self, event: AbilityActivated, ctx: Context) -> Match | None:
        if (match := self.pattern.match(event, ctx)) is None:
            return None
        ability = ctx.game.reader.resolving(event.text)
        return match if isinstance(ability, Activated) and "{X}" in ability.cost.mana else None
