"""Keyword actions (CR 701) and keyword costs that ordinary instructions cannot spell out."""

from domain.abilities.amounts import Statistic
from domain.abilities.context import Context
from domain.abilities.effects.zones import carry_out
from domain.abilities.node import Amount, Condition, Effect, Filter, Selector
from domain.events.combat import Attacked
from domain.events.objects import Attached, Revealed, Verb
from domain.events.players import ActionPerformed, ManaSpent
from domain.events.terms import COLORS, ObjectId, Zone, is_player
from domain.events.turn import PhaseBegan
from domain.events.values import Expiry
from domain.rules import zones
from domain.rules.choices import choose_entities, confirm
from domain.rules.counters import AddCounters, RemoveCounters
from domain.rules.defenders import defender_of_returned
from domain.rules.entering import Enter
from domain.rules.mana import produce
from domain.rules.permanents import tap
from domain.rules.prompts import Procedure
from domain.rules.proposals import perform
from domain.rules.zones import Move
from domain.state.objects import GameObject


class Proliferate(Effect, frozen=True):
    """CR 701.34."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        state, text = ctx.state, "Proliferate: choose any number."
        able = [entity for entity in (*state.in_turn_order(), *state.battlefield) if state.counters(entity)]
        chosen = yield from choose_entities(ctx.game, ctx.you, able, 0, len(able), text, ctx.source)
        yield from perform(
            ctx.game, [AddCounters(holder, kind, 1) for holder in chosen for kind in state.counters(holder)]
        )
        ctx.game.emit(ActionPerformed(ctx.you, "proliferate"))


class Explore(Effect, frozen=True):
    """CR 701.44."""

    harmful = False
    what: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        game = ctx.game
        for id, seat in [(obj.id, obj.controller) for obj in ctx.about(self.what)]:
            top = [ctx.state.objects[card] for card in ctx.state.players[seat].library[-1:]]
            game.emit(Revealed(tuple(card.id for card in top)))
            if top and top[0].is_land:
                yield from zones.move(game, [Move(top[0].id, Zone.HAND)])
            else:
                yield from perform(game, [AddCounters(id, "+1/+1", 1)])
                if top and (yield from confirm(game, seat, f"Put {top[0].now.name} into your graveyard?", ctx.source)):
                    yield from zones.move(game, [Move(top[0].id, Zone.GRAVEYARD)])
            game.emit(ActionPerformed(seat, "explore", object=id))


class Connive(Effect, frozen=True):
    """CR 701.50."""

    harmful = False
    what: Selector
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, count = ctx.game, ctx.count(self.amount)
        for id, seat in [(obj.id, obj.controller) for obj in ctx.about(self.what)]:
            yield from zones.draw(game, seat, count)
            hand = ctx.state.players[seat].hand[:]
            cards = yield from choose_entities(
                game, seat, hand, count, count, "Connive: discard.", ctx.source, harmful=True
            )
            gone = yield from zones.move(
                game, [Move(card, Zone.GRAVEYARD, Verb.DISCARD, by=ctx.controller) for card in cards]
            )
            yield from perform(
                game, [AddCounters(id, "+1/+1", sum(not ctx.state.object(card).is_land for card in gone))]
            )
            game.emit(ActionPerformed(seat, "connive", object=id))


class PayInTotal(Effect, frozen=True):
    """Crew and saddle (tap for total power) and collect evidence (exile for total mana value), picked one by one."""

    among: Selector
    statistic: Statistic
    total: int

    def possible(self, ctx: Context) -> bool:
        return sum(max(0, self.statistic.of(obj)) for obj in ctx.about(self.among)) >= self.total

    def resolve(self, ctx: Context) -> Procedure[None]:
        chosen: list[ObjectId] = []
        while (short := self.total - sum(self.statistic.of(ctx.state.object(id)) for id in chosen)) > 0:
            left = [obj.id for obj in ctx.about(self.among) if obj.id not in chosen and self.statistic.of(obj) > 0]
            text = f"Choose one: {short} more {self.statistic.name.lower().replace('_', ' ')} is needed."
            chosen += yield from choose_entities(ctx.game, ctx.you, left, 1, 1, text, ctx.source, harmful=True)
            if not left:
                return
        if self.statistic is Statistic.POWER:
            tap(ctx.game, ctx.present(chosen))
        else:
            yield from carry_out(ctx, [Move(id, Zone.EXILE) for id in chosen])


class MoveCounter(Effect, frozen=True):
    """CR 122.5: both halves must be possible."""

    kind: str
    of: Selector
    onto: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        givers, takers = (yield from ctx.permanents(self.of)), (yield from ctx.permanents(self.onto))
        for giver, taker in zip(givers, takers, strict=False):
            if giver != taker and self.kind in ctx.state.counters(giver):
                yield from perform(ctx.game, [RemoveCounters(giver, self.kind, 1), AddCounters(taker, self.kind, 1)])


class DoubleCounters(Effect, frozen=True):
    """CR 701.10e."""

    kind: str
    on: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        holders, count = (yield from ctx.permanents(self.on)), ctx.state.counters
        yield from perform(ctx.game, [AddCounters(id, self.kind, count(id).get(self.kind, 0)) for id in holders])


class Least(Filter, frozen=True):
    """Tied for least among a group."""

    statistic: Statistic
    among: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return all(self.statistic.of(obj) <= self.statistic.of(other) for other in ctx.about(self.among))


class SharesColor(Filter, frozen=True):
    with_: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(color in other.now.colors for other in ctx.about(self.with_) for color in obj.now.colors)


class EnterAsNinja(Effect, frozen=True):
    """CR 702.49c: it attacks what the returned creature was attacking."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        enter = Enter(ctx.controller, tapped=True, defender=defender_of_returned(ctx.state, ctx.bindings))
        yield from carry_out(ctx, [Move(ctx.source, Zone.BATTLEFIELD, enter=enter)])


class Unattach(Effect, frozen=True):
    what: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in (yield from ctx.permanents(self.what)):
            if ctx.state.objects[id].attached_to is not None:
                ctx.game.emit(Attached(id, None))


class ManaSpentOnIt(Amount, frozen=True):
    """To cast a spell or permanent: of one type, of any, or the number of `colors`."""

    what: Selector
    kind: str = ""

    def value(self, ctx: Context) -> int:
        spells = [obj.id if obj.zone is Zone.STACK else obj.was for obj in ctx.about(self.what)]
        payments = [spent for spent in ctx.state.history.this_game(ManaSpent) if spent.on in spells]
        types = "".join(mana.type for spent in payments for mana in spent.mana)
        ctx.counted += tuple(spent.n for spent in payments)
        return (
            len(set(types) & set(COLORS))
            if self.kind == "colors"
            else types.count(self.kind)
            if self.kind
            else len(types)
        )


class AddLastingMana(Effect, frozen=True):
    """CR 702.189a."""

    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from produce(ctx, ctx.you, ["R" * ctx.count(self.amount)], lasts=Expiry.END_OF_COMBAT)


class AttacksTheLeader(Condition, frozen=True):
    """CR 702.105a."""

    def holds(self, ctx: Context) -> bool:
        lives = {seat: ctx.state.players[seat].life for seat in ctx.state.in_turn_order()}
        return ctx.this.attacking in lives and lives[ctx.this.attacking] == max(lives.values())


class OpponentsAttacked(Amount, frozen=True):
    """CR 702.121a."""

    def value(self, ctx: Context) -> int:
        declared = ctx.state.history.since(Attacked, ctx.state.history.this_game(PhaseBegan)[-1].n)
        return len({attack.defender for attack in declared if is_player(attack.defender)})
