"""Playing cards by another effect's permission (CR 601.3), and what comes of a spell cast with certain mana."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.casting_restrictions import CantPlayLands
from domain.abilities.context import Context
from domain.abilities.copied_abilities import is_used_up
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AllOf, OwnedBy
from domain.abilities.groups import Among
from domain.abilities.keywords import Keyword
from domain.abilities.mana_cost import printed_value, totalled
from domain.abilities.node import Selector
from domain.abilities.permissions import MayPlay
from domain.abilities.selectors import Union
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.events.facts import PermissionUsed
from domain.events.objects import EffectEnded, EffectUsed, Noted
from domain.events.terms import CardType, Entity, Seat, Zone
from domain.events.values import Characteristics
from domain.rules.casting.values_of_x import ANY_X, trimmed, weighs_mana_value
from domain.rules.continuous.layers import compute
from domain.rules.continuous.reach import within_reach
from domain.state.objects import GameObject
from domain.state.state import EITHER_FACE


def as_face(game: Game, obj: GameObject, printed: Characteristics) -> GameObject:
    """The card as if it were only that face, under the effects that would then apply to it (CR 601.3e)."""
    if printed == obj.own:
        return obj
    supposed = replace(obj, own=printed, now=printed)
    return compute(game, [supposed]).get(obj.id, supposed)


def forms(game: Game, face: Characteristics) -> Iterable[Characteristics]:
    """A spell may be something else than its face, as a morph is."""
    ways = game.reader.abilities(face.abilities).of(AlternativeCost)
    return dict.fromkeys((face, *(way.form(face) for way in ways))) if ways else (face,)


def permissions(
    game: Game, seat: Seat, *, lands: bool = True, spells: bool = True
) -> Iterator[tuple[GameObject, int | None, InForce[MayPlay]]]:
    """The cards that effects let the player play, face by face. Effects for only lands, or spells, can be left out."""
    state = game.state
    for entry in game.index[MayPlay]:
        if not ((lands and entry.node.lands) or (spells and entry.node.spells)):
            continue
        ctx, who, only_if = entry.context(game), entry.node.who, entry.node.only_if
        if (who is None and ctx.controller != seat) or (only_if and not only_if.holds(ctx)):
            continue
        if entry.node.once_a_turn and is_used_up(game, entry.source, entry.line, _use_of(entry, state.turn)):
            continue
        reach = within_reach(game, entry) if entry.effect else _reach(entry.holder.subject, ctx)
        for obj in filter(None, map(state.objects.get, reach)):
            if who and not who.includes(seat, replace(ctx, affected=obj.id)):
                continue
            if obj.zone is not Zone.EXILE or obj.seen_by is None or seat in obj.seen_by:  # CR 406.3b
                yield from (
                    (obj, n, entry) for n, face in playable_faces(game, obj) if _may_fit(game, entry, obj, face)
                )


def _reach(subject: Selector, ctx: Context) -> Iterable[Entity]:
    """Whatever any of its faces might make fit."""
    if isinstance(subject, Union):
        return [id for part in subject.parts for id in _reach(part, ctx)]
    if isinstance(subject, Among | Objects):
        subject = replace(subject, filters=tuple(test for test in subject.filters if isinstance(test, OwnedBy)))
    return subject.select(ctx)


def _may_fit(game: Game, entry: InForce[MayPlay], obj: GameObject, face: Characteristics) -> bool:
    """A land with morph is not played as a land for what it would be as a spell."""
    as_land = entry.node.lands and CardType.LAND in face.types
    return any(permitted_xs(game, entry, obj, form) for form in ((face,) if as_land else forms(game, face)))


def permitted_xs(game: Game, entry: InForce[MayPlay], obj: GameObject, printed: Characteristics) -> range:
    """The values of X with which the spell fits the permission: its mana value counts them (CR 202.3e, 601.2e)."""

    def permits(form: Characteristics) -> bool:
        state = game.state if form == obj.own else game.supposing(as_face(game, obj, form))
        return entry.covers(obj.id, entry.context(game, state))

    if "{X}" not in printed.mana_cost or not weighs_mana_value(entry.holder):
        return ANY_X if permits(printed) else range(0)
    xs = trimmed(
        game.state, ANY_X, lambda x: permits(replace(printed, mana_value=printed_value(totalled(printed.mana_cost, x))))
    )
    return range(xs[0], xs[-1] + 1) if xs else range(0)


def playable_faces(game: Game, obj: GameObject) -> list[tuple[int | None, Characteristics]]:
    """What a card can be played as, with the index of the face if that is not its usual self."""
    card = game.state.cards.get(obj.card)
    if card is None or card.layout not in EITHER_FACE:
        return [(None, side) for side in obj.sides or (obj.own,)]  # A copy of such a card has its faces as sides.
    faces = [(None if face == card.usual else face, printed) for face, printed in enumerate(card.faces)]
    return [*faces, (None, obj.own)] if obj.zone is Zone.HAND and Keyword.FUSE in obj.own.abilities else faces


def _use_of(entry: InForce[MayPlay], turn: int) -> PermissionUsed:
    """A permanent may permit a land and a spell each turn."""
    return PermissionUsed((entry.node.allowance or "spell") if entry.node.spells else "land", turn)


def use_up(game: Game, entry: InForce[MayPlay]) -> None:
    state = game.state
    if entry.node.once_a_turn and entry.source in state.objects:
        game.emit(Noted(entry.source, _use_of(entry, state.turn)))
    if entry.node.uses and (effect := state.effects.get(entry.owner)):
        left = effect.amounts[0] - 1
        game.emit(EffectUsed(effect.id, (left,)) if left > 0 else EffectEnded(effect.id))


def may_play_land(game: Game, seat: Seat, card: GameObject, face: int | None) -> bool:
    """As far as effects that forbid only some lands go."""
    if CantPlayLands not in game.index.keys:
        return True
    land = as_face(game, card, dict(playable_faces(game, card))[face])
    return not any(AllOf(ban.like).test(land, ctx) for ban, ctx in game.rules(CantPlayLands, seat) if ban.like)
