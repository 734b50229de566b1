"""What a player with priority may do (CR 117.1)."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.kinds import Activated, AlternativeCost
from domain.abilities.mana_cost import printed_value, totalled
from domain.abilities.restrictions import CantPlayLands, CastAsThoughFlash, ExtraLands, MayPlay
from domain.events.objects import ObjectMoved, Verb
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.events.values import Characteristics, Note
from domain.rules.activating import Activation
from domain.rules.casting import PERMITTED, Casting
from domain.rules.entering import Enter
from domain.rules.game import Game
from domain.rules.index import InForce
from domain.rules.layers import within_reach
from domain.rules.payment import MOST_X, mana_bill
from domain.rules.prompts import Action, ActionKind, Procedure
from domain.rules.special_actions import special_actions
from domain.rules.supplies import mana_abilities
from domain.rules.usability import has_sorcery_timing, may_activate
from domain.rules.ways import from_exile, playable_faces, usual_ways, ways_to_cast, without_paying
from domain.rules.zones import Move, move
from domain.state.objects import GameObject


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
    granted = MayPlay in game.index.keys or CastAsThoughFlash in game.index.keys
    key = (Casting, seat, at_sorcery_speed, granted and game.state.step)
    if (offered := game.memo.get(key)) is None:
        timely = [casting for casting in _castings(game, seat) if at_sorcery_speed or casting.is_instant_speed(game)]
        offered = game.memo[key] = list(dict.fromkeys(timely)) if granted else timely
    actions: list[Playable] = [*_land_plays(game, seat)] if at_sorcery_speed and _has_land_drop(game, seat) else []
    actions += [casting for casting in offered if casting.is_possible(game)]
    for entry in game.index[Activated]:
        if may_activate(game, entry, seat) and (activation := Activation(seat, entry)).is_possible(game):
            actions.append(activation)
    actions += special_actions(game, seat, at_sorcery_speed)
    return actions


def mana_actions(game: Game, seat: Seat) -> list[Playable]:
    return [Activation(seat, entry) for entry in mana_abilities(game, seat) if mana_bill(game, entry).payable()]


def _permissions(game: Game, seat: Seat) -> Iterator[tuple[GameObject, int | None, InForce[MayPlay]]]:
    """The cards that effects let the player play, face by face: only the face being played is judged (CR 601.3e)."""
    state = game.state
    for entry in game.index[MayPlay]:
        if (ctx := entry.context(game)).controller != seat:
            continue
        if entry.node.once_a_turn and Note(PERMITTED, number=state.turn) in ctx.this.notes:
            continue
        for obj in filter(None, map(state.objects.get, within_reach(game, entry))):
            for face, printed in playable_faces(game, obj):
                if _permits(game, entry, obj, printed):
                    yield obj, face, entry


def _permits(game: Game, entry: InForce[MayPlay], obj: GameObject, printed: Characteristics) -> bool:
    state = game.state if printed == obj.own else game.supposing(replace(obj, own=printed, now=printed))
    return entry.covers(obj.id, entry.context(game, state))


def _most_x(game: Game, entry: InForce[MayPlay], obj: GameObject, printed: Characteristics) -> int | None:
    """The greatest X with which the spell still fits the permission. None is any."""

    def is_refused(x: int) -> bool:
        return not _permits(
            game, entry, obj, replace(printed, mana_value=printed_value(totalled(printed.mana_cost, x)))
        )

    if "{X}" not in printed.mana_cost or not is_refused(MOST_X):
        return None
    return bisect_left(range(MOST_X), True, key=is_refused) - 1


def _castings(game: Game, seat: Seat) -> Iterator[Casting]:
    state = game.state
    commanders = (id for id in state.command if state.objects[id].commander and state.objects[id].owner == seat)
    permitted = dict.fromkeys((*state.players[seat].hand, *commanders), True)
    for entry in game.index[AlternativeCost]:
        permitted.setdefault(entry.source, False)
    for id, usually in permitted.items():
        yield from ways_to_cast(game, seat, state.objects[id], permitted=usually)
    for obj, face, entry in _permissions(game, seat):
        ways = [
            replace(way, most_x=_most_x(game, entry, obj, way.printed))
            for way in usual_ways(game, seat, obj)
            if way.face == face and _permits(game, entry, obj, way.printed)
        ]
        if entry.node.once_a_turn:
            ways = [replace(way, uses_up=entry.source, thanks_to=state.object(entry.source).now.name) for way in ways]
        yield from () if not entry.node.spells else without_paying(ways) if entry.node.free else ways
    for obj in map(state.objects.__getitem__, state.exile):
        if obj.notes:
            yield from from_exile(game, seat, obj)


def _has_land_drop(game: Game, seat: Seat) -> bool:
    """CR 305.2."""
    played = sum(move.verb is Verb.PLAY and move.controller == seat for move in game.state.this_turn(ObjectMoved))
    extra = sum(rule.count.value(ctx) for rule, ctx in game.rules(ExtraLands, seat))
    return played <= extra and not game.ruled(CantPlayLands, seat)


def _land_plays(game: Game, seat: Seat) -> Iterator[LandPlay]:
    state = game.state
    adventurers = (id for id in state.exile if (note := state.objects[id].note("adventure")) and seat in note.entities)
    elsewhere = [(obj.id, face) for obj, face, entry in _permissions(game, seat) if entry.node.lands]
    anyhow = dict.fromkeys((*state.players[seat].hand, *adventurers), True)
    for id, any_face in ({id: False for id, _ in elsewhere} | anyhow).items():
        for face, printed in playable_faces(game, state.objects[id]):
            if CardType.LAND in printed.types and (any_face or (id, face) in elsewhere):
                yield LandPlay(seat, id, face)
