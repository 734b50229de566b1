"""What a player with priority may do (CR 117.1)."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.casting_abilities import Splice
from domain.abilities.casting_restrictions import ActivationCostChange, CantPlayLands, CastAsThoughFlash, ExtraLands
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Cost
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
from domain.rules.casting.permissions import may_play_land, permissions, playable_faces, use_up
from domain.rules.casting.prospects import prospects
from domain.rules.casting.riders import of_permission
from domain.rules.casting.spells import Casting
from domain.rules.casting.usability import has_sorcery_timing, why_not_activate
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
_PLAY, _LAND = Verb.PLAY, CardType.LAND
_NO_LAND_LEFT = IllegalReason("you have played all the lands that you may this turn", "305.2")
W = TypeVar("W", bound=LandPlay | Casting)


def legal_actions(game: Game, seat: Seat) -> list[Playable]:
    """Everything but mana abilities."""
    at_sorcery_speed = has_sorcery_timing(game.state, seat)
    actions: list[Playable] = []
    may_be_timely = at_sorcery_speed or (CastAsThoughFlash in game.index.keys and game.state.is_active(seat))
    if may_be_timely and not why_not_a_land(game, seat):
        actions += [play for play in land_plays(game, seat) if at_sorcery_speed or play.has_flash(game)]
    open_ = prospects(game, seat, at_sorcery_speed)
    if open_.castings:
        actions += (possible := [casting for casting in open_.castings if casting.reason(game) is None])
        if Splice in game.index.keys:
            actions += [replace(it, splices=True) for it in possible if may_choose_to_splice(it.proposed(game))]
    for entry in open_.abilities:
        if not why_not_activate(game, entry, seat) and (activation := Activation(seat, entry)).reason(game) is None:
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


def why_not_a_land(game: Game, seat: Seat) -> IllegalReason | None:
    """CR 305.2."""
    history = game.state.history
    played = len([move for move in history.this_turn(ObjectMoved) if move.verb is _PLAY and move.controller == seat])
    for resumed in history.this_turn(PositionResumed) if seat == game.state.active else ():
        played += resumed.lands_played
    extra = sum(rule.count.value(ctx) for rule, ctx in game.rules(ExtraLands, seat)) if played else 0
    if played > extra:
        return _NO_LAND_LEFT
    return ban((ctx for rule, ctx in game.rules(CantPlayLands, seat) if not rule.like), "305.1")


def land_plays(game: Game, seat: Seat) -> Iterator[LandPlay]:
    state = game.state
    away = ((id, state.objects[id].fact(MayBeCast, Later.ADVENTURE)) for id in sorted(game.index.noted_in_exile))
    adventurers = (id for id, permission in away if permission and seat in permission.entities)
    ways: dict[tuple[ObjectId, int | None], InForce[MayPlay] | None] = {}
    marked: list[LandPlay] = []
    for id in (*state.players[seat].hand, *adventurers):
        for face in land_faces(game, state.objects[id]):
            ways[id, face] = None
    for obj, face, entry in sorted(permissions(game, seat, spells=False), key=lambda found: not found[2].node.is_plain):
        if face in land_faces(game, obj):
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
    kept = game.index.kept.about_object[card.id]
    faces: list[int | None] | None = kept.get(LandPlay)
    if faces is None:
        faces = kept[LandPlay] = [face for face, printed in playable_faces(game, card) if _LAND in printed.types]
    return faces
