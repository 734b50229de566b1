"""Restrictions and requirements that are about a declaration of attackers or blockers as a whole (CR 508.1c-d,
509.1b-c)."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from domain.abilities.context import Context
from domain.abilities.node import Quality, Selector
from domain.engine.prompts import Quota
from domain.events.terms import Entity, ObjectId


class Sides(NamedTuple):
    """The creatures that could be declared, and all that they could attack or block."""

    creatures: tuple[ObjectId, ...]
    foes: tuple[Entity, ...]


def fitting(what: Selector | None, among: Iterable[Entity], ctx: Context) -> tuple[Entity, ...]:
    """None is any."""
    return tuple(among if what is None else (entity for entity in among if what.includes(entity, ctx)))


def _controlled_by(seat: Entity, sides: Sides, ctx: Context) -> tuple[ObjectId, ...]:
    return tuple(id for id in sides.creatures if ctx.state.objects[id].controller == seat)


class CombatQuota(Quality, frozen=True, kw_only=True):
    is_requirement: ClassVar[bool] = False
    blocking: bool = False
    """Otherwise it is about attackers."""

    @property
    def key(self) -> type:
        return CombatQuota

    def quota(self, subject: Entity, sides: Sides, ctx: Context) -> Quota | None:
        """None if it has no bearing on this declaration."""
        raise NotImplementedError


class DeclaresAtMost(CombatQuota, frozen=True):
    """Of a player."""

    count: int
    whom: Selector | None = None
    own: bool = False
    """Their teammates' creatures do not count."""

    def quota(self, subject: Entity, sides: Sides, ctx: Context) -> Quota | None:
        creatures = _controlled_by(subject, sides, ctx) if self.own else sides.creatures
        return Quota(creatures, fitting(self.whom, sides.foes, ctx), most=self.count)


class NeedsCompany(CombatQuota, frozen=True):
    """It can be declared only along with so many others like these."""

    count: int
    like: Selector

    def quota(self, subject: Entity, sides: Sides, ctx: Context) -> Quota | None:
        others = fitting(self.like, (id for id in sides.creatures if id != subject), ctx)
        return Quota(others, sides.foes, self.count, given=(subject,)) if subject in sides.creatures else None


class AttacksOnlyAlone(CombatQuota, frozen=True):
    def quota(self, subject: Entity, sides: Sides, ctx: Context) -> Quota | None:
        return Quota(sides.creatures, sides.foes, most=1, given=(subject,)) if subject in sides.creatures else None


class MustJoin(CombatQuota, frozen=True):
    """It attacks if able, if one of these does."""

    is_requirement = True
    leaders: Selector

    def quota(self, subject: Entity, sides: Sides, ctx: Context) -> Quota | None:
        leaders = fitting(self.leaders, sides.creatures, ctx)
        return Quota((subject,), sides.foes, 1, given=leaders) if leaders and subject in sides.creatures else None


class MustAttackWithOne(CombatQuota, frozen=True):
    """Of a player."""

    is_requirement = True
    whom: Selector | None = None

    def quota(self, subject: Entity, sides: Sides, ctx: Context) -> Quota | None:
        return Quota(_controlled_by(subject, sides, ctx), fitting(self.whom, sides.foes, ctx), 1)


class MustBeBlockedBy(CombatQuota, frozen=True):
    is_requirement = True
    like: Selector | None = None
    least: int = 1
    most: int | None = None

    def quota(self, subject: Entity, sides: Sides, ctx: Context) -> Quota | None:
        blockers = fitting(self.like, sides.creatures, ctx)
        return Quota(blockers, (subject,), self.least, self.most) if subject in sides.foes else None
