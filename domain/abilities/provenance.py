"""Qualifiers about how an object came to be where it is, and what it has been since the turn began."""

from domain.abilities.context import Context
from domain.abilities.node import Filter, Selector
from domain.events.objects import ObjectCreated, ObjectMoved, Tapped, Untapped, Verb
from domain.events.stack import SpellCast
from domain.events.terms import Zone
from domain.state.objects import GameObject
from domain.state.state import State


class UsedToBe(Filter, frozen=True):
    """Before its last change of zone."""

    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(obj.was in (id, ctx.latest(id)) for id in self.what.select(ctx))


class CastThisTurn(Filter, frozen=True):
    """Of a spell, or the permanent that it became."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        spells = [cast.spell for cast in ctx.state.this_turn(SpellCast)]
        spell = obj.was if obj.zone is Zone.BATTLEFIELD else obj.id
        return spell in spells


class DrawnLast(Filter, frozen=True):
    """By its owner, this turn."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        moves = reversed(ctx.state.this_turn(ObjectMoved))
        return obj.id == next((m.became for m in moves if m.verb is Verb.DRAW and m.controller == obj.owner), None)


def _is_new(state: State, obj: GameObject) -> bool:
    moves = (move for move in state.this_turn(ObjectMoved) if move.verb is not Verb.SET_UP)
    created = (made.object for made in state.this_turn(ObjectCreated))
    return obj.id in (*(move.became for move in moves), *created)


class StartedTurnUntapped(Filter, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        changes: list[Tapped | Untapped] = [*ctx.state.this_turn(Tapped), *ctx.state.this_turn(Untapped)]
        first = min((each for each in changes if each.object == obj.id), key=lambda each: each.n, default=None)
        return not _is_new(ctx.state, obj) and (isinstance(first, Tapped) if first else not obj.tapped)


class NotItsModalBack(Filter, frozen=True):
    """It was not simply played or cast as the back face of a modal double-faced card (CR 712.11b, 712.12)."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        moves = ctx.state.this_turn(ObjectMoved)
        played = any(move.became == obj.id and move.verb in (Verb.PLAY, Verb.RESOLVE) for move in moves)
        return not (played and obj.card and ctx.state.cards[obj.card].layout == "modal_dfc")


class WhenTargeted(Filter, frozen=True):
    """It is asked as the target is chosen, and not again (CR 608.2b)."""

    filter: Filter

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(obj.id in group for group in ctx.bindings.targets) or self.filter.test(obj, ctx)
