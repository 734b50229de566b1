"""The structure of a turn (CR 500-514). What is left of it is data in the state, which effects can extend."""

from collections.abc import Callable
from itertools import islice

from domain.abilities.restrictions import (
    DoesntUntap,
    KeepsDamage,
    MaximumHandSize,
    NoMaximumHandSize,
    ReturnsAsYouUntap,
    Skips,
    UntapsAtMost,
    UntapsWithOthers,
)
from domain.abilities.scripts import Outlasting
from domain.engine.choices import choose_entities
from domain.engine.game import Game
from domain.engine.index import InForce, Stepwise
from domain.engine.prompts import Procedure
from domain.engine.proposals import perform
from domain.engine.secrecy import PUBLIC
from domain.events.combat import DamageRemoved, RemovedFromCombat
from domain.events.objects import CountersAdded, EffectBegan, EffectEnded, Verb
from domain.events.terms import ObjectId, Phase, Seat, Step, Zone
from domain.events.turn import PhaseBegan, PhasesAdded, PhasesSkipped, StepBegan, StepsChanged, TurnBegan, TurnSkipped
from domain.events.values import Expiry, LastingEffect
from domain.mechanics.controlling import control_new_turn, keep_up_control
from domain.mechanics.game_designations import check_day_and_night
from domain.mechanics.phasing import phase_in_and_out
from domain.mechanics.progress import Chapter
from domain.rules.combat import combat_damage
from domain.rules.combat.attacking import declare_attackers
from domain.rules.combat.blocking import declare_blockers
from domain.rules.continuous.recomputing import refresh
from domain.rules.counters import AddCounters
from domain.rules.mana.losing import empty_pool
from domain.rules.permanents import Untap
from domain.rules.replaceable import BeginningDrawStep, BeginningTurn, what_is_left
from domain.rules.turn.changes import DrawsWithOthers, PhasesToCome, UntapsOneType, add_phases_to_come, of_chosen_types
from domain.rules.turn.priority import give_priority, pass_priority_around, settle
from domain.rules.zones.zone_changes import ZoneChange, draw, move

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
_SKIPPABLE = (Phase.COMBAT, Phase.MAIN)
HAND_SIZE = 7


def take_turns(game: Game) -> Procedure[None]:
    """From the start of the first turn, or from a checkpoint, until the game ends."""
    state = game.state
    yield from pass_priority_around(game, resuming=True)
    while True:
        for player in state.players:
            if player.pool:
                yield from empty_pool(game, player)
        if ending := _AS_IT_ENDS.get(state.step):
            ending(game)
        step = yield from _next_step(game)
        if (expiry := _ENDING_AS_IT_BEGINS.get(step)) and state.effects:
            _end_for_active_player(game, expiry)
        if state.effects and step is Step.END:
            _expire(game, lambda effect: effect.expiry is Expiry.NEXT_END_STEP, "500.4")
        began = game.emit(StepBegan(step))
        if Outlasting in game.index.keys:
            game.end_expired()
        if Stepwise in game.index.keys:
            game.memo.clear()
            refresh(game, game.index.owners(Stepwise))
        if action := TURN_BASED_ACTIONS.get(step):
            with game.because(began):
                yield from action(game)
        if step not in _WITHOUT_PRIORITY:
            yield from give_priority(game, state.active)
        yield from pass_priority_around(game)


def _next_step(game: Game) -> Procedure[Step]:
    """Begins turns and phases, and skips what is to be skipped, until a step is about to begin."""
    state = game.state
    while True:
        if not state.steps and state.phases:
            _begin_phase(game)
        elif not state.steps:
            yield from _begin_turn(game)
        elif (Skips in game.index.keys and _skips(game, state.active, state.steps[0])) or (
            BeginningDrawStep in game.index.keys
            and state.steps[0] is Step.DRAW
            and (yield from _is_replaced(game, BeginningDrawStep, state.active))
        ):
            game.emit(StepsChanged(state.steps[1:], rule="614.10"))
        else:
            return state.steps[0]


def _begin_turn(game: Game) -> Procedure[None]:
    state = game.state
    extra = [seat for seat in state.extra_turns if not state.players[seat].lost]
    after = state.round_from(state.last_regular)[len(state.active_team)].seat if state.turn else state.active
    player = extra[-1] if extra else state.in_turn_order(after)[0]
    skipped = (extra and _skips(game, player, "extra turn")) or _skips(game, player, "turn")
    if skipped or (yield from _is_replaced(game, BeginningTurn, player)) or state.players[player].lost:
        game.emit(TurnSkipped(player, bool(extra), rule="614.10"))
        return
    seats = [other.seat for other in state.round_from(after)]
    passed_over = [] if extra else seats[: seats.index(player)]  # CR 800.4m
    begun = (*state.team(player), *passed_over)
    _expire(game, lambda e: e.expiry is Expiry.YOUR_NEXT_TURN and e.controller in begun, "611.2a")
    _expire(game, lambda e: e.expiry is Expiry.END_OF_YOUR_NEXT_TURN and e.controller in passed_over, "800.4m")
    game.emit(TurnBegan(state.turn + 1, player, PHASES, bool(extra)))
    control_new_turn(game)


def _is_replaced(game: Game, beginning: type[BeginningTurn | BeginningDrawStep], seat: Seat) -> Procedure[bool]:
    """For anybody on that player's team (CR 805.8)."""
    for member in game.state.team(seat):
        if not (yield from what_is_left(game, beginning(member))):
            return True
    return False


def _skips(game: Game, seat: Seat, what: str) -> bool:
    """CR 614.10. An effect that skips only the next one is used up. A team skips what one of its players would, and
    only once if a single effect tells several of them to (CR 805.8)."""
    if Skips not in game.index.keys:
        return False
    firsts: list[InForce[Skips]] = []
    for member in game.state.team(seat):
        entries = (entry for entry in game.index[Skips] if entry.node.what == what)
        firsts += islice((entry for entry in entries if entry.covers(member, entry.context(game))), 1)
    alike = (each for each in firsts if (each.source, each.line) == (firsts[0].source, firsts[0].line))
    for effect in dict.fromkeys(entry.owner for entry in alike if entry.node.once):
        game.emit(EffectEnded(effect, rule="614.10a"))
    return bool(firsts)


def _begin_phase(game: Game) -> None:
    state = game.state
    phase, added_by = state.phases[0]
    if phase in _SKIPPABLE and _skips(game, state.active, phase):
        game.emit(PhasesSkipped((0,), rule="614.10"))
        return
    if added_by and isinstance(added := state.log[added_by - 1], PhasesAdded) and added.only:
        steps: tuple[Step, ...] = (added.only,)
    elif phase is Phase.MAIN:
        later = any(began.phase is Phase.MAIN for began in state.this_turn(PhaseBegan))  # CR 505.1a
        steps = (Step.POSTCOMBAT_MAIN if later else Step.PRECOMBAT_MAIN,)
    elif phase is Phase.BEGINNING and len(state.history.since_start(TurnBegan)) == 1 and state.is_head_to_head:
        steps = (Step.UNTAP, Step.UPKEEP)  # CR 103.8a-b
    else:
        steps = STEPS[phase]
    game.emit(PhaseBegan(phase, steps))
    if PhasesToCome in game.index.keys and phase is Phase.MAIN:
        add_phases_to_come(game)
    keep_up_control(game)


def _end_upkeep(game: Game) -> None:
    _expire(game, lambda effect: _ends_with_upkeep(game, effect), "500.5")


def _end_combat(game: Game) -> None:
    if fighting := game.state.attackers + game.state.blockers:
        game.emit(RemovedFromCombat(tuple(fighting), rule="511.3"))
    _expire(game, lambda effect: effect.expiry is Expiry.END_OF_COMBAT, "511.2")


_AS_IT_ENDS: dict[Step | None, Callable[[Game], None]] = {
    Step.UPKEEP: _end_upkeep,
    Step.DECLARE_BLOCKERS: combat_damage.plan_first_strike,
    Step.END_COMBAT: _end_combat,
}


def _ends_with_upkeep(game: Game, effect: LastingEffect) -> bool:
    state = game.state
    if effect.expiry is not Expiry.END_OF_YOUR_NEXT_UPKEEP or not state.is_active(effect.controller):
        return False
    in_this_one = state.history.since(EffectBegan, state.history.this_game(StepBegan)[-1].n)
    return all(began.effect.id != effect.id for began in in_this_one)


def _end_for_active_player(game: Game, expiry: Expiry) -> None:
    """CR 500.4."""
    _expire(game, lambda effect: effect.expiry is expiry and game.state.is_active(effect.controller), "500.4")


_ENDING_AS_IT_BEGINS = {Step.UPKEEP: Expiry.YOUR_NEXT_UPKEEP, Step.END: Expiry.YOUR_NEXT_END_STEP}


def _expire(game: Game, ends: Callable[[LastingEffect], bool], rule: str) -> None:
    if game.state.effects:
        with game:
            for effect in list(game.state.effects.values()):
                if ends(effect):
                    game.emit(EffectEnded(effect.id, rule=rule))


def _untap(game: Game) -> Procedure[None]:
    """CR 502."""
    state = game.state
    phase_in_and_out(game)
    check_day_and_night(game)
    team = state.active_team
    mine = [obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller in team]
    held = DoesntUntap in game.index.keys
    due = [obj.id for obj in mine if obj.tapped and not (held and _stays_tapped(game, obj.id))]
    if UntapsOneType in game.index.keys:
        due = yield from of_chosen_types(game, due)
    limits = [(seat, *each) for seat in team for each in game.rules(UntapsAtMost, seat)]
    for seat, limit, ctx in limits:  # CR 502.3
        limited = [id for id in due if state.object(id).controller == seat and limit.what.includes(id, ctx)]
        text = f"Choose {limit.count} to untap."
        chosen = yield from choose_entities(
            game, seat, limited, limit.count, limit.count, text, harmful=False, depends_on=PUBLIC
        )
        due = [id for id in due if id in chosen or id not in limited]
    for id in state.battlefield if UntapsWithOthers in game.index.keys else ():
        due += [id] * any((ctx.controller,) != team for _, ctx in game.rules(UntapsWithOthers, id))
    untapping = list(map(Untap, dict.fromkeys(due)))
    if ReturnsAsYouUntap in game.index.keys:
        returning = [ZoneChange(id, Zone.HAND) for id in state.battlefield if game.ruled(ReturnsAsYouUntap, id)]
        yield from move(game, [*untapping, *returning])
    else:
        yield from perform(game, untapping)
    passed = {*team, *(obj.id for obj in mine)}
    _expire(game, lambda e: e.expiry is Expiry.NEXT_UNTAP and not passed.isdisjoint(e.affected), "611.2a")
    _expire(game, lambda e: e.expiry is Expiry.YOUR_NEXT_UNTAP and e.controller in team, "611.2a")


def _stays_tapped(game: Game, id: ObjectId) -> bool:
    """An effect for the next untap step is on that permanent, or on the player whose step it is."""
    for entry in game.index.about(DoesntUntap, (id,)):
        effect = entry.effect
        if effect and effect.expiry is Expiry.NEXT_UNTAP and game.state.objects[id].controller not in effect.affected:
            if id in effect.affected:
                return True
        elif entry.covers(id, entry.context(game)):
            return True
    return False


def _draw(game: Game) -> Procedure[None]:
    for seat in game.state.active_team:  # CR 805.4b
        yield from draw(game, seat, rule="504.1")
    for seat in game.state.opponents(game.state.active) if DrawsWithOthers in game.index.keys else ():
        for _ in list(game.rules(DrawsWithOthers, seat)):
            yield from draw(game, seat, rule="504.1")


def _advance_sagas(game: Game) -> Procedure[None]:
    """CR 714.3c."""
    if CountersAdded not in game.index.keys:
        return
    sagas = dict.fromkeys(entry.source for entry in game.index[CountersAdded] if isinstance(entry.node, Chapter))
    mine = (id for id in sagas if game.state.is_active(game.state.objects[id].controller))
    yield from perform(game, [AddCounters(id, "lore", 1, by_effect=False, rule="714.3c") for id in mine])


def _clean_up(game: Game) -> Procedure[None]:
    """CR 514."""
    state = game.state
    for seat in state.active_team:
        yield from _discard_to_hand_size(game, seat)
    with game:
        permanents = (*map(state.objects.__getitem__, state.battlefield), *map(state.object, state.phased_out))
        marked = [obj.id for obj in permanents if obj.damage]
        if damaged := tuple(id for id in marked if id in state.phased_out or not game.ruled(KeepsDamage, id)):
            game.emit(DamageRemoved(damaged, rule="514.2"))
        _expire(game, lambda effect: _ends_with_turn(game, effect), "514.2")
    if (yield from settle(game)):
        game.emit(StepsChanged((Step.CLEANUP,), rule="514.3a"))
        yield from give_priority(game, state.active)


def _ends_with_turn(game: Game, effect: LastingEffect) -> bool:
    state = game.state
    if effect.expiry is Expiry.END_OF_YOUR_NEXT_TURN:
        return state.is_active(effect.controller) and effect.turn < state.turn
    pointless = bool(effect.affected) and not any(state.exists(id) or id in state.phased_out for id in effect.affected)
    return effect.expiry is Expiry.END_OF_TURN or pointless


def _maximum_hand_size(game: Game, seat: Seat) -> int | None:
    """CR 613.11: the effects on it apply in timestamp order."""
    state = game.state
    if MaximumHandSize not in game.index.keys and NoMaximumHandSize not in game.index.keys:
        return HAND_SIZE
    entries = [*game.index.about(MaximumHandSize, (seat,)), *game.index.about(NoMaximumHandSize, (seat,))]
    entries.sort(key=lambda e: state.effect_timestamps[e.owner] if e.effect else state.object(e.source).timestamp)
    size: int | None = HAND_SIZE
    for entry in entries:
        if not entry.covers(seat, ctx := entry.context(game)):
            continue
        if isinstance(rule := entry.node, NoMaximumHandSize):
            size = None
        elif not rule.relative:
            size = max(0, rule.size.value(ctx))
        elif size is not None:
            size = max(0, size + rule.size.value(ctx))
    return size


def _discard_to_hand_size(game: Game, seat: Seat) -> Procedure[None]:
    hand, size = game.state.players[seat].hand, _maximum_hand_size(game, seat)
    if size is not None and (excess := len(hand) - size) > 0:
        cards = yield from choose_entities(
            game, seat, hand[:], excess, excess, f"Discard to {size} cards.", harmful=True, depends_on=PUBLIC
        )
        yield from move(game, [ZoneChange(card, Zone.GRAVEYARD, Verb.DISCARD, rule="514.1") for card in cards])


TURN_BASED_ACTIONS: dict[Step, Callable[[Game], Procedure[None]]] = {
    Step.UNTAP: _untap,
    Step.DRAW: _draw,
    Step.PRECOMBAT_MAIN: _advance_sagas,
    Step.DECLARE_ATTACKERS: declare_attackers,
    Step.DECLARE_BLOCKERS: declare_blockers,
    Step.FIRST_STRIKE_DAMAGE: combat_damage.strike,
    Step.COMBAT_DAMAGE: combat_damage.strike,
    Step.CLEANUP: _clean_up,
}
_WITHOUT_PRIORITY = frozenset({Step.UNTAP, Step.CLEANUP})
