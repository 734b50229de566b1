from domain.events import turn as e
from domain.events.positions import PositionResumed
from domain.state.fold.registry import folds
from domain.state.state import State


@folds
def turn_began(state: State, event: e.TurnBegan) -> None:
    state.turn, state.active = event.turn, event.player
    state.phases = [(phase, 0) for phase in event.phases]
    turn_skipped(state, e.TurnSkipped(event.player, event.extra))
    team = state.active_team
    for permanent in (*map(state.objects.__getitem__, state.battlefield), *map(state.object, state.phased_out)):
        if permanent.controller in team:
            permanent.summoning_sick = False


@folds
def position_resumed(state: State, event: PositionResumed) -> None:
    sick = set(event.sick)
    for id in state.battlefield:
        state.objects[id].summoning_sick = id in sick
    for id, damage in event.damage:
        state.objects[id].damage = damage


@folds
def turn_skipped(state: State, event: e.TurnSkipped) -> None:
    """Taken or skipped, the turn is no longer to come."""
    if event.extra:
        # Any that were above it belonged to players who have left the game.
        while state.extra_turns.pop() != event.player:
            pass
    else:
        state.last_regular = event.player
        state.extra_turns.clear()


@folds
def day_or_night_began(state: State, event: e.DayOrNightBegan) -> None:
    state.night = event.night


@folds
def phases_skipped(state: State, event: e.PhasesSkipped) -> None:
    state.phases = [phase for position, phase in enumerate(state.phases) if position not in event.positions]


@folds
def extra_turn_added(state: State, event: e.ExtraTurnAdded) -> None:
    state.extra_turns.append(event.player)


@folds
def phase_began(state: State, event: e.PhaseBegan) -> None:
    state.phase, state.phase_added_by = state.phases.pop(0)
    state.steps = event.steps


@folds
def phases_added(state: State, event: e.PhasesAdded) -> None:
    state.phases[:0] = [(phase, event.promised or event.n) for phase in event.phases]


@folds
def step_began(state: State, event: e.StepBegan) -> None:
    state.step = event.step
    state.steps = state.steps[1:]


@folds
def steps_changed(state: State, event: e.StepsChanged) -> None:
    state.steps = event.steps


@folds
def priority_gained(state: State, event: e.PriorityGained) -> None:
    state.priority, state.passed = event.player, ()


@folds
def priority_passed(state: State, event: e.PriorityPassed) -> None:
    state.priority = event.to
    state.passed += (event.player,)


@folds
def turn_order_reversed(state: State, event: e.TurnOrderReversed) -> None:
    state.turns_pass_left = not state.turns_pass_left
