"""Keyword actions (CR 701) that ordinary instructions cannot spell out."""

from domain.abilities.amounts import ONE
from domain.abilities.context import Context
from domain.abilities.effects.permanents import pick_counters
from domain.abilities.filters import OfType
from domain.abilities.narrowing import candidates
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Effect, Node, Picked, Selector
from domain.abilities.picks import Target, TargetChosen
from domain.engine.choices import choose_entities, choose_order, confirm
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, perform
from domain.engine.secrecy import PUBLIC
from domain.events.objects import Attached, Revealed, Verb
from domain.events.players import ActionPerformed
from domain.events.slots import Slot
from domain.events.terms import POISON, CardType, ObjectId, Zone, is_player
from domain.rules.counters import AddCounters, RemoveCounters
from domain.rules.replaceable import Exploring, Proliferating, what_is_left
from domain.rules.stack.resolution import follow
from domain.rules.zones import zone_changes
from domain.rules.zones.zone_changes import ZoneChange
from domain.state.objects import GameObject, is_undefined


class Proliferate(Effect, frozen=True):
    """CR 701.34."""

    notes = (Slot.GIVEN_COUNTERS,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        state, text = ctx.state, "Proliferate: choose any number."
        for seat in ctx.each_actor():
            if not (yield from what_is_left(ctx.game, Proliferating(seat))):
                continue
            able = [entity for entity in (*state.in_turn_order(), *state.battlefield) if state.counters(entity)]
            chosen = yield from choose_entities(ctx.game, seat, able, 0, len(able), text, ctx.source, depends_on=PUBLIC)
            more = [AddCounters(holder, kind, 1, by=seat) for holder in chosen for kind in state.counters(holder)]
            more = yield from _poisoning_each_team_once(ctx, more)
            ctx.bind(Slot.GIVEN_COUNTERS, (each.subject for each in (yield from perform(ctx.game, more))))
            ctx.game.emit(ActionPerformed(seat, "proliferate"))


def _poisoning_each_team_once(ctx: Context, more: list[AddCounters]) -> Procedure[list[AddCounters]]:
    """CR 701.34b."""
    poisoned = [each.to for each in more if each.kind == POISON and is_player(each.to)]
    for team in ctx.state.teams_of(poisoned):
        if (members := [seat for seat in team if seat in poisoned])[1:]:
            text = "Choose the player who gets the poison counter for their team."
            chosen = yield from choose_entities(ctx.game, ctx.you, members, 1, 1, text, ctx.source, harmful=True)
            more = [each for each in more if each.kind != POISON or each.to not in members or each.to in chosen]
    return more


def _one_by_one(ctx: Context, what: Selector, verb: str) -> Procedure[list[tuple[ObjectId, int]]]:
    """Objects with their controllers, who order them (CR 701.44d, 701.50d). Any that have left come last."""
    objects, order = ctx.about(what), []
    for seat in ctx.state.in_turn_order():
        theirs = [obj.id for obj in objects if obj.controller == seat]
        here, text = [id for id in theirs if ctx.state.exists(id)], f"Choose the order in which they {verb}."
        picked = yield from choose_order(ctx.game, seat, here, text, ctx.source)
        order += [(id, seat) for id in dict.fromkeys(picked + theirs)]
    return order


class Explore(Effect, frozen=True):
    """CR 701.44."""

    harmful = False
    what: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        game = ctx.game
        for id, seat in (yield from _one_by_one(ctx, self.what, "explore")):
            if not (yield from what_is_left(game, Exploring(id))):
                continue
            top = [ctx.state.objects[card] for card in ctx.state.top(seat, 1)]
            if top:
                game.emit(Revealed((top[0].id,)))
            if top and top[0].is_land:
                yield from zone_changes.move(game, [ZoneChange(top[0].id, Zone.HAND)])
            else:
                yield from perform(game, [AddCounters(id, "+1/+1", 1)])
                if top and (yield from confirm(game, seat, f"Put {top[0].now.name} into your graveyard?", ctx.source)):
                    yield from zone_changes.move(game, [ZoneChange(top[0].id, Zone.GRAVEYARD)])
            game.emit(ActionPerformed(seat, "explore", object=id, card=top[0].id if top else None))


class Connive(Effect, frozen=True):
    """CR 701.50."""

    harmful = False
    what: Selector
    amount: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, count = ctx.game, ctx.count(self.amount)
        for id, seat in (yield from _one_by_one(ctx, self.what, "connive")):
            yield from zone_changes.draw(game, seat, count)
            hand = ctx.state.players[seat].hand[:]
            cards = yield from choose_entities(
                game, seat, hand, count, count, "Connive: discard.", ctx.source, harmful=True, depends_on=PUBLIC
            )
            gone = yield from zone_changes.move(
                game, [ZoneChange(card, Zone.GRAVEYARD, Verb.DISCARD, by=ctx.controller) for card in cards]
            )
            yield from perform(
                game, [AddCounters(id, "+1/+1", sum(_is_nonland(ctx.state.object(card)) for card in gone))]
            )
            game.emit(ActionPerformed(seat, "connive", object=id))


def _is_nonland(card: GameObject) -> bool:
    return not (card.is_land or is_undefined(card))


class MoveCounters(Effect, frozen=True):
    """CR 122.5: both halves must be possible. The player picks how many within limits, and which if no kind is
    named."""

    measures = True
    kind: str | None
    of: Picked
    onto: Picked
    least: Amount = ONE
    most: Amount = ONE

    def possible(self, ctx: Context) -> bool:
        givers = candidates(self.of, ctx)
        held = (kind for id in givers for kind in ctx.state.counters(id))
        return self.onto.available(ctx) and any(self.kind in (None, kind) for kind in held)

    def resolve(self, ctx: Context) -> Procedure[None]:
        givers, takers = (yield from ctx.permanents(self.of)), (yield from ctx.permanents(self.onto))
        moves: list[Proposal] = []
        for giver, taker in ((giver, taker) for giver in givers for taker in takers[:1] if giver != taker):
            for removal in (yield from pick_counters(ctx, giver, self.kind, self.least, self.most)):
                if (added := AddCounters(taker, removal.kind, removal.amount, by=ctx.you)).stands(ctx.game):
                    moves += [removal, added]
        yield from perform(ctx.game, moves)
        ctx.result(sum(move.amount for move in moves if isinstance(move, RemoveCounters)))


class DoubleCounters(Effect, frozen=True):
    """CR 701.10e. With no kind, each kind."""

    kind: str | None
    on: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        holders = yield from (ctx.pick if self.on.means_players else ctx.permanents)(self.on)
        held = [(id, *item) for id in holders for item in ctx.state.counters(id).items()]
        yield from perform(ctx.game, [AddCounters(*each, by=ctx.you) for each in held if self.kind in (None, each[1])])


class Unattach(Effect, frozen=True):
    works_in = Place.INSTRUCTIONS | Place.COST
    what: Picked

    def possible(self, ctx: Context) -> bool:
        return any(ctx.state.objects[id].attached_to is not None for id in candidates(self.what, ctx))

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in (yield from ctx.permanents(self.what)):
            if ctx.state.objects[id].attached_to is not None:
                ctx.game.emit(Attached(id, None))

    def flaw(self, ability: Node) -> str | None:
        slot = self.what.slot if isinstance(self.what, TargetChosen) else None
        meant = (node.among for node in ability.walk() if isinstance(node, Target) and node.slot == slot)
        mistaken = any(OfType(CardType.CREATURE) in among.children() for among in meant)
        return "would take the creature for its Equipment" if mistaken else None


class Exploit(Effect, frozen=True):
    """CR 702.110b. It is recorded first, so that a creature sees that it exploits itself."""

    sacrifice: Effect

    def possible(self, ctx: Context) -> bool:
        return self.sacrifice.possible(ctx)

    def resolve(self, ctx: Context) -> Procedure[None]:
        if ctx.state.exists(ctx.source):
            ctx.game.emit(ActionPerformed(ctx.you, "exploit", object=ctx.source))
        yield from self.sacrifice.resolve(ctx)


class Behold(Effect, frozen=True):
    """CR 701.4a."""

    notes = (Slot.BEHELD,)
    works_in = Place.INSTRUCTIONS | Place.COST
    what: Picked

    def possible(self, ctx: Context) -> bool:
        return self.what.available(ctx)

    def resolve(self, ctx: Context) -> Procedure[None]:
        ctx.bind(Slot.BEHELD, beheld := tuple((yield from ctx.pick(self.what))))
        for id in beheld:
            if ctx.state.objects[id].zone is Zone.HAND:
                ctx.game.emit(Revealed((id,)))


class ExertAsCost(Effect, frozen=True):
    """A lasting effect is named by its place in some instructions, which a cost is no part of."""

    works_in = Place.INSTRUCTIONS | Place.COST

    def resolve(self, ctx: Context) -> Procedure[None]:
        return follow(ctx.game, "Exert ~.", ctx.source, ctx.you)


class Separately(Effect, frozen=True):
    """An action of several steps, which each actor takes from start to finish."""

    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        for _ in ctx.each_actor():
            yield from self.effect.resolve(ctx)
