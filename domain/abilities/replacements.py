"""Replacement and prevention effects (CR 614, 615). The subject of each is what the event would happen to."""

from msgspec.structs import replace

from domain.abilities.amounts import ThatMuch
from domain.abilities.context import Context
from domain.abilities.effects.permanents import CreateToken
from domain.abilities.effects.words import ChooseWord
from domain.abilities.mana_mix import Mix, mix, mix_of
from domain.abilities.needs import Link, Need, Needs
from domain.abilities.node import Amount, Effect, Filter, Passive, Selector
from domain.abilities.past import has_resolved
from domain.abilities.relations import CastFrom
from domain.abilities.restrictions import CantBeRegenerated
from domain.engine.choices import choose_entities, choose_option, confirm
from domain.engine.game import SUPPOSED
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement, Several
from domain.engine.secrecy import PUBLIC
from domain.events.combat import DamageRemoved, RemovedFromCombat
from domain.events.facts import LinkedTo, Relation, WordChosen, WordKind
from domain.events.objects import EffectEnded, Verb
from domain.events.players import ManaSpent
from domain.events.slots import Quantity, Slot
from domain.events.stack import SpellCast
from domain.events.terms import ObjectKind, Step, Zone
from domain.rules import counters, life
from domain.rules.damage import Damage
from domain.rules.mana.producing import ManaReplacement
from domain.rules.permanents import Untap, tap
from domain.rules.replaceable import Action
from domain.rules.zones import zone_changes
from domain.rules.zones.entering import CreateTokens, Enter
from domain.rules.zones.zone_changes import ZoneChange
from domain.state.objects import GameObject

Entry = InForce[Replacement]


class EntersTapped(Replacement, frozen=True):
    watches, commutes, taps = Enter, True, True
    unless_paid: Effect | None = None
    """An offer, such as "you may pay 2 life"."""

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if self.unless_paid:
            yield from self.unless_paid.resolve(ctx)
            proposal.facts += tuple(each for each in ctx.bindings.values if isinstance(each, WordChosen))
        proposal.tapped |= not ctx.recall(Slot.DID)
        return proposal


class EntersTappedIfPlayed(EntersTapped, frozen=True, kw_only=True):
    """As a land, or by being cast (CR 701.18b)."""

    by: Selector

    def applies(self, proposal: Enter, ctx: Context) -> bool:
        if proposal.verb is Verb.PLAY:
            return self.by.includes(proposal.controller, ctx)
        casts = ctx.state.this_turn(SpellCast)
        return any(cast.spell == proposal.object and self.by.includes(cast.player, ctx) for cast in casts)


class EntersWithCounters(Replacement, frozen=True):
    takes_x = True
    watches, commutes = Enter, True
    kind: str
    amount: Amount

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.counters += ((self.kind, ctx.count(self.amount)),)
        return proposal


class EntersChoosing(Replacement, frozen=True):
    watches, commutes = Enter, True
    choice: ChooseWord | Selector

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if isinstance(self.choice, ChooseWord):
            proposal.facts += ((yield from self.choice.word(ctx)),)
        else:
            seats = yield from choose_entities(
                ctx.game, ctx.you, self.choice.select(ctx), 1, 1, ctx.asking("Choose a player.")
            )
            proposal.facts += (LinkedTo(tuple(seats), Relation.CHOSEN_PLAYER),)
        return proposal

    @property
    def links(self) -> Needs:
        return (Link(Relation.CHOSEN_PLAYER),) * isinstance(self.choice, Selector)


class GoesElsewhere(Replacement, frozen=True):
    """ "If it would die, exile it instead"."""

    watches, supplies = ZoneChange, (Slot.REPLACED, Need.SCRIPT)
    origin: Zone | None
    bound_for: Zone | None
    to: Zone
    depth: int = 0
    reveal: bool = False
    shuffle: bool = False
    discarded_by: Selector | None = None
    counter: str = ""
    """One of these is put on it in exile."""
    then: Effect | None = None
    counters: int = 1
    as_it_resolves: bool = False
    if_wanted: bool = False

    def applies(self, proposal: ZoneChange, ctx: Context) -> bool:
        if self.as_it_resolves and not has_resolved(ctx.state, proposal.object):
            return False
        if self.discarded_by and (proposal.by is None or not self.discarded_by.includes(proposal.by, ctx)):
            return False
        if self.discarded_by and proposal.verb is not Verb.DISCARD:
            return False
        obj = ctx.state.objects[proposal.object]
        return not obj.is_ability and self.origin in (None, obj.zone) and self.bound_for in (None, proposal.zone)

    def replace(self, proposal: ZoneChange, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        text = f"Put {ctx.state.name(proposal.object)} into {self.to}?"
        if self.if_wanted and not (yield from confirm(ctx.game, ctx.controller, text, ctx.source)):
            return proposal
        proposal.counters, proposal.exiled_with = ((self.counter, self.counters),) if self.counter else (), ctx.source
        proposal.zone, proposal.depth = self.to, self.depth
        proposal.reveal, proposal.shuffle = self.reveal, self.shuffle
        if self.to is Zone.BATTLEFIELD and self.counter:
            proposal.enter = Enter(ctx.state.object(proposal.object).owner, counters=proposal.counters)
        if self.then is None:
            return proposal
        if self.as_it_resolves:  # Nothing else moves with it, and the rest is about the card where it has gone.
            yield from zone_changes.move(ctx.game, [proposal])
        ctx.follow((proposal.object,))
        ctx.bind(Slot.REPLACED, (proposal.object,))
        yield from self.then.resolve(ctx)
        return None if self.as_it_resolves else proposal

    @property
    def links(self) -> Needs:
        return (Link(Relation.EXILED),) * (self.to is Zone.EXILE)


class Regenerates(Replacement, frozen=True):
    """One shield (CR 701.19)."""

    watches, commutes = zone_changes.Destroy, True
    then: Effect | None = None

    @property
    def is_shield(self) -> bool:
        return True

    def applies(self, proposal: zone_changes.Destroy, ctx: Context) -> bool:
        return proposal.regenerable and not ctx.game.ruled(CantBeRegenerated, proposal.object)

    def replace(self, proposal: zone_changes.Destroy, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        game, obj = ctx.game, ctx.state.objects[proposal.object]
        with game:
            if entry.effect:
                game.emit(EffectEnded(entry.effect.id, rule="701.19a"))
            game.emit(DamageRemoved((obj.id,), rule="701.19a"))
            tap(game, [obj.id])
            if obj.attacking is not None or obj.blocking:
                game.emit(RemovedFromCombat((obj.id,), rule="701.19a"))
        if self.then:
            yield from self.then.resolve(ctx)
        return None


class MayStayTapped(Replacement, frozen=True):
    """ "You may choose not to untap ~ during your untap step" (CR 502.3)."""

    watches, commutes = Untap, True

    def applies(self, proposal: Untap, ctx: Context) -> bool:
        return ctx.state.step is Step.UNTAP and ctx.state.is_active(ctx.controller)

    def replace(self, proposal: Untap, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        stays = yield from confirm(ctx.game, ctx.controller, f"Leave {ctx.this.now.name} tapped?", ctx.source)
        return None if stays else proposal


Sized = Damage | life.LifeChange | counters.AddCounters | CreateTokens | Action


class Rescaling(Passive, frozen=True):
    """A new amount in terms of `ThatMuch`, which a lasting effect must not fix when it begins."""

    supplies = (Quantity.AMOUNT,)
    amount: Amount

    def applied(self, proposal: Sized, ctx: Context) -> Proposal:
        ctx.bind_number(Quantity.AMOUNT, proposal.amount)
        proposal.amount = ctx.count(self.amount)
        return proposal


class ChangesAmount(Replacement, frozen=True):
    to: Rescaling

    def replace(self, proposal: Sized, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        return self.to.applied(proposal, ctx)


class LosesInstead(Replacement, frozen=True):
    watches = life.GainLife

    def replace(self, proposal: life.GainLife, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        return life.LoseLife(proposal.player, proposal.amount)


class ChangesTokens(ChangesAmount, frozen=True):
    watches = CreateTokens
    like: tuple[Filter, ...] = ()

    def applies(self, proposal: CreateTokens, ctx: Context) -> bool:
        return _is_like(proposal.token, self.like, ctx)


def _is_like(token: Enter, tests: tuple[Filter, ...], ctx: Context) -> bool:
    face, seat = token.printed(ctx.game), token.controller
    obj = GameObject(SUPPOSED, ObjectKind.TOKEN, "", seat, Zone.BATTLEFIELD, face, face, seat, seat, 0)
    return all(test.test(obj, ctx) for test in tests)


class OtherTokens(Replacement, frozen=True):
    """Tokens are created along with those that would be, or instead. They know how many as `amount`."""

    supplies = (Quantity.AMOUNT,)
    watches = CreateTokens
    like: tuple[Filter, ...]
    tokens: tuple[CreateToken, ...]
    instead: bool = False

    def applies(self, proposal: CreateTokens, ctx: Context) -> bool:
        return _is_like(proposal.token, self.like, ctx)

    def replace(self, proposal: CreateTokens, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        ctx.bind_number(Quantity.AMOUNT, proposal.amount)
        if not self.instead and not self.contains(ThatMuch):  # Tokens of several kinds are created in one event.
            if (entry.identity, proposal.subject) in proposal.followed_up:
                return proposal
            proposal.followed_up[entry.identity, proposal.subject] = None
        orders = [order for kind in self.tokens for order in kind.orders(ctx.by(proposal.token.controller))]
        more = [
            replace(proposal, token=replace(proposal.token, token=o.token.token, sides=(), face=None), amount=o.amount)
            for o in orders
        ]
        for order in more:
            order.followed_up = proposal.followed_up
        return Several([*([] if self.instead else [proposal]), *more])


class ChangesCounters(ChangesAmount, frozen=True):
    watches = counters.AddCounters
    kind: str | None = None
    by_effect: bool = False
    put_by: Selector | None = None

    def applies(self, proposal: counters.AddCounters, ctx: Context) -> bool:
        if self.put_by and not self.put_by.includes(proposal.putter(ctx.game), ctx):
            return False
        return self.kind in (None, proposal.kind) and (proposal.by_effect or not self.by_effect)

    def replace(self, proposal: Sized, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if isinstance(proposal, counters.AddCounters):
            proposal.by_effect = True  # CR 614.16
        return super().replace(proposal, ctx, entry)


class MultipliesMana(ManaReplacement, frozen=True):
    factor: int

    def changed(self, mana: Mix) -> Mix:
        return mana.times(self.factor)


class ProducesInstead(ManaReplacement, frozen=True):
    type: str
    keeps_amount: bool = False
    least: int = 1
    """It applies only to this much mana or more."""
    only: str = ""
    """Only mana of these types is changed."""

    def changed(self, mana: Mix) -> Mix:
        if mana.total < self.least:
            return mana
        if self.only:
            return mix_of((self.type if type in self.only else type, count) for type, count in mana.runs)
        return mix(self.type).times(mana.total if self.keeps_amount else 1)


class ProducesSomeColor(ProducesInstead, frozen=True):
    """One of those that `type` lists. With none listed, the chosen color."""

    def settled(self, ctx: Context) -> list[ManaReplacement]:
        colors = self.type or ctx.chosen(WordKind.COLOR)
        return [ProducesInstead(color, self.keeps_amount, only=self.only) for color in colors] or [MultipliesMana(1)]

    @property
    def needs(self) -> Needs:
        return () if self.type else (Link(WordKind.COLOR),)


class EntersUntapped(Replacement, frozen=True):
    watches, commutes, taps = Enter, True, False

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.tapped = False
        return proposal


class ExiledUnlessCast(Replacement, frozen=True):
    watches, precedence = Enter, 1
    with_mana: bool = False
    """Also if no mana was spent to cast it."""

    def applies(self, proposal: Enter, ctx: Context) -> bool:
        if self.with_mana and all(spent.on != proposal.object for spent in ctx.state.this_turn(ManaSpent)):
            return True
        return not any(cast.spell == proposal.object for cast in ctx.state.this_turn(SpellCast))

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        return None if proposal.object is None else ZoneChange(proposal.object, Zone.EXILE)


class EntersUnderYou(Replacement, frozen=True):
    """CR 616.1b."""

    watches, precedence = Enter, 2

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.controller = ctx.controller
        return proposal


class EntersAtAPrice(Replacement, frozen=True):
    """It goes to its owner's graveyard instead, unless the instruction is followed."""

    watches = Enter
    price: Effect

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from self.price.resolve(ctx)
        if ctx.recall(Slot.DID):
            return proposal
        return None if proposal.object is None else ZoneChange(proposal.object, Zone.GRAVEYARD)


class EntersWithAbility(Replacement, frozen=True):
    watches, commutes = Enter, True
    instruction: str

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.gains += (self.instruction,)
        return proposal


class EntersWithChoice(Replacement, frozen=True):
    """With so many different ones of these counters."""

    watches, commutes = Enter, True
    kinds: tuple[str, ...]
    count: int = 1

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        kinds = list(self.kinds)
        for _ in range(self.count):
            pick = yield from choose_option(
                ctx.game, ctx.you, kinds, ctx.asking("Choose a counter."), depends_on=PUBLIC
            )
            proposal.counters += ((kinds.pop(pick), 1),)
        return proposal


class ShuffledInstead(Replacement, frozen=True):
    """If it would enter from this zone, or as a spell that was cast from there."""

    watches, precedence = Enter, 1
    origin: Zone

    def applies(self, proposal: Enter, ctx: Context) -> bool:
        return proposal.object is not None and CastFrom(self.origin).test(ctx.game.state.object(proposal.object), ctx)

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        return ZoneChange(proposal.subject, Zone.LIBRARY, shuffle=True)
