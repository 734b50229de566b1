"""Backup (CR 702.165), which `domain.oracle.frames` spells out."""

from domain.abilities.context import Context
from domain.abilities.node import Filter
from domain.state.objects import GameObject

BACKS_UP = "If that's another creature, it also gains"


class IsBackup(Filter, frozen=True):
    """Of an ability on the stack."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.is_ability and BACKS_UP in obj.now.abilities[0]
