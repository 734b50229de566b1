"""Copiable values that are settled as a permanent enters (CR 707.2)."""

from msgspec.structs import replace

from domain.abilities.changes import IsCopy
from domain.abilities.context import Context
from domain.abilities.node import Amount, Selector
from domain.abilities.replacements import Entry
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.secrecy import PUBLIC
from domain.events.values import Bindings
from domain.rules.copying import copiable, copiable_halves
from domain.rules.zones.entering import Enter
from domain.state.objects import GameObject


class EntersChoosingOriginal(Replacement, frozen=True):
    """The permanent keeps the copiable values of one of these, for `IsCopyOfChosen`."""

    watches, commutes = Enter, True
    among: Selector

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        able = [id for id in self.among.select(ctx) if id in ctx.game.state.battlefield]
        chosen = yield from choose_entities(ctx.game, ctx.you, able, 1, 1, "Choose what is copied.", depends_on=PUBLIC)
        for original in map(ctx.state.object, chosen):
            values, halves = copiable(ctx, original), copiable_halves(ctx, original, ())
            proposal.bindings = replace(proposal.bindings or Bindings(), copied=values, halves=halves)
        return proposal


class IsCopyOfChosen(IsCopy, frozen=True):
    def apply(self, draft: GameObject, ctx: Context) -> None:
        super().apply(draft, replace(ctx, bindings=ctx.this.bindings))


class EntersWithSize(Replacement, frozen=True):
    watches, commutes = Enter, True
    power: Amount
    toughness: Amount

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        power, toughness = self.power.value(ctx), self.toughness.value(ctx)
        proposal.own = replace(proposal.printed(ctx.game), power=power, toughness=toughness)
        return proposal
