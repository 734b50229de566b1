"""The part of an assisted card that its controller carries out. Each such line is marked: see `Manual`."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.kinds import BATTLEFIELD, Ability, Triggered
from domain.abilities.node import Effect, Selector
from domain.abilities.picks import Target
from domain.abilities.scripts import Script
from domain.abilities.watch import Watch
from domain.engine.choices import ask_once
from domain.engine.game import SUPPOSED
from domain.engine.prompts import Choose, Option, Procedure
from domain.events.by_hand import Instruct, LeftToHand, StepTaken
from domain.events.terms import Entity, Purpose, Zone
from domain.events.values import Bindings
from domain.rules.stack.targets import announce_modes, announce_targets, candidates, has_targets

_IN_SIGHT = (Zone.BATTLEFIELD, Zone.HAND, Zone.GRAVEYARD, Zone.EXILE, Zone.COMMAND)


class CarryOut(Effect, frozen=True):
    """Waits until the player is done. Meanwhile, as in any resolution, nothing is checked and nobody can respond."""

    text: str
    offers: tuple[str, ...] = ()
    """Those of its sentences that are understood when read alone. Whether they apply is for the player to say."""
    target: Target | None = None

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, seat = ctx.game, ctx.controller
        options = tuple(Option(offer.replace("~", ctx.this.now.name or "it")) for offer in self.offers)
        prompt = Choose(options, 0, 1, seat=seat, purpose=Purpose.BY_HAND, text=self.text, source=ctx.source)
        with game.because(game.emit(LeftToHand(seat, ctx.source, self.text))):
            while (picks := (yield from ask_once(game, prompt))) != ():
                if pending_step := game.pending_step:
                    game.pending_step = None
                    yield from pending_step
                elif picks:
                    offer = self.offers[picks[0]]
                    with game.because(game.emit(StepTaken(seat, Instruct(offer), (ctx.source,)))):
                        inner = game.context(ctx.source, seat, Bindings(x=ctx.bindings.x), offer)
                        yield from instruct(inner, self.target.select(ctx) if self.target else ())


class Announced(Selector, frozen=True):
    """Those of a description that were targeted when the spell or ability went on the stack."""

    among: Selector
    targeted: tuple[Entity, ...]

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [entity for entity in self.among.select(ctx) if entity in self.targeted]

    @property
    def means_players(self) -> bool:
        return self.among.means_players


def instruct(ctx: Context, targeted: Sequence[Entity] = ()) -> Procedure[None]:
    """Follows the context's text without using the stack, so its modes and targets are chosen now."""
    script = choosing = ctx.game.reader.resolving(ctx.text).script
    for target in script.targets:
        if not target.depends_on_others and set(targeted).intersection(candidates(ctx, target, None)):
            choosing = choosing.substituted(target, replace(target, among=Announced(target.among, tuple(targeted))))
    if has_targets(ctx, choosing):
        yield from announce_modes(ctx, choosing, SUPPOSED)
        yield from announce_targets(ctx, choosing, SUPPOSED)
        yield from script.effect.resolve(ctx)


class Unread(Triggered, frozen=True):
    """It never triggers or applies by itself. Its controller can put it on the stack as either kind of ability."""

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        yield _IN_SIGHT, Watch(Unread, self, self)


class OnArrival(Ability, frozen=True):
    """Carried out once the permanent is there, before state-based actions are checked."""

    script: Script

    def watches(self) -> Iterator[tuple[tuple[Zone, ...], Watch]]:
        yield BATTLEFIELD, Watch(OnArrival, self, self)
