"""The structure of a turn (CR 500-514). What is left of it is data in the state, which effects can extend."""

from collections.abc import Callable

from domain.abilities.restrictions import DoesntUntap, NoMaximumHandSize
from domain.events.combat import DamageRemoved, RemovedFromCombat
from domain.events.objects import EffectEnded, Verb
from domain.events.terms import Phase, Seat, Step, Zone
from domain.events.turn import PhaseBegan, StepBegan, StepsChanged, TurnBegan
from domain.events.values import Expiry, LastingEffect
from domain.rules import combat_damage
from domain.rules.attacking import declare_attackers
from domain.rules.blocking import declare_blockers
from domain.rules.choices import choose_entities
from domain.rules.game import Game
from domain.rules.mana import empty_pools
from domain.rules.permanents import Untap
from domain.rules.priority import give_priority, pass_priority_around, settle
from domain.rules.prompts import Procedure
from domain.rules.proposals import perform
from domain.rules.zones import Move, draw, move

PHASES = (Phase.BEGINNING, Phase.MAIN, Phase.COMBAT, Phase.MAIN, Phase.ENDING)
STEPS = {
    Phase.BEGINNING: (Step.UNTAP, Step.UPKEEP, Step.DRAW),
    Phase.COMBAT: (
        Step.BEGIN_COMBAT,
        Step.DECLARE_ATTACKERS,
        Step.DECLARE_BLOCKERS,
        Step.COMBAT_DAMAGE,
        Step.END_COMBAT,
    ),
    Phase.ENDING: (Step.END, Step.CLEANUP),
}
HAND_SIZE = 7


def take_turns(game: Game) -> Procedure[None]:
    """From the start of the first turn, or from a checkpoint, until the game ends."""
    state = game.state
    yield from pass_priority_around(game, resuming=True)
    while True:
        _end_step(game)
        if not state.steps:
            if not state.phases:
                _begin_turn(game)
                yield None
            _begin_phase(game)
        step = state.steps[0]
        began = game.emit(StepBegan(step))
        if action := TURN_BASED_ACTIONS.get(step):
            with game.because(began):
                yield from action(game)
        if step not in _WITHOUT_PRIORITY:
            yield from give_priority(game, state.active)
        yield from pass_priority_around(game)


def _begin_turn(game: Game) -> None:
    state = game.state
    extra = [seat for seat in state.extra_turns if not state.players[seat].lost]
    seats = len(state.players)
    after = state.last_regular + 1 if state.turn else state.active
    player = extra[-1] if extra else state.in_turn_order(after % seats)[0]
    passed_over = () if extra else [(after + i) % seats for i in range((player - after) % seats)]  # CR 800.4m
    _expire(game, lambda e: e.expiry is Expiry.YOUR_NEXT_TURN and e.controller in (player, *passed_over), "611.2a")
    _expire(game, lambda e: e.expiry is Expiry.END_OF_YOUR_NEXT_TURN and e.controller in passed_over, "800.4m")
    game.emit(TurnBegan(state.turn + 1, player, PHASES, bool(extra)))


def _begin_phase(game: Game) -> None:
    state = game.state
    phase, _ = state.phases[0]
    if phase is Phase.MAIN:
        later = any(began.phase is Phase.MAIN for began in state.this_turn(PhaseBegan))  # CR 505.1a
        steps: tuple[Step, ...] = (Step.POSTCOMBAT_MAIN if later else Step.PRECOMBAT_MAIN,)
    elif phase is Phase.BEGINNING and state.turn == 1 and len(state.players) == 2:
        steps = (Step.UNTAP, Step.UPKEEP)  # CR 103.8a
    else:
        steps = STEPS[phase]
    game.emit(PhaseBegan(phase, steps))


def _end_step(game: Game) -> None:
    state = game.state
    empty_pools(game)
    if state.step is Step.DECLARE_BLOCKERS:
        combat_damage.plan_first_strike(game)
    elif state.step is Step.END_COMBAT:
        if fighting := state.attackers + state.blockers:
            game.emit(RemovedFromCombat(tuple(fighting), rule="511.3"))
        _expire(game, lambda effect: effect.expiry is Expiry.END_OF_COMBAT, "511.2")


def _expire(game: Game, ends: Callable[[LastingEffect], bool], rule: str) -> None:
    if game.state.effects:
        with game:
            for effect in list(game.state.effects.values()):
                if ends(effect):
                    game.emit(EffectEnded(effect.id, rule=rule))


def _untap(game: Game) -> Procedure[None]:
    """CR 502.3."""
    state = game.state
    mine = [obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller == state.active]
    yield from perform(game, [Untap(obj.id) for obj in mine if obj.tapped and not game.ruled(DoesntUntap, obj.id)])
    _expire(game, lambda e: e.expiry is Expiry.NEXT_UNTAP and any(obj.id in e.affected for obj in mine), "611.2a")


def _draw(game: Game) -> Procedure[None]:
    yield from draw(game, game.state.active, rule="504.1")


def _clean_up(game: Game) -> Procedure[None]:
    """CR 514."""
    state = game.state
    yield from _discard_to_hand_size(game, state.active)
    with game:
        if damaged := tuple(id for id in state.battlefield if state.objects[id].damage):
            game.emit(DamageRemoved(damaged, rule="514.2"))
        _expire(game, lambda effect: _ends_with_turn(game, effect), "514.2")
    if (yield from settle(game)):
        game.emit(StepsChanged((Step.CLEANUP,), rule="514.3a"))
        yield from give_priority(game, state.active)


def _ends_with_turn(game: Game, effect: LastingEffect) -> bool:
    state = game.state
    if effect.expiry is Expiry.END_OF_YOUR_NEXT_TURN:
        return effect.controller == state.active and effect.turn < state.turn
    pointless = bool(effect.affected) and not any(map(state.exists, effect.affected))
    return effect.expiry is Expiry.END_OF_TURN or pointless


def _discard_to_hand_size(game: Game, seat: Seat) -> Procedure[None]:
    hand = game.state.players[seat].hand
    if (excess := len(hand) - HAND_SIZE) > 0 and not game.ruled(NoMaximumHandSize, seat):
        cards = yield from choose_entities(game, seat, hand[:], excess, excess, "Discard to seven cards.", harmful=True)
        yield from move(game, [Move(card, Zone.GRAVEYARD, Verb.DISCARD, rule="514.1") for card in cards])


TURN_BASED_ACTIONS: dict[Step, Callable[[Game], Procedure[None]]] = {
    Step.UNTAP: _untap,
    Step.DRAW: _draw,
    Step.DECLARE_ATTACKERS: declare_attackers,
    Step.DECLARE_BLOCKERS: declare_blockers,
    Step.FIRST_STRIKE_DAMAGE: combat_damage.strike,
    Step.COMBAT_DAMAGE: combat_damage.strike,
    Step.CLEANUP: _clean_up,
}
_WITHOUT_PRIORITY = frozenset({Step.UNTAP, Step.CLEANUP})
