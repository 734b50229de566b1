"""What to expect in an ordinary game of Limited: how many things fit a description, and how often something happens."""

from math import prod

from msgspec import Struct

from domain.abilities import amounts, combat_patterns, conditions, filters, patterns
from domain.abilities.amounts import Number, Statistic
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Did
from domain.abilities.filters import Comparison
from domain.abilities.groups import Among, TopCards
from domain.abilities.node import Node
from domain.abilities.picks import Chosen, Target
from domain.abilities.selectors import Attached, Players, Source, Union, You
from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.events.objects import Verb
from domain.events.terms import CardType, Step, Zone
from domain.mechanics.progress import Chapter

SOME = 2.0
"""Stands for an amount that nothing more is known of."""
_OF_TYPE = {
    CardType.CREATURE: 1.0,
    CardType.LAND: 1.7,
    CardType.ARTIFACT: 0.22,
    CardType.ENCHANTMENT: 0.14,
    CardType.INSTANT: 0.25,
    CardType.SORCERY: 0.2,
}
"""How many there are for each creature."""
_CREATURES_IN = {Zone.BATTLEFIELD: 2.7, Zone.GRAVEYARD: 1.8, Zone.HAND: 1.0, Zone.LIBRARY: 9.0}
_CARDS = 2.4
"""Of any type, for each creature."""
_BY_FILTER: dict[type[Node], float] = {
    filters.OfSubtype: 0.25,
    filters.OfColor: 0.3,
    filters.HasKeyword: 0.22,
    filters.HasCounter: 0.25,
    filters.Attacking: 0.6,
    filters.Blocking: 0.25,
    filters.Tapped: 0.6,
    filters.Called: 0.1,
    filters.ColorCount: 0.2,
}
_BY_PATTERN: dict[type[Node], float] = {
    patterns.GainsLife: 0.7,
    patterns.LosesLife: 1.4,
    patterns.BecomesTarget: 0.35,
    patterns.BecomesTapped: 1.2,
    patterns.Arrives: 0.7,
    combat_patterns.Blocks: 0.45,
    combat_patterns.BecomesBlocked: 0.4,
}


class Odds(Struct, frozen=True):
    """For one card, cast in one way."""

    power: float = SOME
    evasive: bool = False
    x: float = SOME
    paid: str = ""
    """The keyword of the optional cost that was paid."""
    stay: float = 1
    """How long it is on the battlefield, against a creature that costs three."""

    def amount(self, node: Node | None) -> float:
        match node:
            case None:
                return 1
            case Number(number):
                return number
            case amounts.X():
                return self.x
            case amounts.Count(of=of):
                return self.count(of)
            case amounts.Product(factor=factor, of=of):
                return self.amount(factor) * self.amount(of)
            case amounts.Sum(left=left, right=right):
                return self.amount(left) + self.amount(right)
            case amounts.Total(statistic=Statistic.POWER, of=Source()):
                return self.power
            case amounts.Total() | amounts.Greatest():
                return 3
            case amounts.Occurrences():
                return 0.8
        return SOME

    def count(self, what: Node) -> float:
        """Of one player's, unless it is a number of cards from a library."""
        match what:
            case Target(most=most) if most:
                return min(0.4 + 0.6 * self.amount(most), 1 if what.one_each else 2.2)
            case Chosen(count=count, among=among):
                return min(self.amount(count), max(self.count(among), 1), 3)
            case TopCards(count=count):
                return self.amount(count)
            case Objects(places=places):
                zone = next(iter(places), Zone.BATTLEFIELD) if Zone.BATTLEFIELD not in places else Zone.BATTLEFIELD
                others = 0.75 if filters.Not(filters.Is(Source())) in what.filters else 1
                return _CREATURES_IN.get(zone, 1) * self.share(what) * others
            case Union(parts=parts):
                return sum(map(self.count, parts))
        return 1

    def share(self, what: Node) -> float:
        """How many things fit, for each creature. Whose they are is left aside."""
        match what:
            case Target(among=among) | Chosen(among=among):
                return self.share(among)
            case Objects(filters=parts) | Among(filters=parts):
                typed = any(part.contains((filters.OfType, filters.OfSubtype)) for part in parts)
                return prod(map(self.share, parts)) * (1 if typed else _CARDS)
            case filters.AllOf(filters=parts):
                return prod(map(self.share, parts))
            case filters.AnyOf(filters=parts) | Union(parts=parts):
                return min(sum(map(self.share, parts)), _CARDS)
            case filters.OfType(type=type):
                return _OF_TYPE.get(type, 0.03)
            case filters.OfSubtype(subtype=subtype) if subtype in BASIC_LAND_TYPES:
                return 0.9
            case filters.Not(filter=filters.OfType(type=type)):
                return {CardType.LAND: 1.3, CardType.CREATURE: 0.55}.get(type, 0.9)
            case filters.Not(filter=filters.Is() | filters.ControlledBy() | filters.OfKind()):
                return 1
            case filters.Not(filter=inner):
                return max(1 - 0.7 * self.share(inner), 0.4)
            case filters.Measures(comparison=comparison, amount=amount):
                small = min(0.2 * self.amount(amount) + 0.05, 0.95)
                return small if -1 in comparison.value else 0.2 if comparison is Comparison.EXACTLY else 1.25 - small
            case filters.OfSupertype(supertype=supertype):
                return 1 if supertype == "Basic" else 0.15
            case filters.OfKind(kinds=kinds):
                return 0.12 if tuple(kinds) == ("token",) else 1
            case filters.ControlledBy() | filters.OwnedBy() | Source() | Attached() | Players() | You():
                return 1
        return _BY_FILTER.get(what.__class__, 0.6)

    def is_about_lands(self, what: Node) -> bool:
        """Or about other things that are not creatures, as well."""
        wanted = {part.type for part in what.walk() if isinstance(part, filters.OfType)}
        spared = filters.Not(filters.OfType(CardType.LAND)) in what.walk()
        return CardType.LAND in wanted and CardType.CREATURE not in wanted and not spared

    def chance(self, condition: Node | None) -> float:
        match condition:
            case None:
                return 1
            case conditions.CostPaid(keyword=keyword):
                return float(keyword == self.paid)
            case conditions.Negated(condition=inner):
                return 1 - self.chance(inner)
            case conditions.Both(first=first, second=second):
                return self.chance(first) * self.chance(second)
            case conditions.Either(first=first, second=second):
                return 1 - (1 - self.chance(first)) * (1 - self.chance(second))
            case conditions.Compares(left=amounts.Count(of=Objects() as of), right=Number(number)) if number > 0:
                enough = min((self.count(of) / number) ** 2, 9)
                enough /= 1 + enough
                return enough if 1 in condition.comparison.value else 1 - enough
            case conditions.Compares(left=amounts.Occurrences(pattern=pattern), right=Number(number)):
                happened = min(0.45 * self.times(pattern), 0.65) / max(number, 1)
                return happened if 1 in condition.comparison.value else 1 - happened
            case conditions.During() | conditions.Fits(filters=(filters.Not(),)):
                return 0.7
            case conditions.IsIn() | conditions.WasCast(origin=None | Zone.HAND) | Did():
                return 0.9
        return 0.4

    def times(self, pattern: Node) -> float:
        """How often it happens while a permanent is there to see it. Later times count for less."""
        match pattern:
            case patterns.Enters(what=what):
                return self._subjects(what, itself=1, each_creature=1.6)
            case patterns.Leaves(what=what):
                return self._subjects(what, itself=0.55, each_creature=1.1) * (0.5 if pattern.verb else 1)
            case combat_patterns.Attacks(what=what):
                own = 1.6 if self.evasive else 1.15
                return self._subjects(what, itself=own, each_creature=1.9) * (0.4 if pattern.alone else 1)
            case combat_patterns.DealsDamage(source=source):
                return self._subjects(source, itself=1.4 if self.evasive else 0.6, each_creature=1.3)
            case patterns.StepBegins(steps=steps):
                return self.stay * (1.9 if Step.UPKEEP in steps else 2.3)
            case patterns.Arrives(verb=Verb.DRAW):
                return self.stay * 2
            case patterns.Casts(what=what):
                return self._subjects(what, itself=1, each_creature=1.5)
            case patterns.While(pattern=inner, condition=condition):
                return self.times(inner) * self.chance(condition)
            case patterns.Nth(pattern=inner):
                return min(self.times(inner), 0.6)
            case Chapter(number=number):
                return 1.05 - 0.1 * number
        return _BY_PATTERN.get(type(pattern), 0.55)

    def _subjects(self, what: Node | None, itself: float, each_creature: float) -> float:
        if isinstance(what, Source | Attached):
            return itself
        if isinstance(what, Union):
            return min(sum(self._subjects(part, itself, each_creature) for part in what.parts), 2.2)
        return self.stay * each_creature * min(self.share(what) if what else 1, 1.1)
