"""Effects that replace which tokens are created, or who creates them (CR 614.1a, 616.1b)."""

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.effects.permanents import CreateToken
from domain.abilities.replacements import Entry
from domain.engine.choices import choose_option, confirm
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.secrecy import PUBLIC
from domain.events.slots import Quantity
from domain.mechanics.copies import CreateCopy
from domain.rules.copying import enter_as_copy
from domain.rules.zones.entering import CreateTokens, Enter


class TokensOfChoice(Replacement, frozen=True):
    """The player may create as many of one of these kinds instead. They decide once, whatever kinds the event had."""

    watches, supplies = CreateTokens, (Quantity.AMOUNT,)
    kinds: tuple[CreateToken | CreateCopy, ...]
    labels: tuple[str, ...]

    def replace(self, proposal: CreateTokens, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if (key := (entry.identity, proposal.subject)) not in proposal.followed_up:
            proposal.followed_up[key] = yield from self._decide(ctx)
        if token := proposal.followed_up[key]:
            other = {"token": token.token, "sides": token.sides, "face": token.face}
            proposal.token = replace(proposal.token, facts=proposal.token.facts + token.facts, **other)
        return proposal

    def _decide(self, ctx: Context) -> Procedure[Enter | None]:
        able = [n for n, kind in enumerate(self.kinds) if isinstance(kind, CreateToken) or kind.of.available(ctx)]
        if len(able) == 1:
            pick = int((yield from confirm(ctx.game, ctx.you, f"Instead: {self.labels[able[0]]}?", ctx.source)))
        else:
            options, text = ["The same tokens", *(self.labels[n] for n in able)], "Choose which tokens to create."
            pick = yield from choose_option(ctx.game, ctx.you, options, text, ctx.source, depends_on=PUBLIC)
        if not pick:
            return None
        if isinstance(kind := self.kinds[able[pick - 1]], CreateToken):
            return Enter(ctx.you, token=kind.token)
        originals = map(ctx.state.object, (yield from ctx.pick(kind.of)))
        return next((enter_as_copy(ctx, Enter(ctx.you), each, kind.exceptions) for each in originals), None)


class CreatedUnderYou(Replacement, frozen=True):
    watches, precedence = CreateTokens, 2

    def replace(self, proposal: CreateTokens, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        if ctx.state.exists(ctx.controller):
            proposal.token = replace(proposal.token, controller=ctx.controller)
        return proposal
