"""Qualifiers that compare an object with others, or ask where it came from."""

from collections import Counter
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from itertools import chain, combinations

from msgspec.structs import replace

from domain.abilities.amounts import Statistic
from domain.abilities.changes import Change, Layer
from domain.abilities.context import Context
from domain.abilities.described_objects import Objects
from domain.abilities.filters import Is, Targeting, Trait
from domain.abilities.kinds import BATTLEFIELD
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Condition, Filter, Node, Reads, Selector
from domain.abilities.past import last_attached, resolving_at
from domain.abilities.selectors import Source
from domain.abilities.subtypes import CREATURE_TYPES, SUBTYPES, is_creature_type
from domain.engine.choosing_together import Together
from domain.events.facts import Relation
from domain.events.objects import ObjectCreated, ObjectMoved, Verb
from domain.events.slots import Slot
from domain.events.terms import CardType, Entity, Zone
from domain.rules.continuous import layers
from domain.state.objects import GameObject


class Aspect(Enum):
    NAME = auto()
    CARD_TYPE = auto()
    PERMANENT_TYPE = auto()
    SET_OF_CARD_TYPES = auto()
    CREATURE_TYPE = auto()
    COLOR = auto()
    LAND_TYPE = auto()
    MANA_VALUE = auto()
    POWER = auto()
    TOUGHNESS = auto()
    CONTROLLER = auto()

    def of(self, obj: GameObject) -> set[str]:
        now = obj.now
        match self:
            case Aspect.NAME:
                return now.names
            case Aspect.CARD_TYPE:
                return set(now.types)
            case Aspect.PERMANENT_TYPE:  # CR 110.4
                return set[str](now.types) - {CardType.INSTANT, CardType.SORCERY, CardType.KINDRED}
            case Aspect.SET_OF_CARD_TYPES:
                return {" ".join(sorted(now.types))}
            case Aspect.CREATURE_TYPE:
                return set(CREATURE_TYPES if now.every_creature_type else filter(is_creature_type, now.subtypes))
            case Aspect.COLOR:
                return set(now.colors)
            case Aspect.LAND_TYPE:
                return {word for word in now.subtypes if SUBTYPES.get(word) is CardType.LAND}
            case Aspect.MANA_VALUE | Aspect.POWER | Aspect.TOUGHNESS:
                return {str(Statistic[self.name].of(obj))}
            case Aspect.CONTROLLER:
                return {str(obj.controller)}


class Shares(Filter, frozen=True):
    reads = Reads.ITS_SELECTION
    aspect: Aspect
    others: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        mine = self.aspect.of(obj)
        return any(not mine.isdisjoint(self.aspect.of(other)) for other in ctx.about(self.others))

    def basis(self, ctx: Context) -> Hashable:
        return frozenset(value for other in ctx.about(self.others) for value in self.aspect.of(other))


class Extreme(Filter, frozen=True):
    """Greatest or least in a group, or tied for that."""

    reads = Reads.ITS_SELECTION
    greatest: bool
    statistic: Statistic
    among: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        group = ctx.about(self.among)
        if ctx.state.exists(obj.id) and all(other.id != obj.id for other in group):
            return False  # One that has just left is compared with those that remain.
        values = [self.statistic.of(other) for other in (obj, *group)]
        return values[0] == (max if self.greatest else min)(values)


def is_extreme(what: Selector, greatest: bool, statistic: Statistic) -> bool:
    """Whether it picks its objects by that."""
    return any(isinstance(n, Extreme) and (n.greatest, n.statistic) == (greatest, statistic) for n in what.walk())


class CastFrom(Trait, frozen=True):
    zone: Zone

    def test(self, obj: GameObject, ctx: Context) -> bool:
        """A spell that is only proposed is really still where it would be cast from."""
        state = ctx.game.state
        real = state.object(obj.id)
        card = state.object(real.was) if real.zone is Zone.STACK and real.was else real
        return card.zone is self.zone


class HasXInCost(Trait, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return "{X}" in obj.now.mana_cost


class BlockedBy(Filter, frozen=True):
    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.attacking is not None and any(obj.id in blocker.blocking for blocker in ctx.about(self.what))


class ArrivedThisTurn(Filter, frozen=True):
    """ "That was put there from the battlefield this turn". With no origin, from anywhere."""

    origin: Zone | None = None
    verb: Verb | None = None

    def test(self, obj: GameObject, ctx: Context) -> bool:
        moves = ctx.state.this_turn(ObjectMoved)
        move = next((move for move in moves if move.became == obj.id), None)
        if move and move.rule == "702.35a" and move.origin is Zone.EXILE and self.verb is Verb.DISCARD:
            move = next((earlier for earlier in moves if earlier.became == move.object), None)  # CR 400.7k
        return move is not None and self.verb in (None, move.verb) and self.origin in (None, move.origin)


class HasNoAbilities(Trait, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return not obj.now.abilities


class TargetingOnly(Targeting, frozen=True):
    """CR 115.9c: one thing, however many times."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        targets = {target for group in obj.bindings.targets for target in group}
        return len(targets) == 1 and super().test(obj, ctx)


class Hosting(Filter, frozen=True):
    """One of these is attached to it."""

    reads = Reads.THE_BOARD
    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(other.attached_to == obj.id for other in ctx.about(self.what))


class AllShare(Together, frozen=True):
    aspect: Aspect

    def allows(self, group: Sequence[GameObject], ctx: Context) -> bool:
        return len(group) < 2 or bool(set.intersection(*map(self.aspect.of, group)))


class AllDiffer(Together, frozen=True):
    aspect: Aspect

    def allows(self, group: Sequence[GameObject], ctx: Context) -> bool:
        return all(self.aspect.of(one).isdisjoint(self.aspect.of(other)) for one, other in combinations(group, 2))


class TotalAtMost(Together, frozen=True):
    statistic: Statistic
    most: Amount

    def allows(self, group: Sequence[GameObject], ctx: Context) -> bool:
        return sum(map(self.statistic.of, group)) <= self.most.value(ctx)


class HasOneTarget(Filter, frozen=True):
    """CR 115.9a."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return sum(map(len, obj.bindings.targets)) == 1


class CostsExactly(Trait, frozen=True):
    costs: tuple[str, ...]

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.now.mana_cost in self.costs


class WentTo(Filter, frozen=True):
    """Of an object that has left: where it went."""

    zone: Zone

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.became is not None and ctx.state.object(obj.became).zone is self.zone


class WasIn(Trait, frozen=True):
    zone: Zone

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.zone is self.zone


class ItsController(Filter, frozen=True):
    """The condition holds with the object's controller as the actor."""

    condition: Condition

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.condition.holds(ctx.by(obj.controller))


class SomeTwoShare(Condition, frozen=True):
    aspect: Aspect
    among: Selector

    def holds(self, ctx: Context) -> bool:
        return not AllDiffer(self.aspect).allows(list(map(ctx.state.object, self.among.select(ctx))), ctx)


class OneForEach(Together, frozen=True):
    """Each object stands for a different one of these kinds."""

    kinds: tuple[Filter, ...]

    def allows(self, group: Sequence[GameObject], ctx: Context) -> bool:
        filled = {frozenset[int]()}
        for obj in group:
            fitting = [number for number, kind in enumerate(self.kinds) if kind.test(obj, ctx)]
            filled = {taken | {number} for taken in filled for number in fitting if number not in taken}
        return bool(filled)


class BroughtBy(Filter, frozen=True):
    """An ability of one of these put it where it is, or created it."""

    reads = Reads.THE_BOARD
    by: Selector = Source()

    def test(self, obj: GameObject, ctx: Context) -> bool:
        history = ctx.state.history
        moves = (move for move in history.this_game(ObjectMoved) if move.became == obj.id)
        arrival = next(chain(moves, (made for made in history.this_game(ObjectCreated) if made.object == obj.id)), None)
        by = resolving_at(ctx.state, arrival) if arrival else None
        return by is not None and by.source is not None and self.by.includes(by.source, ctx)


class BaseSize(Amount, frozen=True):
    """Power or toughness before anything modifies it (CR 208.4b)."""

    reads = Reads.THE_BOARD
    statistic: Statistic
    of: Selector

    def value(self, ctx: Context) -> int:
        objects = [obj for obj in ctx.about(self.of) if obj.is_creature]
        here = [obj for obj in objects if obj.id in ctx.game.state.objects]
        base = layers.compute(ctx.game, here, last=Layer.SET_SIZE)
        return sum(self.statistic.of(base.get(obj.id) or _at_base_size(obj)) for obj in objects)

    def flaw(self, ability: Node) -> str | None:
        early = any(isinstance(node, Change) and node.layer <= Layer.SET_SIZE for node in ability.walk())
        return "would depend on its own ability" if early and ability.place is Place.CONTINUOUS_CHANGE else None


def _at_base_size(obj: GameObject) -> GameObject:
    """As it last was (CR 608.2h)."""
    if not obj.contributions or obj.contributions[-1].layer <= Layer.SET_SIZE:
        return obj
    power, toughness = obj.contributions[-1].base or (obj.own.power, obj.own.toughness)
    return replace(obj, now=replace(obj.now, power=power, toughness=toughness))


class MostAlike(Amount, frozen=True):
    """The greatest number of these that have a name or a type in common."""

    reads = Reads.ITS_SELECTION
    aspect: Aspect
    among: Selector

    def value(self, ctx: Context) -> int:
        return max(Counter(word for obj in ctx.about(self.among) for word in self.aspect.of(obj)).values(), default=0)


class LastAttached(Selector, frozen=True):
    """What was attached to it as it left the battlefield, even if that has left too."""

    reads = Reads.ANYTHING
    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [id for host in self.what.select(ctx) for id in last_attached(ctx.state, host)]

    def flaw(self, ability: Node) -> str | None:
        elsewhere = (node for node in ability.walk() if isinstance(node, Objects) and node.places != BATTLEFIELD)
        return "is a new object outside the battlefield" if any(Is(self) in n.filters for n in elsewhere) else None


class NothingExiledSince(Condition, frozen=True):
    """No ability of the source has exiled a card since this one did."""

    def holds(self, ctx: Context) -> bool:
        mine = map(ctx.latest, ctx.recall(Slot.EXILED))
        return max(ctx.linked(Relation.EXILED), default=0) <= max(mine, default=0)


class HasPhyrexianCost(Trait, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return "/P}" in obj.now.mana_cost


class TimesKicked(Amount, frozen=True):
    """CR 702.33d."""

    what: Selector

    def value(self, ctx: Context) -> int:
        return sum(obj.bindings.paid.count("kicker") for obj in ctx.about(self.what))


class DifferentNames(Amount, frozen=True):
    """An object may have several, as a Room has one for each unlocked door (CR 709.5)."""

    reads = Reads.ITS_SELECTION
    among: Selector

    def value(self, ctx: Context) -> int:
        return len({name for obj in ctx.about(self.among) for name in obj.now.names})


class ModesChosen(Amount, frozen=True):
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(len(obj.bindings.modes) for obj in ctx.about(self.of))
