"""Parts of a cost that become payable once other parts are paid, which may be in any order (CR 601.2g-h)."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.effects.permanents import Untap
from domain.abilities.effects.zones import Discard, Exile, Sacrifice
from domain.abilities.kinds import Activated, Cost
from domain.abilities.node import Effect
from domain.abilities.picks import Chosen
from domain.engine.index import InForce
from domain.events.terms import Entity, ObjectId, ObjectKind, Zone
from domain.rules.mana.available import mana_abilities
from domain.state.objects import GameObject


def in_paying_order(actions: Sequence[Effect]) -> Sequence[Effect]:
    """Cards are exiled from a graveyard last, so that those discarded or sacrificed can be among them."""
    fills = len(actions) > 1 and any(isinstance(action, Discard | Sacrifice) for action in actions)
    return sorted(actions, key=_exiles_from_graveyard) if fills else actions


def becomes_possible(action: Effect, cost: Cost, ctx: Context) -> bool:
    """For a part of the cost that cannot be paid as things stand."""
    if isinstance(action, Untap):
        return 0 < shortfall(action, ctx) <= len(to_tap_first(action, ctx))
    if not _exiles_from_graveyard(action):
        return False
    return 0 < shortfall(action, ctx) <= sum(_supplied(other, action, ctx) for other in cost.actions)


def shortfall(action: Effect, ctx: Context) -> int:
    """How many more objects it needs to pick from."""
    if (picked := _picked(action)) is None:
        return 0
    return max(0, picked.least(ctx) - len(ctx.present(picked.among.select(ctx))))


def to_tap_first(action: Untap, ctx: Context) -> dict[ObjectId, InForce[Activated]]:
    """The permanents that it could untap once they are tapped for mana, each with an ability that does that."""
    found: dict[ObjectId, InForce[Activated]] = {}
    for entry in mana_abilities(ctx.game, ctx.you):
        tapped = replace(ctx.state.objects[entry.source], tapped=True)
        if entry.node.cost == Cost(taps=True) and entry.source != ctx.source and _would_take(action, tapped, ctx):
            found.setdefault(entry.source, entry)
    return found


def _picked(action: Effect) -> Chosen | None:
    return action.what if isinstance(action, Exile | Untap) and isinstance(action.what, Chosen) else None


def _exiles_from_graveyard(action: Effect) -> bool:
    return isinstance(action, Exile) and isinstance(action.what, Chosen) and action.what.zones == (Zone.GRAVEYARD,)


def _would_take(action: Effect, obj: GameObject, ctx: Context) -> bool:
    among = picked.among if (picked := _picked(action)) else None
    return isinstance(among, Objects) and all(each.test(obj, ctx) for each in among.filters)


def _supplied(other: Effect, exile: Effect, ctx: Context) -> int:
    """How many cards that part of the cost can put into the graveyard for this one."""
    if not isinstance(other, Discard | Sacrifice):
        return 0
    what = other.what
    ids: Sequence[Entity] = (what.among if isinstance(what, Chosen) else what).select(ctx)
    cards = (obj for obj in map(ctx.state.object, ctx.present(ids)) if obj.kind is ObjectKind.CARD)
    fitting = sum(_would_take(exile, replace(obj, zone=Zone.GRAVEYARD, now=obj.own), ctx) for obj in cards)
    return min(fitting, what.size(ctx)) if isinstance(what, Chosen) else fitting
