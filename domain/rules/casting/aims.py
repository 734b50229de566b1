"""Targets that might make a spell or ability cheaper, for judging whether it can be paid for before any are chosen."""

from collections.abc import Iterator, Sequence
from itertools import islice

from domain.abilities.context import Context
from domain.abilities.picks import Target
from domain.abilities.scripts import Script
from domain.events.terms import Entity, ObjectId, is_player
from domain.rules.stack.targets import candidates, with_targets

MOST_AIMS = 200


def aims(ctx: Context, script: Script | None, itself: ObjectId | None) -> Iterator[Context]:
    """One candidate for each use of the word "target", in every way; and then as many targets as can be had."""
    targets = script.targets if script else ()
    yield from islice(_one_each(ctx, targets, itself), MOST_AIMS)
    used: list[Entity] = []
    for target in targets:
        most = 1 if target.most is None else max(0, target.most.value(ctx))
        able = sorted(candidates(ctx, target, itself), key=lambda each: (each in used, is_player(each)))
        used += able[:most]
        ctx = with_targets(ctx, target.slot, able[:most])
    if targets:
        yield ctx


def _one_each(ctx: Context, targets: Sequence[Target], itself: ObjectId | None) -> Iterator[Context]:
    for position, target in enumerate(targets):
        for entity in candidates(ctx, target, itself):
            yield (aimed := with_targets(ctx, target.slot, (entity,)))
            yield from _one_each(aimed, targets[position + 1 :], itself)
