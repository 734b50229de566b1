"""Keywords that replace a draw, a destruction or the end of a spell."""

from domain.abilities.casting_abilities import is_exiled_afterwards
from domain.abilities.context import Context
from domain.abilities.past import has_resolved
from domain.abilities.replacements import Entry
from domain.engine.choices import choose_entities, confirm
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.secrecy import PUBLIC
from domain.events.combat import DamageRemoved
from domain.events.objects import Verb
from domain.events.terms import Zone
from domain.rules.replaceable import Milling, what_is_left
from domain.rules.stack.resolution import follow
from domain.rules.zones import zone_changes


class Dredge(Replacement, frozen=True):
    """CR 702.52."""

    watches, commutes = zone_changes.Draw, True
    count: int

    def applies(self, proposal: zone_changes.Draw, ctx: Context) -> bool:
        return len(ctx.state.top(proposal.player, self.count)) == self.count

    def replace(self, proposal: zone_changes.Draw, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if not (yield from confirm(ctx.game, proposal.player, f"Dredge {ctx.this.now.name}?", ctx.source)):
            return proposal
        top = ctx.state.top(proposal.player, (yield from what_is_left(ctx.game, Milling(proposal.player, self.count))))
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
        allowed = not is_exiled_afterwards(spell) or self.instructions.startswith("Exile ~")
        movable = bool(spell.card or self.of_copies) and allowed
        return movable and proposal.zone is Zone.GRAVEYARD and has_resolved(ctx.state, spell.id)

    def replace(self, proposal: zone_changes.ZoneChange, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from follow(ctx.game, self.instructions, ctx.source, ctx.controller)
        return None
