"""Ties between permanents and players: soulbond, the Ring-bearer, exchanged control, encore."""

from collections.abc import Sequence

from domain.abilities.amounts import Number
from domain.abilities.context import Context
from domain.abilities.mechanics.copies import create
from domain.abilities.node import Amount, Effect, Filter, Reads, Selector
from domain.events.objects import ControlChanged, Noted, ObjectCeased, ObjectCreated
from domain.events.players import ActionPerformed, Designated
from domain.events.terms import Entity, ObjectKind, Zone
from domain.events.values import Characteristics, Note
from domain.rules.choices import choose_entities
from domain.rules.copying import copiable
from domain.rules.entering import CreateTokens, Enter
from domain.rules.permanents import partner_of
from domain.rules.prompts import Procedure
from domain.rules.resolution import follow
from domain.state.objects import GameObject
from domain.state.state import State


class Pair(Effect, frozen=True):
    """CR 702.95c."""

    first: Selector
    second: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        ids = [*(yield from ctx.permanents(self.first)), *(yield from ctx.permanents(self.second))]
        able = [obj for obj in map(ctx.state.object, ids) if obj.is_creature and obj.controller == ctx.controller]
        if len(able) == 2 and not any(partner_of(ctx.state, obj) for obj in able):
            with ctx.game:
                for one, other in (ids, ids[::-1]):
                    ctx.game.emit(Noted(one, Note("paired", (other,))))


class Paired(Filter, frozen=True):
    reads = Reads.THE_BOARD

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return partner_of(ctx.state, obj) is not None


class BothOfPair(Selector, frozen=True):
    reads = Reads.THE_BOARD

    def select(self, ctx: Context) -> Sequence[Entity]:
        partner = partner_of(ctx.state, ctx.this)
        return (ctx.source, partner.id) if partner else ()


THE_RING = "The Ring"
_POWERS = (
    "Your Ring-bearer is legendary and can't be blocked by creatures with greater power.",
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
        bearer = yield from choose_entities(game, seat, creatures, 1, 1, text, ctx.source, harmful=False)
        times = state.players[seat].titles.get(THE_RING, 0) + 1
        ring, notes = Characteristics(THE_RING, abilities=_POWERS[:times]), (Note("bearer", tuple(bearer)),)
        with game:
            for old in _rings(state, seat):
                game.emit(ObjectCeased(old.id))
            game.emit(Designated(seat, THE_RING, times))
            game.emit(ObjectCreated(state.next_id, ObjectKind.EMBLEM, seat, Zone.COMMAND, ring, notes=notes))
            game.emit(ActionPerformed(seat, "be tempted by the Ring"))


class RingBearer(Selector, frozen=True):
    reads = Reads.THE_BOARD

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [
            bearer
            for ring in _rings(ctx.state, ctx.controller)
            for bearer in ring.notes[0].entities
            if not any(change.object == bearer for change in ctx.state.history.since(ControlChanged, ring.timestamp))
        ]


class ExchangeControl(Effect, frozen=True):
    """CR 701.12: all of it or none."""

    what: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        ids = yield from ctx.permanents(self.what)
        seats = [ctx.state.objects[id].controller for id in ids]
        if len(ids) == len(set(seats)) == 2:
            with ctx.game:
                for id, seat in zip(ids, reversed(seats), strict=True):
                    yield from follow(ctx.game, "Gain control of ~.", id, seat)


class Encore(Effect, frozen=True):
    """CR 702.141a, up to the tokens' haste."""

    makes = True
    amount: Amount = Number(2)
    """More than one, as far as pronouns go."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        token, seat = copiable(ctx, ctx.this), ctx.controller
        entries = (Enter(seat, token=token, notes=(Note("player", (foe,)),)) for foe in ctx.state.opponents(seat))
        yield from create(ctx, [CreateTokens(enter, 1) for enter in entries])
        for id in ctx.present(ctx.recall("made").entities):
            yield from follow(ctx.game, "~ attacks the chosen player this turn if able.", id, seat)


class CreateRole(Effect, frozen=True):
    """CR 111.10j-r. One that cannot enchant the creature is not created (CR 303.4i)."""

    harmful = False
    token: Characteristics
    on: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        hosts = yield from ctx.permanents(self.on)
        yield from create(ctx, [CreateTokens(Enter(ctx.you, token=self.token, attached_to=id), 1) for id in hosts])
