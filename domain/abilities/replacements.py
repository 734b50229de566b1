"""Replacement and prevention effects (CR 614, 615). The subject of each is what the event would happen to."""

from domain.abilities.context import Context
from domain.abilities.effects.words import ChooseWord
from domain.abilities.node import Amount, Effect, Node, Selector
from domain.abilities.restrictions import CantBeRegenerated, Unpreventable
from domain.events.combat import DamageRemoved, RemovedFromCombat
from domain.events.objects import EffectEnded, EffectUsed, Verb
from domain.events.terms import Step, Zone
from domain.events.values import Note
from domain.rules import counters, life, zones
from domain.rules.choices import choose_entities, confirm
from domain.rules.damage import Damage
from domain.rules.entering import CreateTokens, Enter
from domain.rules.index import InForce
from domain.rules.mana import ManaReplacement
from domain.rules.permanents import Untap, tap
from domain.rules.prompts import Procedure
from domain.rules.proposals import Proposal, Replacement
from domain.rules.zones import Move

Entry = InForce[Replacement]


class EntersTapped(Replacement, frozen=True):
    watches, commutes = Enter, True
    unless_paid: Effect | None = None
    """An offer, such as "you may pay 2 life"."""

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if self.unless_paid:
            yield from self.unless_paid.resolve(ctx)
        proposal.tapped |= not ctx.recall("did").entities
        return proposal


class EntersWithCounters(Replacement, frozen=True):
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
            proposal.notes += ((yield from self.choice.word(ctx)),)
        else:
            seats = yield from choose_entities(ctx.game, ctx.you, self.choice.select(ctx), 1, 1, "Choose a player.")
            proposal.notes += (Note("player", tuple(seats)),)
        return proposal


class GoesElsewhere(Replacement, frozen=True):
    """ "If it would die, exile it instead"."""

    watches = Move
    origin: Zone | None
    bound_for: Zone | None
    to: Zone
    depth: int = 0
    reveal: bool = False
    shuffle: bool = False
    discarded_by: Selector | None = None

    def applies(self, proposal: Move, ctx: Context) -> bool:
        if self.discarded_by and (proposal.by is None or not self.discarded_by.includes(proposal.by, ctx)):
            return False
        if self.discarded_by and proposal.verb is not Verb.DISCARD:
            return False
        obj = ctx.state.objects[proposal.object]
        return not obj.is_ability and self.origin in (None, obj.zone) and self.bound_for in (None, proposal.zone)

    def replace(self, proposal: Move, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        proposal.zone, proposal.depth, proposal.reveal, proposal.shuffle = (
            self.to,
            self.depth,
            self.reveal,
            self.shuffle,
        )
        return proposal


class Regenerates(Replacement, frozen=True):
    """One shield (CR 701.19)."""

    watches, commutes = zones.Destroy, True

    @property
    def is_shield(self) -> bool:
        return True

    def applies(self, proposal: zones.Destroy, ctx: Context) -> bool:
        return proposal.regenerable and not ctx.game.ruled(CantBeRegenerated, proposal.object)

    def replace(self, proposal: zones.Destroy, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        game, obj = ctx.game, ctx.state.objects[proposal.object]
        with game:
            if entry.effect:
                game.emit(EffectEnded(entry.effect.id, rule="701.19a"))
            game.emit(DamageRemoved((obj.id,), rule="701.19a"))
            tap(game, [obj.id])
            if obj.attacking is not None or obj.blocking:
                game.emit(RemovedFromCombat((obj.id,), rule="701.19a"))
        return None


class OfDamage(Replacement, frozen=True, kw_only=True):
    watches = Damage
    by: Selector | None = None
    combat: bool | None = None

    def applies(self, proposal: Damage, ctx: Context) -> bool:
        return self.combat in (None, proposal.combat) and (self.by is None or self.by.includes(proposal.source, ctx))


class Prevents(OfDamage, frozen=True):
    prevents = True
    amount: Amount | None = None
    """None is all of it."""
    shield: bool = False
    """The amount is used up (CR 615.7), rather than taken off each time."""

    @property
    def is_shield(self) -> bool:
        return self.shield

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        limit = proposal.amount if self.amount is None else self.amount.value(ctx)
        if prevented := min(limit, proposal.amount):
            proposal.prevent(ctx.game, prevented, ctx.source)
        if self.shield and entry.effect:
            left = limit - prevented
            ctx.game.emit(EffectUsed(entry.effect.id, (left,)) if left else EffectEnded(entry.effect.id, rule="615.7"))
        return proposal


class InsteadOfDamage(OfDamage, frozen=True):
    """The instructions know the damage as `amount`, and its recipient as `Affected`."""

    effect: Effect

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        ctx.note(Note("amount", number=proposal.amount))
        yield from self.effect.resolve(ctx)
        return None


class PreventsThen(InsteadOfDamage, frozen=True):
    """The rest of it happens even if the damage cannot be prevented (CR 615.12)."""

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        ctx.note(Note("amount", number=proposal.amount))
        if not ctx.game.ruled(Unpreventable, proposal.source):
            proposal.prevent(ctx.game, proposal.amount, ctx.source)
        yield from self.effect.resolve(ctx)
        return proposal


class MayStayTapped(Replacement, frozen=True):
    """ "You may choose not to untap ~ during your untap step" (CR 502.3)."""

    watches, commutes = Untap, True

    def applies(self, proposal: Untap, ctx: Context) -> bool:
        return ctx.state.step is Step.UNTAP and ctx.state.active == ctx.controller

    def replace(self, proposal: Untap, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        stays = yield from confirm(ctx.game, ctx.controller, f"Leave {ctx.this.now.name} tapped?", ctx.source)
        return None if stays else proposal


Sized = Damage | life.LifeChange | counters.AddCounters | CreateTokens


class Rescaling(Node, frozen=True):
    """A new amount in terms of `ThatMuch`, which a lasting effect must not fix when it begins."""

    amount: Amount

    def applied(self, proposal: Sized, ctx: Context) -> Proposal:
        ctx.note(Note("amount", number=proposal.amount))
        proposal.amount = ctx.count(self.amount)
        return proposal


class ChangesDamage(OfDamage, frozen=True):
    to: Rescaling

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        return self.to.applied(proposal, ctx)


class ChangesAmount(Replacement, frozen=True):
    to: Rescaling

    def replace(self, proposal: Sized, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        return self.to.applied(proposal, ctx)


class ChangesLifeGain(ChangesAmount, frozen=True):
    watches = life.GainLife


class ChangesTokens(ChangesAmount, frozen=True):
    watches = CreateTokens


class ChangesCounters(ChangesAmount, frozen=True):
    watches = counters.AddCounters
    kind: str | None = None
    by_effect: bool = False

    def applies(self, proposal: counters.AddCounters, ctx: Context) -> bool:
        return self.kind in (None, proposal.kind) and (proposal.by_effect or not self.by_effect)


class InsteadOfDrawing(Replacement, frozen=True):
    watches = zones.Draw
    effect: Effect

    def replace(self, proposal: zones.Draw, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from self.effect.resolve(ctx.by(proposal.player))
        return None


class MultipliesMana(ManaReplacement, frozen=True):
    factor: int

    def changed(self, mana: str) -> str:
        return mana * self.factor


class ProducesInstead(ManaReplacement, frozen=True):
    type: str
    keeps_amount: bool = False
    least: int = 1
    """It applies only to this much mana or more."""

    def changed(self, mana: str) -> str:
        if len(mana) < self.least:
            return mana
        return self.type * (len(mana) if self.keeps_amount else 1)
