"""Asking one question of each of several objects or players, and choosing between amounts."""

from collections.abc import Sequence
from enum import Enum, auto
from math import isqrt

from msgspec.structs import replace

from domain.abilities.amounts import Formula, with_departed
from domain.abilities.context import Context
from domain.abilities.needs import Need
from domain.abilities.node import Amount, Condition, Effect, Filter, Reads, Selector
from domain.engine.prompts import Procedure
from domain.events.terms import Entity
from domain.state.objects import GameObject


class Tested(Selector, frozen=True):
    """The object that a `SuchThat` or an `Across` is asking about."""

    depth: int = 0
    """How many others of those enclose that one."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        return ctx.tested[self.depth : self.depth + 1]


def _testing(id: Entity, ctx: Context) -> Context:
    return replace(ctx, tested=(*ctx.tested, id))


class SuchThat(Filter, frozen=True):
    """ "A creature for which ...": any condition, with the object as `Tested`."""

    reads = Reads.ITS_OBJECT
    condition: Condition

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.condition.holds(_testing(obj.id, ctx))


class Aggregate(Enum):
    GREATEST = auto()
    LEAST = auto()
    TOTAL = auto()


class Across(Amount, frozen=True):
    """An amount for each of these, who is the actor or else `Tested`. With none of them, it is 0."""

    aggregate: Aggregate
    among: Selector
    amount: Amount

    def value(self, ctx: Context) -> int:
        if self.among.means_players:
            each = [ctx.by(seat) for seat in with_departed(self.among, self.amount, ctx)]
        else:
            each = [_testing(obj.id, ctx) for obj in ctx.about(self.among)]
        values = [self.amount.value(one) for one in each] or [0]
        if self.aggregate is Aggregate.TOTAL:
            return sum(values)
        return max(values) if self.aggregate is Aggregate.GREATEST else min(values)


class Lesser(Formula, frozen=True):
    left: Amount
    right: Amount

    def value(self, ctx: Context) -> int:
        return min(self.left.value(ctx), self.right.value(ctx))


class Depending(Formula, frozen=True):
    """ "3 if you control a Wizard and 1 otherwise"."""

    then: Amount
    condition: Condition
    otherwise: Amount

    def value(self, ctx: Context) -> int:
        return (self.then if self.condition.holds(ctx) else self.otherwise).value(ctx)


class IsPrime(Condition, frozen=True):
    amount: Amount

    def holds(self, ctx: Context) -> bool:
        number = self.amount.value(ctx)
        return number > 1 and all(number % divisor for divisor in range(2, isqrt(number) + 1))


class LetX(Effect, frozen=True):
    """Works out X now, for all the instructions that follow."""

    notes = (Need.X,)
    x: Amount

    def resolve(self, ctx: Context) -> Procedure[None]:
        yield from ()
        ctx.bindings = ctx.with_x(ctx.count(self.x)).bindings
