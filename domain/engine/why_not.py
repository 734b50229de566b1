"""Gathers the reasons against what a player might want to do with one object. The checks are those of play itself."""

from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from domain.abilities.amounts import Occurrences
from domain.abilities.index_keys import ManaSource
from domain.abilities.kinds import Activated
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason
from domain.engine.takebacks import is_checkpoint
from domain.events.base import Event
from domain.events.terms import CardType, Entity, ObjectId, Seat, Zone
from domain.rules.casting.activating import Activation
from domain.rules.casting.prospects import castings
from domain.rules.casting.usability import NOT_AT_SORCERY_SPEED, has_sorcery_timing, why_not_activate
from domain.rules.combat.attacking import attack_prompt, why_not_attack, why_not_attacker
from domain.rules.combat.blocking import block_prompt, why_not_blocker
from domain.rules.combat.defenders import attackers_against, defenders
from domain.rules.combat.evasion import why_not_block
from domain.rules.turn.actions import land_plays, why_not_a_land
from domain.state.objects import GameObject

_NO_PRIORITY = IllegalReason("you do not have priority", "117.1")


class Attempt(StrEnum):
    CAST = "cast"
    PLAY = "play"
    ACTIVATE = "activate"
    ATTACK = "attack"
    BLOCK = "block"


class Obstacle(Struct, frozen=True):
    attempt: Attempt
    reason: IllegalReason
    what: str = ""
    """The ability, or the way to cast it."""
    foe: Entity | None = None
    """Whom it cannot attack or block, unless that is everybody."""


def obstacles(game: Game, seat: Seat, id: ObjectId) -> list[Obstacle]:
    """For an object that the player may look at."""
    obj, found = game.state.objects[id], list[Obstacle]()
    if obj.card and obj.zone not in (Zone.BATTLEFIELD, Zone.STACK):
        found += _to_playing(game, seat, obj)
    for entry in (*game.index.of(id, Activated), *game.index.of(id, ManaSource)):
        reason = why_not_activate(game, entry, seat) or Activation(seat, entry).reason(game)
        if reason := reason or _waiting(game, seat):
            found.append(Obstacle(Attempt.ACTIVATE, reason, entry.node.keyword or entry.node.text))
    if obj.zone is Zone.BATTLEFIELD and obj.is_creature and obj.controller == seat:
        found += _to_attacking(game, obj) if game.state.is_active(seat) else _to_blocking(game, obj)
    return found


def _waiting(game: Game, seat: Seat) -> IllegalReason | None:
    return None if game.state.priority == seat and is_checkpoint(game.state.waiting) else _NO_PRIORITY


def _to_playing(game: Game, seat: Seat, card: GameObject) -> Iterator[Obstacle]:
    late = None if has_sorcery_timing(game.state, seat) else NOT_AT_SORCERY_SPEED
    ways = [casting for casting in castings(game, seat) if casting.card == card.id]
    as_land = [play for play in land_plays(game, seat) if play.card == card.id]
    in_time = game.state.is_active(seat) and any(play.has_flash(game) for play in as_land)
    if as_land and (reason := why_not_a_land(game, seat) or (None if in_time else late) or _waiting(game, seat)):
        yield Obstacle(Attempt.PLAY, reason)
    for way in ways:
        reasons = [way.reason(game), None if way.is_instant_speed(game) else late]
        what = way.action.text or ("" if way.printed.name == card.own.name else way.printed.name)
        for reason in filter(None, reasons if any(reasons) else [_waiting(game, seat)]):
            yield Obstacle(Attempt.CAST, reason, what)
    if not ways and not as_land:
        attempt = Attempt.PLAY if CardType.LAND in card.now.types else Attempt.CAST
        yield Obstacle(attempt, IllegalReason(f"nothing lets you {attempt} it from where it is", "601.3"))


def _to_attacking(game: Game, creature: GameObject) -> list[Obstacle]:
    if creature.attacking is not None:
        return []
    if reason := why_not_attacker(game, creature):
        return [Obstacle(Attempt.ATTACK, reason)]
    foes = {foe: why_not_attack(game, creature, foe) for foe in defenders(game.state, creature.controller)}
    offered = any(each.creature == creature.id for each in attack_prompt(game, creature.controller).combatants)
    return _by_foe(Attempt.ATTACK, foes, None if offered else IllegalReason("it cannot attack alone", "506.5"))


def _to_blocking(game: Game, creature: GameObject) -> list[Obstacle]:
    state, seat = game.state, creature.controller
    if reason := why_not_blocker(game, creature):
        return [Obstacle(Attempt.BLOCK, reason)]
    attackers = attackers_against(state, seat)
    offered = {
        id for each in block_prompt(game, seat).combatants if each.creature == creature.id for id in each.candidates
    }
    too_few = IllegalReason("that takes more blockers than you have for it", "509.1b")
    foes = {
        attacker.id: why_not_block(game, creature, attacker) or (None if attacker.id in offered else too_few)
        for attacker in attackers
    }
    return _by_foe(Attempt.BLOCK, foes, None)


def _by_foe(
    attempt: Attempt, foes: dict[Entity, IllegalReason | None], otherwise: IllegalReason | None
) -> list[Obstacle]:
    found = [Obstacle(attempt, reason, foe=foe) for foe, reason in foes.items() if reason]
    return [*found, Obstacle(attempt, otherwise)] if otherwise and len(found) < len(foes) else found


def grounds(game: Game, reason: IllegalReason, seat: Seat) -> list[Event]:
    """What the ability that forbids it counts of the past, for that player."""
    if reason.by is None or not reason.by.text:
        return []
    ctx = reason.by.by(seat)
    ctx.counted = ()
    for _, ability in game.reader.abilities((ctx.text,)).lines:
        for node in ability.walk():
            if isinstance(node, Occurrences):
                node.value(ctx)
    return [game.state.log[number - 1] for number in sorted(set[int](ctx.counted))]
