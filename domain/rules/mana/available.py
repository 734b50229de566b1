"""What mana a player has at hand. Looking never prompts and never emits."""

from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.activations import LentOnceATurn
from domain.abilities.casting_abilities import PaidOnlyWith
from domain.abilities.casting_restrictions import (
    ActivatesAsThoughHasty,
    ActivationCostChange,
    CantActivate,
    CantActivateAny,
)
from domain.abilities.context import Context
from domain.abilities.index_keys import ManaSource, ParticularMana, TimedMana
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Activated
from domain.abilities.mana_cost import totalled
from domain.abilities.mana_mix import NO_MANA, Mix, mix, mix_of
from domain.abilities.mana_uses import NotAsGeneric, Purchase
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.events.values import Mana
from domain.rules.casting import activation_costs
from domain.rules.casting.usability import abilities_open_to, why_not_activate
from domain.rules.mana.planner import GENERIC, Planner, Supply, Yield
from domain.rules.mana.producing import ManaReplacement, forecast, may_trigger_for
from domain.state.objects import GameObject


class Use(Struct, frozen=True, gc=False):
    """Activating one mana ability, with the mana to choose at each step; or tapping or exiling to help pay."""

    source: ObjectId
    entry: InForce[Activated] | None
    wishes: tuple[Mix, ...]


_CHANGING_YIELDS = (ManaReplacement, ActivationCostChange)
_UNSETTLING = (*_CHANGING_YIELDS, ActivatesAsThoughHasty, CantActivate, CantActivateAny, LentOnceATurn)
HELPING = frozenset({Keyword.CONVOKE, Keyword.DELVE, Keyword.IMPROVISE})


def helpers(ctx: Context) -> dict[ObjectId, str]:
    """CR 702.51, 702.66, 702.126: what can help pay for the spell being cast, with the mana that each can stand for."""
    state, spell = ctx.state, ctx.this
    if spell.zone is not Zone.STACK or HELPING.isdisjoint(spell.now.abilities):
        return {}
    found = dict.fromkeys(state.players[ctx.you].graveyard if Keyword.DELVE in spell.now.abilities else (), GENERIC)
    found.pop(spell.id, None)
    for obj in map(state.objects.__getitem__, state.battlefield):
        if obj.controller == ctx.you and not obj.tapped:
            if obj.is_creature and Keyword.CONVOKE in spell.now.abilities:
                found[obj.id] = obj.now.colors or GENERIC
            elif CardType.ARTIFACT in obj.now.types and Keyword.IMPROVISE in spell.now.abilities:
                found[obj.id] = GENERIC
    return found


def helped_planner(
    ctx: Context, purchase: Purchase, able: dict[ObjectId, str], preferred: Sequence[ObjectId]
) -> Planner[Use]:
    """The helpers that the player picked are used before any mana, and the rest only if mana falls short."""
    sources = {id: supply for id, supply in supplies(ctx, purchase).items() if id not in preferred}
    for id, colors in able.items():
        own = sources.get(id, Supply[Use](-1 if id in preferred else 9, (), ()))
        more = tuple(Yield(id not in preferred, mix(color)) for color in colors)
        sources[id] = Supply(own.rank, own.yields + more, own.uses + tuple(Use(id, None, (way.mana,)) for way in more))
    return Planner(as_mix(spendable_pool(ctx, purchase)), list(sources.values()))


def mana_abilities(game: Game, seat: Seat) -> Sequence[InForce[Activated]]:
    """Those that the player may activate and can pay for, mana aside. Any event may change them."""
    key = (ManaSource, seat, len(game.state.log))
    if (found := game.memo.get(key)) is None:
        found = game.memo[key] = [
            entry
            for entry in abilities_open_to(game, ManaSource, seat)
            if why_not_activate(game, entry, seat) is None
            and (not (actions := entry.node.cost.actions) or all(a.possible(entry.context(game)) for a in actions))
        ]
    return found


def letter(mana: Mana) -> str:
    """As the planner knows it."""
    return mana.type.lower() if mana.snow else mana.type


def as_mix(pool: Sequence[Mana]) -> Mix:
    return mix_of([(letter(mana), mana.count) for mana in pool]) if pool else NO_MANA


def spendable_pool(ctx: Context, purchase: Purchase) -> list[Mana]:
    pool = [mana for mana in ctx.state.players[ctx.you].pool if spendable(ctx, purchase, mana.restriction, mana.source)]
    if not (limited := [mana for mana in pool if _is_for_symbols(ctx, mana.restriction)]):
        return pool
    left, found = NotAsGeneric.usable(as_mix(limited), purchase.total), [it for it in pool if it not in limited]
    for mana in limited:
        if count := min(mana.count, left.count(letter(mana))):
            found.append(replace(mana, count=count))
            left = left.less(letter(mana), count)
    return found


def spendable(ctx: Context, purchase: Purchase, restriction: str, source: ObjectId) -> bool:
    """CR 106.6."""
    if ParticularMana in ctx.game.index.keys and not purchase.resolving and ctx.this.zone is Zone.STACK:
        limits = (each for each in ctx.game.abilities(ctx.this).of(PaidOnlyWith) if each.way in ("", ctx.bindings.way))
        if not all(limit.sources.includes(source, ctx) for limit in limits):
            return False
    return not restriction or ctx.game.reader.spendable_on(restriction).allows(ctx, purchase, source)


def _is_for_symbols(ctx: Context, restriction: str) -> bool:
    return bool(restriction) and isinstance(ctx.game.reader.spendable_on(restriction), NotAsGeneric)


def supplies(ctx: Context, purchase: Purchase, keep: ObjectId | None = None) -> dict[ObjectId, Supply[Use]]:
    """Each source once. A player who wants to use one again does so by hand."""

    def usable(entry: InForce[Activated], mana: Mix) -> Mix:
        restriction = entry.node.script.restriction
        if entry.source == keep or not spendable(ctx, purchase, restriction, entry.source):
            return NO_MANA
        return NotAsGeneric.usable(mana, purchase.total) if _is_for_symbols(ctx, restriction) else mana

    return _supplies(ctx.game, ctx.you, usable)


def _supplies(
    game: Game, seat: Seat, usable: Callable[[InForce[Activated], Mix], Mix] | None = None
) -> dict[ObjectId, Supply[Use]]:
    """`usable` says how much of an ability's mana counts, if not all."""
    found: dict[ObjectId, Supply[Use]] = {}
    as_printed = usable is None and game.index.keys.isdisjoint(_CHANGING_YIELDS) and not may_trigger_for(game, seat)
    for entry in mana_abilities(game, seat):
        if not (as_printed and entry.node.has_fixed_yield):
            supply = _supply(game, entry, seat, usable)
        elif (supply := (kept := game.index.kept.about_object[entry.source]).get(entry)) is None:
            supply = kept[entry] = _supply(game, entry, seat, None)
        if supply and (own := found.get(entry.source)):
            found[entry.source] = Supply(own.rank, own.yields + supply.yields, own.uses + supply.uses)
        elif supply:
            found[entry.source] = supply
    return found


def _supply(
    game: Game, entry: InForce[Activated], seat: Seat, usable: Callable[[InForce[Activated], Mix], Mix] | None
) -> Supply[Use] | None:
    ability, obj = entry.node, game.state.objects[entry.source]
    if not ability.automatic or (ability.cost.untaps and not obj.tapped):
        return None
    price, costly = ability.cost.mana, ability.costly
    if ActivationCostChange in game.index.keys:
        cost, change, least = activation_costs.price(its := game.context(obj.id, seat, text=entry.line), ability)
        price, costly = totalled(cost.mana, 0, change) or "{1}" * least, costly or bool(cost.actions)
        if not all(action.possible(its) for action in cost.actions):
            return None
    yields, uses = [], []
    for way in forecast(game, entry):
        mana = way[0] if len(way) == 1 else sum(way, NO_MANA)
        if (mana := usable(entry, mana) if usable else mana).total:
            yields.append(Yield(costly, mana.lower() if "Snow" in obj.now.supertypes else mana, price))
            uses.append(Use(obj.id, entry, way))
    return Supply(_rank(game, obj), tuple(yields), tuple(uses)) if yields else None


def _rank(game: Game, obj: GameObject) -> int:
    """Creatures and sources with other uses are tapped last."""
    return 2 * obj.is_creature + bool(game.index.of(obj.id, Activated))


def has_steady_mana(game: Game, seat: Seat) -> bool:
    """Whether what the player's sources offer follows from those sources alone, as it does for most lands."""
    kept, objects = game.index.kept.about_player[seat], game.state.objects
    steady: bool | None = kept.get(has_steady_mana)
    if steady is None:
        steady = game.index.keys.isdisjoint(_UNSETTLING) and not may_trigger_for(game, seat)
        for entry in abilities_open_to(game, ManaSource, seat) if steady else ():
            ability = entry.node
            if not ability.is_steady and (ability.open_to or not (ability.cost.taps and objects[entry.source].tapped)):
                steady = False
        kept[has_steady_mana] = steady
    return steady


def passing_mana(game: Game, seat: Seat) -> Hashable:
    """All about the player's mana that can change while nothing on the table does."""
    pool = tuple(game.state.players[seat].pool)
    return (*mana_abilities(game, seat), *pool) if TimedMana in game.index.keys else pool


def unrestricted_planner(game: Game, seat: Seat, keep: ObjectId | None = None) -> Planner[Use]:
    """As if all of the player's mana could be spent on anything. It leaves the source `keep` alone."""
    memo = game.index.kept.about_player[seat] if has_steady_mana(game, seat) else game.memo
    passing = passing_mana(game, seat)
    found: Planner[Use] | None = memo.get(key := (Planner, seat, keep, passing))
    if found is None:
        if (sources := memo.get(shared := (Supply, seat, passing))) is None:
            sources = memo[shared] = _supplies(game, seat)
        usable = [each for id, each in sources.items() if id != keep] if keep in sources else list(sources.values())
        found = memo[key] = Planner(as_mix(game.state.players[seat].pool), usable)
    return found


def planner(ctx: Context, purchase: Callable[[], Purchase], keep: ObjectId | None = None) -> Planner[Use]:
    """Most payments can share one, and need not say what they are for."""
    if not _is_restricted(ctx):
        return unrestricted_planner(ctx.game, ctx.you, keep)
    floating = as_mix(spendable_pool(ctx, wanted := purchase()))
    return Planner(floating, list(supplies(ctx, wanted, keep).values()))


def _is_restricted(ctx: Context) -> bool:
    """Whether some of the player's mana may be of no use for this payment."""
    game, pool = ctx.game, ctx.game.state.players[ctx.you].pool
    if pool and any(mana.restriction for mana in pool):
        return True
    if ParticularMana not in game.index.keys:
        return False
    if (spell := ctx.state.objects.get(ctx.source)) and game.abilities(spell).of(PaidOnlyWith):
        return True
    return any(entry.node.script.restriction for entry in mana_abilities(game, ctx.you))
