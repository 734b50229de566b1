"""Producing mana (CR 106), and finding out what could be produced. Both ask the same replacement effects."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product

from domain.abilities.context import Context
from domain.abilities.kinds import Activated, Triggered
from domain.abilities.mana_mix import NO_MANA, Mix
from domain.abilities.narrowing import candidates
from domain.abilities.node import Quality
from domain.abilities.patterns import TappedForMana
from domain.abilities.scripts import ManaEffect
from domain.abilities.selectors import Attached, You
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.players import ManaAdded
from domain.events.slots import Mentioned
from domain.events.terms import MANA_TYPES, ObjectId, Purpose, Seat
from domain.events.values import Mana
from domain.state.objects import GameObject

_MANY_WAYS = 64
"""Past this, a forecast keeps one of the ways that come to the same mana, or each trigger would multiply them."""


class ManaReplacement(Quality, frozen=True):
    """Changes what its subject produces when tapped for mana (CR 106.12b). Of a player, it changes what any spell or
    ability of theirs adds."""

    @property
    def key(self) -> type:
        return ManaReplacement

    def settled(self, ctx: Context) -> Sequence["ManaReplacement"]:
        """What it may come to, once any color is chosen."""
        return (self,)

    def changed(self, mana: Mix) -> Mix:
        raise NotImplementedError


def outcomes(ctx: Context, options: Sequence[Mix]) -> Sequence[Mix]:
    """What the options can come to, with the replacement effects in every order that the player may choose."""
    if ManaReplacement not in ctx.game.index.keys:
        return options
    subjects = (ctx.source, ctx.controller) if ctx.tapped_for_mana else (ctx.controller,)
    if not (found := [each for subject in subjects for each in ctx.game.rules(ManaReplacement, subject)]):
        return options
    ways = product(*(rule.settled(theirs) for rule, theirs in found))
    return tuple(dict.fromkeys(mana for rules in islice(ways, _MANY_WAYS) for mana in _replaced(tuple(options), rules)))


@lru_cache(2**8)
def _replaced(options: tuple[Mix, ...], rules: tuple[ManaReplacement, ...]) -> tuple[Mix, ...]:
    """Effects that say the same are interchangeable, so a stage counts how many of each kind are left to apply."""
    places: dict[ManaReplacement, list[int]] = {}
    for place, rule in enumerate(rules):
        places.setdefault(rule, []).append(place)
    kinds, queues = list(places), list(places.values())
    stages = dict.fromkeys((mana, tuple(map(len, queues))) for mana in options)
    for _ in rules:
        stages = dict.fromkeys(
            (mana and kinds[i].changed(mana).in_order(), (*left[:i], left[i] - 1, *left[i + 1 :]))
            for mana, left in stages
            for _, i in sorted((queues[i][-count], i) for i, count in enumerate(left) if count)
        )
    return tuple(dict.fromkeys(mana for mana, _ in stages))


def produce(ctx: Context, seat: Seat, options: Sequence[Mix], how: ManaEffect) -> Procedure[None]:
    """With no option the type is undefined, and no mana is produced (CR 106.5)."""
    possible = outcomes(ctx, options) or [NO_MANA]
    wish = ctx.wishes.pop(0) if ctx.wishes and seat == ctx.beneficiary else None
    if wish is None or wish not in possible:
        labels = list(map(str, possible))
        wish = possible[
            (yield from choose_option(ctx.game, seat, labels, "Add mana.", ctx.source, Purpose.MANA, depends_on=PUBLIC))
        ]
    if wish:
        ctx.game.emit(_added(ctx, seat, wish, how))


def _added(ctx: Context, seat: Seat, mana: Mix, how: ManaEffect) -> ManaAdded:
    snow = "Snow" in ctx.this.now.supertypes
    entries = [Mana(type, ctx.source, snow, how.restriction, how.lasts, how.rider, count) for type, count in mana.runs]
    return ManaAdded(seat, tuple(entries), ctx.source if ctx.tapped_for_mana else None)


def is_mana_trigger(ability: Triggered) -> bool:
    """CR 605.1b."""
    watches_mana = all(pattern.kinds == (ManaAdded,) for pattern in ability.patterns)
    return watches_mana and ability.script.adds_mana and not ability.script.targets


def may_trigger_for(game: Game, seat: Seat) -> bool:
    """Whether that player's mana could trigger a mana ability, going by who controls what."""
    for entry in game.index[ManaAdded] if ManaAdded in game.index.keys else ():
        pattern, ctx = entry.node, entry.context(game)
        if not is_mana_trigger(entry.holder):
            continue
        if isinstance(pattern, TappedForMana) and type(pattern.who) is You and ctx.controller != seat:
            continue
        on_its_host = isinstance(pattern, TappedForMana) and type(pattern.what) is Attached
        if not on_its_host or any(host.controller == seat for host in ctx.about(pattern.what)):
            return True
    return False


def forecast(game: Game, entry: InForce[Activated]) -> list[tuple[Mix, ...]]:
    """For each way to resolve a mana ability, the mana that it and then the mana abilities that it triggers add."""
    ctx = entry.context(game)
    ctx.tapped_for_mana = entry.node.cost.taps
    effect = entry.node.script.effect
    if (picked := entry.node.picked_in_cost) is None:
        ways = effect.forecast(ctx)
    else:
        ways = []
        for each in candidates(picked, ctx):
            ctx.note(Mentioned((each,), picked.name.words))
            ways += effect.forecast(ctx)
    if ManaAdded not in game.index.keys:
        return ways
    return [(*way, *extra) for way in ways for extra in _triggered(ctx, sum(way, NO_MANA))]


def _triggered(ctx: Context, mana: Mix) -> list[tuple[Mix, ...]]:
    event = _added(ctx, ctx.controller, mana, ManaEffect())
    ways: list[tuple[Mix, ...]] = [()]
    for entry in ctx.game.index[ManaAdded] if mana else ():
        inner = entry.context(ctx.game)
        if is_mana_trigger(entry.holder) and (match := entry.node.match(event, inner)):
            inner.note(*match)
            inner.recipient = ctx.controller
            ways = [way + extra for way, extra in product(ways, entry.holder.script.effect.forecast(inner))]
            if len(ways) > _MANY_WAYS:
                ways = list({sum(way, NO_MANA).in_order(): way for way in ways}.values())
    return ways


def could_produce(game: Game, permanent: ObjectId) -> str:
    """CR 106.7: the types of mana that its abilities would add now, whatever they cost.

    Permanents may ask about each other. All start from no type, and are asked again until no answer grows.
    """
    if (fixed := _fixed_types(game, game.state.object(permanent))) is not None:
        return fixed
    if game.producing:
        return game.producing.setdefault(permanent, "")
    answers = game.producing = {permanent: ""}
    before: dict[ObjectId, str] = {}
    while before != answers:
        before = dict(answers)
        for id in before:
            answers[id] = _in_order(answers[id] + _would_add(game, game.state.object(id)))
    game.producing = {}
    return answers[permanent]


def _fixed_types(game: Game, obj: GameObject) -> str | None:
    """None unless they follow from the permanent alone, as those of most lands do."""
    if ManaReplacement in game.index.keys or obj.id not in game.state.objects:
        return None
    kept, key = game.index.kept.about_object[obj.id], (ManaEffect, obj.now.abilities, obj.controller)
    if key not in kept:
        fixed = all(ability.script.adds_fixed_mana for _, ability in _adding_mana(game, obj))
        kept[key] = _in_order(_would_add(game, obj)) if fixed else None
    types: str | None = kept[key]
    return types


def _in_order(types: str) -> str:
    return "".join(type for type in MANA_TYPES if type in types)


def _adding_mana(game: Game, obj: GameObject) -> list[tuple[str, Activated | Triggered]]:
    lines = game.abilities(obj).lines
    return [(line, it) for line, it in lines if isinstance(it, Activated | Triggered) and it.script.adds_mana]


def _would_add(game: Game, obj: GameObject) -> str:
    found = ""
    for line, ability in _adding_mana(game, obj):
        ctx = game.context(obj.id, obj.controller, text=line)
        ctx.tapped_for_mana = isinstance(ability, Activated) and ability.is_mana_ability and ability.cost.taps
        found += "".join(mana.types for way in ability.script.effect.forecast(ctx) for mana in way)
    return found
