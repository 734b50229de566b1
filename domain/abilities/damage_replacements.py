"""Effects that prevent, redirect or change damage (CR 614.9, 615). The subject of each is what would be dealt it."""

from msgspec.structs import replace

from domain.abilities.amounts import ThatMuch
from domain.abilities.context import Context
from domain.abilities.effects.permanents import RemoveCounters
from domain.abilities.needs import Need
from domain.abilities.node import Amount, Condition, Effect, Selector
from domain.abilities.replacements import Entry, Rescaling
from domain.abilities.selectors import Affected, Recalled
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement, Several
from domain.events.objects import EffectEnded, EffectUsed
from domain.events.slots import Quantity, Slot
from domain.events.terms import ObjectId, Zone
from domain.rules.damage import Damage


class OfDamage(Replacement, frozen=True, kw_only=True):
    """Its parts know the damage as `amount`, its source as `source` and its recipient as `Affected`."""

    watches, supplies = Damage, (Quantity.AMOUNT, Slot.SOURCE, Need.SCRIPT)
    by: Selector | None = None
    combat: bool | None = None
    only_if: Condition | None = None
    once: bool = False
    """ "The next time": it applies to all that is dealt at that time, and then ends."""
    shared: bool = False
    """A shield is one for all that it protects, and not one for each."""

    @property
    def fixes_subject(self) -> bool:
        return self.is_shield and not self.shared

    def applies(self, proposal: Damage, ctx: Context) -> bool:
        if self.combat not in (None, proposal.combat) or not self._is_from(proposal.source, ctx):
            return False
        ctx.note(Slot.SOURCE.of(proposal.source), Quantity.AMOUNT.of(proposal.amount))
        return self.only_if is None or self.only_if.holds(ctx)

    def _is_from(self, source: ObjectId, ctx: Context) -> bool:
        """Prevention of a spell's damage goes on to the permanent that it becomes (CR 400.7c)."""
        if self.by is None or self.by.includes(source, ctx):
            return True
        obj = ctx.state.object(source)
        if not (self.prevents and self.by.specific and obj.zone is Zone.BATTLEFIELD and obj.was):
            return False
        return ctx.state.object(obj.was).zone is Zone.STACK and self.by.includes(obj.was, ctx)

    def used(self, proposal: Damage, entry: Entry) -> None:
        if self.once and entry.effect:
            proposal.along.used_up.append(entry.effect.id)


def _wear_down(shield: Amount, proposal: Damage, ctx: Context, entry: Entry) -> int:
    """CR 615.7. Returns how much of this damage the shield takes."""
    left = shield.value(ctx)
    taken = min(left, proposal.amount, proposal.shares.get(entry.owner, left))
    if entry.owner in proposal.shares:
        proposal.shares[entry.owner] -= taken
    if taken < left:
        ctx.game.emit(EffectUsed(entry.owner, (left - taken,)))
    else:
        ctx.game.emit(EffectEnded(entry.owner, rule="615.7"))
    return taken


def _follow_up(
    effect: Effect, amount: int, proposal: Damage, ctx: Context, entry: Entry, *, each_source: bool = False
) -> None:
    """It is done once for all the simultaneous damage that it does not tell apart (CR 615.13)."""
    source = proposal.source if each_source or Recalled(Slot.SOURCE) in effect.walk() else None
    recipient = proposal.to if effect.contains(Affected) or not entry.effect else None
    proposal.follow_up(effect, ctx, amount, (entry.owner, entry.line, source, recipient))


class Prevents(OfDamage, frozen=True):
    prevents = True
    amount: Amount | None = None
    """None is all of it."""
    shield: bool = False
    """The amount is used up (CR 615.7), rather than taken off each time."""
    half: bool | None = None
    """Half of it instead, and whether that is rounded up."""
    then: Effect | None = None
    """The rest of the effect, which knows what was prevented as `amount` (CR 615.5)."""
    all_but: bool = False

    @property
    def is_shield(self) -> bool:
        return self.shield

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        self.used(proposal, entry)
        if self.amount is None:
            limit = proposal.amount if self.half is None else (proposal.amount + self.half) // 2
        elif self.shield:
            limit = _wear_down(self.amount, proposal, ctx, entry)
        else:
            limit = proposal.amount - self.amount.value(ctx) if self.all_but else self.amount.value(ctx)
        if (prevented := min(limit, proposal.amount)) > 0:
            proposal.prevent(ctx.game, prevented, ctx.source)
            if self.then:
                _follow_up(self.then, prevented, proposal, ctx, entry)
        return proposal


class PreventsWithCounters(OfDamage, frozen=True):
    """Each counter of a kind that can be removed from the recipient prevents 1. They are removed even if the damage
    can't be prevented (CR 615.12)."""

    kind: str

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        held = ctx.state.counters(proposal.to).get(self.kind, 0) - proposal.along.spent[proposal.to, self.kind]
        if (count := min(held, proposal.amount)) > 0:
            proposal.along.spent[proposal.to, self.kind] += count
            proposal.prevent(ctx.game, count, ctx.source)
            _follow_up(RemoveCounters(self.kind, Affected(), ThatMuch()), count, proposal, ctx, entry)
        yield from ()
        return proposal


class InsteadOfDamage(OfDamage, frozen=True):
    effect: Effect

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        self.used(proposal, entry)
        _follow_up(self.effect, proposal.amount, proposal, ctx, entry)
        return None


class AlongWithDamage(InsteadOfDamage, frozen=True):
    """The damage is dealt as well."""

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from super().replace(proposal, ctx, entry)
        return proposal


class PreventsThen(InsteadOfDamage, frozen=True):
    """The rest of it happens even if the damage cannot be prevented (CR 615.12)."""

    as_prevented: bool = False
    """Its amount is only what was "prevented this way"."""

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        self.used(proposal, entry)
        amount = proposal.amount * (proposal.is_preventable(ctx.game) or not self.as_prevented)
        proposal.prevent(ctx.game, proposal.amount, ctx.source)
        # "If a creature would deal damage to ~, prevent that damage and put a counter on it" is one for each.
        each_source = self.by is not None and not self.effect.contains(ThatMuch)
        _follow_up(self.effect, amount, proposal, ctx, entry, each_source=each_source)
        return proposal


class ChangesDamage(OfDamage, frozen=True):
    resizes = True
    to: Rescaling

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        self.used(proposal, entry)
        return self.to.applied(proposal, ctx)


class Redirects(OfDamage, frozen=True):
    """CR 614.9: only to something that is still there to be damaged."""

    to: Selector
    amount: Amount | None = None
    """ "The next N damage"."""

    @property
    def is_shield(self) -> bool:
        return self.amount is not None

    def applies(self, proposal: Damage, ctx: Context) -> bool:
        if not super().applies(proposal, ctx) or not proposal.is_redirectable(ctx.game):
            return False
        return any(Damage(proposal.source, to, 1).stands(ctx.game) for to in self.to.select(ctx))

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        self.used(proposal, entry)
        moved = _wear_down(self.amount, proposal, ctx, entry) if self.amount else proposal.amount
        there = replace(proposal, to=self.to.select(ctx)[0], amount=moved)
        return (
            there if moved == proposal.amount else Several([there, replace(proposal, amount=proposal.amount - moved)])
        )


class Allotted(Amount, frozen=True):
    """The share of `Affected`, as it was divided among these targets (CR 601.2d)."""

    among: Selector

    def value(self, ctx: Context) -> int:
        return dict(zip(self.among.select(ctx), ctx.bindings.shares, strict=False)).get(ctx.affected, 0)
