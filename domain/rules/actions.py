"""What a player with priority may do (CR 117.1)."""

from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct

from domain.abilities.kinds import Activated, AlternativeCost
from domain.abilities.restrictions import ExtraLands, MayPlay
from domain.events.objects import ObjectMoved, Verb
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.rules.activating import Activation
from domain.rules.casting import Casting
from domain.rules.entering import Enter
from domain.rules.game import Game
from domain.rules.payment import mana_bill
from domain.rules.prompts import Action, ActionKind, Procedure
from domain.rules.special_actions import special_actions
from domain.rules.supplies import mana_abilities
from domain.rules.usability import has_sorcery_timing, may_activate
from domain.rules.ways import from_exile, playable_faces, ways_to_cast, without_paying
from domain.rules.zones import Move, move


class Playable(Protocol):
    @property
    def action(self) -> Action: ...

    def take(self, game: Game) -> Procedure[None]: ...


class LandPlay(Struct, frozen=True):
    """CR 305.1."""

    seat: Seat
    card: ObjectId
    face: int | None

    @property
    def action(self) -> Action:
        return Action(ActionKind.PLAY_LAND, self.card, face=self.face)

    def take(self, game: Game) -> Procedure[None]:
        yield from move(game, [Move(self.card, Zone.BATTLEFIELD, Verb.PLAY, enter=Enter(self.seat, face=self.face))])


def legal_actions(game: Game, seat: Seat) -> list[Playable]:
    """Everything but mana abilities."""
    at_sorcery_speed = has_sorcery_timing(game.state, seat)
    key = (Casting, seat, at_sorcery_speed)
    if (offered := game.memo.get(key)) is None:
        offered = game.memo[key] = [c for c in _castings(game, seat) if at_sorcery_speed or c.is_instant_speed(game)]
    actions: list[Playable] = [*_land_plays(game, seat)] if at_sorcery_speed and _has_land_drop(game, seat) else []
    actions += [casting for casting in offered if casting.is_possible(game)]
    for entry in game.index[Activated]:
        if may_activate(game, entry, seat) and (activation := Activation(seat, entry)).is_possible(game):
            actions.append(activation)
    actions += special_actions(game, seat, at_sorcery_speed)
    return actions


def mana_actions(game: Game, seat: Seat) -> list[Playable]:
    return [Activation(seat, entry) for entry in mana_abilities(game, seat) if mana_bill(game, entry).payable()]


def _permissions(game: Game, seat: Seat) -> Iterator[tuple[ObjectId, MayPlay]]:
    for entry in game.index[MayPlay]:
        if (ctx := entry.context(game)).controller == seat:
            fixed = entry.fixed()
            for id in entry.holder.subject.select(ctx) if fixed is None else fixed:
                if id in game.state.objects and entry.covers(id, ctx):
                    yield id, entry.node


def _castings(game: Game, seat: Seat) -> Iterator[Casting]:
    state = game.state
    commanders = (id for id in state.command if state.objects[id].commander and state.objects[id].owner == seat)
    permitted = dict.fromkeys((*state.players[seat].hand, *commanders), True)
    free: dict[ObjectId, None] = {}
    for id, permission in _permissions(game, seat):
        if permission.spells and permission.free:
            free[id] = None
        elif permission.spells:
            permitted[id] = True
    for entry in game.index[AlternativeCost]:
        permitted.setdefault(entry.source, False)
    for id, usually in permitted.items():
        yield from ways_to_cast(game, seat, state.objects[id], permitted=usually)
    for id in free:
        yield from without_paying(ways_to_cast(game, seat, state.objects[id], permitted=True))
    for obj in map(state.objects.__getitem__, state.exile):
        if obj.notes:
            yield from from_exile(game, seat, obj)


def _has_land_drop(game: Game, seat: Seat) -> bool:
    """CR 305.2."""
    played = sum(move.verb is Verb.PLAY and move.controller == seat for move in game.state.this_turn(ObjectMoved))
    return played < 1 + sum(rule.count.value(ctx) for rule, ctx in game.rules(ExtraLands, seat))


def _land_plays(game: Game, seat: Seat) -> Iterator[LandPlay]:
    elsewhere = (id for id, permission in _permissions(game, seat) if permission.lands)
    adventurers = (
        id for id in game.state.exile if (note := game.state.objects[id].note("adventure")) and seat in note.entities
    )
    for id in dict.fromkeys((*game.state.players[seat].hand, *elsewhere, *adventurers)):
        for face, printed in playable_faces(game, game.state.objects[id]):
            if CardType.LAND in printed.types:
                yield LandPlay(seat, id, face)
