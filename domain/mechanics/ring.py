"""The Ring and its bearer (CR 701.54)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.node import Effect, Filter, Reads, Selector
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.facts import LinkedTo, Relation
from domain.events.objects import ControlChanged, ObjectCeased, ObjectCreated
from domain.events.players import ActionPerformed, Designated
from domain.events.terms import Entity, ObjectKind, Zone
from domain.events.values import Characteristics
from domain.state.objects import GameObject
from domain.state.state import State

THE_RING, CHOOSES_BEARER = "The Ring", "choose as Ring-bearer"
_POWERS = (
    "Your Ring-bearer is legendary and can't be blocked by creatures with power greater than your Ring-bearer's power.",
    "Whenever your Ring-bearer attacks, draw a card, then discard a card.",
    "Whenever your Ring-bearer becomes blocked by a creature, that creature's controller sacrifices that creature"
    " at end of combat.",
    "Whenever your Ring-bearer deals combat damage to a player, each opponent loses 3 life.",
)
"""CR 701.54c."""


def _rings(state: State, seat: int) -> list[GameObject]:
    return [obj for obj in map(state.object, state.command) if obj.owner == seat and obj.own.name == THE_RING]


class RingTempts(Effect, frozen=True):
    """CR 701.54. The emblem is made anew with the abilities that it now has, and notes its bearer."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state, seat = ctx.game, ctx.state, ctx.you
        creatures = [
            obj.id for obj in map(state.object, state.battlefield) if obj.is_creature and obj.controller == seat
        ]
        text = "Choose your Ring-bearer."
        bearer = yield from choose_entities(
            game, seat, creatures, 1, 1, text, ctx.source, harmful=False, depends_on=PUBLIC
        )
        chosen, bearer = bearer, bearer or list(RingBearer().select(replace(ctx, controller=seat)))
        times = state.players[seat].titles.get(THE_RING, 0) + 1
        ring = Characteristics(THE_RING, abilities=_POWERS[:times])
        facts = (LinkedTo(tuple(bearer), Relation.RING_BEARER),)
        with game:
            for old in _rings(state, seat):
                game.emit(ObjectCeased(old.id))
            game.emit(Designated(seat, THE_RING, times))
            game.emit(ObjectCreated(state.next_id, ObjectKind.EMBLEM, seat, Zone.COMMAND, ring, facts=facts))
            game.emit(ActionPerformed(seat, "be tempted by the Ring"))
            for id in chosen:
                game.emit(ActionPerformed(seat, CHOOSES_BEARER, object=id))


class RingBearer(Selector, frozen=True):
    reads = Reads.THE_BOARD

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [
            bearer
            for ring in _rings(ctx.state, ctx.controller)
            for bearer in ring.linked(Relation.RING_BEARER)
            if ctx.state.object(bearer).became is None
            and not any(change.object == bearer for change in ctx.state.history.since(ControlChanged, ring.timestamp))
        ]


class IsRingBearer(Filter, frozen=True):
    """Anybody's."""

    reads = Reads.THE_BOARD

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.id in RingBearer().select(replace(ctx, controller=obj.controller))
