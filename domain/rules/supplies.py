"""What mana a player has at hand. Looking never prompts and never emits."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.abilities.context import Context
from domain.abilities.kinds import Activated, ManaSource
from domain.events.terms import ObjectId, Seat
from domain.events.values import Mana
from domain.rules.game import Game
from domain.rules.index import InForce
from domain.rules.mana import forecast
from domain.rules.planner import Planner, Supply, Yield
from domain.rules.usability import may_activate


class Use(NamedTuple):
    """Activating one mana ability, with the mana to choose at each step."""

    entry: InForce[Activated]
    wishes: tuple[str, ...]


def mana_abilities(game: Game, seat: Seat) -> list[InForce[Activated]]:
    """Those that the player may activate and can pay for, mana aside."""
    return [
        entry
        for entry in game.index[ManaSource]
        if may_activate(game, entry, seat)
        and (not (actions := entry.node.cost.actions) or all(a.possible(entry.context(game)) for a in actions))
    ]


def letters(pool: Sequence[Mana]) -> str:
    return "".join(mana.type.lower() if mana.snow else mana.type for mana in pool)


def spendable(ctx: Context, restriction: str, *, resolving: bool) -> bool:
    """CR 106.6. The context's source is the spell being cast, or the source of the ability being activated."""
    return not restriction or (not resolving and ctx.game.reader.spendable_on(restriction).includes(ctx.source, ctx))


def supplies(ctx: Context, *, resolving: bool, keep: ObjectId | None = None) -> dict[ObjectId, Supply[Use]]:
    """The sources that need no further choice to use. A player can use any other by hand."""
    game, found = ctx.game, dict[ObjectId, list[tuple[Yield, Use]]]()
    for entry in mana_abilities(game, ctx.you):
        ability, obj = entry.node, game.state.objects[entry.source]
        if not ability.automatic or obj.id == keep or (ability.cost.untaps and not obj.tapped):
            continue
        if spendable(ctx, ability.script.restriction, resolving=resolving):
            for way in forecast(game, entry):
                if mana := "".join(way):
                    option = Yield(
                        ability.costly, mana.lower() if "Snow" in obj.now.supertypes else mana, ability.cost.mana
                    )
                    found.setdefault(obj.id, []).append((option, Use(entry, way)))
    return {id: Supply(_rank(game, id), *zip(*pairs, strict=True)) for id, pairs in found.items()}


def _rank(game: Game, id: ObjectId) -> int:
    """Creatures and sources with other uses are tapped last."""
    obj = game.state.objects[id]
    return 2 * obj.is_creature + bool(game.index.of(id, Activated))


def planner(ctx: Context, *, resolving: bool, keep: ObjectId | None = None) -> Planner[Use]:
    game, seat = ctx.game, ctx.you
    pool = game.state.players[seat].pool
    key = (Planner, seat, keep, *pool)
    if (found := game.memo.get(key)) is None:
        floating = letters([mana for mana in pool if spendable(ctx, mana.restriction, resolving=resolving)])
        found = Planner(floating, list(supplies(ctx, resolving=resolving, keep=keep).values()))
        particular = any(entry.node.particular for entry in game.index[ManaSource])
        if not particular and not any(mana.restriction for mana in pool):
            game.memo[key] = found
    return found
