"""Permanents that enter under, or pass to, another player's control."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.changes import GainControl
from domain.abilities.context import Context
from domain.abilities.effects.lasting import Lasting
from domain.abilities.node import Match, PlayerPattern, Reads, Selector
from domain.abilities.selectors import PlayerSelector
from domain.engine.choices import choose_entities
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.randomness import at_random
from domain.events.facts import WordKind
from domain.events.objects import ControlChanged
from domain.events.slots import Slot
from domain.events.terms import Entity, ObjectId, Seat
from domain.rules.zones.entering import Enter
from domain.state.objects import GameObject
from domain.state.state import State


class EntersUnderOpponent(Replacement, frozen=True):
    """Of its would-be controller's choice (CR 616.1b)."""

    watches, precedence = Enter, 2

    def replace(self, proposal: Enter, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        seat, text = proposal.controller, ctx.asking("Choose the opponent who will control it.")
        for opponent in (yield from choose_entities(ctx.game, seat, ctx.state.opponents(seat), 1, 1, text)):
            proposal.creator, proposal.controller = seat, opponent
        return proposal


class GiveControl(GainControl, frozen=True):
    """To whoever that is at the moment."""

    to: Selector

    def apply(self, draft: GameObject, ctx: Context) -> None:
        for seat in ctx.present(self.to.select(ctx))[:1]:
            draft.controller = seat

    def particulars(self, draft: GameObject, ctx: Context) -> object:
        return tuple(self.to.select(ctx))


class Redistribute(Lasting, frozen=True):
    """Each of the effect's subjects gets a new controller of its own, all at once."""

    def recipient(self, obj: GameObject, ctx: Context) -> Seat | None:
        raise NotImplementedError

    def resolve(self, ctx: Context) -> Procedure[None]:
        shares: dict[Seat, list[ObjectId]] = {}
        for id in (yield from ctx.permanents(self.effect.subject)):
            if (seat := self.recipient(ctx.state.objects[id], ctx)) is not None:
                shares.setdefault(seat, []).append(id)
        with ctx.game:
            for seat, ids in shares.items():
                self.begin(ctx, ids, seat)


class SwapControl(Redistribute, frozen=True, kw_only=True):
    """Yours go to that player, and the rest to you."""

    other: Selector

    def recipient(self, obj: GameObject, ctx: Context) -> Seat | None:
        others = ctx.present(self.other.select(ctx))
        return None if not others else others[0] if obj.controller == ctx.controller else ctx.controller


class ScatterControl(Redistribute, frozen=True):
    def recipient(self, obj: GameObject, ctx: Context) -> Seat | None:
        return at_random(ctx.game, ctx.state.in_turn_order(), 1)[0]


class PassControl(Redistribute, frozen=True, kw_only=True):
    """To the player on that side of its controller."""

    left: bool

    def recipient(self, obj: GameObject, ctx: Context) -> Seat | None:
        return next_to(ctx.state, obj.controller, self.left)


class TradeControl(Redistribute, frozen=True):
    """Two players exchange as many permanents each, or else nothing happens (CR 701.12a)."""

    def recipient(self, obj: GameObject, ctx: Context) -> Seat | None:
        seats = [ctx.state.object(id).controller for id in ctx.present(self.effect.subject.select(ctx))]
        others = [seat for seat in seats if seat != obj.controller]
        return others[0] if len(set(others)) == 1 and 2 * len(others) == len(seats) else None


class TakesOver(PlayerPattern, frozen=True):
    """One of these gains control of it from another player."""

    watches, gives = ControlChanged, (Slot.IT, Slot.PLAYER)
    what: Selector

    def match(self, event: ControlChanged, ctx: Context) -> Match | None:
        fits = self.what.includes(event.object, ctx) and self.who.includes(event.controller, ctx)
        return (Slot.IT.of(event.object), Slot.PLAYER.of(event.controller)) if fits else None


def next_to(state: State, seat: Seat, left: bool) -> Seat | None:
    others = state.other_players(seat)
    return others[0 if left == state.turns_pass_left else -1] if others else None


class Neighbor(PlayerSelector, frozen=True):
    reads = Reads.ANYTHING
    of: Selector
    left: bool | None = None
    """None is the direction that was last chosen for the source."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        own = [effect.bindings for effect in ctx.state.effects.values() if effect.source == ctx.source]
        word = (replace(ctx, bindings=own[-1]) if ctx.bindings in own else ctx).chosen(WordKind.ANCHOR)
        if self.left is None and not word:
            return ()
        left = word == "left" if self.left is None else self.left
        return [found for seat in self.of.select(ctx) if (found := next_to(ctx.state, seat, left)) is not None]
