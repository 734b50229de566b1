"""Which objects gave an object one of its abilities."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from domain.abilities.changes import Change, GainAbilities
from domain.abilities.context import Context
from domain.engine.index import InForce
from domain.events.slots import Slot
from domain.events.terms import ObjectId
from domain.state.objects import GameObject

if TYPE_CHECKING:
    from domain.engine.game import Game


def granters(game: Game, obj: GameObject, text: str) -> list[ObjectId]:
    """One for each instance of the ability."""
    sources = {part.source for part in obj.contributions}
    return [
        entry.source
        for entry in game.index[Change]
        if entry.source in sources and isinstance(entry.node, GainAbilities) and text in entry.node.lines
    ]


def note_granter(ctx: Context, entry: InForce[Any], key: type) -> None:
    """As the ability is activated or triggers, since the granter may have gone by the time that it resolves."""
    if "«" in entry.line and not entry.effect:
        instances = [each for each in ctx.game.index.of(entry.source, key) if each.node is entry.node]
        for instance, granter in zip(instances, granters(ctx.game, ctx.this, entry.line), strict=False):
            if instance is entry:
                ctx.bind(Slot.GRANTER, (granter,))
