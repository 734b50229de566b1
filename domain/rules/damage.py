"""Damage and its results (CR 120)."""

from collections.abc import Iterable, Sequence

from domain.abilities.keywords import Keyword
from domain.events.combat import DamageDealt, DamagePrevented
from domain.events.terms import CardType, Entity, ObjectId, Zone, is_player
from domain.rules.counters import AddCounters, RemoveCounters
from domain.rules.game import Game
from domain.rules.life import GainLife, LoseLife
from domain.rules.permanents import is_protected
from domain.rules.prompts import Procedure
from domain.rules.proposals import Proposal, emit_all, rewrite_all

_DAMAGEABLE = frozenset({CardType.CREATURE, CardType.PLANESWALKER, CardType.BATTLE})


class Damage(Proposal):
    source: ObjectId
    to: Entity
    amount: int
    combat: bool = False
    results: Sequence[Proposal] = ()

    @property
    def subject(self) -> Entity:
        return self.to

    def stands(self, game: Game) -> bool:
        if self.amount <= 0 or not game.state.exists(self.to):
            return False
        obj = game.state.objects.get(self.to)
        return obj is None or (obj.zone is Zone.BATTLEFIELD and not _DAMAGEABLE.isdisjoint(obj.now.types))

    def prevent(self, game: Game, amount: int, by: ObjectId, rule: str = "") -> None:
        game.emit(DamagePrevented(self.source, self.to, amount, by, rule=rule))
        self.amount -= amount

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        if is_protected(game, self.to, self.source):
            self.prevent(game, self.amount, self.source if is_player(self.to) else self.to, "702.16e")
            return ()
        if not is_player(self.to) and "shield" in game.state.objects[self.to].counters:
            self.prevent(game, self.amount, self.to, "122.1c")
            return (RemoveCounters(self.to, "shield", 1, rule="122.1c"),)
        self.results = yield from rewrite_all(game, self._results(game))
        return (self,)

    def _results(self, game: Game) -> Iterable[Proposal]:
        """CR 120.3."""
        keywords = game.state.object(self.source).now.abilities
        if is_player(self.to):
            if Keyword.INFECT in keywords:
                yield AddCounters(self.to, "poison", self.amount, by_effect=False, rule="120.3b")
            else:
                yield LoseLife(self.to, self.amount, rule="120.3a")
            if self.combat and (toxic := sum(int(line[6:]) for line in keywords if line.startswith("Toxic "))):
                yield AddCounters(self.to, "poison", toxic, by_effect=False, rule="120.3g")
            return
        types = game.state.objects[self.to].now.types
        if CardType.PLANESWALKER in types:
            yield RemoveCounters(self.to, "loyalty", self.amount, rule="120.3c")
        if CardType.CREATURE in types and _withers(keywords):
            yield AddCounters(self.to, "-1/-1", self.amount, by_effect=False, rule="120.3d")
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


def deal_damage(game: Game, proposals: Iterable[Damage]) -> Procedure[int]:
    """Deals it all at once, and returns how much was dealt."""
    final = yield from rewrite_all(game, proposals)
    dealt: dict[ObjectId, int] = {}
    for damage in final:
        if isinstance(damage, Damage):
            dealt[damage.source] = dealt.get(damage.source, 0) + damage.amount
    sources = (game.state.object(id) for id in dealt)
    gains = [GainLife(s.controller, dealt[s.id], rule="120.3f") for s in sources if Keyword.LIFELINK in s.now.abilities]
    emit_all(game, final + (yield from rewrite_all(game, gains)))
    return sum(dealt.values())
