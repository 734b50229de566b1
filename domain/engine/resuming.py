"""Sets up a position as it stood. Nothing enters by the rules, so nothing is paid, chosen or triggered again."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events import combat, objects
from domain.events.facts import Renumbering, renumbered
from domain.events.inputs import Placement
from domain.events.players import Designated, LifeLost
from domain.events.positions import (
    Condition,
    PositionResumed,
    Resumption,
    renumbered_effect,
)
from domain.events.terms import Entity, ObjectId, ObjectKind, Phase, Step, Zone
from domain.events.turn import DayOrNightBegan, PhaseBegan, StepBegan, TurnBegan
from domain.mechanics.controlling import keep_up_control
from domain.rules.combat.defenders import defending_player
from domain.rules.turn.priority import give_priority
from domain.rules.turn.structure import PHASES, STEPS
from domain.rules.zones.zone_changes import audience

_ORDER = list(Step)


def resume(game: Game, position: Sequence[Placement], resumption: Resumption) -> Procedure[None]:
    state, became = game.state, dict[Entity, ObjectId]()

    def ids(entities: Iterable[Entity]) -> tuple[Entity, ...]:
        return tuple(became.get(entity, entity) for entity in entities)

    game.setting_up = True
    with game:
        created = {_create(game, placed): placed for placed in position}
    with game:
        for id, placed in created.items():
            if placed.zone is Zone.BATTLEFIELD:
                became[id] = _place(game, id, placed)
        conditions = {became.get(id, id): placed.condition for id, placed in created.items()}
        for id, condition in conditions.items():
            _restore(game, id, condition, ids)
        _restore_the_rest(game, resumption, ids)
    _begin_turn(game, resumption)
    with game:
        _restore_this_turn(game, resumption, conditions, ids)
        _restore_combat(game, conditions, ids)
    sick = tuple(id for id, condition in conditions.items() if condition.sick)
    damage = tuple((id, condition.damage) for id, condition in conditions.items() if condition.damage)
    game.setting_up = False
    keep_up_control(game)
    game.emit(PositionResumed(sick, damage, resumption.lands_played, resumption.commanders))
    if not resumption.from_start and resumption.step not in (Step.UNTAP, Step.CLEANUP):
        yield from give_priority(game, state.active)


def _create(game: Game, placed: Placement) -> ObjectId:
    id, condition = game.state.next_id, placed.condition
    owner = placed.seat if condition.owner is None else condition.owner
    zone = Zone.EXILE if placed.zone is Zone.BATTLEFIELD else placed.zone
    if condition.kind is ObjectKind.CARD:
        seen_by = condition.seen_by if zone is Zone.EXILE else audience(game.state, zone, owner)
        game.emit(objects.CardsCreated(owner, zone, id, (placed.card,), seen_by, condition.commander))
    else:
        assert condition.own is not None
        game.emit(objects.ObjectCreated(id, condition.kind, owner, zone, condition.own))
    return id


def _place(game: Game, id: ObjectId, placed: Placement) -> ObjectId:
    new, condition = game.state.next_id, placed.condition
    moved = objects.ObjectMoved(
        id, new, Zone.EXILE, Zone.BATTLEFIELD, placed.seat, objects.Verb.SET_UP, tapped=placed.tapped
    )
    moved = replace(moved, face=placed.face, own=condition.own, sides=condition.sides)
    game.emit(replace(moved, face_down=condition.face_down, bindings=condition.bindings))
    return new


def _restore(game: Game, id: ObjectId, condition: Condition, ids: Renumbering) -> None:
    for kind, amount in condition.counters:
        game.record(objects.CountersAdded(id, kind, amount))  # No chapter of a Saga triggers again.
    for fact in renumbered(condition.facts, ids):
        game.emit(objects.Noted(id, fact))
    if condition.attached_to is not None:
        game.emit(objects.Attached(id, *ids([condition.attached_to])))


def _restore_the_rest(game: Game, resumption: Resumption, ids: Renumbering) -> None:
    for seat, kind, amount in resumption.counters:
        game.record(objects.CountersAdded(seat, kind, amount))
    for seat, title, level in resumption.titles:
        game.emit(Designated(seat, title, level))
    if resumption.night is not None:
        game.emit(DayOrNightBegan(resumption.night))
    for effect in resumption.effects:
        game.emit(objects.EffectBegan(replace(renumbered_effect(effect, ids), id=game.state.next_id)))


def _begin_turn(game: Game, resumption: Resumption) -> None:
    """With only the phases and steps that are left of it."""
    step, beginning = resumption.step, STEPS[Phase.BEGINNING]
    if resumption.first_turn and game.state.is_head_to_head and step is not Step.DRAW:
        beginning = (Step.UNTAP, Step.UPKEEP)  # CR 103.8a
    turn = (beginning, (Step.PRECOMBAT_MAIN,), STEPS[Phase.COMBAT], (Step.POSTCOMBAT_MAIN,), STEPS[Phase.ENDING])
    at = next(at for at, steps in enumerate(turn) if _ORDER.index(step) <= _ORDER.index(steps[-1]))
    game.emit(TurnBegan(1, game.state.active, PHASES))
    for phase in PHASES[:at]:
        game.record(PhaseBegan(phase, ()))  # CR 505.1a counts them.
    game.emit(PhaseBegan(PHASES[at], (step, *(each for each in turn[at] if _ORDER.index(each) > _ORDER.index(step)))))
    if not resumption.from_start:
        game.emit(StepBegan(step))


def _restore_this_turn(
    game: Game, resumption: Resumption, conditions: dict[ObjectId, Condition], ids: Renumbering
) -> None:
    """The cards that ask what has happened this turn read it from the log."""
    for seat, amount in resumption.life_lost:
        game.emit(LifeLost(seat, amount))
    for id, condition in conditions.items():
        for defender in ids(condition.attacked):
            seat = game.state.objects[id].controller
            seat = seat if game.state.is_active(seat) else game.state.active
            game.emit(combat.Attacked(id, seat, defender, defending_player(game.state, defender)))
    if game.state.attackers:
        game.emit(combat.RemovedFromCombat(tuple(dict.fromkeys(game.state.attackers))))


def _restore_combat(game: Game, conditions: dict[ObjectId, Condition], ids: Renumbering) -> None:
    state = game.state
    declared = Step.DECLARE_BLOCKERS not in state.steps
    for id, condition in conditions.items():
        if condition.attacking is not None:
            (defender,) = ids([condition.attacking])
            game.emit(combat.EnteredAttacking(id, defender, defending_player(state, defender)))
            if declared:
                game.emit(combat.BecameBlocked(id) if condition.blocked else combat.WentUnblocked(id))
        for attacker in ids(condition.blocking):
            game.emit(combat.Blocked(id, attacker))
        if condition.struck_first:
            game.emit(combat.StruckFirst((id,)))
