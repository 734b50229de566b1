"""Taking the mana for a cost out of a pool (CR 601.2h)."""

from collections.abc import Callable, Iterator
from itertools import islice

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.mana_mix import NO_MANA, Mix, mix_of
from domain.engine.choices import choose_number, choose_option
from domain.engine.prompts import Procedure
from domain.engine.reversal import Reversal
from domain.engine.secrecy import PUBLIC
from domain.events.mana import merged
from domain.events.players import ManaSpent
from domain.events.terms import MANA_TYPES, Purpose
from domain.events.values import Mana
from domain.rules.mana.available import as_mix, letter
from domain.rules.mana.planner import Planner

_MOST_LISTED = 50
"""Ways to pay generic mana that one question lists. The player can then give any other, type by type."""


def spend(ctx: Context, pool: list[Mana], cost: str, help: Mix) -> Procedure[None]:
    """`help` is what convoke and the like have paid."""
    pool = sorted(pool, key=lambda mana: not (mana.restriction or mana.rider))
    if (plan := Planner[None](help + as_mix(pool), ()).plan(cost)) is None:
        raise Reversal
    spent: list[Mana] = []
    for wanted, count in plan.pips_paid.runs:
        if helped := min(count, help.count(wanted)):
            help = help.less(wanted, helped)
        spent += _take(pool, letter, wanted, count - helped)
    if generic := max(0, plan.generic - help.total):
        held = mix_of((mana.type, mana.count) for mana in pool)
        for type, count in (yield from _choose_generic(ctx, held, generic, cost)).runs:
            spent += _take(pool, lambda mana: mana.type, type, count)
    if spent:
        ctx.game.emit(ManaSpent(ctx.you, merged(spent), ctx.source))


def _take(pool: list[Mana], kind: Callable[[Mana], str], wanted: str, count: int) -> Iterator[Mana]:
    for place, mana in enumerate(pool):
        if kind(mana) == wanted and (taken := min(count, mana.count)):
            pool[place] = replace(mana, count=mana.count - taken)
            count -= taken
            yield replace(mana, count=taken)


def _choose_generic(ctx: Context, held: Mix, count: int, cost: str) -> Procedure[Mix]:
    if held.total == count:
        return held
    ways, text = list(islice(_ways_to_take(held, count), _MOST_LISTED + 1)), f"Pay the {{{count}}} of {cost} with:"
    labels = [*map(str, ways[:_MOST_LISTED]), *["Other amounts"] * (len(ways) > _MOST_LISTED)]
    if (
        pick := (yield from choose_option(ctx.game, ctx.you, labels, text, ctx.source, Purpose.MANA, depends_on=PUBLIC))
    ) < _MOST_LISTED:
        return ways[pick]
    way = NO_MANA
    while owed := count - way.total:
        type, held, shares = _first_type(held, owed)
        share = yield from choose_number(
            ctx.game, ctx.you, shares[0], shares[-1], f"Pay how much {{{type}}}?", ctx.source, depends_on=PUBLIC
        )
        way += mix_of([(type, share)])
    return way


def _ways_to_take(held: Mix, count: int) -> Iterator[Mix]:
    """Every different handful of that many, colorless first."""
    if not count:
        yield NO_MANA
        return
    type, rest, shares = _first_type(held, count)
    for share in reversed(shares):
        yield from (mix_of([(type, share)]) + more for more in _ways_to_take(rest, count - share))


def _first_type(held: Mix, count: int) -> tuple[str, Mix, range]:
    """The type to settle first, the mana of other types, and how much of the count that type could pay."""
    type = max(held.types, key=MANA_TYPES.index)
    rest = held.less(type, held.total)
    return type, rest, range(max(0, count - rest.total), min(count, held.count(type)) + 1)
