"""Which optional costs were paid for a spell, as one of its abilities sees that."""

from domain.abilities.context import Context
from domain.events.facts import find
from domain.events.slots import Instance
from domain.events.values import Bindings


def instance_of(bindings: Bindings) -> str:
    return instance.name if (instance := find(bindings.values, Instance)) else ""


def times_paid(ctx: Context, keyword: str) -> int:
    """An instance of the keyword counts only the payments that were made for it (CR 702.56b)."""
    instance = instance_of(ctx.bindings)
    return ctx.this.bindings.paid.count(instance if instance.lower().startswith(keyword) else keyword)
