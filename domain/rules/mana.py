"""Producing mana (CR 106), and finding out what could be produced. Both ask the same replacement effects."""

from collections.abc import Sequence
from itertools import product

from domain.abilities.context import Context
from domain.abilities.kinds import Activated, ManaEffect, Triggered
from domain.abilities.mana_cost import spelled
from domain.abilities.node import Quality
from domain.abilities.restrictions import KeepsMana
from domain.events.players import ManaAdded, ManaLost
from domain.events.terms import MANA_TYPES, ObjectId, Purpose, Seat, Step
from domain.events.values import Expiry, Mana
from domain.rules.choices import choose_option
from domain.rules.game import Game
from domain.rules.index import InForce
from domain.rules.prompts import Procedure
from domain.state.objects import GameObject


class ManaReplacement(Quality, frozen=True):
    """Changes what its subject produces when tapped for mana (CR 106.12b)."""

    @property
    def key(self) -> type:
        return ManaReplacement

    def changed(self, mana: str) -> str:
        raise NotImplementedError


def in_order(mana: str) -> str:
    return "".join(sorted(mana, key=MANA_TYPES.index))


def outcomes(ctx: Context, options: Sequence[str]) -> list[str]:
    """What the options can come to, with the replacement effects in every order that the player may choose."""
    if not ctx.tapped_for_mana or ManaReplacement not in ctx.game.index.keys:
        return list(options)
    rules = tuple(rule for rule, _ in ctx.game.rules(ManaReplacement, ctx.source))
    stages = dict.fromkeys((mana, rules) for mana in options)
    for _ in rules:
        stages = dict.fromkeys(
            (mana and in_order(rule.changed(mana)), left[:i] + left[i + 1 :])
            for mana, left in stages
            for i, rule in enumerate(left)
            if left.index(rule) == i
        )
    return list(dict.fromkeys(mana for mana, _ in stages))


def produce(ctx: Context, seat: Seat, options: Sequence[str], how: ManaEffect) -> Procedure[None]:
    """With no option the type is undefined, and no mana is produced (CR 106.5)."""
    possible = outcomes(ctx, options) or [""]
    wish = ctx.wishes.pop(0) if ctx.wishes and seat == ctx.beneficiary else None
    if wish is None or wish not in possible:
        labels = [spelled(mana) for mana in possible]
        wish = possible[(yield from choose_option(ctx.game, seat, labels, "Add mana.", ctx.source, Purpose.MANA))]
    if wish:
        ctx.game.emit(_added(ctx, seat, wish, how))


def _added(ctx: Context, seat: Seat, mana: str, how: ManaEffect) -> ManaAdded:
    snow = "Snow" in ctx.this.now.supertypes
    units = tuple(Mana(type, ctx.source, snow, how.restriction, how.lasts, how.rider) for type in mana)
    return ManaAdded(seat, units, ctx.source if ctx.tapped_for_mana else None)


def is_mana_trigger(ability: Triggered) -> bool:
    """CR 605.1b."""
    watches_mana = all(pattern.kinds == (ManaAdded,) for pattern in ability.patterns)
    return watches_mana and ability.script.adds_mana and not ability.script.targets


def forecast(game: Game, entry: InForce[Activated]) -> list[tuple[str, ...]]:
    """For each way to resolve a mana ability, the mana that it and then the mana abilities that it triggers add."""
    ctx = entry.context(game)
    ctx.tapped_for_mana = entry.node.cost.taps
    ways = entry.node.script.effect.forecast(ctx)
    if ManaAdded not in game.index.keys:
        return ways
    return [(*way, *extra) for way in ways for extra in _triggered(ctx, "".join(way))]


def _triggered(ctx: Context, mana: str) -> list[tuple[str, ...]]:
    event, extras = _added(ctx, ctx.controller, mana, ManaEffect()), []
    for entry in ctx.game.index[ManaAdded] if mana else ():
        inner = entry.context(ctx.game)
        if is_mana_trigger(entry.holder) and (match := entry.node.match(event, inner)):
            for note in match:
                inner.note(note)
            inner.recipient = ctx.controller
            extras.append(entry.holder.script.effect.forecast(inner))
    return [sum(choice, ()) for choice in product(*extras)]


def could_produce(game: Game, permanent: ObjectId) -> str:
    """CR 106.7: the types of mana that its abilities would add now, whatever they cost.

    Permanents may ask about each other. All start from no type, and are asked again until no answer grows.
    """
    if game.producing:
        return game.producing.setdefault(permanent, "")
    answers = game.producing = {permanent: ""}
    before: dict[ObjectId, str] = {}
    while before != answers:
        before = dict(answers)
        for id in before:
            found = answers[id] + _would_add(game, game.state.objects[id])
            answers[id] = "".join(type for type in MANA_TYPES if type in found)
    game.producing = {}
    return answers[permanent]


def _would_add(game: Game, obj: GameObject) -> str:
    found = ""
    for line, ability in game.abilities(obj).lines:
        if isinstance(ability, Activated | Triggered) and ability.script.adds_mana:
            ctx = game.context(obj.id, obj.controller, text=line)
            ctx.tapped_for_mana = isinstance(ability, Activated) and ability.is_mana_ability and ability.cost.taps
            found += "".join(mana for way in ability.script.effect.forecast(ctx) for mana in way)
    return found


_OVER_AFTER: dict[Step | None, tuple[Expiry | None, ...]] = {
    Step.END_COMBAT: (None, Expiry.END_OF_COMBAT),
    Step.CLEANUP: (None, Expiry.END_OF_COMBAT, Expiry.END_OF_TURN),
}


def empty_pools(game: Game) -> None:
    """CR 500.5."""
    over = _OVER_AFTER.get(game.state.step, (None,))
    for player in game.state.players:
        if player.pool:
            kept = "".join(rule.types for rule, _ in game.rules(KeepsMana, player.seat))
            if lost := tuple(mana for mana in player.pool if mana.type not in kept and mana.lasts in over):
                game.emit(ManaLost(player.seat, lost, rule="500.5"))
