"""The course of the game: titles, day and night, added steps, ending the turn."""

from itertools import pairwise

from domain.abilities.context import Context
from domain.abilities.effects.game import AddPhases
from domain.abilities.effects.lasting import Lasting
from domain.abilities.needs import Place
from domain.abilities.node import Condition, Effect, Match, Pattern, Selector
from domain.abilities.past import controller_before
from domain.abilities.patterns import Narrowed
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.base import Event
from domain.events.combat import RemovedFromCombat
from domain.events.objects import EffectEnded
from domain.events.players import Designated
from domain.events.slots import Quantity
from domain.events.stack import TriggerDropped
from domain.events.terms import Phase, Step, Zone
from domain.events.turn import (
    DayOrNightBegan,
    ExtraTurnAdded,
    PhaseBegan,
    PhasesSkipped,
    StepBegan,
    StepsChanged,
    TurnBegan,
    TurnSkipped,
)
from domain.events.values import Expiry
from domain.mechanics import game_designations
from domain.mechanics.dungeons import venture
from domain.mechanics.monarchy import return_for_new_monarch
from domain.rules.turn.changes import PhasesToCome, main_phases
from domain.rules.zones.zone_changes import ZoneChange, move


class TakeTitle(Effect, frozen=True):
    harmful = False
    title: str

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            game_designations.crown(ctx.game, seat, self.title)
        yield from return_for_new_monarch(ctx.game)


class Venture(Effect, frozen=True):
    harmful = False
    undercity: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        for seat in ctx.each_actor():
            yield from venture(ctx.game, seat, undercity=self.undercity)


class IncreaseSpeed(Effect, frozen=True):
    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        speed = ctx.state.players[ctx.you].titles.get(game_designations.SPEED, 0)
        ctx.game.emit(Designated(ctx.you, game_designations.SPEED, min(game_designations.MAX_SPEED, speed + 1)))


class ReduceSpeed(Effect, frozen=True):
    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        if speed := ctx.state.players[ctx.you].titles.get(game_designations.SPEED, 0):
            ctx.game.emit(Designated(ctx.you, game_designations.SPEED, speed - 1))


class BecomeDayOrNight(Effect, frozen=True):
    night: bool

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        game_designations.become(ctx.game, self.night)


class IsNight(Condition, frozen=True):
    night: bool | None

    def holds(self, ctx: Context) -> bool:
        return ctx.state.night is self.night


class DayAndNightChange(Pattern, frozen=True):
    watches = DayOrNightBegan

    def match(self, event: DayOrNightBegan, ctx: Context) -> Match | None:
        return None if event is ctx.state.history.since_start(DayOrNightBegan)[0] else ()


class AddStep(Effect, frozen=True):
    """Directly after this step (CR 500.9). A player gets one only in their own turn (CR 500.10a)."""

    step: Step
    for_actor: bool = False

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        if not self.for_actor or any(map(ctx.state.is_active, ctx.actors)):
            ctx.game.emit(StepsChanged((self.step, *ctx.state.steps), rule="500.9"))


class FirstOfTheTurn(Condition, frozen=True):
    """It is the first such step of the turn."""

    step: Step

    def holds(self, ctx: Context) -> bool:
        so_far = [began.step for began in ctx.state.this_turn(StepBegan)]
        return ctx.state.step is self.step and so_far.count(self.step) == 1


def _cut_short(game: Game, rule: str) -> Procedure[None]:
    state = game.state
    for id in list(state.triggers):
        game.emit(TriggerDropped(id, rule=f"{rule}a"))
    yield from move(game, [ZoneChange(id, Zone.EXILE, rule=f"{rule}b") for id in state.stack])
    if fighting := state.attackers + state.blockers:
        game.emit(RemovedFromCombat(tuple(fighting), rule=f"{rule}d"))


class EndTheCombat(Effect, frozen=True):
    """CR 724.2."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state = ctx.game, ctx.state
        if state.phase is Phase.COMBAT:
            yield from _cut_short(game, "724.2")
            with game:
                for effect in [each for each in state.effects.values() if each.expiry is Expiry.END_OF_COMBAT]:
                    game.emit(EffectEnded(effect.id, rule="724.2d"))
            game.emit(StepsChanged((), rule="724.2d"))


class AddPhasesLater(Lasting, frozen=True):
    """Its effect says which. Once the second main phase is over it adds none."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        state = ctx.state
        if main_phases(state) < 2:
            yield from super().resolve(ctx)
            ctx.bind_number(Quantity.ADDED_PHASES, state.effect_timestamps[max(state.effects)])
        elif main_phases(state) == 2:
            for coming in (each for each in self.effect.qualities if isinstance(each, PhasesToCome)):
                yield from AddPhases(coming.phases, Phase.MAIN).resolve(ctx)


class WithinUntapSteps(Condition, frozen=True):
    """So many untap steps of whoever then controlled it have not yet passed since the noted moment."""

    what: Selector
    count: int

    def holds(self, ctx: Context) -> bool:
        state, passed = ctx.state, 0
        for obj in ctx.about(self.what):
            for began, _ in pairwise(state.history.since(StepBegan, ctx.number(Quantity.MOMENT))):
                if began.step is Step.UNTAP:
                    turn = next(turn for turn in reversed(state.history.this_game(TurnBegan)) if turn.n < began.n)
                    passed += turn.player in state.team(controller_before(state, obj, began.n))
        return passed < self.count


class InLastCombatOf(Narrowed, frozen=True):
    """It happened in that player's latest combat phase before this one."""

    works_in = Place.QUESTION_ABOUT_THE_PAST
    whose: Selector

    def match(self, event: Event, ctx: Context) -> Match | None:
        history = ctx.state.history
        for phase, after in reversed(list(pairwise(history.since_start(PhaseBegan)))):
            turns = (turn for turn in reversed(history.this_game(TurnBegan)) if turn.n < phase.n)
            if phase.phase is Phase.COMBAT and self.whose.includes_any_with(next(turns).player, ctx):
                return self.pattern.match(event, ctx) if phase.n < event.n < after.n else None
        return None


class EndTheTurn(Effect, frozen=True):
    """CR 724.1."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        game, state = ctx.game, ctx.state
        yield from _cut_short(game, "724.1")
        ending = state.phase is Phase.ENDING
        game.emit(PhasesSkipped(tuple(range(len(state.phases) - (not ending))), rule="724.1d"))
        game.emit(StepsChanged((Step.CLEANUP,)) if ending else PhaseBegan(Phase.ENDING, (Step.CLEANUP,)))


class InAddedTurn(Condition, frozen=True):
    """It is the extra turn that this ability added. The latest to be added is taken first (CR 500.7)."""

    needs = (Quantity.ADDED_TURN,)

    def holds(self, ctx: Context) -> bool:
        history, waiting, current = ctx.state.history, list[ExtraTurnAdded](), 0
        turns: list[TurnBegan | TurnSkipped] = [*history.this_game(TurnBegan), *history.this_game(TurnSkipped)]
        events: list[ExtraTurnAdded | TurnBegan | TurnSkipped] = [*history.this_game(ExtraTurnAdded), *turns]
        for event in sorted(events, key=lambda event: event.n):
            if isinstance(event, ExtraTurnAdded):
                waiting.append(event)
                continue
            while event.extra and waiting[-1].player != event.player:
                waiting.pop()
            current = waiting.pop().n if event.extra else 0
        return current == ctx.number(Quantity.ADDED_TURN)


class TheirNextTurn(Condition, frozen=True):
    """The player's first turn since the noted moment is under way or, if `to_come`, is not over yet."""

    whose: Selector
    to_come: bool = False

    def holds(self, ctx: Context) -> bool:
        turns = ctx.state.history.since(TurnBegan, ctx.number(Quantity.MOMENT))
        first = next((turn.turn for turn in turns if self.whose.includes_any_with(turn.player, ctx)), None)
        return self.to_come if first is None else first == ctx.state.turn
