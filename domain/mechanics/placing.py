"""Effects that say where a permanent stands in combat, or what a new token is attached to (CR 508.4, 508.7, 509.4)."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Annotated

from domain.abilities.amounts import Period
from domain.abilities.combat_patterns import mistaken_defender
from domain.abilities.combat_quotas import fitting
from domain.abilities.context import Context
from domain.abilities.effects.flow import IN_TURN
from domain.abilities.effects.permanents import CreateToken, create
from domain.abilities.needs import Part
from domain.abilities.node import Effect, Node, Picked, Selector
from domain.abilities.selectors import PlayerSelector
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.combat import AttackReselected, Blocked, RemovedFromCombat, StoppedBlocking, WentUnblocked
from domain.events.facts import LinkedTo, Relation
from domain.events.terms import Entity, ObjectId
from domain.mechanics.copies import CreateCopy
from domain.rules.combat.defenders import defenders, defending_player
from domain.rules.combat.evasion import why_not_block
from domain.rules.combat.joining import can_be_attacking, join_attack, start_blocking
from domain.rules.zones.entering import CreateTokens, Enter


class Standpoint(Enum):
    ATTACKING = auto()
    BLOCKING = auto()
    ATTACHED = auto()
    MADE_TO_ATTACK = auto()
    """It only remembers the player, for `MadeToAttack`."""


class MadeToAttack(PlayerSelector, frozen=True):
    """The player for whom the affected token was created."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        return ctx.state.object(ctx.affected).linked(Relation.MUST_ATTACK)


class CreatePlaced(Effect, frozen=True):
    """The tokens are created for each of `where`, all at once."""

    supplies = (IN_TURN.name,)
    makes, harmful = True, False
    tokens: CreateToken | CreateCopy
    how: Standpoint
    where: Picked
    for_each: Annotated[Selector | None, Part(first=True)] = None
    """And for each of these, which the other parts know as `IN_TURN`."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        orders: list[CreateTokens] = []
        for _ in IN_TURN.over(self.for_each.select(ctx), ctx) if self.for_each else (None,):
            places: list[Entity | None] = [*(yield from ctx.pick(self.where))]
            for place in places or [None]:
                made = (
                    self.tokens.orders(ctx)
                    if isinstance(self.tokens, CreateToken)
                    else (yield from self.tokens.orders(ctx))
                )
                orders += [order for order in made if self._placed(order.token, place)]
        yield from create(ctx, orders)

    def _placed(self, token: Enter, place: Entity | None) -> bool:
        """With its place gone, a token still enters, unless it is an Aura (CR 303.4i, 508.4a, 509.4a)."""
        if self.how is Standpoint.ATTACKING:
            token.attacking, token.defender = False, place
        elif self.how is Standpoint.BLOCKING:
            token.blocking = place
        elif self.how is Standpoint.ATTACHED:
            token.attached_to = place
        elif place is not None:
            token.facts += (LinkedTo((place,), Relation.MUST_ATTACK),)
        return place is not None or not (token.token and "Aura" in token.token.subtypes)

    def flaw(self, ability: Node) -> str | None:
        if self.how is Standpoint.ATTACHED and isinstance(self.tokens, CreateCopy) and self.tokens.of == self.where:
            return "would attach a copy to what it copies"
        return mistaken_defender(ability) if self.how is Standpoint.ATTACKING else None


class Reselect(Effect, frozen=True):
    """CR 508.7. It may stay as it is."""

    what: Picked
    among: Selector | None = None

    def resolve(self, ctx: Context) -> Procedure[None]:
        state, chosen = ctx.state, {}
        for id in (yield from ctx.permanents(self.what)):
            creature = state.object(id)
            if (old := creature.attacking) is not None:
                others = [
                    each for each in fitting(self.among, defenders(state, creature.controller), ctx) if each != old
                ]
                text = f"You may choose something else for {creature.now.name or 'it'} to attack."
                for new in (
                    yield from choose_entities(
                        ctx.game, ctx.you, others, 0, 1, text, id, harmful=True, depends_on=PUBLIC
                    )
                ):
                    chosen[id] = new
        _attack(ctx, chosen)


class AttackNow(Effect, frozen=True):
    """ "It is attacking that player", whether or not it was attacking before (CR 508.4)."""

    what: Picked
    whom: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        creatures = yield from ctx.permanents(self.what)
        for defender in (yield from ctx.pick(self.whom))[:1]:
            _attack(ctx, dict.fromkeys(creatures, defender))


def _attack(ctx: Context, attacks: dict[ObjectId, Entity]) -> None:
    state = ctx.state
    with ctx.game:
        for id, defender in attacks.items():
            creature = state.objects.get(id)
            if not creature or not can_be_attacking(state, creature) or defender not in defenders(state, state.active):
                continue
            if creature.attacking is None:
                join_attack(ctx.game, id, defender)
            elif creature.attacking != defender:
                ctx.game.emit(AttackReselected(id, defender, defending_player(state, defender)))


class BlockNow(Effect, frozen=True):
    """CR 509.3a-d."""

    what: Picked
    attackers: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        blockers, attackers = (yield from ctx.permanents(self.what)), (yield from ctx.permanents(self.attackers))
        with ctx.game:
            for blocker in filter(ctx.state.exists, blockers):
                start_blocking(ctx.game, blocker, attackers)


class Unblock(Effect, frozen=True):
    """Those that nothing but this creature has blocked this combat become unblocked (CR 509.1h)."""

    blocker: Selector

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        blocks = [each for each in Period.THIS_COMBAT.events(ctx.state, Blocked) if isinstance(each, Blocked)]
        its = {each.attacker for each in blocks if self.blocker.includes(each.blocker, ctx)}
        its -= {each.attacker for each in blocks if not self.blocker.includes(each.blocker, ctx)}
        with ctx.game:
            for id in ctx.state.attackers:
                if id in its and ctx.state.objects[id].blocked:
                    ctx.game.emit(WentUnblocked(id, after_all=True))


class SwapBlocks(Effect, frozen=True):
    """Two blockers trade attackers, or two attackers trade blockers, if all the new blocks could have been made."""

    pair: Picked

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state, pair = ctx.game, ctx.state, (yield from ctx.permanents(self.pair))
        if len(pair) != 2:
            return
        other, blockers = dict(zip(pair, pair[::-1], strict=True)), state.objects[pair[0]].attacking is None
        old = {id: [foe for foe in state.objects[id].blocking if foe in state.attackers] for id in state.blockers}
        if blockers:
            new = {id: old.get(other[id], []) for id in pair}
        else:
            new = {id: [other.get(foe, foe) for foe in foes] for id, foes in old.items() if other.keys() & foes}
        if any(
            why_not_block(game, state.objects[id], state.objects[foe])
            for id in new
            for foe in new[id]
            if blockers or foe in other
        ):
            return
        with game:
            if blockers:
                game.emit(RemovedFromCombat(tuple(pair)))
            for id, foes in new.items():
                if not blockers and (left := tuple(foe for foe in old[id] if foe not in foes)):
                    game.emit(StoppedBlocking(id, left))
                start_blocking(game, id, foes)
