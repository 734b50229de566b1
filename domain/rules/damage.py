"""Damage and its results (CR 120)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, field

from domain.abilities.context import Context
from domain.abilities.keywords import Keyword, is_instance
from domain.abilities.node import Amount, Effect, Quality, Selector
from domain.abilities.restrictions import (
    DamageIsCertain,
    DealtAsThough,
    KeepsLifeFromDamage,
    LethalByPower,
    LifeFloor,
    OnlyOneSourceKills,
    Unpreventable,
)
from domain.engine.choices import choose_number, choose_order
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Candidate, Proposal, emit_all, rewrite_all
from domain.engine.secrecy import PUBLIC
from domain.events.combat import DamageDealt, DamagePrevented, DamageRemoved
from domain.events.objects import EffectEnded
from domain.events.slots import Quantity
from domain.events.terms import CardType, Entity, ObjectId, Zone, is_player
from domain.events.values import LastingEffect
from domain.rules.counters import AddCounters, RemoveCounters
from domain.rules.life import GainLife, LoseLife, keep_above_floors, keep_alive
from domain.rules.permanents import is_protected
from domain.rules.replaceable import RunningOutOfLife
from domain.state.objects import GameObject

_DAMAGEABLE = frozenset({CardType.CREATURE, CardType.PLANESWALKER, CardType.BATTLE})
FollowUp = tuple[Effect, Context, list[InForce[Any]]]


class Simultaneous(Struct):
    """What all the damage that is dealt at one time shares."""

    spent: Counter[tuple[Entity, str]] = field(default_factory=Counter)
    """The counters that each permanent is to lose to prevent it. One shield counter is enough for all of it."""
    used_up: list[int] = field(default_factory=list)
    """The effects for "the next time" that have applied to any of it."""
    afterwards: dict[object, FollowUp] = field(default_factory=dict)
    """Instructions of the effects that replaced any of it, with the effects that cannot apply to them (CR 614.5)."""


class Damage(Proposal):
    source: ObjectId
    to: Entity
    amount: int
    combat: bool = False
    results: Sequence[Proposal] = ()
    unpreventable: bool = False
    along: Simultaneous = field(default_factory=Simultaneous)
    shares: dict[int, int] = field(default_factory=dict)
    """How much of it each shield that it shares with other damage is to take, by the shield's effect."""
    excess: int = 0

    @property
    def subject(self) -> Entity:
        return self.to

    def stands(self, game: Game) -> bool:
        if self.amount <= 0 or not game.state.exists(self.to):
            return False
        obj = game.state.objects.get(self.to)
        return obj is None or (obj.zone is Zone.BATTLEFIELD and not _DAMAGEABLE.isdisjoint(obj.now.types))

    def candidates(self, game: Game) -> Iterable[Candidate]:
        if type(self) not in game.index.keys:
            return ()
        preventable = self.is_preventable(game)
        open_ = (found for found in super().candidates(game) if self.shares.get(found[0].owner) != 0)
        return (found for found in open_ if preventable or not found[0].node.prevents)

    def is_redirectable(self, game: Game) -> bool:
        rules = game.rules(DamageIsCertain, self.to) if DamageIsCertain in game.index.keys else ()
        return not any(rule.by is None or rule.by.includes(self.source, ctx) for rule, ctx in rules)

    def is_preventable(self, game: Game) -> bool:
        bans = game.rules(Unpreventable, self.source)
        banned = self.unpreventable or any(self.combat or not ban.only_combat for ban, _ in bans)
        return not banned and self.is_redirectable(game)

    def prevent(self, game: Game, amount: int, by: ObjectId, rule: str = "") -> None:
        """CR 615.12."""
        if self.is_preventable(game):
            game.emit(DamagePrevented(self.source, self.to, amount, by, rule=rule))
            self.amount -= amount

    def follow_up(self, instructions: Effect, ctx: Context, amount: int, key: object) -> None:
        """CR 615.5: they wait until all the damage is dealt, so that they cannot change what happens to the rest.
        Those with the same key are followed once, for the total amount."""
        if earlier := self.along.afterwards.get(key):
            ctx, amount = earlier[1], amount + earlier[1].number(Quantity.AMOUNT)
        ctx.bind_number(Quantity.AMOUNT, amount)
        self.along.afterwards[key] = (instructions, ctx, ctx.game.replacing[:])

    def replaced_by_rule(self, game: Game) -> str:
        if is_protected(game, self.to, self.source):
            option = "Protection prevents the damage."
        else:
            option = "A shield counter prevents the damage." if self._is_shielded(game) else ""
        return option if option and self.is_preventable(game) else ""

    def _is_shielded(self, game: Game) -> bool:
        return not is_player(self.to) and "shield" in game.state.objects[self.to].counters

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        if is_protected(game, self.to, self.source):
            self.prevent(game, self.amount, self.source if is_player(self.to) else self.to, "702.16e")
        spent: list[Proposal] = []
        if self.amount and self._is_shielded(game):
            self.prevent(game, self.amount, self.to, "122.1c")
            if not self.along.spent[self.to, "shield"]:
                self.along.spent[self.to, "shield"] = 1
                spent.append(RemoveCounters(self.to, "shield", 1, rule="122.1c"))
        self.results = yield from rewrite_all(game, self._results(game))
        return (*spent, self)

    def _results(self, game: Game) -> Iterable[Proposal]:
        """CR 120.3."""
        source = game.state.object(self.source)
        keywords, put = self._keywords(game), partial(AddCounters, self.to, by_effect=False, by=source.controller)
        if is_player(self.to):
            if Keyword.INFECT in keywords:
                yield put("poison", self.amount, rule="120.3b")
            elif not game.ruled(KeepsLifeFromDamage, self.to):
                yield LoseLife(self.to, self.amount, rule="120.3a")
            if self.combat and (toxic := _toxic_value(keywords)):
                yield put("poison", toxic, rule="120.3g")
            return
        types = game.state.objects[self.to].now.types
        if CardType.PLANESWALKER in types:
            yield _LoseLoyalty(self.to, "loyalty", self.amount, rule="120.3c")
        if CardType.CREATURE in types and _withers(keywords):
            yield put("-1/-1", self.amount, rule="120.3d")
        if CardType.BATTLE in types:
            yield RemoveCounters(self.to, "defense", self.amount, rule="120.3h")

    def _keywords(self, game: Game) -> tuple[str, ...]:
        """The source's, and those that it is dealt as though the source had."""
        keywords = game.state.object(self.source).now.abilities
        if DealtAsThough in game.index.keys:
            keywords += tuple(rule.keyword for rule, _ in game.rules(DealtAsThough, self.to))
        return keywords

    def emit(self, game: Game) -> None:
        keywords = self._keywords(game)
        creature = not is_player(self.to) and game.state.objects[self.to].is_creature
        marked, deathtouch = creature and not _withers(keywords), creature and Keyword.DEATHTOUCH in keywords
        dealt = DamageDealt(
            self.source, self.to, self.amount, self.combat, marked, deathtouch, self.excess, rule=self.rule
        )
        with game.because(game.emit(dealt)):
            emit_all(game, self.results)


def _withers(keywords: tuple[str, ...]) -> bool:
    return Keyword.WITHER in keywords or Keyword.INFECT in keywords


def _shielded_first(game: Game, damages: list[Damage]) -> Procedure[list[Damage]]:
    """CR 615.7: a player whose shield cannot stop it all chooses which sources it stops."""
    if not any(entry.node.is_shield for entry in game.index[Damage]):
        return damages
    for entry in game.index[Damage]:
        if entry.node.is_shield and not entry.node.fixes_subject and entry.effect:
            yield from _share(game, entry.effect, damages)
    for to in dict.fromkeys(damage.to for damage in damages):
        theirs = [damage for damage in damages if damage.to == to and damage.stands(game)]
        shields = {entry.effect for each in theirs for entry, _ in each.candidates(game) if entry.node.fixes_subject}
        if 0 < sum(sum(shield.amounts) for shield in shields if shield) < sum(damage.amount for damage in theirs):
            sources = list(dict.fromkeys(damage.source for damage in theirs))
            text = "Order the sources whose damage is prevented."
            order = yield from choose_order(game, theirs[0].chooser(game), sources, text)
            damages.sort(key=lambda damage: order.index(damage.source) if damage.source in order else len(sources))
    return damages


def _share(game: Game, shield: LastingEffect, damages: list[Damage]) -> Procedure[None]:
    """The controller of one shield for several recipients chooses which damage it takes."""
    covered = [
        each
        for each in damages
        if each.stands(game)
        and any(entry.owner == shield.id and entry.node.applies(each, ctx) for entry, ctx in each.candidates(game))
    ]
    left, rest = shield.amounts[0], sum(each.amount for each in covered)
    for each in covered if rest > left else ():
        rest -= each.amount
        text = f"Use how much of the effect on the {each.amount} damage to {game.state.name(each.to)}?"
        limits = max(0, left - rest), min(left, each.amount)
        share = yield from choose_number(game, shield.controller, *limits, text, shield.source, depends_on=PUBLIC)
        each.shares[shield.id], left = share, left - share


def _note_excess(game: Game, damages: list[Damage]) -> None:
    """CR 120.10. It is put down to the last of the damage that a permanent is dealt at one time."""
    received: dict[Entity, list[Damage]] = {}
    for each in damages:
        if not is_player(each.to) and each.stands(game):
            received.setdefault(each.to, []).append(each)
    for to, theirs in received.items():
        lethal = min(lethal_damage(game, game.state.object(each.source), game.state.objects[to]) for each in theirs)
        exceeded = sum(each.amount for each in theirs) > lethal and game.state.is_mentioned("excess")
        for each in theirs if exceeded else ():
            each.excess, lethal = max(0, each.amount - lethal), max(0, lethal - each.amount)


def deal_damage(game: Game, proposals: Iterable[Damage]) -> Procedure[int]:
    """Deals it all at once, and returns how much was dealt."""
    damages, along = list(proposals), Simultaneous()
    for each in damages:
        each.along = along
    final = yield from rewrite_all(game, (yield from _shielded_first(game, damages)))
    for effect in dict.fromkeys(along.used_up):
        if effect in game.state.effects:
            game.emit(EffectEnded(effect, rule="615.8"))
    dealt: dict[ObjectId, int] = {}
    for damage in final:
        if isinstance(damage, Damage):
            dealt[damage.source] = dealt.get(damage.source, 0) + damage.amount
    sources = (game.state.object(id) for id in dealt)
    gains = [GainLife(s.controller, dealt[s.id], rule="120.3f") for s in sources if Keyword.LIFELINK in s.now.abilities]
    gained = (yield from rewrite_all(game, gains)) if gains else []
    _note_excess(game, [each for each in final if isinstance(each, Damage)])
    early = [each for each in along.afterwards.values() if each[0].is_life_gain and LifeFloor in game.index.keys]
    yield from _follow_up(game, early)
    results = [result for each in final if isinstance(each, Damage) for result in each.results] + gained
    keep_above_floors(game, results)
    if RunningOutOfLife in game.index.keys:
        yield from keep_alive(game, results)
    emit_all(game, final + gained)
    yield from _follow_up(game, [each for each in along.afterwards.values() if not (early and each[0].is_life_gain)])
    return sum(dealt.values())


def _follow_up(game: Game, waiting: list[FollowUp]) -> Procedure[None]:
    for instructions, ctx, replacing in waiting:
        outer, game.replacing = game.replacing, replacing
        try:
            yield from instructions.resolve(ctx)
        finally:
            game.replacing = outer


def endurance(game: Game, creature: GameObject) -> int:
    return (creature.now.power if game.ruled(LethalByPower, creature.id) else creature.now.toughness) or 0


def has_lethal_damage(game: Game, creature: GameObject) -> bool:
    """CR 704.5g."""
    needed = endurance(game, creature)
    if creature.damage < needed or not game.ruled(OnlyOneSourceKills, creature.id):
        return creature.damage >= needed
    history, marked = game.state.history, Counter[ObjectId]()
    healed = max((event.n for event in history.this_game(DamageRemoved) if creature.id in event.objects), default=0)
    for dealt in history.since(DamageDealt, healed):
        marked[dealt.source] += dealt.amount * (dealt.to == creature.id and dealt.marked)
    return max(marked.values(), default=0) >= needed


def lethal_damage(game: Game, source: GameObject, to: GameObject) -> int:
    """CR 120.4a, 702.2c."""
    needed = [to.counters.get(kind, 0) for type, kind in _MEASURED_IN if type in to.now.types]
    if to.is_creature:
        left = max(0, max(1, endurance(game, to)) - to.damage)
        needed.append(min(left, 1) if Keyword.DEATHTOUCH in source.now.abilities else left)
    return min(needed, default=0)


def _toxic_value(keywords: Iterable[str]) -> int:
    """CR 702.164b."""
    return sum(int(line[6:]) for line in keywords if is_instance(line, "Toxic"))


class TotalToxic(Amount, frozen=True):
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(_toxic_value(obj.now.abilities) for obj in ctx.about(self.of))


class KeepsLastLoyalty(Quality, frozen=True):
    """Damage leaves one loyalty counter on it."""


class _LoseLoyalty(RemoveCounters):
    def emit(self, game: Game) -> None:
        if game.ruled(KeepsLastLoyalty, self.of):
            self.amount = min(self.amount, game.state.counters(self.of)[self.kind] - 1)
        if self.amount:
            super().emit(game)


_MEASURED_IN = ((CardType.PLANESWALKER, "loyalty"), (CardType.BATTLE, "defense"))
