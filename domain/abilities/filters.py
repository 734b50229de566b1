"""Adjectives: what an object must be like to fit a description."""

from collections.abc import Hashable, Iterable
from enum import Enum

from domain.abilities.context import Context
from domain.abilities.keywords import is_instance
from domain.abilities.mana_cost import mana_value
from domain.abilities.needs import Link, Needs
from domain.abilities.node import Amount, Condition, Filter, Node, Quality, Reads, Selector
from domain.abilities.past import last_attached
from domain.abilities.subtypes import is_creature_type
from domain.events.facts import Relation, WordKind
from domain.events.terms import CardType, ObjectKind
from domain.rules.combat.defenders import is_attacked
from domain.state.objects import GameObject
from domain.state.signature_spells import is_signature_spell


class Comparison(Enum):
    """The value is the signs that the difference may have."""

    EXACTLY = (0,)
    AT_LEAST = (0, 1)
    AT_MOST = (-1, 0)
    MORE = (1,)
    LESS = (-1,)
    DIFFERENT = (-1, 1)

    def __call__(self, left: int, right: int) -> bool:
        return (left > right) - (left < right) in self.value


class Impersonal(Filter, frozen=True):
    """A filter that answers alike for every ability, unless its parts do not."""

    def basis(self, ctx: Context) -> Hashable | None:
        return basis_of(self.children(), ctx)


class Trait(Impersonal, frozen=True):
    """A filter that looks at nothing but the object and its own parts."""

    reads = Reads.ITS_OBJECT


def basis_of(parts: Iterable[Node], ctx: Context) -> Hashable | None:
    bases = tuple(part.basis(ctx) if isinstance(part, Filter) else None for part in parts)
    return None if None in bases else bases


class Not(Trait, frozen=True):
    reads_faces = False
    filter: Filter

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return not self.filter.test(obj, ctx)


class AnyOf(Trait, frozen=True):
    reads_faces = False
    filters: tuple[Filter, ...]

    def test(self, obj: GameObject, ctx: Context) -> bool:
        for part in self.filters:  # noqa: SIM110 (a third of the time of `any`, for each object on the board)
            if part.test(obj, ctx):
                return True
        return False


class AllOf(Trait, frozen=True):
    reads_faces = False
    filters: tuple[Filter, ...]

    def test(self, obj: GameObject, ctx: Context) -> bool:
        for part in self.filters:  # noqa: SIM110 (as for `AnyOf`)
            if not part.test(obj, ctx):
                return False
        return True


class Is(Trait, frozen=True):
    reads_faces = False
    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        """A card that the ability has followed to a new zone is still the one that it means."""
        if self.what.includes(obj.id, ctx):
            return True
        return obj.was is not None and obj.was in ctx.bindings.followed and self.what.includes(obj.was, ctx)


class OfType(Trait, frozen=True):
    type: CardType

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.type in obj.now.types


class OfSupertype(Trait, frozen=True):
    supertype: str

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.supertype in obj.now.supertypes


class OfOwnType(Trait, frozen=True):
    """Whatever effects change its types."""

    type: CardType

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.type in obj.own.types


class OfSubtype(Trait, frozen=True):
    subtype: str

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.subtype in obj.now.subtypes or (obj.now.every_creature_type and is_creature_type(self.subtype))


class OfColor(Trait, frozen=True):
    color: str

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.color in obj.now.colors


class OfChosen(Filter, frozen=True):
    """Of the chosen `color`, `type` or `name`, or with a mana value of the chosen `quality`, odd or even."""

    reads = Reads.THE_BOARD
    what: WordKind

    def test(self, obj: GameObject, ctx: Context) -> bool:
        word = ctx.chosen(self.what)
        match self.what:
            case WordKind.COLOR:
                return bool(word) and word in obj.now.colors
            case WordKind.NAME:
                return word in obj.now.names and not ctx.choice(self.what).barred
            case WordKind.LAND_OR_NONLAND:
                return obj.is_land is (word == "land")
            case WordKind.ODD_OR_EVEN:
                return word == ("even", "odd")[mana_value(obj) % 2]
        return word in obj.now.types or OfSubtype(word).test(obj, ctx)

    @property
    def needs(self) -> Needs:
        return (Link(self.what),)


class ColorCount(Trait, frozen=True):
    comparison: Comparison
    count: int

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.comparison(len(obj.now.colors), self.count)


class OfKind(Trait, frozen=True):
    kinds: tuple[ObjectKind, ...]

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.kind in self.kinds


class CountsAsNamed(Quality, frozen=True):
    """For the effects of spells that have that name."""

    name: str


class Called(Trait, frozen=True):
    name: str
    """`~` is the name of the ability's source."""

    def test(self, obj: GameObject, ctx: Context) -> bool:
        names = ctx.this.own.names if self.name == "~" else (self.name,)
        if not obj.now.names.isdisjoint(names):
            return True
        others = ctx.game.rules(CountsAsNamed, obj.id) if CountsAsNamed in ctx.game.index.keys else ()
        return any(rule.name in names and rule.name in ctx.this.now.names for rule, _ in others)

    def basis(self, ctx: Context) -> Hashable:
        return ctx.this.own.name


class Nameless(Trait, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return not obj.now.name


class IsCommander(Trait, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.commander and not is_signature_spell(ctx.state, obj.card)


class HasKeyword(Trait, frozen=True):
    keyword: str

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(is_instance(line, self.keyword) for line in obj.now.abilities)


class HasCounter(Trait, frozen=True):
    kind: str | None = None

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return bool(obj.counters) if self.kind is None else self.kind in obj.counters


class ControlledBy(Trait, frozen=True):
    reads_faces = False
    who: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.who.includes(obj.controller, ctx)

    def basis(self, ctx: Context) -> Hashable:
        return tuple(self.who.includes(player.seat, ctx) for player in ctx.state.players)


class OwnedBy(Trait, frozen=True):
    reads_faces = False
    who: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.who.includes(obj.owner, ctx)


class Such(Trait, frozen=True):
    """The condition holds with the object as `Affected`."""

    condition: Condition

    def test(self, obj: GameObject, ctx: Context) -> bool:
        outer, ctx.affected = ctx.affected, obj.id
        holds = self.condition.holds(ctx)
        ctx.affected = outer
        return holds


class Measures(Trait, frozen=True):
    """ "With power 4 or greater". The measure is of `Affected`; the amount may be of anything."""

    measure: Amount
    comparison: Comparison
    amount: Amount

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.comparison(ctx.measure(self.measure, obj.id), self.amount.value(ctx))

    def basis(self, ctx: Context) -> Hashable | None:
        # An amount that reads the past notes the events that it has counted, so it must be asked each time.
        plain = all(part.reads <= Reads.ITS_SELECTION for part in self.amount.walk())
        if plain and self.measure.is_own_statistic and not ctx.bindings.followed:
            return self.amount.value(ctx)
        return None


class Tapped(Impersonal, frozen=True):
    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.tapped


class Attacking(Impersonal, frozen=True):
    whom: Selector | None = None

    def test(self, obj: GameObject, ctx: Context) -> bool:
        if obj.attacking is None or self.whom is None:
            return obj.attacking is not None
        still = obj.id not in ctx.state.objects or is_attacked(ctx.state, obj, obj.attacking)  # CR 506.4c
        return still and self.whom.includes(obj.attacking, ctx)


class Blocking(Impersonal, frozen=True):
    what: Selector | None = None

    def test(self, obj: GameObject, ctx: Context) -> bool:
        if self.what is None:
            return bool(obj.blocking)
        attackers = (id for id in obj.blocking if ctx.state.object(id).attacking is not None)
        return any(self.what.includes(attacker, ctx) for attacker in attackers)


class IsBlocked(Impersonal, frozen=True):
    blocked: bool

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.blocked is self.blocked


class AttachedTo(Filter, frozen=True):
    reads = Reads.THE_BOARD
    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return obj.attached_to is not None and self.what.includes(obj.attached_to, ctx)


class Wearing(Filter, frozen=True):
    """Enchanted or equipped."""

    reads = Reads.THE_BOARD
    subtype: str
    its_controllers: bool = False

    def test(self, obj: GameObject, ctx: Context) -> bool:
        if obj.became is None:
            worn = [it for it in map(ctx.state.object, ctx.game.index.attachments) if it.attached_to == obj.id]
        else:
            worn = list(map(ctx.state.object, last_attached(ctx.state, obj.id)))
        return any(
            self.subtype in other.now.subtypes and (not self.its_controllers or other.controller == obj.controller)
            for other in worn
        )


class PaidFor(Trait, frozen=True):
    """It was cast with this optional or alternative cost."""

    keyword: str

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return self.keyword in obj.bindings.paid or self.keyword == obj.bindings.way


class Targeting(Filter, frozen=True):
    what: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        """A target that has gone is ignored (CR 115.9b), unless the question is about a spell of the past."""
        targets = (target for group in obj.bindings.targets for target in group)
        past = not ctx.state.exists(obj.id)
        return any((past or ctx.state.exists(target)) and self.what.includes(target, ctx) for target in targets)


class ProtectedBy(Filter, frozen=True):
    """Of a battle (CR 310.8)."""

    reads = Reads.THE_BOARD
    who: Selector

    def test(self, obj: GameObject, ctx: Context) -> bool:
        return any(self.who.includes(seat, ctx) for seat in obj.linked(Relation.PROTECTOR))
