"""Modes and targets: choosing them (CR 601.2b-d) and checking them again (CR 608.2b)."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice

from msgspec.structs import replace

from domain.abilities.activations import is_for_a_spell
from domain.abilities.amounts import UpTo
from domain.abilities.casting_restrictions import MustTarget
from domain.abilities.context import Context
from domain.abilities.past import controller_before
from domain.abilities.picks import Target
from domain.abilities.printed_words import instructions, mode_labels
from domain.abilities.restrictions import CantBeTargeted, IgnoresHexproof
from domain.abilities.scripts import Modes, Script, StillResolves
from domain.engine.choices import ask, choose_entities, choose_number, confirm, divide, options_for
from domain.engine.choosing_together import by_an_opponent, choose_together, fit_together
from domain.engine.limits import MOST_X
from domain.engine.prompts import Choose, Option, Procedure
from domain.engine.randomness import at_random, randomness
from domain.engine.secrecy import PUBLIC
from domain.events.slots import Slot
from domain.events.stack import ChoicesMade, Targeted
from domain.events.terms import Entity, ObjectId, ObjectKind, Purpose, Seat, is_player
from domain.rules.permanents import is_protected

_SHROUD = CantBeTargeted(False)


def may_target(ctx: Context, entity: Entity) -> bool:
    """Hexproof, shroud and protection (CR 702.11, 702.18, 702.16b)."""
    game = ctx.game
    if CantBeTargeted in game.index.keys:
        for rule, theirs in game.rules(CantBeTargeted, entity, ctx.state):
            holder = entity if is_player(entity) else ctx.state.objects[entity].controller
            ignoring = (
                each.by is None or each.by.includes(ctx.controller, c)
                for each, c in game.rules(IgnoresHexproof, entity)
                if (rule == _SHROUD if each.shroud else rule.hexproof)
            )
            spared = (rule.hexproof and holder in ctx.state.team(ctx.controller)) or any(ignoring)
            spared |= rule.controlled_by is not None and not rule.controlled_by.includes(ctx.controller, theirs)
            spared |= rule.only_abilities and is_for_a_spell(ctx)
            spared |= rule.spares_triggers and _is_for_a_trigger(ctx)
            if not spared and (rule.by is None or rule.by.includes(ctx.source, theirs)):
                return False
    return not is_protected(game, entity, ctx.source, ctx.state)


def _is_for_a_trigger(ctx: Context) -> bool:
    triggers = (obj for obj in map(ctx.state.object, ctx.state.stack) if obj.kind is ObjectKind.TRIGGERED_ABILITY)
    return any(obj.source == ctx.source and obj.now.abilities == (ctx.text,) for obj in triggers)


def candidates(ctx: Context, target: Target, itself: ObjectId | None) -> Iterator[Entity]:
    """A spell or ability cannot target itself (CR 115.5)."""
    return (entity for entity in target.among.scan(ctx) if entity != itself and may_target(ctx, entity))


def bounds(ctx: Context, target: Target) -> tuple[int, int]:
    most = 1 if target.most is None else max(0, target.most.value(ctx))
    if target.one_each:
        most = len({ctx.state.object(id).controller for id in candidates(ctx, target, None)})
    exactly = most
    if target.divides:
        most = min(most, max(0, target.divides.value(ctx)))
    return 0 if target.optional else min(1, most) if target.at_least_one else exactly, most


def with_targets(ctx: Context, slot: int, group: Sequence[Entity]) -> Context:
    groups = list(ctx.bindings.targets) + [()] * (slot + 1 - len(ctx.bindings.targets))
    groups[slot] = tuple(group)
    return replace(ctx, bindings=replace(ctx.bindings, targets=tuple(groups)))


def _needed(ctx: Context, script: Script, modes: Sequence[int | None]) -> list[Target]:
    return [t for t in script.targets if t.mode in modes and (t.only_if is None or t.only_if.holds(ctx))]


def _viable(ctx: Context, targets: Sequence[Target], itself: ObjectId | None) -> Iterator[Entity]:
    """The candidates for the first target that leave the others possible."""
    first, rest = targets[0], targets[1:]
    dependent = any(later.depends_on_others for later in rest)
    if dependent or _possible(ctx, rest, itself):
        for entity in candidates(ctx, first, itself):
            if not dependent or _possible(with_targets(ctx, first.slot, (entity,)), rest, itself):
                yield entity


def _possible(ctx: Context, targets: Sequence[Target], itself: ObjectId | None) -> bool:
    if not targets:
        return True
    least, _ = bounds(ctx, targets[0])
    if not least:
        return _possible(ctx, targets[1:], itself)
    return len(list(islice(_viable(ctx, targets, itself), least))) == least


def open_modes(ctx: Context, script: Script, itself: ObjectId | None) -> list[int]:
    if not (modal := script.modal):
        return []
    earlier = modal.fresh.events(ctx.state, ChoicesMade) if modal.fresh else ()
    objects = (ctx.state.object(made.object) for made in earlier if isinstance(made, ChoicesMade))
    same = (obj for obj in objects if obj.source == ctx.source and obj.now.abilities == (ctx.text,))
    used = {mode for obj in same for mode in obj.bindings.modes}
    modes = (mode for mode in range(len(modal.modes)) if mode not in used)
    return [mode for mode in modes if _possible(ctx, _needed(ctx, script, (mode,)), itself)]


def has_targets(ctx: Context, script: Script, itself: ObjectId | None = None) -> bool:
    """Whether enough modes and targets can be chosen."""
    if not script.targets and not script.modal:
        return True
    if script.modal and len(open_modes(ctx, script, itself)) < script.modal.least:
        return False
    return _possible(ctx, _needed(ctx, script, (None,)), itself)


def announce_modes(ctx: Context, script: Script, itself: ObjectId) -> Procedure[None]:
    """CR 700.2. They are kept in their printed order, in which they are followed (CR 608.2c)."""
    if modal := script.modal:
        count = modal.printed or len(modal.modes)
        open_ = sorted(open_modes(ctx, script, itself), key=lambda mode: mode // count)
        limits = modal.more if modal.more and modal.more.condition.holds(ctx) else modal
        if modal.at_random:
            with randomness(ctx.game) as stream:
                chosen = [open_[stream.below(len(open_))]]
        elif modal.weights:
            chosen = yield from _weighted_modes(ctx, modal, open_, itself)
        else:
            least, most = limits.least, min(limits.most, _most_modes(ctx, script, modal, itself))
            chooser = (yield from by_an_opponent(ctx, itself)) if modal.by_opponent else ctx.controller
            if modal.by_opponent:
                ctx.bind(Slot.PLAYER, (chooser,))
            if modal.optional and not (
                least <= most and (yield from confirm(ctx.game, chooser, "Choose modes?", itself))
            ):
                most = 0
            asking = replace(ctx, controller=chooser)
            chosen = (yield from _some_modes(asking, modal, open_, least, most, itself)) if most else []
        ctx.bindings = replace(ctx.bindings, modes=tuple(sorted(chosen, key=lambda mode: (mode % count, mode))))


def _most_modes(ctx: Context, script: Script, modal: Modes, itself: ObjectId) -> int:
    if modal.apart:
        return len({seat for target in script.targets for seat in candidates(ctx, target, itself)})
    return max(0, modal.limit.value(ctx)) if modal.limit else MOST_X


def _some_modes(
    ctx: Context, modal: Modes, open_: list[int], least: int, most: int, itself: ObjectId
) -> Procedure[list[int]]:
    least, most = min(least, len(open_)), min(most, len(open_))
    picks = tuple(range(least))
    if least < len(open_) or ctx.state.stops(ctx.controller).confirm_choices:
        labels = mode_labels(modal.labels, ctx.text)
        options, text = tuple(Option(labels[mode]) for mode in open_), "Choose the modes."
        prompt = Choose(
            options, least, most, seat=ctx.controller, purpose=Purpose.MODES, text=text, source=itself, default=picks
        )
        _, picks = yield from ask(ctx.game, lambda: prompt)
    return [open_[pick] for pick in picks]


def _weighted_modes(ctx: Context, modal: Modes, open_: list[int], itself: ObjectId) -> Procedure[list[int]]:
    """One at a time, for as long as pawprints are left."""
    chosen: list[int] = []
    while True:
        left = modal.most - sum(modal.weights[mode] for mode in chosen)
        able = {modal.labels[mode]: mode for mode in open_ if mode not in chosen and modal.weights[mode] <= left}
        if not able or not (more := (yield from _some_modes(ctx, modal, list(able.values()), 0, 1, itself))):
            return chosen
        chosen += more


def announce_targets(ctx: Context, script: Script, itself: ObjectId) -> Procedure[bool]:
    """False if there were too few."""
    game, seat = ctx.game, ctx.controller
    modes = (None, *ctx.bindings.modes)
    needed = sorted(_needed(ctx, script, modes), key=lambda target: modes.index(target.mode))
    for position, target in enumerate(needed):
        least, most = bounds(ctx, target)
        if least > most:
            return False
        viable = list(_viable(ctx, needed[position:], itself))
        chooser, viable = yield from _who_chooses(ctx, target, viable, itself)
        if target.at_random:
            viable = at_random(game, viable, most)
        words = instructions(ctx.text, () if target.mode is None else (target.mode,))
        text = f"Target {position + 1} of {len(needed)}: {words}" if len(needed) > 1 else words
        choose = partial(
            choose_together,
            ctx,
            chooser,
            target.among,
            text=text,
            source=itself,
            purpose=Purpose.TARGETS,
            harmful=target.harmful,
        )
        due = _demanded(ctx, needed[position:], viable, itself) if most and MustTarget in game.index.keys else []
        chosen = (yield from choose(due, 1, 1)) if due else []
        rest = [entity for entity in viable if entity not in chosen]
        chosen += yield from choose(rest, max(0, least - len(chosen)), most - len(chosen))
        if len(chosen) < least:
            return False
        ctx.bindings = with_targets(ctx, target.slot, chosen).bindings
        if target.divides and chosen:
            total = target.divides.value(ctx)
            if isinstance(target.divides, UpTo):
                total = yield from choose_number(
                    game, seat, len(chosen), total, "Distribute how many?", itself, depends_on=PUBLIC
                )
            shares = yield from divide(game, seat, options_for(game, chosen), total, 1, words, itself)
            ctx.bindings = replace(ctx.bindings, shares=shares)
    return record_choices(ctx, itself)


def _who_chooses(
    ctx: Context, target: Target, viable: list[Entity], itself: ObjectId
) -> Procedure[tuple[Seat, list[Entity]]]:
    """With what they may choose. For a player who has left the game, another chooses (CR 800.4g)."""
    if target.their_own:
        controllers = {id: ctx.state.object(id).controller for id in viable}
        seats, text = sorted(set(controllers.values())), "Choose the opponent who chooses the target."
        chosen = yield from choose_entities(ctx.game, ctx.controller, seats, 1, 1, text, itself)
        return ctx.by(*chosen).you, [id for id in viable if controllers[id] in chosen]
    if named := ctx.present(target.chooser.select(ctx)) if target.chooser else []:
        return named[0], viable
    return (yield from by_an_opponent(ctx, itself)) if target.by_opponent or target.chooser else ctx.you, viable


def _demanded(ctx: Context, targets: list[Target], viable: list[Entity], itself: ObjectId) -> list[Entity]:
    """CR 601.2c: what the first of these targets must be one of, because it is the last that can obey a requirement."""
    if ctx.state.object(itself).kind is not ObjectKind.TRIGGERED_ABILITY:
        for rule, theirs in ctx.game.rules(MustTarget, ctx.controller):
            elsewhere = chain(*ctx.bindings.targets, *(candidates(ctx, later, itself) for later in targets[1:]))
            if not any(rule.what.includes(entity, theirs) for entity in elsewhere):
                return [entity for entity in viable if rule.what.includes(entity, theirs)]
    return []


def record_choices(ctx: Context, itself: ObjectId) -> bool:
    """False if the spell or ability is gone, as it is when its controller has conceded."""
    if (obj := ctx.game.state.objects.get(itself)) and obj.bindings != ctx.bindings:
        ctx.game.emit(ChoicesMade(itself, ctx.bindings))
    return obj is not None


def become_targets(ctx: Context, script: Script, itself: ObjectId) -> None:
    for entity in dict.fromkeys(entity for target in script.targets for entity in target.select(ctx)):
        ctx.game.emit(Targeted(entity, itself))


def drop_illegal_targets(ctx: Context, script: Script) -> bool:
    """Leaves only the legal targets in the context. False if it had targets and none is left."""
    had = left = False
    checked = ctx
    for target in script.targets:
        group = target.select(ctx)
        legal = [e for e in group if ctx.state.exists(e) and target.among.includes(e, ctx) and may_target(ctx, e)]
        if (
            target.one_each or target.their_own
        ):  # Each is a target of its own, which one particular player must still have.
            since = ctx.state.objects[ctx.state.stack[-1]].timestamp
            objects = map(ctx.state.object, legal)
            legal = [obj.id for obj in objects if controller_before(ctx.state, obj, since) == obj.controller]
        elif not fit_together(ctx, target.among, group):  # One that has left counts as it last was.
            legal = []
        had, left = had or bool(group), left or bool(legal)
        if len(legal) < len(group):
            checked = with_targets(checked, target.slot, legal)
            if target.divides:
                shares = tuple(share for e, share in zip(group, ctx.bindings.shares, strict=True) if e in legal)
                checked.bindings = replace(checked.bindings, shares=shares)
    ctx.bindings = checked.bindings
    return left or not had or script.contains(StillResolves)
