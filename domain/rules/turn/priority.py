"""Priority (CR 117), and when a player who has it is asked."""

from msgspec.structs import replace

from domain.abilities.by_hand import OnArrival, Unread
from domain.abilities.index_keys import ManualMana
from domain.engine.by_hand.assisted import may_act_by_hand, see_to_arrivals
from domain.engine.by_hand.responding import ask_to_accept
from domain.engine.game import Game
from domain.engine.limits import LONG_MOVE
from domain.engine.loops import watch_for_a_loop
from domain.engine.prompts import ChooseAction, Procedure
from domain.engine.reversal import attempt
from domain.engine.shortcuts import loop_of, stack_label
from domain.engine.takebacks import is_checkpoint
from domain.events.base import Event
from domain.events.by_hand import StepTaken
from domain.events.game import Asked, StopsSet
from domain.events.shortcuts import LoopBegan
from domain.events.terms import Purpose, Seat, Step
from domain.events.turn import PhasesSkipped, PriorityGained, PriorityPassed, StepsChanged
from domain.events.values import Stops
from domain.mechanics.monarchy import AwaitsNewMonarch, return_for_new_monarch
from domain.rules.mana.available import mana_abilities
from domain.rules.stack.resolution import resolve_top, stack_triggers
from domain.rules.turn import state_based
from domain.rules.turn.actions import Playable, legal_actions, mana_actions
from domain.rules.turn.leaving import end_game
from domain.state.objects import GameObject, Player
from domain.state.state import State

_DECLARATIONS = (Step.DECLARE_ATTACKERS, Step.DECLARE_BLOCKERS)


_MOST_CHECKS = 500
"""In a row. State-based actions that go on for longer are a loop, as when losing the game is always replaced."""


def settle(game: Game) -> Procedure[bool]:
    """CR 117.5. Says whether anything happened."""
    happened = False
    for _ in range(_MOST_CHECKS):
        if AwaitsNewMonarch in game.index.keys:  # The monarch may have left the game.
            yield from return_for_new_monarch(game)
        if OnArrival in game.index.keys:
            yield from see_to_arrivals(game)
        if game.state.history.by_kind.get(StepTaken):
            yield from ask_to_accept(game)
        if not (yield from state_based.check(game)):
            if not game.state.triggers:
                return happened
            yield from stack_triggers(game)
        happened = True
    end_game(game, (), "104.4b")


def give_priority(game: Game, seat: Seat) -> Procedure[None]:
    """To that player or, if they have left, to the next (CR 800.4j)."""
    yield from settle(game)
    game.emit(PriorityGained(game.state.in_turn_order(seat)[0] if game.state.players[seat].lost else seat))


def pass_priority_around(game: Game, *, resuming: bool = False) -> Procedure[None]:
    """Until all players pass in succession with the stack empty (CR 117.4). A team has priority until each of its
    players has passed since the last action (CR 805.5)."""
    state = game.state
    while (seat := state.priority) is not None:
        if game.offered is None:  # A branch has them already.
            actions = _actions_to_offer(game, seat, insist=resuming or game.recorded >= LONG_MOVE)
            game.offered = None if actions is None else actions + mana_actions(game, seat)
        resuming = False
        if (actions := game.offered) is not None:
            if (asked := state.players[state.decider(seat)]).stops.pass_turn == state.turn:
                game.emit(StopsSet(asked.seat, replace(asked.stops, pass_turn=0, pass_until=None)))
            picks = yield ChooseAction(tuple(play.action for play in actions), seat=seat, purpose=Purpose.PRIORITY)
            game.offered = None
            if picks != ():
                # With no picks at all, a player conceded or a correction was made.
                acted = picks is not None and (yield from attempt(game, seat, actions[picks[0]].take(game)))
                if acted or (yield from settle(game)) or state.players[seat].lost:
                    yield from give_priority(game, seat)
                continue
        game.emit(PriorityPassed(seat, waiting := state.next_to_pass(seat)))
        if waiting is None and state.stack:
            height, before, controller = len(state.stack), len(state.log), state.objects[state.stack[-1]].controller
            yield from resolve_top(game)
            if not state.phase:
                return  # The game was restarted.
            if _was_cut_short(state, before):
                for _ in range(_MOST_CHECKS):  # CR 724.1c, 724.2c
                    if not (yield from state_based.check(game)):
                        break
                return
            yield from give_priority(game, controller if state.is_active(controller) else state.active)
            if len(state.stack) >= height:
                watch_for_a_loop(game)


def _was_cut_short(state: State, since: int) -> bool:
    """An effect has ended the turn or the combat phase, so nobody gets priority."""
    changes: list[Event] = [*state.history.since(PhasesSkipped, since), *state.history.since(StepsChanged, since)]
    return bool(changes) and any(change.rule in ("724.1d", "724.2d") for change in changes)


def _actions_to_offer(game: Game, seat: Seat, *, insist: bool) -> list[Playable] | None:
    """None if the player passes without being asked. Unless they opted in, that depends on public facts alone."""
    state = game.state
    player, stops = state.players[seat], state.stops(seat)
    top = state.objects[state.stack[-1]] if state.stack else None
    if insist or (LoopBegan in state.history.by_kind and (not top or top.controller == seat) and loop_of(state, seat)):
        return legal_actions(game, seat)
    if not (_stops_for(state, player, stops, top) if top else _stops_at_step(state, player, stops)):
        return None
    actions = legal_actions(game, seat)
    if actions or (Unread in game.index.keys and may_act_by_hand(game, seat)):
        return actions
    if stops.pass_when_idle:
        by_hand = ManualMana in game.index.keys and any(not it.node.automatic for it in mana_abilities(game, seat))
        return actions if by_hand else None
    # To sacrifice something for mana is a response too.
    sacrifices = top and any(entry.node.cost.actions for entry in mana_abilities(game, seat))
    return actions if stops.hold_priority or player.hand or sacrifices or _has_hidden_options(game, player) else None


def _stops_for(state: State, player: Player, stops: Stops, top: GameObject) -> bool:
    if _was_acted_on(state, player.seat, top):
        return True
    if stops.yields and stack_label(state, top.id).startswith(stops.yields):
        return False
    return top.controller not in player.team or (stops.hold_priority and stops.pass_turn != state.turn)


def _was_acted_on(state: State, seat: Seat, top: GameObject) -> bool:
    """Whether another player has just done something that left the stack as it was, such as turning a card face up."""
    history = state.history
    gained = history.this_game(PriorityGained)[-1]
    if gained.player == seat or gained.n - top.timestamp < 2:
        return False
    passes = (passed.n for passed in reversed(history.this_game(PriorityPassed)) if passed.n < gained.n)
    last = max(next(passes, 0), top.timestamp)
    return any(is_checkpoint(asked) and asked.n < gained.n for asked in history.since(Asked, last))


def _stops_at_step(state: State, player: Player, stops: Stops) -> bool:
    step = state.step
    wanted = step in (stops.own_turn if state.is_active(player.seat) else stops.other_turns)
    if stops.pass_turn == state.turn:
        sides = {state.active, *(state.objects[id].defending_player for id in state.attackers)}
        fighting = step in _DECLARATIONS and bool(state.attackers) and not sides.isdisjoint(player.team)
        return step is stops.pass_until or (wanted and fighting)
    if step is _DECLARATIONS[0] and not state.attackers and not stops.hold_priority:
        return False
    return wanted or bool(player.pool)


def _has_hidden_options(game: Game, player: Player) -> bool:
    state, seat = game.state, player.seat
    objects = map(state.objects.__getitem__, (*game.index.shut, *state.exile))
    sees_a_top = any(top.player == seat or seat in (top.to or ()) for it in state.players if (top := it.open_top))
    return sees_a_top or any(
        seat in (obj.seen_by or ()) or (obj.controller == seat and (obj.face_down or obj.seen_by is not None))
        for obj in objects
    )
