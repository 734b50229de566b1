"""Effects on being made to discard (CR 701.9)."""

from domain.abilities.context import Context
from domain.abilities.node import Selector
from domain.engine.choices import confirm
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.events.objects import Verb
from domain.events.terms import Zone
from domain.rules.zones.zone_changes import ZoneChange


class MayDiscardOntoLibrary(Replacement, frozen=True):
    watches = ZoneChange
    caused_by: Selector | None = None
    """By a spell or ability of one of these players. None is by any effect, which a cost is not."""
    reveal: bool = False

    def applies(self, proposal: ZoneChange, ctx: Context) -> bool:
        if proposal.verb is not Verb.DISCARD or proposal.by is None:
            return False
        if self.caused_by is None:
            return proposal.zone is Zone.GRAVEYARD and not proposal.as_payment
        return self.caused_by.includes(proposal.by, ctx)

    def replace(self, proposal: ZoneChange, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        card = ctx.state.objects[proposal.object]
        text = f"{'Reveal' if self.reveal else 'Discard'} {card.now.name} and put it on top of your library?"
        if (yield from confirm(ctx.game, card.owner, text, ctx.source)):
            proposal.zone, proposal.depth, proposal.reveal = Zone.LIBRARY, 0, self.reveal
        return proposal
