"""Leaving out of an instruction the objects that it can't be done to (CR 608.2d, 614.17b)."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.groups import Among
from domain.abilities.node import Filter, Selector
from domain.abilities.picks import Chosen, Manner
from domain.abilities.selectors import Remembered, Union
from domain.abilities.whereabouts import Enough
from domain.events.terms import Entity, is_player


def only(test: Filter, what: Selector) -> Selector:
    """With each description that it picks from narrowed by the test."""
    match what:
        case Objects() | Among():
            return replace(what, filters=(*what.filters, test))
        case Chosen() | Enough():
            return replace(what, among=only(test, what.among))
        case Remembered():
            return replace(what, what=only(test, what.what))
        case Union():
            return replace(what, parts=tuple(only(test, part) for part in what.parts))
    return what


def preferring(test: Filter | None, what: Selector, ctx: Context) -> Selector:
    """A player chooses among those that pass the test, if there are enough of them."""
    choices = [node for node in what.walk() if isinstance(node, Chosen)] if test else []
    if test is None or not choices or any(choice.manner is Manner.AT_RANDOM for choice in choices):
        return what
    return able if (able := only(test, what)).available(ctx) else what


def can_be_done(test: Filter | None, what: Selector, ctx: Context) -> bool:
    """Whether there are enough to choose from that pass the test, or else some of those named do."""
    if test is None:
        return what.available(ctx)
    if what.contains(Chosen):
        return only(test, what).available(ctx)
    named = [ctx.state.objects[id] for id in ctx.present(what.select(ctx)) if not is_player(id)]
    return what.available(ctx) and (not named or any(test.test(obj, ctx) for obj in named))


def candidates(what: Selector, ctx: Context) -> list[Entity]:
    """Those that it names, or that a player could choose."""
    what = what.what if isinstance(what, Remembered) else what
    return ctx.present((what.among if isinstance(what, Chosen) else what).select(ctx))
