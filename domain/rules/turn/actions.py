"""What a player with priority may do (CR 117.1)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.casting_abilities import AlternativeCost, Splice
from domain.abilities.casting_restrictions import ActivationCostChange, CantPlayLands, CastAsThoughFlash, ExtraLands
from domain.abilities.changes import Change
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Activated, Cost
from domain.abilities.permissions import MayPlay, granting
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason, ban
from domain.engine.index import InForce
from domain.engine.prompts import Action, ActionKind, Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.facts import Later, MayBeCast
from domain.events.objects import ObjectMoved, Verb
from domain.events.positions import PositionResumed
from domain.events.terms import CardType, ObjectId, Purpose, Seat, Zone
from domain.mechanics.splicing import may_choose_to_splice
from domain.rules.casting.activating import Activation
from domain.rules.casting.casting_options import from_exile, permitted_ways, ways_to_cast, with_offered_ways
from domain.rules.casting.permissions import EITHER_FACE, may_play_land, permissions, playable_faces, use_up
from domain.rules.casting.riders import of_permission
from domain.rules.casting.spells import Casting
from domain.rules.casting.usability import has_sorcery_timing, why_not_activate
from domain.rules.continuous.layers import is_beyond_reach
from domain.rules.mana.available import mana_abilities
from domain.rules.mana.payment import mana_bill
from domain.rules.turn.special_actions import special_actions
from domain.rules.zones.entering import Enter
from domain.rules.zones.zone_changes import ZoneChange, move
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
    permission: InForce[MayPlay] | None = None
    """One that playing it uses up."""
    thanks_to: str = ""
    """The name of that permission's source, if more comes of using it."""

    def has_flash(self, game: Game) -> bool:
        """CR 702.8a. What an effect gives a card is not given to its other face."""
        return self.face is None and Keyword.FLASH in game.state.objects[self.card].now.abilities

    @property
    def action(self) -> Action:
        return Action(ActionKind.PLAY_LAND, self.card, self.thanks_to and f"With {self.thanks_to}", face=self.face)

    def take(self, game: Game) -> Procedure[None]:
        enter, riders = Enter(self.seat, face=self.face), of_permission(game, self.permission, self.seat)
        if self.permission:
            use_up(game, self.permission)
            terms = self.permission.node
            enter.tapped, enter.gains = terms.tapped, (granting(terms.gives),) if terms.gives else ()
        yield from move(game, [ZoneChange(self.card, Zone.BATTLEFIELD, Verb.PLAY, enter=enter)])
        for rider in riders:
            yield from rider.follow(game, game.state.object(self.card).became or self.card)


_ONLY_TAPPING = Cost(taps=True)
W = TypeVar("W", bound=LandPlay | Casting)


def legal_actions(game: Game, seat: Seat) -> list[Playable]:
    """Everything but mana abilities."""
    at_sorcery_speed = has_sorcery_timing(game.state, seat)
    granted = MayPlay in game.index.keys or CastAsThoughFlash in game.index.keys
    key = (Casting, seat, at_sorcery_speed, granted and game.state.step)
    if (offered := game.memo.get(key)) is None:
        timely = [casting for casting in castings(game, seat) if at_sorcery_speed or casting.is_instant_speed(game)]
        offered = game.memo[key] = list(dict.fromkeys(timely)) if granted else timely
    may_be_timely = at_sorcery_speed or (CastAsThoughFlash in game.index.keys and game.state.is_active(seat))
    lands = land_plays(game, seat) if may_be_timely and not why_not_a_land(game, seat) else ()
    actions: list[Playable] = [play for play in lands if at_sorcery_speed or play.has_flash(game)] if lands else []
    if offered:
        actions += (possible := [casting for casting in offered if casting.is_possible(game)])
        if Splice in game.index.keys:
            actions += [replace(it, splices=True) for it in possible if may_choose_to_splice(it.proposed(game))]
    for entry in game.index[Activated]:
        if not why_not_activate(game, entry, seat) and (activation := Activation(seat, entry)).is_possible(game):
            actions.append(activation)
    actions += special_actions(game, seat, at_sorcery_speed)
    return actions


def mana_actions(game: Game, seat: Seat) -> list[Playable]:
    priced = ActivationCostChange in game.index.keys
    return [
        Activation(seat, entry)
        for entry in mana_abilities(game, seat)
        if (entry.node.cost == _ONLY_TAPPING and not priced) or mana_bill(game, entry, seat).payable()
    ]


def castings(game: Game, seat: Seat) -> Iterable[Casting]:
    return with_offered_ways(game, _castings(game, seat))


def _castings(game: Game, seat: Seat) -> list[Casting]:
    state = game.state
    found: list[Casting] = []
    permitted = dict.fromkeys(state.players[seat].hand, True)
    for obj in map(state.objects.__getitem__, state.command):
        if obj.commander and obj.owner == seat:
            permitted[obj.id] = True
    for entry in game.index[AlternativeCost]:
        permitted.setdefault(entry.source, False)
    if Change in game.index.keys:  # An effect may give flashback or the like to another face (CR 601.3e).
        for obj in map(state.objects.__getitem__, state.players[seat].graveyard):
            if _has_either_face(game, obj):
                permitted.setdefault(obj.id, False)
    for id, usually in permitted.items():
        found += _remembered_ways(game, seat, state.objects[id], usually)
    for obj, face, entry in permissions(game, seat) if MayPlay in game.index.keys else ():
        found += permitted_ways(game, seat, obj, face, entry) if entry.node.spells else ()
    for obj in map(state.objects.__getitem__, state.exile):
        if obj.facts:
            found += from_exile(game, seat, obj)
    return found


def _remembered_ways(game: Game, seat: Seat, card: GameObject, permitted: bool) -> Sequence[Casting]:
    """They follow from the card's own characteristics, unless an effect may change another face that it has."""
    key = card.id, seat, permitted
    if _has_either_face(game, card) and not is_beyond_reach(game, card):
        return list(ways_to_cast(game, seat, card, permitted=permitted))
    if (known := game.ways.get(key)) is None or known[0] is not card.now:
        known = game.ways[key] = card.now, list(ways_to_cast(game, seat, card, permitted=permitted))
    return known[1]


def _has_either_face(game: Game, obj: GameObject) -> bool:
    return bool(obj.card) and game.state.cards[obj.card].layout in EITHER_FACE


def why_not_a_land(game: Game, seat: Seat) -> IllegalReason | None:
    """CR 305.2."""
    played = sum(move.verb is Verb.PLAY and move.controller == seat for move in game.state.this_turn(ObjectMoved))
    played += sum(each.lands_played for each in game.state.this_turn(PositionResumed) if seat == game.state.active)
    extra = sum(rule.count.value(ctx) for rule, ctx in game.rules(ExtraLands, seat))
    if played > extra:
        return IllegalReason("you have played all the lands that you may this turn", "305.2")
    return ban((ctx for rule, ctx in game.rules(CantPlayLands, seat) if not rule.like), "305.1")


def land_plays(game: Game, seat: Seat) -> Iterator[LandPlay]:
    state = game.state
    away = ((id, state.objects[id].fact(MayBeCast, Later.ADVENTURE)) for id in state.exile)
    adventurers = (id for id, permission in away if permission and seat in permission.entities)
    ways: dict[tuple[ObjectId, int | None], InForce[MayPlay] | None] = {}
    marked: list[LandPlay] = []
    for id in (*state.players[seat].hand, *adventurers):
        ways |= dict.fromkeys((id, face) for face in land_faces(game, state.objects[id]))
    for obj, face, entry in sorted(permissions(game, seat), key=lambda found: not found[2].node.is_plain):
        if entry.node.lands and face in land_faces(game, obj):
            if entry.node.marks_lands:
                marked.append(LandPlay(seat, obj.id, face, entry, state.object(entry.source).now.name))
            else:
                ways.setdefault((obj.id, face), entry)
    plays = [*(LandPlay(seat, id, face, entry) for (id, face), entry in ways.items()), *marked]
    return (play for play in plays if may_play_land(game, seat, state.objects[play.card], play.face))


def land_plays_during_resolution(game: Game, seat: Seat, card: GameObject) -> list[LandPlay]:
    """Only in the player's turn, and if they have a land play left (CR 305.2b, 305.3)."""
    may = game.state.is_active(seat) and not why_not_a_land(game, seat)
    faces = land_faces(game, card) if may else []
    return [LandPlay(seat, card.id, face) for face in faces if may_play_land(game, seat, card, face)]


def choose_way(game: Game, ways: Sequence[W]) -> Procedure[W]:
    """To play one card."""
    first, card = ways[0], game.state.object(ways[0].card)
    labels = [
        f"{way.printed.name}: {way.action.text}".removesuffix(": ")
        if isinstance(way, Casting)
        else dict(playable_faces(game, card))[way.face].name
        for way in ways
    ]
    text = "Cast it how?" if all(isinstance(way, Casting) for way in ways) else "Play it how?"
    return ways[
        (yield from choose_option(game, first.seat, labels, text, first.card, Purpose.WAY_TO_CAST, depends_on=PUBLIC))
    ]


def land_faces(game: Game, card: GameObject) -> list[int | None]:
    return [face for face, printed in playable_faces(game, card) if CardType.LAND in printed.types]
