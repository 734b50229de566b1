"""Copies (CR 707): of spells, as tokens, and permanents that enter as or become one."""

from msgspec.structs import replace

from domain.abilities.amounts import ONE, Number
from domain.abilities.changes import Change, Layer
from domain.abilities.context import Context
from domain.abilities.node import Amount, Effect, Selector
from domain.events.stack import SpellCast
from domain.events.terms import Zone
from domain.events.values import Note
from domain.rules.choices import choose_entities, confirm
from domain.rules.copying import copiable, copy_on_stack
from domain.rules.defenders import defenders, defending_player
from domain.rules.entering import CreateTokens, Enter
from domain.rules.index import InForce
from domain.rules.prompts import Procedure
from domain.rules.proposals import Proposal, Replacement, perform
from domain.state.objects import GameObject


class CopySpell(Effect, frozen=True):
    """Or an ability. One that has left the stack is copied as it last was."""

    what: Selector
    amount: Amount = ONE
    retarget: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        originals = [obj for obj in map(ctx.state.object, (yield from self.what.choose(ctx))) if obj.zone is Zone.STACK]
        for seat in ctx.each_actor():
            for original in originals * ctx.count(self.amount):
                if ctx.state.exists(seat):
                    yield from copy_on_stack(ctx.game, seat, original, retarget=self.retarget)


class StormCount(Amount, frozen=True):
    """CR 702.40a."""

    def value(self, ctx: Context) -> int:
        casts = ctx.state.this_turn(SpellCast)
        before = next((count for count, cast in enumerate(casts) if cast.spell == ctx.source), 0)
        ctx.counted += tuple(cast.n for cast in casts[:before])
        return before


class CreateCopy(Effect, frozen=True):
    makes = True
    amount: Amount
    of: Selector
    exceptions: tuple[Change, ...] = ()
    tapped: bool = False
    attacking: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        originals = list(map(ctx.state.object, (yield from self.of.choose(ctx))))
        tokens = [copiable(ctx, original, self.exceptions) for original in originals]
        entries = (
            Enter(seat, token=token, tapped=self.tapped, attacking=self.attacking)
            for seat in ctx.actors
            for token in tokens
        )
        yield from create(ctx, [CreateTokens(enter, ctx.count(self.amount)) for enter in entries])


def create(ctx: Context, orders: list[CreateTokens]) -> Procedure[None]:
    made = yield from perform(ctx.game, orders)
    ctx.note(Note("made", tuple(enter.became for enter in made if isinstance(enter, Enter) and enter.became)))


class Myriad(Effect, frozen=True):
    """CR 702.116a, but for the exile at end of combat."""

    makes = True
    amount: Amount = Number(2)

    def resolve(self, ctx: Context) -> Procedure[None]:
        state, orders, token = ctx.state, [], copiable(ctx, ctx.this)
        for opponent in state.opponents(ctx.controller):
            theirs = [d for d in defenders(state, ctx.controller) if defending_player(state, d) == opponent]
            text = f"You may have a copy attack {state.name(opponent)} or a planeswalker of theirs."
            if opponent != ctx.this.defending_player:
                for defender in (
                    yield from choose_entities(ctx.game, ctx.controller, theirs, 0, 1, text, ctx.source, harmful=True)
                ):
                    orders.append(CreateTokens(Enter(ctx.controller, token=token, tapped=True, defender=defender), 1))
        yield from create(ctx, orders)


class NoteCopiable(Effect, frozen=True):
    """Fixes the values that a following `IsCopy` gives (CR 707.2b)."""

    of: Selector
    exceptions: tuple[Change, ...] = ()

    def resolve(self, ctx: Context) -> Procedure[None]:
        for id in (yield from self.of.choose(ctx))[:1]:
            ctx.bindings = replace(ctx.bindings, copied=copiable(ctx, ctx.state.object(id), self.exceptions))


class EntersAsCopy(Replacement, frozen=True):
    """CR 707.5."""

    watches, precedence = Enter, 1
    of: Selector
    exceptions: tuple[Change, ...] = ()
    tapped: bool = False

    def replace(self, proposal: Enter, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        able = self.of.select(ctx)
        if not able or not (yield from confirm(ctx.game, ctx.you, f"Have {ctx.this.now.name} enter as a copy?")):
            return proposal
        for id in (yield from choose_entities(ctx.game, ctx.you, able, 1, 1, "Choose what it copies.", harmful=False)):
            proposal.own = copiable(ctx, ctx.state.object(id), self.exceptions)
            proposal.tapped |= self.tapped
        return proposal


class Embalmed(Change, frozen=True):
    """ "It has no mana cost" (CR 702.128a)."""

    layer = Layer.COPY

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, mana_cost="")
