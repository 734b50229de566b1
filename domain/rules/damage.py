"""Damage and its results (CR 120)."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, field

from domain.abilities.context import Context
from domain.abilities.keywords import Keyword, is_instance
from domain.abilities.node import Effect
from domain.abilities.restrictions import LethalByPower, LifeFloor, Unpreventable
from domain.engine.choices import choose_order
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Candidate, Proposal, emit_all, rewrite_all
from domain.events.combat import DamageDealt, DamagePrevented
from domain.events.objects import EffectEnded
from domain.events.terms import CardType, Entity, ObjectId, Zone, is_player
from domain.rules.counters import AddCounters, RemoveCounters
from domain.rules.life import GainLife, LoseLife, keep_above_floors
from domain.rules.permanents import is_protected
from domain.state.objects import GameObject

_DAMAGEABLE = frozenset({CardType.CREATURE, CardType.PLANESWALKER, CardType.BATTLE})
FollowUp = tuple[Effect, Context, list[InForce[Any]]]


class Simultaneous(Struct):
    """What all the damage that is dealt at one time shares."""

    met: set[tuple[object, Entity]] = field(default_factory=set)
    """The effects that do something only once for all of it, each with a recipient for which it has."""
    used_up: list[int] = field(default_factory=list)
    """The effects for "the next time" that have applied to any of it."""
    afterwards: list[FollowUp] = field(default_factory=list)
    """Instructions of the effects that replaced any of it, with the effects that cannot apply to them (CR 614.5)."""


class Damage(Proposal):
    source: ObjectId
    to: Entity
    amount: int
    combat: bool = False
    results: Sequence[Proposal] = ()
    unpreventable: bool = False
    along: Simultaneous = field(default_factory=Simultaneous)

    @property
    def subject(self) -> Entity:
        return self.to

    def stands(self, game: Game) -> bool:
        if self.amount <= 0 or not game.state.exists(self.to):
            return False
        obj = game.state.objects.get(self.to)
        return obj is None or (obj.zone is Zone.BATTLEFIELD and not _DAMAGEABLE.isdisjoint(obj.now.types))

    def candidates(self, game: Game) -> Iterable[Candidate]:
        preventable = self.is_preventable(game)
        return (found for found in super().candidates(game) if preventable or not found[0].node.prevents)

    def is_preventable(self, game: Game) -> bool:
        bans = game.rules(Unpreventable, self.source)
        return not self.unpreventable and not any(self.combat or not ban.only_combat for ban, _ in bans)

    def prevent(self, game: Game, amount: int, by: ObjectId, rule: str = "") -> None:
        """CR 615.12."""
        if self.is_preventable(game):
            game.emit(DamagePrevented(self.source, self.to, amount, by, rule=rule))
            self.amount -= amount

    def is_first_for(self, effect: object) -> bool:
        """True only the first time that an effect asks about simultaneous damage to one recipient."""
        first = (effect, self.to) not in self.along.met
        self.along.met.add((effect, self.to))
        return first

    def follow_up(self, instructions: Effect, ctx: Context) -> None:
        """CR 615.5: they wait until all the damage is dealt, so that they cannot change what happens to the rest."""
        self.along.afterwards.append((instructions, ctx, ctx.game.replacing[:]))

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        if is_protected(game, self.to, self.source):
            self.prevent(game, self.amount, self.source if is_player(self.to) else self.to, "702.16e")
        spent: list[Proposal] = []
        if self.amount and not is_player(self.to) and "shield" in game.state.objects[self.to].counters:
            self.prevent(game, self.amount, self.to, "122.1c")
            if self.is_first_for("shield"):
                spent.append(RemoveCounters(self.to, "shield", 1, rule="122.1c"))
        self.results = yield from rewrite_all(game, self._results(game))
        return (*spent, self)

    def _results(self, game: Game) -> Iterable[Proposal]:
        """CR 120.3."""
        source = game.state.object(self.source)
        keywords, put = source.now.abilities, partial(AddCounters, self.to, by_effect=False, by=source.controller)
        if is_player(self.to):
            if Keyword.INFECT in keywords:
                yield put("poison", self.amount, rule="120.3b")
            else:
                yield LoseLife(self.to, self.amount, rule="120.3a")
            if self.combat and (toxic := sum(int(line[6:]) for line in keywords if is_instance(line, "Toxic"))):
                yield put("poison", toxic, rule="120.3g")
            return
        types = game.state.objects[self.to].now.types
        if CardType.PLANESWALKER in types:
            yield RemoveCounters(self.to, "loyalty", self.amount, rule="120.3c")
        if CardType.CREATURE in types and _withers(keywords):
            yield put("-1/-1", self.amount, rule="120.3d")
        if CardType.BATTLE in types:
            yield RemoveCounters(self.to, "defense", self.amount, rule="120.3h")

    def emit(self, game: Game) -> None:
        keywords = game.state.object(self.source).now.abilities
        creature = not is_player(self.to) and game.state.objects[self.to].is_creature
        marked, deathtouch = creature and not _withers(keywords), creature and Keyword.DEATHTOUCH in keywords
        dealt = DamageDealt(self.source, self.to, self.amount, self.combat, marked, deathtouch, rule=self.rule)
        with game.because(game.emit(dealt)):
            emit_all(game, self.results)


def _withers(keywords: tuple[str, ...]) -> bool:
    return Keyword.WITHER in keywords or Keyword.INFECT in keywords


def _shielded_first(game: Game, damages: list[Damage]) -> Procedure[list[Damage]]:
    """CR 615.7: a player whose shield cannot stop it all chooses which sources it stops."""
    if not any(entry.node.is_shield for entry in game.index[Damage]):
        return damages
    for to in dict.fromkeys(damage.to for damage in damages):
        theirs = [damage for damage in damages if damage.to == to and damage.stands(game)]
        shields = {entry.effect for each in theirs for entry, _ in each.candidates(game) if entry.node.is_shield}
        if 0 < sum(sum(shield.amounts) for shield in shields if shield) < sum(damage.amount for damage in theirs):
            sources = list(dict.fromkeys(damage.source for damage in theirs))
            text = "Order the sources whose damage is prevented."
            order = yield from choose_order(game, theirs[0].chooser(game), sources, text)
            damages.sort(key=lambda damage: order.index(damage.source) if damage.source in order else len(sources))
    return damages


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
    gained = yield from rewrite_all(game, gains)
    early = [each for each in along.afterwards if each[0].is_life_gain and LifeFloor in game.index.keys]
    yield from _follow_up(game, early)
    keep_above_floors(game, [result for each in final if isinstance(each, Damage) for result in each.results] + gained)
    emit_all(game, final + gained)
    yield from _follow_up(game, [each for each in along.afterwards if not (early and each[0].is_life_gain)])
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


def lethal_damage(game: Game, source: GameObject, to: GameObject) -> int:
    """CR 120.4a, 702.2c."""
    needed = [to.counters.get(kind, 0) for type, kind in _MEASURED_IN if type in to.now.types]
    if to.is_creature:
        left = max(0, max(1, endurance(game, to)) - to.damage)
        needed.append(min(left, 1) if Keyword.DEATHTOUCH in source.now.abilities else left)
    return min(needed, default=0)


_MEASURED_IN = ((CardType.PLANESWALKER, "loyalty"), (CardType.BATTLE, "defense"))
