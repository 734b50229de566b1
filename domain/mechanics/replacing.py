"""Keywords that replace a draw, a destruction or the end of a spell, and the redirection of damage."""

from msgspec.structs import replace

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.context import Context
from domain.abilities.node import Amount, Selector
from domain.abilities.past import has_resolved
from domain.abilities.replacements import Entry, OfDamage
from domain.engine.choices import choose_entities, confirm
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement, Several
from domain.engine.secrecy import PUBLIC
from domain.events.combat import DamageRemoved
from domain.events.objects import EffectEnded, EffectUsed, Verb
from domain.events.terms import Zone
from domain.rules.damage import Damage
from domain.rules.stack.resolution import follow
from domain.rules.zones import zone_changes


class Dredge(Replacement, frozen=True):
    """CR 702.52."""

    watches, commutes = zone_changes.Draw, True
    count: int

    def applies(self, proposal: zone_changes.Draw, ctx: Context) -> bool:
        return len(ctx.state.players[proposal.player].library) >= self.count

    def replace(self, proposal: zone_changes.Draw, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if not (yield from confirm(ctx.game, proposal.player, f"Dredge {ctx.this.now.name}?", ctx.source)):
            return proposal
        top = ctx.state.players[proposal.player].top(self.count)
        yield from zone_changes.move(
            ctx.game, [zone_changes.ZoneChange(card, Zone.GRAVEYARD, Verb.MILL) for card in top]
        )
        return zone_changes.ZoneChange(ctx.source, Zone.HAND)


class UmbraArmor(Replacement, frozen=True):
    """CR 702.89. Of several, the permanent's controller picks one (CR 616.1)."""

    watches = zone_changes.Destroy

    def replace(self, proposal: zone_changes.Destroy, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        game, text = ctx.game, "Choose the Aura that is destroyed instead."
        auras = list(dict.fromkeys(other.source for other, _ in proposal.candidates(game) if other.node == self))
        chosen = yield from choose_entities(
            game, proposal.chooser(game), auras, 1, 1, text, harmful=True, depends_on=PUBLIC
        )
        game.emit(DamageRemoved((proposal.object,)))
        return zone_changes.Destroy(chosen[0]) if chosen else None


class InsteadOfGraveyard(Replacement, frozen=True):
    """What is done with a spell as it resolves: buyback, rebound, Adventures and Omens."""

    watches = zone_changes.ZoneChange
    instructions: str
    of_copies: bool = False

    def applies(self, proposal: zone_changes.ZoneChange, ctx: Context) -> bool:
        """Flashback replaces only going "anywhere else" than exile (CR 702.34a), so an Adventure still applies."""
        spell = ctx.this
        allowed = spell.bindings.way not in AlternativeCost.EXILED_AFTERWARDS or self.instructions.startswith("Exile ~")
        movable = bool(spell.card or self.of_copies) and allowed
        return movable and proposal.zone is Zone.GRAVEYARD and has_resolved(ctx.state, spell.id)

    def replace(self, proposal: zone_changes.ZoneChange, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from follow(ctx.game, self.instructions, ctx.source, ctx.controller)
        return None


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
        yield from ()
        self.used(proposal, ctx, entry)
        limit, to = self.amount.value(ctx) if self.amount else proposal.amount, self.to.select(ctx)[0]
        if self.amount and entry.effect:
            left = limit - proposal.amount
            ctx.game.emit(EffectUsed(entry.effect.id, (left,)) if left > 0 else EffectEnded(entry.effect.id))
        if limit >= proposal.amount:
            return replace(proposal, to=to)
        return Several([replace(proposal, to=to, amount=limit), replace(proposal, amount=proposal.amount - limit)])
