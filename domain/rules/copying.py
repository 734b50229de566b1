"""Copying objects (CR 707)."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from domain.abilities.changes import Change
from domain.abilities.context import Context
from domain.abilities.kinds import Ability
from domain.abilities.scripts import Uncopiable
from domain.abilities.subtypes import SUBTYPES
from domain.engine.choices import confirm
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.facts import CopiesFlipCard, Flipped, find, updated
from domain.events.objects import ObjectCreated
from domain.events.slots import Figure, Quantity
from domain.events.stack import Targeted
from domain.events.terms import CardType, Entity, ObjectId, ObjectKind, Seat, Zone
from domain.events.values import Characteristics
from domain.rules.casting.permissions import playable_faces
from domain.rules.permanents import is_bestowed
from domain.rules.replaceable import CopyingSpell, what_is_left
from domain.rules.stack.retargeting import aims, choose_new_targets
from domain.rules.zones.entering import Enter
from domain.state.halves import LOCKED, Halves, are_doors, copied_values, halves, latest_copy, own_halves
from domain.state.merging import face_up
from domain.state.objects import GameObject


def copiable(ctx: Context, obj: GameObject, exceptions: Sequence[Change] = ()) -> Characteristics:
    """CR 707.2, 707.9. Of an object that has left, the copy effects that it last had."""
    copy = None if obj.face_down else latest_copy(ctx.game.state, obj)
    own = face_up(ctx.game.state, obj) if is_bestowed(obj) else obj.own  # CR 702.103b is no copy effect.
    return _excepted(ctx, obj, copied_values(ctx.game.state, obj, copy) if copy else own, exceptions)


def spell_to_copy(ctx: Context, spell: GameObject, exceptions: Sequence[Change]) -> GameObject:
    """With the exceptions made to all that its copy can turn into."""
    sides = tuple(_excepted(ctx, spell, side, exceptions) for side in _sides(ctx.game, spell))
    beneath = copiable(ctx, spell, exceptions) if is_bestowed(spell) else None
    own = _excepted(ctx, spell, spell.own, exceptions)
    return replace(spell, own=own, sides=sides, bindings=replace(spell.bindings, beneath=beneath))


def _sides(game: Game, spell: GameObject) -> Halves:
    """CR 707.10g, 709.5b."""
    return () if spell.face_down else own_halves(game.state, spell) or game.state.sides(spell)


def copiable_halves(ctx: Context, obj: GameObject, exceptions: Sequence[Change]) -> Halves:
    """CR 709.5b, 710.2."""
    return tuple(_excepted(ctx, obj, half, exceptions) for half in halves(ctx.game.state, obj))


def _excepted(ctx: Context, obj: GameObject, values: Characteristics, exceptions: Sequence[Change]) -> Characteristics:
    draft = replace(obj, now=replace(values, mana_value=None))  # CR 712.8e
    for change in exceptions:
        change.apply(draft, ctx)
    now = draft.now
    if CardType.CREATURE in now.types or CardType.KINDRED in now.types or now.subtypes == values.subtypes:
        return now
    return replace(
        now, subtypes=tuple(s for s in now.subtypes if SUBTYPES.get(s) is not CardType.CREATURE)
    )  # CR 205.3d


def enter_as_copy(ctx: Context, enter: Enter, original: GameObject, exceptions: Sequence[Change] = ()) -> Enter:
    """A copy of a Room has both doors, locked (CR 709.5), and one of a flip card both halves, unflipped (CR 710.2). A
    token copy has both faces of its original (CR 707.8a)."""
    values = copiable(ctx, original, exceptions)
    as_itself = copiable(ctx, original) == replace(original.own, mana_value=None) and not original.face_down
    if both := copiable_halves(ctx, original, exceptions):
        enter.sides, enter.face = both, LOCKED if are_doors(both) else 1 if Flipped() in enter.facts else None
        enter.facts += () if are_doors(both) else (CopiesFlipCard(),)
        values = both[enter.face or 0]
    elif as_itself and enter.object is None and enter.token is None and (sides := ctx.state.sides(original)):
        enter.sides, enter.face = tuple(_excepted(ctx, original, side, exceptions) for side in sides), original.face
        values = enter.sides[enter.face or 0]
    if enter.object is None:
        enter.token = values
    else:
        enter.own = values
    return enter


class CantBeCopied(Ability, frozen=True):
    """Of a spell."""


def copy_on_stack(game: Game, seat: Seat, original: GameObject, *, retarget: bool) -> Procedure[ObjectId | None]:
    """CR 707.10: the copy has the original's choices, and is not cast."""
    activated = original.kind is ObjectKind.ACTIVATED_ABILITY
    if activated and game.reader.resolving(original.now.abilities[0]).contains(Uncopiable):
        return None
    if not original.is_ability and game.abilities(original).of(CantBeCopied):
        return None
    id, kind = game.state.next_id, original.kind if original.is_ability else ObjectKind.COPY
    bindings = original.bindings
    if kind is ObjectKind.COPY and find(bindings.values, Figure, Quantity.AS_CAST):
        bindings = replace(bindings, values=updated(bindings.values, Figure(Quantity.AS_CAST, 0)))
    if is_bestowed(original):  # CR 702.103c
        bindings = replace(bindings, beneath=face_up(game.state, original))
    created = ObjectCreated(id, kind, seat, Zone.STACK, original.own, bindings=bindings)
    if sides := _sides(game, original):
        flips = (CopiesFlipCard(),) if game.state.can_flip(original) else ()
        created = replace(created, sides=sides, face=original.face, facts=flips)
    game.emit(replace(created, source=original.source, clause=original.clause))
    if retarget and aims(game, id)[1] and (yield from confirm(game, seat, "Choose new targets for the copy?", id)):
        yield from choose_new_targets(game, seat, id)
    announce_new_targets(game, id, ())
    return id


def additional_copies(game: Game, seat: Seat, original: GameObject, count: int) -> Procedure[list[ObjectId | None]]:
    """Those that effects add to so many copies of a spell. The player may choose new targets for them."""
    total = count if original.is_ability else (yield from what_is_left(game, CopyingSpell(seat, count)))
    made = []
    for _ in range(total - count):
        if game.state.exists(seat):
            made.append((yield from copy_on_stack(game, seat, original, retarget=True)))
    return made


def announce_new_targets(game: Game, id: ObjectId, before: Container[Entity]) -> None:
    groups = game.state.objects[id].bindings.targets if id in game.state.objects else ()
    with game:
        for entity in dict.fromkeys(entity for group in groups for entity in group if entity not in before):
            game.emit(Targeted(entity, id))


def copy_card(game: Game, seat: Seat, card: GameObject) -> ObjectId:
    """CR 707.12. A copy of a hidden card is made in exile, since it is there for all to see."""
    id, zone = game.state.next_id, Zone.GRAVEYARD if card.zone is Zone.GRAVEYARD and card.owner == seat else Zone.EXILE
    faces = tuple(face for _, face in playable_faces(game, card)) if card.card else ()
    game.emit(ObjectCreated(id, ObjectKind.COPY, seat, zone, card.own, sides=faces if len(faces) > 1 else ()))
    return id
