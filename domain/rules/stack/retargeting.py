"""Changing the targets of a spell or ability on the stack (CR 115.7)."""

from collections.abc import Callable

from domain.abilities.context import Context
from domain.abilities.picks import Target
from domain.engine.choices import choose_entities, choose_option, choose_order
from domain.engine.choosing_together import fit_together
from domain.engine.game import Game
from domain.engine.prompts import Option, Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.terms import Entity, ObjectId, Purpose, Seat
from domain.rules.stack.resolution import script_of
from domain.rules.stack.targets import candidates, record_choices, with_targets


def aims(game: Game, id: ObjectId) -> tuple[Context, list[Target]]:
    """Its circumstances, and the uses of the word "target" for which it has any."""
    obj = game.state.objects[id]
    text, script = script_of(game, obj)
    ctx = game.context(obj.source or id, obj.controller, obj.bindings, text)
    return ctx, [target for target in (script.targets if script else ()) if target.select(ctx)]


def change_the_target(game: Game, seat: Seat, id: ObjectId, allows: Callable[[Entity], bool]) -> Procedure[None]:
    """Of one that targets only one thing, however many times: all of them to one other, if able (CR 115.7a)."""
    ctx, aimed = aims(game, id)
    legal = [[each for each in candidates(ctx, target, id) if each not in target.select(ctx)] for target in aimed]
    options = [each for first in legal[:1] for each in first if allows(each) and all(each in some for some in legal)]
    text = f"Change the target: {ctx.text}"
    for new in (
        yield from choose_entities(game, seat, options, 1, 1, text, id, purpose=Purpose.TARGETS, depends_on=PUBLIC)
    ):
        for target in aimed:
            ctx = with_targets(ctx, target.slot, (new,))
        record_choices(ctx, id)


def choose_new_targets(game: Game, seat: Seat, id: ObjectId, *, must: bool = False) -> Procedure[None]:
    """Any may stay as it is, even if it is now illegal (CR 115.7d), unless it `must` change and can (CR 115.7a)."""
    ctx, aimed = aims(game, id)
    if must and any(len({*candidates(ctx, it, id)} - {*it.select(ctx)}) < len(it.select(ctx)) for it in aimed):
        return
    for target in aimed:
        old, legal = list(target.select(ctx)), list(candidates(ctx, target, id))
        options = [each for each in legal if each not in old] if must else list(dict.fromkeys(ctx.present(old) + legal))
        new = yield from choose_entities(
            game,
            seat,
            options,
            len(old),
            len(old),
            f"{'Change the targets' if must else 'Keep or change the targets'}: {ctx.text}",
            id,
            purpose=Purpose.TARGETS,
            harmful=target.harmful,
            depends_on=PUBLIC,
        )
        fresh = iter(entity for entity in new if entity not in old)
        group = [kept if kept in new else next(fresh, kept) for kept in old]
        if target.divides:
            group = yield from _for_each_share(ctx, seat, id, group, legal)
        if fit_together(ctx, target.among, group):
            ctx = with_targets(ctx, target.slot, group)
    record_choices(ctx, id)


def _for_each_share(
    ctx: Context, seat: Seat, id: ObjectId, group: list[Entity], legal: list[Entity]
) -> Procedure[list[Entity]]:
    """The division stays (CR 115.7f), so the player says which target takes which share."""
    shares = {each: share for each, share in zip(group, ctx.bindings.shares, strict=True) if each in legal}
    if len(set(shares.values())) < 2:
        return group
    text = f"Order the targets for shares of {', '.join(map(str, shares.values()))}."
    order = iter((yield from choose_order(ctx.game, seat, list(shares), text, id)))
    return [next(order, each) if each in shares else each for each in group]


def change_a_target(game: Game, seat: Seat, id: ObjectId, new: Entity) -> Procedure[None]:
    """CR 115.7b: only where the new one is legal, and is not there already."""
    ctx, aimed = aims(game, id)
    open_ = (target for target in aimed if new in candidates(ctx, target, id) and new not in target.select(ctx))
    places = [(target, old) for target in open_ for old in target.select(ctx)]
    if places:
        options = [Option(game.state.name(old), old if game.state.exists(old) else None) for _, old in places]
        target, old = places[
            (yield from choose_option(game, seat, options, "Choose the target to change.", id, depends_on=PUBLIC))
        ]
        record_choices(
            with_targets(ctx, target.slot, [new if each == old else each for each in target.select(ctx)]), id
        )
