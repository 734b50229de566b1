"""Copying objects (CR 707)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.changes import Change, Layer
from domain.abilities.context import Context
from domain.events.objects import ObjectCreated
from domain.events.terms import ObjectKind, Purpose, Seat, Zone
from domain.events.values import Characteristics
from domain.rules.choices import choose_entities, confirm
from domain.rules.entering import LOCKED, Enter
from domain.rules.game import Game
from domain.rules.prompts import Procedure
from domain.rules.resolution import script_of
from domain.rules.targets import become_targets, candidates, record_choices, with_targets
from domain.state.objects import GameObject


def copiable(ctx: Context, obj: GameObject, exceptions: Sequence[Change] = ()) -> Characteristics:
    """CR 707.2, 707.9. Of an object that has left, the copy effects that it last had."""
    state, values = ctx.game.state, obj.own
    if not obj.face_down and any(part.layer == Layer.COPY for part in obj.contributions):
        copies = (effect.bindings.copied for effect in state.effects.values() if obj.id in effect.affected)
        values = [values, *filter(None, copies)][-1]
    return _excepted(ctx, obj, values, exceptions)


def _excepted(ctx: Context, obj: GameObject, values: Characteristics, exceptions: Sequence[Change]) -> Characteristics:
    draft = replace(obj, now=replace(values, mana_value=None))  # CR 712.8e
    for change in exceptions:
        change.apply(draft, ctx)
    return draft.now


def enter_as_copy(ctx: Context, enter: Enter, original: GameObject, exceptions: Sequence[Change] = ()) -> Enter:
    """A copy of a Room has both doors, locked (CR 709.5). A token copy has both faces of its original (CR 707.8a)."""
    values = copiable(ctx, original, exceptions)
    sides = ctx.state.sides(original) if copiable(ctx, original) == replace(original.own, mana_value=None) else ()
    room = "Room" in original.own.subtypes
    if sides and not original.face_down and (room or enter.object is None):
        enter.sides = tuple(_excepted(ctx, original, side, exceptions) for side in sides)
        enter.face = LOCKED if room else original.face
        values = enter.sides[enter.face or 0]
    if enter.object is None:
        enter.token = values
    else:
        enter.own = values
    return enter


def copy_on_stack(game: Game, seat: Seat, original: GameObject, *, retarget: bool) -> Procedure[None]:
    """CR 707.10: the copy has the original's choices, and is not cast."""
    id, kind = game.state.next_id, original.kind if original.is_ability else ObjectKind.COPY
    created = ObjectCreated(id, kind, seat, Zone.STACK, original.own, bindings=original.bindings)
    game.emit(replace(created, source=original.source, clause=original.clause))
    text, script = script_of(game, game.state.objects[id])
    if script is None:
        return
    ctx = game.context(original.source or id, seat, original.bindings, text)
    aimed = [target for target in script.targets if target.select(ctx)]
    if retarget and aimed and (yield from confirm(game, seat, "Choose new targets for the copy?", id)):
        for target in aimed:  # CR 707.10c: any may stay as it is, even if it is now illegal.
            old = list(target.select(ctx))
            options = list(dict.fromkeys([*ctx.present(old), *candidates(ctx, target, id)]))
            new = yield from choose_entities(
                game, seat, options, len(old), len(old), text, id, purpose=Purpose.TARGETS, harmful=target.harmful
            )
            fresh = iter(entity for entity in new if entity not in old)
            ctx = with_targets(ctx, target.slot, [kept if kept in new else next(fresh, kept) for kept in old])
    if record_choices(ctx, id):
        with game:
            become_targets(ctx, script, id)
