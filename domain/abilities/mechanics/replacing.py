"""The replacement effects that keywords stand for, and redirection."""

from domain.abilities.context import Context
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.replacements import OfDamage
from domain.events.combat import DamageRemoved
from domain.events.objects import EffectEnded, EffectUsed, Verb
from domain.events.terms import Zone
from domain.events.values import Note
from domain.rules import zones
from domain.rules.choices import choose_entities, confirm
from domain.rules.damage import Damage, deal_damage
from domain.rules.entering import Enter
from domain.rules.index import InForce
from domain.rules.prompts import Procedure
from domain.rules.proposals import Proposal, Replacement

Entry = InForce[Replacement]


class AsItEnters(Replacement, frozen=True):
    """Follows instructions, and then enters with so many +1/+1 counters."""

    watches, commutes = Enter, True
    effect: Effect
    counters: Amount | None = None

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from self.effect.resolve(ctx)
        if self.counters:
            proposal.counters += (("+1/+1", ctx.count(self.counters)),)
        return proposal


class MayEnterWithCounters(Replacement, frozen=True):
    """Riot, unleash and tribute. If the chooser declines, the permanent is marked `without counters`."""

    watches, commutes = Enter, True
    count: int
    opponent_chooses: bool = False

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        name, seats = ctx.this.now.name, ctx.state.opponents(ctx.you) if self.opponent_chooses else [ctx.you]
        seat, *_ = yield from choose_entities(ctx.game, ctx.you, seats, 1, 1, "Choose an opponent.")
        if (
            yield from confirm(
                ctx.game, seat, f"Have {name} enter with {self.count} more +1/+1 counter{'s' * (self.count > 1)}?"
            )
        ):
            proposal.counters += (("+1/+1", self.count),)
        else:
            proposal.notes += (Note("without counters", number=1),)
        return proposal


class Dredge(Replacement, frozen=True):
    """CR 702.52."""

    watches, commutes = zones.Draw, True
    count: int

    def applies(self, proposal: zones.Draw, ctx: Context) -> bool:
        return len(ctx.state.players[proposal.player].library) >= self.count

    def replace(self, proposal: zones.Draw, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if not (yield from confirm(ctx.game, proposal.player, f"Dredge {ctx.this.now.name}?", ctx.source)):
            return proposal
        top = ctx.state.players[proposal.player].library[: -self.count - 1 : -1]
        yield from zones.move(ctx.game, [zones.Move(card, Zone.GRAVEYARD, Verb.MILL) for card in top])
        return zones.Move(ctx.source, Zone.HAND)


class UmbraArmor(Replacement, frozen=True):
    """CR 702.89."""

    watches = zones.Destroy

    def replace(self, proposal: zones.Destroy, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        ctx.game.emit(DamageRemoved((proposal.object,)))
        return zones.Destroy(ctx.source)


class Redirects(OfDamage, frozen=True):
    """CR 614.9: only to something that is still there to be damaged."""

    to: Selector
    amount: Amount | None = None
    """ "The next N damage"."""

    @property
    def is_shield(self) -> bool:
        return self.amount is not None

    def applies(self, proposal: Damage, ctx: Context) -> bool:
        return super().applies(proposal, ctx) and any(
            Damage(proposal.source, to, 1).stands(ctx.game) for to in self.to.select(ctx)
        )

    def replace(self, proposal: Damage, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        limit, to = self.amount.value(ctx) if self.amount else proposal.amount, self.to.select(ctx)[0]
        if self.amount and entry.effect:
            left = limit - proposal.amount
            ctx.game.emit(EffectUsed(entry.effect.id, (left,)) if left > 0 else EffectEnded(entry.effect.id))
        if limit >= proposal.amount:
            proposal.to = to
        else:
            proposal.amount -= limit
            yield from deal_damage(ctx.game, [Damage(proposal.source, to, limit, proposal.combat)])
        return proposal
