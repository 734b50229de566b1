"""Replacement effects that go with any of several kinds of event: "if you would ..., ... instead" (CR 614.1a)."""

from enum import Enum, auto
from typing import Annotated, Any

from domain.abilities.context import Context
from domain.abilities.needs import Need, Part, Place
from domain.abilities.node import Condition, Effect, Filter
from domain.abilities.origins import OfKeyword
from domain.abilities.replacements import Entry, Rescaling, Sized
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.events.objects import EffectEnded, ObjectMoved, Verb
from domain.events.slots import Quantity, Slot
from domain.events.stack import AbilityActivated, AbilityTriggered, ResolutionBegan, SpellCast
from domain.events.terms import Step
from domain.events.turn import StepBegan
from domain.rules import counters, life, permanents, replaceable
from domain.rules.zones import zone_changes
from domain.state.objects import GameObject


class Would(Enum):
    DRAW = auto()
    DRAW_CARDS = auto()
    MILL = auto()
    SCRY = auto()
    PROLIFERATE = auto()
    EXPLORE = auto()
    LEARN = auto()
    FACE_A_CHOICE = auto()
    GAIN_LIFE = auto()
    LOSE_LIFE = auto()
    PAY_LIFE = auto()
    LOSE_THE_GAME = auto()
    GET_COUNTERS = auto()
    BE_DESTROYED = auto()
    UNTAP = auto()
    RUN_OUT_OF_LIFE = auto()
    COPY_A_SPELL = auto()
    BEGIN_TURN = auto()
    BEGIN_DRAW_STEP = auto()


_PROPOSALS: dict[Would, type[Any]] = {
    Would.DRAW: zone_changes.Draw,
    Would.DRAW_CARDS: replaceable.DrawingCards,
    Would.MILL: replaceable.Milling,
    Would.SCRY: replaceable.Scrying,
    Would.PROLIFERATE: replaceable.Proliferating,
    Would.EXPLORE: replaceable.Exploring,
    Would.LEARN: replaceable.Learning,
    Would.FACE_A_CHOICE: replaceable.FacingChoice,
    Would.GAIN_LIFE: life.GainLife,
    Would.LOSE_LIFE: life.LoseLife,
    Would.PAY_LIFE: replaceable.PayingLife,
    Would.LOSE_THE_GAME: replaceable.LosingGame,
    Would.GET_COUNTERS: counters.AddCounters,
    Would.BE_DESTROYED: zone_changes.Destroy,
    Would.UNTAP: permanents.Untap,
    Would.RUN_OUT_OF_LIFE: replaceable.RunningOutOfLife,
    Would.COPY_A_SPELL: replaceable.CopyingSpell,
    Would.BEGIN_TURN: replaceable.BeginningTurn,
    Would.BEGIN_DRAW_STEP: replaceable.BeginningDrawStep,
}


class OfEvent(Replacement, frozen=True, kw_only=True):
    """Its parts know the event's size as `amount`, and what it would happen to as `replaced`."""

    supplies = (Quantity.AMOUNT, Slot.REPLACED, Need.SCRIPT)
    would: Would
    only_if: Annotated[Condition | None, Part(first=True)] = None
    counter: str = ""
    """The only kind of counter that it is about."""

    @property
    def key(self) -> type:
        return _PROPOSALS[self.would]

    def applies(self, proposal: Proposal, ctx: Context) -> bool:
        if isinstance(proposal, counters.AddCounters) and self.counter not in ("", proposal.kind):
            return False
        ctx.note(Slot.REPLACED.of(proposal.subject), Quantity.AMOUNT.of(getattr(proposal, "amount", 1)))
        return self.only_if is None or self.only_if.holds(ctx)


class Instead(OfEvent, frozen=True):
    effect: Effect
    once: bool = False
    """ "The next time"."""

    @property
    def is_shield(self) -> bool:
        return self.once

    def replace(self, proposal: Proposal, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        if self.once and entry.effect:
            ctx.game.emit(EffectEnded(entry.effect.id))
        yield from self.effect.resolve(ctx)
        return None


class Resizes(OfEvent, frozen=True):
    """The same happens, with another amount."""

    to: Rescaling

    def replace(self, proposal: Sized, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from ()
        return self.to.applied(proposal, ctx)


class SkipIt(Effect, frozen=True):
    """ "Skip that draw" (CR 614.1b)."""

    needs = (Slot.REPLACED,)

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()


class AfterFirstDraw(Condition, frozen=True):
    """ "Except the first one they draw in each of their draw steps"."""

    needs = (Slot.REPLACED,)

    def holds(self, ctx: Context) -> bool:
        state = ctx.state
        drawing = [seat for seat in state.active_team if seat in ctx.recall(Slot.REPLACED)]
        if state.step is not Step.DRAW or not drawing:
            return True
        moves = state.history.since(ObjectMoved, state.this_turn(StepBegan)[-1].n)
        return any(move.verb is Verb.DRAW and move.controller in drawing for move in moves)


class Unreplaced(Effect, frozen=True):
    """An action that the rules define in words, which is taken unless it is replaced."""

    would: Would
    effect: Effect

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            if (yield from replaceable.what_is_left(ctx.game, _PROPOSALS[self.would](seat))):
                yield from self.effect.resolve(ctx)


def _doing(game: Game) -> ResolutionBegan | AbilityActivated | None:
    """The spell or ability whose instructions are being followed. A mana ability's follow from its activation."""
    number = game.cause
    while number and not isinstance(event := game.state.log[number - 1], AbilityTriggered):
        if isinstance(event, ResolutionBegan | AbilityActivated):
            return event
        number = event.cause
    return None


class IsResolving(Filter, frozen=True):
    works_in = Place.REPLACEMENT | Place.STATIC_ABILITY | Place.LASTING_EFFECT

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return isinstance(event := _doing(ctx.game), ResolutionBegan) and event.object == obj.id


class OwnDoing(Condition, frozen=True):
    """The affected player controls the spell or ability that would cause the event."""

    works_in = Place.STATIC_ABILITY

    def holds(self, ctx: Context) -> bool:
        if isinstance(event := _doing(ctx.game), ResolutionBegan):
            return ctx.state.object(event.object).controller == ctx.affected
        return event is not None and event.player == ctx.affected


class BeingCycled(Filter, frozen=True):
    """Of a card that is yet to be discarded to pay for its cycling ability."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        top = map(ctx.state.object, ctx.state.stack[-1:])
        return any(ability.source == obj.id and OfKeyword("Cycling").test(ability, ctx) for ability in top)


class IsBeingCast(Filter, frozen=True):
    """Of a spell: its casting has begun and is not complete (CR 601.2i)."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        begun = any(move.became == obj.id and move.verb is Verb.CAST for move in ctx.state.this_turn(ObjectMoved))
        return begun and all(cast.spell != obj.id for cast in ctx.state.this_turn(SpellCast))
